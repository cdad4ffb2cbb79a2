"""Both games for OpenSpiel. It needs `pip install 'trapline[openspiel]'`.

Importing it registers "trapline_jungle" and "trapline_arimaa". Their parameters are `max_moves`,
after which a game is a draw, and `rules`. OpenSpiel's own syntax claims "," and "=", so in a game's
string the rules have "+" and ":" for them.

OpenSpiel's C++ MCTS crashes on any game that is defined in Python: use its Python one.

>>> game = pyspiel.load_game("trapline_jungle(rules=leiden+tiger_jumps:none)")
>>> len(game.new_initial_state().legal_actions())
24
"""

from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np

from . import _arguments as check
from . import arimaa
from ._arguments import MAX_MOVES, AnyGame, GameName, Start
from ._errors import Error, IllegalMoveError
from ._extras import needs_extra
from ._learning.encoding import Encoding
from ._learning.episode import Episode

with needs_extra("openspiel"):
    import pyspiel

__all__ = ["ArimaaGame", "JungleGame", "State"]

_DEFAULTS = {"rules": "standard", "max_moves": MAX_MOVES}
_STEPS_A_TURN, _PIECES_A_SETUP = 4, 16


def _game_type(game: GameName) -> Any:
    kind = pyspiel.GameType
    return kind(
        short_name=f"trapline_{game}",
        long_name=f"{game.title()} (trapline)",
        dynamics=kind.Dynamics.SEQUENTIAL,
        chance_mode=kind.ChanceMode.DETERMINISTIC,
        information=kind.Information.PERFECT_INFORMATION,
        utility=kind.Utility.ZERO_SUM,
        reward_model=kind.RewardModel.TERMINAL,
        max_num_players=2,
        min_num_players=2,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_DEFAULTS,
    )


class _Game(pyspiel.Game):
    _name: ClassVar[GameName]

    def __init__(self, params: Mapping[str, Any] | None = None) -> None:
        given: dict[str, Any] = {**_DEFAULTS, **(params or {})}
        self._max_moves = check.count("max_moves", given["max_moves"], bits=28)
        self._rules = str(given["rules"]).replace("+", ",").replace(":", "=")
        [self._start] = check.start_games(self._name, None, self._rules)
        given["rules"] = self._rules.replace(",", "+").replace("=", ":")
        self._encoding = Encoding(self._name)
        longest = self._max_moves
        if isinstance(self._start, arimaa.Game):
            longest = _STEPS_A_TURN * longest + 2 * (_PIECES_A_SETUP - _STEPS_A_TURN)
        info = pyspiel.GameInfo(
            num_distinct_actions=self._encoding.actions,
            max_chance_outcomes=0,
            num_players=2,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=longest,
        )
        super().__init__(_game_type(self._name), info, given)

    def new_initial_state(self, start: Start | None = None) -> "State":
        """The state at the start, or at a position, its text or a game."""
        if start is None:
            return State(self, Episode(self._start, self._max_moves))
        [game] = check.start_games(self._name, start, self._rules)
        return State(self, Episode(game, self._max_moves))

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "_Observer":
        if params:
            raise Error(f"an observer takes no parameters, not {params}")
        recalls = getattr(iig_obs_type, "perfect_recall", False)
        return _Observer(None if recalls else self._encoding)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.get_parameters(),)


class JungleGame(_Game):
    """What `pyspiel.load_game("trapline_jungle")` gives."""

    _name = "jungle"


class ArimaaGame(_Game):
    """What `pyspiel.load_game("trapline_arimaa")` gives."""

    _name = "arimaa"


class State(pyspiel.State):
    """A game under way. Player 0 is red or gold. An Arimaa player acts several times running."""

    def __init__(self, game: _Game, episode: Episode) -> None:
        super().__init__(game)
        self._episode = episode

    @property
    def game(self) -> AnyGame:
        """A copy of it as a trapline game."""
        return self._episode.game.copy()

    def current_player(self) -> int:
        return int(pyspiel.PlayerId.TERMINAL) if self._episode.is_over else self._episode.player

    def is_terminal(self) -> bool:
        return self._episode.is_over

    def returns(self) -> list[float]:
        return self._episode.rewards()

    def _legal_actions(self, player: int) -> list[int]:
        return self._episode.game.legal_actions()

    def _apply_action(self, action: int) -> None:
        self._episode.play(action)

    def _action_to_string(self, player: int, action: int) -> str:
        try:
            return self._episode.game.action_text(action)
        except IllegalMoveError:
            return f"action {action}"

    def __str__(self) -> str:
        return str(self._episode.game)


class _Observer:
    """The planes and the diagram or, without an encoding, the actions so far."""

    def __init__(self, encoding: Encoding | None) -> None:
        self.dict = {"observation": np.zeros(encoding.shape, np.float32)} if encoding else {}
        self.tensor = self.dict["observation"].reshape(-1) if encoding else None

    def set_from(self, state: State, player: int) -> None:
        for planes in self.dict.values():
            planes[...] = state._episode.observation(player, np.float32)

    def string_from(self, state: State, player: int) -> str:
        return str(state if self.dict else state.history_str())


for _type in JungleGame, ArimaaGame:
    pyspiel.register_game(_game_type(_type._name), _type)
