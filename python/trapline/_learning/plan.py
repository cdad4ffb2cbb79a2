"""The settings that self-play and the engine's games share."""

from typing import Any

from numpy.typing import DTypeLike

from .. import _arguments as check
from .._arguments import AnyRules, GameName, Starts


def plan_of(
    game: GameName,
    starts: Starts,
    rules: AnyRules,
    max_moves: int | None,
    seed: int,
    dtype: DTypeLike,
) -> dict[str, Any]:
    """As the native module reads them, with starts that are not varied."""
    return {
        "game": game,
        "starts": check.start_games(game, starts, rules),
        "varied_starts": False,
        "max_moves": check.move_limit(max_moves),
        "seed": check.seed_of(seed),
        "dtype": check.plane_dtype(dtype),
    }
