"""What the PettingZoo and Gymnasium environments share."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from .. import _arguments as check
from .._arguments import AnyGame, AnyRules, GameName, Starts
from .._errors import Error
from .encoding import Encoding
from .episode import Episode

RENDER_MODES = "ansi", "human"


class Adapter:
    """An environment's settings, and its game."""

    render_mode: str | None

    def __init__(
        self,
        game: GameName,
        max_moves: int | None,
        rules: AnyRules,
        starts: Starts,
        dtype: DTypeLike,
        render_mode: str | None,
    ) -> None:
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise Error(f'render_mode must be "ansi", "human" or None, not {render_mode!r}')
        self.render_mode = render_mode
        self._encoding = Encoding(game)
        self._max_moves = check.move_limit(max_moves)
        self._starts = check.start_games(game, starts, rules)
        self._dtype: Any = check.plane_dtype(dtype)
        self._episode = Episode(self._starts[0], self._max_moves)

    @property
    def game(self) -> AnyGame:
        """A copy of the game under way."""
        return self._episode.game.copy()

    def render(self) -> Any:
        """The board in text, which is returned in the mode "ansi" and printed in "human"."""
        self._show()
        return str(self._episode.game) if self.render_mode == "ansi" else None

    def _show(self) -> None:
        if self.render_mode == "human":
            print(self._episode.game)

    def _restart(self, random: np.random.Generator) -> None:
        self._episode = Episode(self._starts[random.integers(len(self._starts))], self._max_moves)
