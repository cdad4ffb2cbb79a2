"""Checks of the arguments that several calls share."""

from collections.abc import Iterable
from typing import Any, Final, Literal, TypeAlias

import numpy as np
from numpy.typing import DTypeLike

from . import arimaa, jungle
from ._errors import Error, WrongGameError
from ._numbers import count as count
from ._numbers import real as real
from ._records import Record

GameName: TypeAlias = Literal["jungle", "arimaa"]
AnyGame: TypeAlias = arimaa.Game | jungle.Game
AnyPosition: TypeAlias = arimaa.Position | jungle.Position
AnyRules: TypeAlias = str | arimaa.Rules | jungle.Rules | None
Start: TypeAlias = str | AnyPosition | AnyGame | Record
Starts: TypeAlias = Start | Iterable[Start] | None
PlaneDtype: TypeAlias = np.dtype[Any] | Literal["packed"]

PACKED: Final = "packed"

# After how many moves learning code cuts a game off unless told.
MAX_MOVES = 400

_GAME_TYPES = {"jungle": jungle.Game, "arimaa": arimaa.Game}


def game_type(game: object) -> Any:
    """The `Game` class of the game with this name."""
    if not isinstance(game, str) or game not in _GAME_TYPES:
        raise Error(f'game must be "jungle" or "arimaa", not {game!r}')
    return _GAME_TYPES[game]


def as_game(game: object) -> AnyGame:
    if isinstance(game, AnyGame):
        return game
    if isinstance(game, arimaa.Position):
        return arimaa.Game(game)
    if isinstance(game, jungle.Position):
        return jungle.Game(game)
    raise TypeError(f"expected a Game or a Position, got {type(game).__name__}")


def name_of(game: AnyGame) -> GameName:
    return "jungle" if isinstance(game, jungle.Game) else "arimaa"


def start_games(game: GameName, starts: Starts, rules: AnyRules) -> list[AnyGame]:
    """Games of our own to play on from: at least one, and none of them over."""
    make = game_type(game)
    given = [starts] if starts is None or isinstance(starts, Start) else starts
    games: list[AnyGame] = []
    for index, item in enumerate(given):
        start = item.game if isinstance(item, Record) else item
        if not isinstance(start, AnyGame):
            start = make(start, rules=rules)
        elif name_of(start) != game:
            raise WrongGameError(f"start {index} is a game of {name_of(start)}, not of {game}")
        elif rules is not None and start.rules != make(rules=rules).rules:
            raise Error(f"start {index} is a game under the rules {start.rules}, not {rules}")
        if start.outcome is not None:
            raise Error(f"start {index} is a game that is over")
        games.append(start.copy())
    if not games:
        raise Error("the list of starts is empty")
    return games


def move_limit(max_moves: int | None) -> int | None:
    return None if max_moves is None else count("max_moves", max_moves)


def seed_of(seed: int) -> int:
    return count("seed", seed, least=0, bits=64)


def plane_dtype(dtype: DTypeLike) -> PlaneDtype:
    if isinstance(dtype, str) and dtype == PACKED:
        return PACKED
    if np.dtype(dtype) not in (np.float32, np.uint8):
        raise Error(f'the dtype must be float32 or uint8, or "packed", not {np.dtype(dtype)}')
    return np.dtype(dtype)


def is_packed(dtype: PlaneDtype) -> bool:
    return isinstance(dtype, str)
