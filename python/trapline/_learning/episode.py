"""One game at a time, as the adapters to other frameworks see it."""

from functools import cache
from typing import Any

from numpy.typing import DTypeLike, NDArray

from .._arguments import AnyGame, name_of
from .._errors import IllegalMoveError
from .._words import Side
from .encoding import Encoding, seen_by_opponent

_encoding = cache(Encoding)


def player_of(side: Side) -> int:
    return int(side in (Side.BLUE, Side.SILVER))


class Episode:
    """A copy of a game, which is cut off after `max_moves` more moves."""

    def __init__(self, start: AnyGame, max_moves: int | None) -> None:
        self.game = start.copy()
        self._last_ply = None if max_moves is None else start.ply + max_moves

    @property
    def player(self) -> int:
        return player_of(self.game.side_to_move)

    @property
    def terminated(self) -> bool:
        return self.game.outcome is not None

    @property
    def truncated(self) -> bool:
        return self.game.ply == self._last_ply and not self.terminated

    @property
    def is_over(self) -> bool:
        return self.game.ply == self._last_ply or self.terminated

    def rewards(self) -> list[float]:
        outcome = self.game.outcome
        if outcome is None or outcome.winner is None:
            return [0.0, 0.0]
        return [-1.0, 1.0] if player_of(outcome.winner) else [1.0, -1.0]

    def play(self, action: Any) -> None:
        if self.truncated:
            raise IllegalMoveError("the game has been cut off at max_moves", "game_over")
        self.game.push_action(action)

    def observation(self, player: int, dtype: DTypeLike) -> NDArray[Any]:
        planes = self.game.observation(dtype=dtype)
        if player == self.player:
            return planes
        return seen_by_opponent(_encoding(name_of(self.game)), planes)

    def action_mask(self, player: int, dtype: DTypeLike) -> NDArray[Any]:
        mask = self.game.action_mask(dtype=dtype)
        if player != self.player or self.truncated:
            mask[:] = 0
        return mask
