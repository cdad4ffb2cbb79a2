"""Both games as PettingZoo environments. It needs `pip install 'trapline[pettingzoo]'`.

>>> game = env("jungle")
>>> game.reset(seed=0)
>>> game.agent_selection, int(game.last()[0]["action_mask"].sum())
('player_0', 24)
"""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ._arguments import MAX_MOVES, AnyRules, GameName, Starts
from ._extras import needs_extra
from ._learning.adapter import RENDER_MODES, Adapter

with needs_extra("pettingzoo"):
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

__all__ = ["Env", "env"]

_Observation = dict[str, NDArray[Any]]


def env(game: GameName, **options: Any) -> AECEnv[str, _Observation, int | None]:
    """An `Env` with these options, in PettingZoo's check of the order of calls."""
    return OrderEnforcingWrapper(Env(game, **options))


class Env(Adapter, AECEnv[str, _Observation, int | None]):
    """A game between "player_0", who is red or gold, and "player_1".

    An observation has the planes from that agent's side, and an int8 "action_mask" that is empty
    unless it is to act. In Arimaa one agent acts several times running. An illegal action raises
    IllegalMoveError and changes nothing. The options are those of `trapline.VecEnv`.
    """

    def __init__(
        self,
        game: GameName,
        *,
        max_moves: int | None = MAX_MOVES,
        rules: AnyRules = None,
        starts: Starts = None,
        dtype: DTypeLike = np.float32,
        render_mode: str | None = None,
    ) -> None:
        super().__init__(game, max_moves, rules, starts, dtype, render_mode)
        self.metadata = {
            "name": f"trapline_{game}_v{self._encoding.version}",
            "render_modes": list(RENDER_MODES),
            "is_parallelizable": False,
        }
        self.possible_agents = ["player_0", "player_1"]
        shape, actions = self._encoding.shape, self._encoding.actions
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, shape, self._dtype),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self._random = np.random.default_rng()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._random = np.random.default_rng(seed)
        self._restart(self._random)
        self.agents = self.possible_agents.copy()
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._report()

    def step(self, action: int | None) -> None:
        if self._episode.is_over:
            self._was_dead_step(action)
        else:
            self._episode.play(action)
            self._report()

    def observe(self, agent: str) -> _Observation:
        player = self.possible_agents.index(agent)
        return {
            "observation": self._episode.observation(player, self._dtype),
            "action_mask": self._episode.action_mask(player, np.int8),
        }

    def close(self) -> None:
        """It holds nothing that needs closing."""

    def _report(self) -> None:
        episode = self._episode
        self.agent_selection = self.agents[episode.player]
        self.rewards = dict(zip(self.agents, episode.rewards(), strict=True))
        # Only a game's last action is rewarded, so there is nothing to add up.
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, episode.terminated)
        self.truncations = dict.fromkeys(self.agents, episode.truncated)
        self._show()
