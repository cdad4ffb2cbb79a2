"""Games as columns, for pandas, Polars and Parquet."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal, TypeAlias

from . import arimaa, jungle
from ._errors import Error
from ._records import Record, as_record
from ._tree import Node

_Row: TypeAlias = tuple[str | int | None, ...]

_OF_GAME = ("game", "variant", "rules", "winner", "reason")
_COLUMNS = {
    "games": (*_OF_GAME, "plies", "start", "moves", "final_position"),
    "positions": (*_OF_GAME, "ply", "position", "side", "move", "comment", "marks", "score"),
}


def table(
    records: Iterable[Record | arimaa.Game | jungle.Game],
    rows: Literal["games", "positions"] = "games",
) -> dict[str, list[Any]]:
    """Columns of plain str, int and None, with a row for each game or each main line position.

    `pandas.DataFrame(table(records))` and `pyarrow.table(table(records))` take it as it is. Each
    tag is a column too, with `tag_` before its name if one of ours has that name.

    >>> import trapline
    >>> table(trapline.parse_games("1. g3g4 a7a6 1-0"), rows="positions")["move"]
    ['g3g4', 'a7a6', None]
    """
    if rows not in _COLUMNS:
        raise Error(f'rows must be "games" or "positions", not {rows!r}')
    if isinstance(records, str | Record | arimaa.Game | jungle.Game):
        raise TypeError("table takes an iterable of records or games, such as read_games(path)")
    names = _COLUMNS[rows]
    columns: dict[str, list[Any]] = {name: [] for name in names}
    for number, record in enumerate(map(as_record, records)):
        before, shared = len(columns["game"]), _of_game(number, record)
        for row in [_game_row(record)] if rows == "games" else _position_rows(record):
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
