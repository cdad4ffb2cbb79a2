"""A quick check of the Arimaa engine, on positions from games that it lost.

    python benches/lost_positions.py                 # how many of the mistakes it now sees
    python benches/lost_positions.py MATCH.jsonl     # prints the rows for a match's lost games

A row is a position, the turn that the engine played there, and a better one.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import trapline
from trapline import arimaa

ROWS = Path(__file__).parent / "data" / "arimaa_lost.tsv"
# A mistake loses this much or more, by a search several times as long as a match's.
MISTAKE, JUDGING_NODES = 150, 5_000_000
# The game has turned where a quick search's score for the loser first stays below this.
BEHIND, QUICK_NODES = -400, 20_000
TURNS_BEFORE = 2


def mistake(game: arimaa.Game, loser: trapline.Side) -> str | None:
    """The row of the first mistake among the last turns before the game turned."""
    game, turns = game.copy(), list[tuple[arimaa.Game, arimaa.Move]]()
    while not game.position.is_setup and len(turns) < TURNS_BEFORE:
        played = game.pop()
        if game.side_to_move != loser or game.position.is_setup:
            continue
        if turns or (trapline.search(game, nodes=QUICK_NODES).score or 0) > BEHIND:
            turns.append((game.copy(), played))
    for before, played in reversed(turns):
        best = trapline.search(before, nodes=JUDGING_NODES)
        own = trapline.search(before, depth=best.depth, nodes=JUDGING_NODES, moves=[played])
        if best.move != played and (best.score or 0) - (own.score or 0) >= MISTAKE:
            return f"{before.position}\t{played}\t{best.move}"
    return None


def rows_of(match: Path) -> Iterator[str]:
    """The match's first player is the engine."""
    for record in trapline.read_games(match):
        winner = record.result.winner if record.result else None
        if winner is None or not isinstance(record.game, arimaa.Game):
            continue
        loser = winner.opponent
        if record.tags[str(loser)] == record.tags["match_a"] and (
            row := mistake(record.game, loser)
        ):
            yield row


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("match", type=Path, nargs="?", help="a match file to make rows of")
    parser.add_argument("--nodes", type=int, default=1_000_000, help="for each position")
    args = parser.parse_args()
    if args.match:
        for row in rows_of(args.match):
            print(row, flush=True)
        return
    rows, seen = [line.split("\t") for line in ROWS.read_text().splitlines()], 0
    for position, played, better in rows:
        game = arimaa.Game(position)
        found = trapline.search(game, nodes=args.nodes, moves=[played, better])
        seen += str(found.move) == better
    print(f"it prefers the better turn in {seen} of {len(rows)} positions")


if __name__ == "__main__":
    main()
