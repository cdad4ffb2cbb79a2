"""What a `VecEnv` gives back."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray


@dataclass(eq=False, repr=False, kw_only=True)
class EnvStep:
    """A row for each game. Where a game has just ended, the first three are of the new one.

    To have `VecEnv` write into memory of your own, build one from such arrays and give it as `out`.
    """

    observation: NDArray[Any]
    """The planes, from the side of `player`."""
    action_mask: NDArray[np.bool_]
    """Whether each action is legal."""
    player: NDArray[np.int64]
    """Who acts next: 0 for red or gold, 1 for blue or silver."""
    rewards: NDArray[np.float32]
    """Shape (N, 2), by player: 1 for a win, -1 for a loss, and otherwise 0."""
    terminated: NDArray[np.bool_]
    """Whether the rules ended the game in this step."""
    truncated: NDArray[np.bool_]
    """Whether `max_moves` did."""
    # Few games end in a step, so only their places, observations and players are kept.
    _ended: tuple[NDArray[Any], ...] | None = field(default=None, init=False)
    _final_observation: NDArray[Any] | None = field(default=None, init=False)

    @property
    def final_observation(self) -> NDArray[Any]:
        """Like `observation`, but a game that has just ended is shown as it ended."""
        if self._final_observation is None:
            self._final_observation = self._before_resets(self.observation, 1)
        return self._final_observation

    @property
    def final_player(self) -> NDArray[np.int64]:
        """From whose side `final_observation` is."""
        return self._before_resets(self.player, 2)

    def _before_resets(self, rows: NDArray[Any], part: int) -> NDArray[Any]:
        rows = rows.copy()
        if self._ended is not None:
            rows[self._ended[0]] = self._ended[part]
        return rows

    def __repr__(self) -> str:
        ended = f"{self.terminated.sum()} terminated, {self.truncated.sum()} truncated"
        return f"<EnvStep of {len(self.player)} games: {ended}>"
