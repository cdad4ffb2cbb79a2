"""Reading and writing files of games."""

import os
import sys
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import IO, TYPE_CHECKING, Any, Literal

from . import _native, arimaa, jungle
from ._errors import Error
from ._filter import TagFilter, Where
from ._html import Html
from ._numbers import count
from ._source import FileId, Source, file_id, open_source, text_source
from ._tree import Node, Tree
from ._words import Outcome

_Format = Literal["jsonl", "pgn", "moves", "position"]
_Rules = str | arimaa.Rules | jungle.Rules | None

_RESULT_TAGS = ("result", "termination")
# The tags that name a side's player, after the side's own name: PGN's, and arimaa.com's.
_PLAYER_TAGS = ("white", "wusername"), ("black", "busername")

# The file that `write_games` is replacing, which must not be what its games are read from.
_target: ContextVar[FileId | None] = ContextVar("target", default=None)


class SkippedGameWarning(UserWarning):
    """A wrong game was left out because of `on_error="skip"`. The message says which, and why."""


class InferredRulesWarning(UserWarning):
    """A game names no rules, and is not legal under the standard ones. The message says why."""


@dataclass(frozen=True)
class Record:
    """A game whose every move has been checked, with what its file says about it.

    A `Node` may stand in place of the game. The record then holds that node's whole tree, as it is
    now, and its game is the tree's main line.

    A record that is made without a result takes the board's. A tag such as `"Result": "1-0"` counts
    for more: it becomes the result, and leaves the tags.
    """

    tags: dict[str, str]
    """Its tags, or an archive's columns other than the moves. A plain move list has none."""
    game: arimaa.Game | jungle.Game
    """The main line, without the moves that were taken back."""
    result: Outcome | None = None
    """The result as recorded, also by time or resignation. The board's is `game.outcome`."""
    comments: dict[int, str] = field(default_factory=dict)
    """Each comment under the number of moves before it. The one under 0 introduces the game."""
    _annotations: _native.Annotations | None = field(default=None, repr=False, compare=False)

    if TYPE_CHECKING:

        def __init__(
            self,
            tags: dict[str, str],
            game: arimaa.Game | jungle.Game | Node,
            result: Outcome | None = None,
            comments: dict[int, str] = ...,
            _annotations: _native.Annotations | None = None,
        ) -> None: ...

    def tree(self) -> Node:
        """The start of a new tree, with the record's variations, comments, marks and scores.

        To keep changes to the tree, make a new record of it: `Record(record.tags, root)`.
        """
        return Tree(_native.Tree.of_record(_well_typed(self))).node(0)

    def text(self, format: _Format = "pgn") -> str:
        """The text that `write_games` would write.

        Args:
            format: "pgn" and "jsonl" hold the whole record. "moves" is the main line alone, as
                arimaa.com and other bots take it. "position" is the last position alone, with
                spaces for Arimaa's empty squares.
        """
        return _native.record_text(_well_typed(self), format, "")

    def show(self, *, ply: int = 0, **options: Any) -> Html:
        """A viewer that steps through the game and its variations. A notebook shows it.

        The result is also the text of a whole web page, which needs no server or network.

        Args:
            ply: After how many moves of the main line to open. -1 is the end.
            options: `size`, `flipped`, `pieces`, `language`, `theme` and `badges`, as for `svg`.
        """
        # The viewer draws with the modules that import this one.
        from ._viewer import show

        return show(self, ply, **options)

    def __post_init__(self) -> None:
        given: object = self.game
        if isinstance(given, Node):
            _, game, _, comments, annotations = given._tree.with_notes().record_fields()
            vars(self).update(
                game=game, comments=comments | self.comments, _annotations=annotations
            )
        if self.result is not None or not isinstance(self.game, arimaa.Game | jungle.Game):
            return
        tags = self.tags.items() if isinstance(self.tags, Mapping) else ()
        stating = [(name, str(text)) for name, text in tags if str(name).lower() in _RESULT_TAGS]
        stated = _native.result_of_tags(stating, self.game) if stating else None
        if stated is not None:
            used = {n for n, text in stating if n.lower() == "result" or text == stated.reason}
            vars(self)["tags"] = {name: text for name, text in tags if name not in used}
        vars(self)["result"] = stated or self.game.outcome

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Record) or type(other) is not type(self):
            return NotImplemented
        if self._main_line() != other._main_line():
            return False
        is_plain = self._annotations is None and other._annotations is None
        return is_plain or self._tree_rows() == other._tree_rows()

    def _main_line(self) -> tuple[object, ...]:
        return self.tags, self.game, self.result or self.game.outcome, self.comments

    def _tree_rows(self) -> list[object]:
        return list(self.tree()._tree.rows().values())

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_annotations": self._annotations and self.tree()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        root = state.get("_annotations")
        vars(self).update(state, _annotations=root and Record({}, root)._annotations)


def read_games(
    path: Source,
    *,
    on_error: Literal["raise", "skip"] = "raise",
    where: Where = None,
    encoding: str | None = None,
    rules: _Rules = None,
    trust_board: bool = False,
    threads: int = 1,
) -> Iterator[Record]:
    """Read the games of a file, one at a time. A position by itself is a game with no moves.

    Args:
        path: A path, an open file or bytes. A str is always a path: `parse_games` takes text. The
            game and the format are found from the content.
        on_error: What to do with a wrong game: raise its error, or skip it with a
            SkippedGameWarning. A file that cannot be read, or has no games, always raises.
        where: Which games to read: the tags that they must have, such as `{"rated": "1"}`, or a
            function of their tags. The others are not replayed. Names match in any case.
        encoding: That of a file that is not UTF-8 and has no byte-order mark, such as
            windows-1252, gb18030 or big5.
        rules: Those of the games that name none. By default they are the standard rules, and a
            game that needs others gets them with an InferredRulesWarning.
        trust_board: Read a game whose result contradicts its board. It gets the board's result,
            and keeps the other in the tag `StatedResult`.
        threads: How many threads check the moves. The games still come in order. More than one
            reads ahead, so `where` sees a game some time before it is given.

    Raises:
        OSError: The file cannot be read.
        ParseError: The file or a game is not in a known form, or a result contradicts its board.
        IllegalMoveError: A game breaks the rules.
        Error: At the end of the file, if `where` names a tag that no game had.
    """
    return _read(path, on_error, where, encoding, rules, trust_board, threads)


def parse_games(
    text: str,
    *,
    on_error: Literal["raise", "skip"] = "raise",
    where: Where = None,
    rules: _Rules = None,
    trust_board: bool = False,
) -> Iterator[Record]:
    """Read games from their text, as `read_games` does from a file. It never opens a file.

    >>> [len(record.game.moves) for record in parse_games("1. g3g4 a7a6 1-0  1. a3a4")]
    [2, 1]
    """
    return _read(text_source(text), on_error, where, None, rules, trust_board)


def read_positions(
    path: Source,
    *,
    on_error: Literal["raise", "skip"] = "raise",
    where: Where = None,
    encoding: str | None = None,
    rules: _Rules = None,
    trust_board: bool = False,
    threads: int = 1,
) -> Iterator[arimaa.Position | jungle.Position]:
    """Read the positions of a file, one at a time: FENs, and Arimaa's on one line or as diagrams.

    It takes all that `read_games` does, and gives the last position of a game. For a diagram with
    steps after its label, that is the start of their turn; `read_games` keeps the steps.
    """
    return map(_last_position, _read(path, on_error, where, encoding, rules, trust_board, threads))


def parse_positions(
    text: str,
    *,
    on_error: Literal["raise", "skip"] = "raise",
    where: Where = None,
    rules: _Rules = None,
    trust_board: bool = False,
) -> Iterator[arimaa.Position | jungle.Position]:
    """Read positions from their text, as `read_positions` does from a file.

    >>> [str(position.side_to_move) for position in parse_positions("e6/7/7/7/7/7/7/7/6E b")]
    ['blue']
    """
    return map(_last_position, _read(text_source(text), on_error, where, None, rules, trust_board))


def write_games(
    path: str | os.PathLike[str] | IO[str] | IO[bytes],
    records_or_games: Iterable[Record | arimaa.Game | jungle.Game],
    *,
    format: _Format | None = None,
    append: bool = False,
) -> None:
    """Write games of either kind, so that `read_games` gives the same back.

    A file that is named by its path changes only once the last game is written. After any error it
    is as it was.

    Args:
        path: A path, or an open file of text or bytes, which is left open.
        records_or_games: They are written one at a time. A bare game's result is its outcome.
        format: As for `Record.text`. By default the file's name decides: .jsonl, .ndjson or .json;
            .pgn or .txt. A path that ends in .gz is packed.
        append: Add the games to those that the path has, which must be in the same format.

    Raises:
        OSError: The file cannot be written.
        Error: The format is not known, a record's result or comments do not fit its game, or the
            games are being read from this very file.
    """
    if isinstance(records_or_games, (Record, arimaa.Game, jungle.Game)):
        raise TypeError("write_games takes an iterable: put a single game in a list")
    records = map(_well_typed, records_or_games)
    name = path if isinstance(path, str | os.PathLike) else str(getattr(path, "name", ""))
    before = _target.set(file_id(name))
    try:
        if isinstance(path, str | os.PathLike):
            _native.write_games(path, records, format, append)
        else:
            _write_to(path, os.fspath(name), records, format)
    finally:
        _target.reset(before)


def _write_to(file: IO[Any], name: str, records: Iterable[Record], format: _Format | None) -> None:
    if not callable(getattr(file, "write", None)):
        raise TypeError(f"expected a path or an open file, got {type(file).__name__}")
    try:
        file.write("")
        takes_text = True
    except TypeError:
        takes_text = False
    for record in records:
        text = _native.record_text(record, format, name)
        file.write(text if takes_text else text.encode())


def as_record(item: object) -> Record:
    """A record or a game as a record, whose result agrees with its board."""
    record = _well_typed(item)
    if record.result is not None:
        _native.check_result(record.result, record.game)
    return record


def player_name(record: Record, side: str) -> str | None:
    """What the tags call the player of a side."""
    tags = {str(name).lower(): str(value) for name, value in record.tags.items()}
    names = side, *_PLAYER_TAGS[side in ("silver", "blue")]
    return next((tags[name] for name in names if tags.get(name)), None)


def _well_typed(item: object) -> Record:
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


def _read(
    source: Source,
    on_error: str,
    where: Where,
    encoding: str | None,
    rules: _Rules,
    trust_board: bool,
    threads: int = 1,
) -> Iterator[Record]:
    """The options are checked and the file is opened at once, not at the first game."""
    if on_error not in ("raise", "skip"):
        raise Error(f'on_error must be "raise" or "skip", not {on_error!r}')
    if not isinstance(rules, _Rules):
        raise TypeError(f"rules must be Rules or their text, not {rules!r}")
    handler = _raise if on_error == "raise" else _warn
    wanted = where if where is None or callable(where) else TagFilter(where)
    rules, threads = None if rules is None else str(rules), count("threads", threads)
    reader, file = open_source(source, encoding, rules, trust_board, threads)

    def records() -> Iterator[Record]:
        while file is None or file != _target.get():
            fields = reader.read(wanted, handler, _warn_of_rules)
            if fields is None:
                return wanted.check_names() if isinstance(wanted, TagFilter) else None
            # The constructor would fill in a result that the file does not give.
            record = object.__new__(Record)
            vars(record).update(zip(Record.__match_args__, fields, strict=True))
            yield record
        raise Error("write_games would replace the file that it is reading: write to another")

    return records()


def _last_position(record: Record) -> arimaa.Position | jungle.Position:
    return record.game.position


def _raise(error: Error) -> None:
    raise error


def _warn(error: Error) -> None:
    # The third frame is the loop that reads the records.
    warnings.warn(f"skipped {error}", SkippedGameWarning, stacklevel=3)


def _warn_of_rules(message: str) -> None:
    warnings.warn(message, InferredRulesWarning, stacklevel=3)
