"""One side of either game against the engine. It needs `pip install 'trapline[gymnasium]'`.

Importing it registers "trapline/Jungle-v1" and "trapline/Arimaa-v1".

>>> observation, info = Env("jungle", opponent="easy").reset(seed=0)
>>> observation.shape, int(info["action_mask"].sum())
((28, 9, 7), 24)
"""

from collections.abc import Callable
from typing import Any, Literal

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ._arguments import MAX_MOVES, AnyRules, GameName, Starts, count
from ._errors import Error, IllegalMoveError
from ._extras import needs_extra
from ._learning.adapter import RENDER_MODES, Adapter
from ._search import search

with needs_extra("gymnasium"):
    import gymnasium

__all__ = ["Env"]

_Array = NDArray[Any]
_SIDES = {"jungle": ("red", "blue"), "arimaa": ("gold", "silver")}


class Env(Adapter, gymnasium.Env[_Array, np.int64]):
    """A game in which the opponent answers within `step`.

    The last reward is 1 for a win and -1 for a loss. An illegal action loses the game, and
    `info["illegal"]` says why. `info["action_mask"]` and `action_masks()` give the legal ones.

    Args:
        game: Which game.
        opponent: A level, or a function from a copy of the game to a move.
        nodes: A limit for each of a level's moves. With it, "hard" is repeatable too.
        side: The agent's side, or "random". By default it is the one to move at the start.

    The other options are those of `trapline.VecEnv`.
    """

    metadata: dict[str, Any] = {"render_modes": list(RENDER_MODES), "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        game: GameName,
        *,
        opponent: Literal["easy", "normal", "hard"] | Callable[[Any], Any] = "normal",
        nodes: int | None = None,
        side: str | None = None,
        max_moves: int | None = MAX_MOVES,
        rules: AnyRules = None,
        starts: Starts = None,
        dtype: DTypeLike = np.float32,
        render_mode: str | None = None,
    ) -> None:
        super().__init__(game, max_moves, rules, starts, dtype, render_mode)
        if not callable(opponent) and opponent not in ("easy", "normal", "hard"):
            raise Error(
                f'opponent must be "easy", "normal", "hard" or a function, not {opponent!r}'
            )
        if side not in (None, "random", *_SIDES[game]):
            raise Error(f"side must be {', '.join(_SIDES[game])}, random or None, not {side!r}")
        self._opponent, self._side = opponent, side
        self._nodes = None if nodes is None else count("nodes", nodes, bits=64)
        self._player, self._is_forfeited = self._episode.player, False
        self.action_space = gymnasium.spaces.Discrete(self._encoding.actions)
        self.observation_space = gymnasium.spaces.Box(0, 1, self._encoding.shape, self._dtype)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_Array, dict[str, Any]]:
        super().reset(seed=seed)
        self._restart(self.np_random)
        self._player, self._is_forfeited = self._episode.player, False
        if self._side == "random":
            self._player = int(self.np_random.integers(2))
        elif self._side is not None:
            self._player = _SIDES[self._encoding.game].index(self._side)
        self._answer()
        if self._episode.is_over:
            raise Error("the opponent's first move ends the game, so the agent has no action")
        return self._observe()

    def step(self, action: Any) -> tuple[_Array, float, bool, bool, dict[str, Any]]:
        episode = self._episode
        if episode.is_over or self._is_forfeited:
            raise Error("the game is over: call reset")
        try:
            episode.play(action)
        except IllegalMoveError as why:
            self._is_forfeited = True
            observation, info = self._observe()
            return observation, -1.0, True, False, {**info, "illegal": str(why)}
        self._answer()
        observation, info = self._observe()
        reward = episode.rewards()[self._player]
        return observation, reward, episode.terminated, episode.truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each action is legal."""
        return self._episode.action_mask(self._player, np.bool_)

    def _answer(self) -> None:
        game: Any = self._episode.game
        if self._episode.player != self._player and not self._episode.is_over:
            game.push(self._opponents_move(game))
        self._show()

    def _opponents_move(self, game: Any) -> Any:
        if callable(self._opponent):
            return self._opponent(game.copy())
        seed = int(self.np_random.integers(1 << 63))
        hash_mb = 16 if self._opponent == "hard" else 1
        return search(
            game, level=self._opponent, nodes=self._nodes, seed=seed, hash_mb=hash_mb
        ).move

    def _observe(self) -> tuple[_Array, dict[str, Any]]:
        mask = self._episode.action_mask(self._player, np.int8)
        return self._episode.observation(self._player, self._dtype), {"action_mask": mask}


for _game in _SIDES:
    gymnasium.register(f"trapline/{_game.title()}-v1", f"{__name__}:Env", kwargs={"game": _game})
