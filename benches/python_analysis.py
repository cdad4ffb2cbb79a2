"""Static scores and reviews, each beside the plain way to get the same.

    python benches/python_analysis.py [ARCHIVE]

The Arimaa games are those of `archive.py`. The Jungle games are the engine's own.
"""

import argparse
import statistics
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import archive

import trapline
from trapline import arimaa, jungle

ROUNDS = 3
DEPTHS = {"jungle": (6, 10), "arimaa": (4, 8)}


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


def main(path: Path | None) -> None:
    games: list[arimaa.Game | jungle.Game] = [*archive.games(path)[:20]]
    positions = [it for game in games for it in game.positions[2:] if it.outcome is None]
    sample, rounds = positions[::5], []
    for _ in range(ROUNDS):
        rate = 20 * len(positions) / seconds(partial(trapline.evaluate, positions * 20))
        took = seconds(lambda: [trapline.search(position, nodes=1) for position in sample])
        rounds.append((rate, rate * took / len(sample)))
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
    main(parser.parse_args().archive)
