"""An opening explorer on SQLite, for both games.

python examples/explorer.py openings.db add games.tsv more.pgn
python examples/explorer.py openings.db jungle g3g4 a7a6
"""

import sqlite3
import sys
from collections.abc import Iterable
from contextlib import closing
from typing import Any

import trapline
from trapline import arimaa, jungle

PLIES = 20
"""How many moves of each game are kept."""

TABLE = """CREATE TABLE IF NOT EXISTS moves (
    position BLOB, move INTEGER, games INTEGER, points REAL, PRIMARY KEY (position, move)
) WITHOUT ROWID"""
ADD = """INSERT INTO moves VALUES (?, ?, 1, ?)
    ON CONFLICT DO UPDATE SET games = games + 1, points = points + excluded.points"""
FIND = "SELECT move, games, points / games FROM moves WHERE position = ? ORDER BY games DESC, move"


def add(database: sqlite3.Connection, records: Iterable[trapline.Record]) -> None:
    """Counts the first moves of each finished game, with the points that they brought."""
    for record in records:
        if record.result is None:
            continue
        game: Any = record.game
        for position, move in zip(game.positions, game.moves[:PLIES], strict=False):
            # Mirror and colour images share a row, and so do all orders of a turn's steps.
            same, symmetry = position.canonical()
            listed = same.normalize(symmetry.apply(move))
            winner = record.result.winner
            points = 0.5 if winner is None else float(winner == position.side_to_move)
            database.execute(ADD, (same.to_bytes(), listed.pack(), points))


def explore(database: sqlite3.Connection, position: Any) -> list[tuple[Any, int, float]]:
    """Each move that was played here, the commonest first, with its games and its mean score."""
    same, symmetry = position.canonical()
    unpack = jungle.Move.unpack if isinstance(position, jungle.Position) else arimaa.Move.unpack
    return [
        (position.normalize(symmetry.apply(unpack(move))), games, score)
        for move, games, score in database.execute(FIND, (same.to_bytes(),))
    ]


def main(arguments: list[str]) -> None:
    if len(arguments) < 2 or arguments[1] not in ("add", "arimaa", "jungle"):
        sys.exit(__doc__)
    path, command, *rest = arguments
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(TABLE)
        if command == "add":
            for name in rest:
                add(database, trapline.read_games(name, on_error="skip"))
        else:
            game = getattr(trapline, command).Game(moves=rest)
            for move, games, score in explore(database, game.position):
                print(f"{games:7} games {score:5.0%}  {move}")


if __name__ == "__main__":
    main(sys.argv[1:])
