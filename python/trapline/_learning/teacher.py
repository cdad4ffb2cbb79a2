"""Training examples from the engine's own games."""

from contextlib import closing

import numpy as np
from numpy.typing import DTypeLike

from .. import _arguments as check
from .. import _native
from .._arguments import MAX_MOVES, AnyRules, GameName, Starts
from .._progress import Progress
from .examples import Examples
from .plan import plan_of


def engine_examples(
    game: GameName,
    *,
    games: int,
    nodes: int = 10_000,
    seed: int = 0,
    max_moves: int | None = MAX_MOVES,
    rules: AnyRules = None,
    starts: Starts = None,
    varied_starts: bool | None = None,
    dtype: DTypeLike = np.float32,
    progress: bool = True,
) -> Examples:
    """Let the engine play itself, and give an example of each action, with its scores as targets.

    Each move is drawn among the engine's four best, by their scores. `policy` has those chances,
    and `value` is what the best score promises. The other options are those of `self_play`.

    >>> found = engine_examples("jungle", games=2, nodes=100, max_moves=3, varied_starts=False)
    >>> found.policy.shape, found.value.shape
    ((6, 252), (6,))

    Args:
        game: Which game.
        games: How many games to play. All of their examples are held in memory.
        nodes: How many positions the engine visits for each move.

    Raises:
        Error: A setting is wrong.
    """
    plan = plan_of(game, starts, rules, max_moves, seed, dtype)
    plan["varied_starts"] = starts is None if varied_starts is None else bool(varied_starts)
    games, nodes = check.count("games", games), check.count("nodes", nodes, bits=64)
    with closing(Progress(games, "game", shown=progress, delay=1.0)) as bar:
        return Examples(game=game, **_native.teach(plan, games, nodes, bar.show))
