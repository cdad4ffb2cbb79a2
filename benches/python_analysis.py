"""Static scores and reviews, each beside the plain way to get the same.

    python benches/python_analysis.py [ARCHIVE.tsv] [--release PYTHON]

The Arimaa games are those of an arimaa.com archive. With no argument, that is the one in the folder
that TRAPLINE_DATA names. The Jungle games are the engine's own. `--release` names a Python that has
trapline 0.1.0, whose `search(nodes=1)` is then timed in place of this build's.
"""

import argparse
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path

import trapline
from trapline import arimaa, jungle

ROUNDS = 3
DEPTHS = {"jungle": (6, 10), "arimaa": (4, 8)}

ONE_NODE = """
import sys, time, trapline
positions = [trapline.arimaa.Position(line.strip()) for line in sys.stdin]
trapline.search(positions[0], nodes=1)
started = time.process_time()
for position in positions:
    trapline.search(position, nodes=1)
print(len(positions) / (time.process_time() - started))
"""


def seconds(work: Callable[[], object], clock: Callable[[], float] = time.process_time) -> float:
    started = clock()
    work()
    return clock() - started


def jungle_game(seed: int) -> jungle.Game:
    """Up to 80 plies between small searches, after an opening of weak moves."""
    game = jungle.Game()
    while game.outcome is None and game.ply < 80:
        found = trapline.search(game, nodes=3000, level="easy" if game.ply < 4 else None, seed=seed)
        game.push(found.move)
    return game


def search_each(games: list[arimaa.Game | jungle.Game], depth: int) -> None:
    """A new search of each position that a review searches."""
    for played in games:
        game = played.copy()
        while game.ply and not getattr(game.position, "is_setup", False):
            if game.outcome is None:
                trapline.search(game, depth=depth)
            game.pop()


def main(archive: Path, release: str) -> None:
    games = [record.game for record in islice(trapline.read_games(archive), 20)]
    positions = [it for game in games for it in game.positions[2:] if it.outcome is None]
    sample = "\n".join(map(str, positions[::5]))
    rounds = []
    for _ in range(ROUNDS):
        rate = 20 * len(positions) / seconds(partial(trapline.evaluate, positions * 20))
        searched = subprocess.check_output([release, "-I", "-c", ONE_NODE], input=sample, text=True)
        rounds.append((rate, rate / float(searched)))
    rate, ratio = map(statistics.median, zip(*rounds, strict=True))
    print(f"evaluate: {rate:,.0f} Arimaa positions a second, {ratio:,.0f} times search(nodes=1)\n")

    print("| game | depth | ms a move | times as fast as new searches |\n|---|--:|--:|--:|")
    own: list[arimaa.Game | jungle.Game] = list(map(jungle_game, range(4)))
    for name, some in [("jungle", own), ("arimaa", games[:1])]:
        for depth in DEPTHS[name]:
            review = partial(trapline.review, some, depth=depth, parallel=1, progress=False)
            anew = partial(search_each, some, depth)
            pairs = [(seconds(review), seconds(anew)) for _ in range(ROUNDS)]
            each = 1000 * min(pairs)[0] / sum(game.ply for game in some)
            ratio = statistics.median(theirs / ours for ours, theirs in pairs)
            print(f"| {name.capitalize()} | {depth} | {each:.1f} | {ratio:.2f} |")

    def on(cores: int) -> float:
        review = partial(trapline.review, games, nodes=3000, parallel=cores, progress=False)
        return seconds(review, time.perf_counter)

    ratio = statistics.median(on(1) / on(2) for _ in range(ROUNDS))
    print(f"\n{len(games)} games on two cores: {ratio:.2f} times as fast as on one")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("archive", nargs="?", type=Path)
    parser.add_argument("--release", default=sys.executable)
    given = parser.parse_args()
    if given.archive:
        main(given.archive, given.release)
    elif "TRAPLINE_DATA" in os.environ:
        main(Path(os.environ["TRAPLINE_DATA"]) / "public" / "arimaa_archive.tsv", given.release)
    else:
        print("skipped: name an archive, or set TRAPLINE_DATA")
