"""Reading and writing files of games."""

import os
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from . import _native, arimaa, jungle
from ._errors import Error
from ._source import FileId, Opened, Source, file_id, open_source
from ._words import Outcome

_T = TypeVar("_T")
_Filter = Callable[[dict[str, str]], object]
_Rules = str | arimaa.Rules | jungle.Rules | None

# The file that `write_games` is replacing, which must not be what its games are read from.
_target: ContextVar[FileId | None] = ContextVar("target", default=None)


class SkippedGameWarning(UserWarning):
    """A wrong game was left out because of `on_error="skip"`. The message says which, and why."""


class GuessedEncodingWarning(UserWarning):
    """A file is not UTF-8, and no `encoding` was given. The message says what it was read as."""


@dataclass(frozen=True)
class Record:
    """A game whose every move has been checked, with what its file says about it."""

    tags: dict[str, str]
    """Its tags, or an archive's columns other than the moves. A plain move list has none."""
    game: arimaa.Game | jungle.Game
    """The game, without the moves that were taken back. `game.rules` are those that it needed."""
    result: Outcome | None = None
    """The result as recorded, also by time or resignation. The board's is `game.outcome`."""
    comments: dict[int, str] = field(default_factory=dict)
    """Each comment under the number of moves before it. The one under 0 introduces the game."""


def read_games(
    path: Source,
    *,
    on_error: Literal["raise", "skip"] = "raise",
    where: Mapping[str, str] | _Filter | None = None,
    encoding: str | None = None,
    rules: _Rules = None,
) -> Iterator[Record]:
    """Read the games of a file, one at a time. A position by itself is a game with no moves.

    >>> [len(record.game.moves) for record in read_games("1. g3g4 a7a6 1-0  1. a3a4")]
    [2, 1]

    Args:
        path: A path, an open file, bytes, or the text itself. The game and the format are found
            from the content.
        on_error: What to do with a wrong game: raise its error, or skip it with a
            SkippedGameWarning. A file that cannot be read, or has no games, always raises.
        where: Which games to read: the tags that they must have, such as `{"rated": "1"}`, or a
            function of their tags. The others are not replayed.
        encoding: That of a file with no byte-order mark. By default it is UTF-8, or else a guess
            between Windows-1252 and GB18030 with a GuessedEncodingWarning.
        rules: Those of the games that name none.

    Raises:
        OSError: The file cannot be read.
        ParseError: The file or a game is not in a known form.
        IllegalMoveError: A game breaks the rules.
    """
    handler = _as_handler(on_error)
    return _read(_open(path, encoding, rules), _as_filter(where), handler, lambda record: record)


def read_positions(
    path: Source,
    *,
    on_error: Literal["raise", "skip"] = "raise",
    where: Mapping[str, str] | _Filter | None = None,
    encoding: str | None = None,
    rules: _Rules = None,
) -> Iterator[arimaa.Position | jungle.Position]:
    """Read the positions of a file, one at a time: FENs, and Arimaa's on one line or as diagrams.

    It takes all that `read_games` does, and gives the last position of a game. For a diagram with
    steps after its label, that is the start of their turn; `read_games` keeps the steps.

    >>> [str(position.side_to_move) for position in read_positions("e6/7/7/7/7/7/7/7/6E b")]
    ['blue']
    """
    handler, opened = _as_handler(on_error), _open(path, encoding, rules)
    return _read(opened, _as_filter(where), handler, lambda record: record.game.position)


def write_games(
    path: str | os.PathLike[str],
    records_or_games: Iterable[Record | arimaa.Game | jungle.Game],
    *,
    format: Literal["jsonl", "pgn"] | None = None,
) -> None:
    """Write games of either kind, so that `read_games` gives the same back.

    The file is replaced only once the last game is written. After any error it is as it was.

    Args:
        path: The file.
        records_or_games: They are written one at a time. A bare game's result is its outcome.
        format: JSON Lines, or records in the shape of PGN. By default the path decides: .jsonl,
            .ndjson or .json; .pgn or .txt. If it ends in .gz, the file is packed.

    Raises:
        OSError: The file cannot be written.
        Error: The format is not known, a record's result or comments do not fit its game, or the
            games are being read from this very file.
    """
    if isinstance(records_or_games, (Record, arimaa.Game, jungle.Game)):
        raise TypeError("write_games takes an iterable: put a single game in a list")
    before = _target.set(file_id(path))
    try:
        _native.write_games(path, map(as_record, records_or_games), format)
    finally:
        _target.reset(before)


def as_record(item: object) -> Record:
    if isinstance(item, (arimaa.Game, jungle.Game)):
        return Record({}, item, item.outcome)
    if not isinstance(item, Record):
        raise TypeError(f"expected a Record or a Game, got {type(item).__name__}")
    if not (isinstance(item.tags, Mapping) and isinstance(item.comments, Mapping)):
        raise TypeError("a record's tags and comments must be dicts")
    if not (item.result is None or isinstance(item.result, Outcome)):
        raise TypeError(f"a record's result must be an Outcome or None, not {item.result!r}")
    for name, text in item.tags.items():
        if not (isinstance(name, str) and isinstance(text, str)):
            raise TypeError(f"tags must map str to str, not {name!r} to {text!r}")
    for ply, text in item.comments.items():
        if not (isinstance(ply, int) and 0 <= ply <= sys.maxsize and isinstance(text, str)):
            raise TypeError(f"comments must map numbers of moves to str, not {ply!r} to {text!r}")
    return item


def _as_filter(where: Mapping[str, str] | _Filter | None) -> _Filter | None:
    if where is None or callable(where):
        return where
    if not isinstance(where, Mapping) or not all(isinstance(text, str) for text in where.values()):
        raise TypeError(f"where must be a function, or map tag names to str, not {where!r}")
    required = dict(where).items()
    return lambda tags: required <= tags.items()


def _as_handler(on_error: str) -> Callable[[Error], None]:
    if on_error not in ("raise", "skip"):
        raise Error(f'on_error must be "raise" or "skip", not {on_error!r}')
    return _raise if on_error == "raise" else _warn


def _open(source: Source, encoding: str | None, rules: _Rules) -> Opened:
    if not isinstance(rules, _Rules):
        raise TypeError(f"rules must be Rules or their text, not {rules!r}")
    return open_source(source, encoding, None if rules is None else str(rules))


def _read(
    opened: Opened,
    wanted: _Filter | None,
    on_error: Callable[[Error], None],
    part: Callable[[Record], _T],
) -> Iterator[_T]:
    while opened.file is None or opened.file != _target.get():
        fields = opened.reader.read(wanted, on_error, _warn_of_guess)
        if fields is None:
            return
        yield part(Record(*fields))
    raise Error("write_games would replace the file that it is reading: write to another")


def _raise(error: Error) -> None:
    raise error


def _warn(error: Error) -> None:
    # The third frame is the loop that reads the records.
    warnings.warn(f"skipped {error}", SkippedGameWarning, stacklevel=3)


def _warn_of_guess(message: str) -> None:
    warnings.warn(message, GuessedEncodingWarning, stacklevel=3)
