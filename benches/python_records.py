"""Reading an arimaa.com archive and checking its moves, beside pyrimaa.

    python benches/python_records.py ARCHIVE.tsv

The archive's games are repeated to make files of 10,000 and 100,000. Each is read by a process of
its own, so that its memory can be measured. With no argument, the archive is the one in the folder
that TRAPLINE_DATA names. A last line compares a study with one that has ten times the variations.
"""

import itertools
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from pyrimaa import board as pyrimaa

ROUNDS = 3
SIZES = (10_000, 100_000)
VARIATIONS = (20_000, 200_000)
# A study is read in milliseconds, so the two sizes take turns for many rounds.
STUDY_ROUNDS = 21

READER = """
import resource, sys, time, trapline
started = time.perf_counter()
games = sum(1 for _ in trapline.read_games(sys.argv[1]))
print(games / (time.perf_counter() - started), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


def pyrimaa_rate(archive: Path) -> float:
    """Games a second, with pyrimaa's checks on. It does not check for repetition."""
    started = time.perf_counter()
    header, *rows = archive.read_text(encoding="utf-8").splitlines()
    column = header.split("\t").index("movelist")
    for row in rows:
        positions = [pyrimaa.Position(pyrimaa.Color.GOLD, 4, pyrimaa.BLANK_BOARD)]
        for entry in row.split("\t")[column].split("\\n"):
            move = entry.partition(" ")[2].strip()
            if move == "takeback":
                positions.pop()
            elif move and move != "resigns":
                positions.append(positions[-1].do_move_str(move, strict_checks=True))
    return len(rows) / (time.perf_counter() - started)


def trapline_rate(path: Path) -> tuple[float, float]:
    """Games a second, and the peak of the whole process in MB."""
    rate, peak = subprocess.check_output([sys.executable, "-c", READER, path]).split()
    return float(rate), int(peak) / (1e6 if sys.platform == "darwin" else 1e3)


def study_cost(variations: int) -> tuple[float, float]:
    """The seconds and the peak MB of reading one game with so many variations."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "study.pgn"
        pair = "(1. a3a4 $1 {Slower.} a7a6 (g7g6)) "
        path.write_text(f"1. g3g4 {pair * (variations // 2)} a7a6 *\n", encoding="utf-8")
        rate, peak = trapline_rate(path)
    return 1 / rate, peak


def main(archive: Path) -> None:
    header, *rows = archive.read_text(encoding="utf-8").splitlines()
    print("| games | games a second | pyrimaa's | ratio | peak MB |\n|--:|--:|--:|--:|--:|")
    for size in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "games.tsv"
            with path.open("w", encoding="utf-8") as file:
                lines = itertools.chain([header], itertools.islice(itertools.cycle(rows), size))
                file.writelines(f"{line}\n" for line in lines)
            rounds = [(*trapline_rate(path), pyrimaa_rate(archive)) for _ in range(ROUNDS)]
        ours, peak, theirs = map(statistics.median, zip(*rounds, strict=True))
        print(f"| {size:,} | {ours:,.0f} | {theirs:,.0f} | {ours / theirs:.0f} | {peak:.0f} |")
    studies = [[study_cost(size) for size in VARIATIONS] for _ in range(STUDY_ROUNDS)]
    longer = statistics.median(large[0] / small[0] for small, large in studies)
    larger = statistics.median(large[1] / small[1] for small, large in studies)
    print(f"\nTen times the variations: {longer:.1f} times the time, {larger:.1f} times the memory")


if __name__ == "__main__":
    if len(sys.argv) > 1:
        main(Path(sys.argv[1]))
    elif "TRAPLINE_DATA" in os.environ:
        main(Path(os.environ["TRAPLINE_DATA"]) / "public" / "arimaa_archive.tsv")
    else:
        print("skipped: name an archive, or set TRAPLINE_DATA")
