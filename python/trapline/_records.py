"""Reading files of games."""

import os
import warnings
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from . import _native, arimaa
from ._errors import Error
from ._words import Outcome

_Filter = Callable[[dict[str, str]], object]


class SkippedGameWarning(UserWarning):
    """A wrong game was left out because of `on_error="skip"`. The message says which, and why."""


@dataclass(frozen=True)
class Record:
    """A game whose every move has been checked, with what its file says about it."""

    tags: dict[str, str]
    """The archive's columns, other than the moves. A plain move list has none."""
    game: arimaa.Game
    """The game, without the moves that were taken back. `game.rules` are those that it needed."""
    result: Outcome | None
    """The result as recorded, also by time or resignation. The board's is `game.outcome`."""


def read_games(
    path: str | os.PathLike[str],
    *,
    on_error: Literal["raise", "skip"] = "raise",
    where: Mapping[str, str] | _Filter | None = None,
) -> Iterator[Record]:
    """Read the games of an arimaa.com archive or of move lists, one at a time.

    Args:
        path: The file. Its format is found from its content.
        on_error: What to do with a wrong game: raise its error, or skip it with a
            SkippedGameWarning. A file that cannot be read, or has no games, always raises.
        where: Which games to read: the tags that they must have, such as `{"rated": "1"}`, or a
            function of their tags. The others are not replayed.

    Raises:
        OSError: The file cannot be read.
        ParseError: The file or a game is not in a known form.
        IllegalMoveError: A game breaks the rules.
    """
    if on_error not in ("raise", "skip"):
        raise Error(f'on_error must be "raise" or "skip", not {on_error!r}')
    wanted = _as_filter(where)
    return _records(_native.Reader(path), wanted, _raise if on_error == "raise" else _warn)


def _as_filter(where: Mapping[str, str] | _Filter | None) -> _Filter | None:
    if where is None or callable(where):
        return where
    if not isinstance(where, Mapping) or not all(isinstance(text, str) for text in where.values()):
        raise TypeError(f"where must be a function, or map tag names to str, not {where!r}")
    required = dict(where).items()
    return lambda tags: required <= tags.items()


def _records(
    reader: _native.Reader, wanted: _Filter | None, on_error: Callable[[Error], None]
) -> Iterator[Record]:
    while parts := reader.read(wanted, on_error):
        yield Record(*parts)


def _raise(error: Error) -> None:
    raise error


def _warn(error: Error) -> None:
    # The third frame is the loop that reads the records.
    warnings.warn(f"skipped {error}", SkippedGameWarning, stacklevel=3)
