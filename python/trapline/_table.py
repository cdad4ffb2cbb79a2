"""Games as columns, for pandas, Polars and Parquet."""

from collections.abc import Iterable, Iterator
from dataclasses import astuple
from typing import Any, Literal, TypeAlias

from . import arimaa, jungle
from ._errors import Error
from ._records import Record, as_record, player_name
from ._review.judged import Review
from ._tree import Node

_Row: TypeAlias = tuple[str | float | None, ...]

_OF_GAME = ("game", "variant", "rules", "winner", "reason")
_COLUMNS = {
    "games": (*_OF_GAME, "plies", "start", "moves", "final_position"),
    "positions": (*_OF_GAME, "ply", "position", "side", "move", "comment", "marks", "score"),
    "moves": (
        *_OF_GAME,
        *("ply", "label", "position", "side", "player", "move", "best", "loss", "fault"),
        *("score_before", "win_in_before", "chance_before"),
        *("score_after", "win_in_after", "chance_after"),
    ),
}


def table(
    records: Iterable[Record | arimaa.Game | jungle.Game | Review],
    rows: Literal["games", "positions", "moves"] = "games",
) -> dict[str, list[Any]]:
    """Columns of plain values, with a row for each game, main line position or judged move.

    `pandas.DataFrame(table(records))` and `pyarrow.table(table(records))` take it as it is. Each
    tag is a column too, with `tag_` before its name if one of ours has that name. The rows
    "moves" need reviews. For the others, a review stands for its annotated record.

    >>> import trapline
    >>> table(trapline.parse_games("1. g3g4 a7a6 1-0"), rows="positions")["move"]
    ['g3g4', 'a7a6', None]
    """
    if rows not in _COLUMNS:
        raise Error(f'rows must be "games", "positions" or "moves", not {rows!r}')
    if isinstance(records, str | Record | arimaa.Game | jungle.Game | Review):
        raise TypeError("table takes an iterable of records or games, such as read_games(path)")
    names = _COLUMNS[rows]
    columns: dict[str, list[Any]] = {name: [] for name in names}
    for number, item in enumerate(records):
        record = as_record(item.record if isinstance(item, Review) else item)
        before, shared = len(columns["game"]), _of_game(number, record)
        for row in _rows(rows, item, record):
            for name, value in zip(names, shared + row, strict=True):
                columns[name].append(value)
        for name, text in record.tags.items():
            title = name
            while title in names or (title != name and title in record.tags):
                title = f"tag_{title}"
            _pad(columns.setdefault(title, []), before, None)
            _pad(columns[title], len(columns["game"]), text)
    for column in columns.values():
        _pad(column, len(columns["game"]), None)
    return columns


def _rows(rows: str, item: object, record: Record) -> Iterable[_Row]:
    if rows != "moves":
        return [_game_row(record)] if rows == "games" else _position_rows(record)
    if not isinstance(item, Review):
        raise TypeError('rows="moves" takes reviews, such as those of trapline.review(records)')
    return _move_rows(item)


def _pad(column: list[Any], length: int, value: str | None) -> None:
    column += [value] * (length - len(column))


def _of_game(number: int, record: Record) -> _Row:
    game, result = record.game, record.result or record.game.outcome
    ending = (str(result.winner or "draw"), str(result.reason)) if result else (None, None)
    return number, "jungle" if isinstance(game, jungle.Game) else "arimaa", str(game.rules), *ending


def _game_row(record: Record) -> _Row:
    game = record.game
    start = game.positions[0]
    moves = [str(move) for move in game.moves]
    if isinstance(start, arimaa.Position):
        # Only labels part one Arimaa move from the next.
        first = 2 * start.move_number + (start.side_to_move == "silver")
        moves = [f"{half // 2}{'gs'[half % 2]} {move}" for half, move in enumerate(moves, first)]
    return game.ply, str(start), " ".join(moves), str(game.position)


def _position_rows(record: Record) -> Iterator[_Row]:
    """`move` is played in the position. The notes are about the position, and the move to it."""
    node: Node = record.tree()
    positions: Iterable[arimaa.Position | jungle.Position] = record.game.positions
    for ply, position in enumerate(positions):
        after = next(iter(node.children), None)
        marks = " ".join(f"${mark}" for mark in node.marks)
        move = None if after is None else str(after.move)
        notes = node.comment or None, marks or None, node.score
        yield ply, str(position), str(position.side_to_move), move, *notes
        node = after or node


def _move_rows(review: Review) -> Iterator[_Row]:
    for it in review.moves:
        player = player_name(review.record, it.side)
        played = it.ply, it.label, str(it.position), str(it.side), player, str(it.move)
        yield *played, str(it.best), it.loss, it.fault, *astuple(it.before), *astuple(it.after)
