"""Reading an arimaa.com archive and checking its moves, beside pyrimaa.

    python benches/python_records.py [ARCHIVE]

The games of `archive.py` are repeated to make files of 10,000 and 100,000. Each is read by a
process of its own, so that its memory can be measured. A last line compares a study with one that
has ten times the variations.
"""

import itertools
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import archive
from pyrimaa import board as pyrimaa

ROUNDS = 5
SIZES = (10_000, 100_000)
VARIATIONS = (20_000, 200_000)
# A study is read in milliseconds, so the two sizes take turns for many rounds.
STUDY_ROUNDS = 21

READER = """
import resource, sys, time, trapline
started = time.perf_counter()
games = sum(1 for _ in trapline.read_games(sys.argv[1], threads=int(sys.argv[2])))
print(games / (time.perf_counter() - started), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


def pyrimaa_rate(header: str, rows: list[str]) -> float:
    """Games a second, with pyrimaa's checks on. It does not check for repetition."""
    started = time.perf_counter()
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


def trapline_rate(path: Path, threads: int = 1) -> tuple[float, float]:
    """Games a second, and the peak of the whole process in MB."""
    rate, peak = subprocess.check_output([sys.executable, "-c", READER, path, str(threads)]).split()
    return float(rate), int(peak) / (1e6 if sys.platform == "darwin" else 1e3)


def study_cost(variations: int) -> tuple[float, float]:
    """The seconds and the peak MB of reading one game with so many variations."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "study.pgn"
        pair = "(1. a3a4 $1 {Slower.} a7a6 (g7g6)) "
        path.write_text(f"1. g3g4 {pair * (variations // 2)} a7a6 *\n", encoding="utf-8")
        rate, peak = trapline_rate(path)
    return 1 / rate, peak


def command_seconds(path: Path, threads: int) -> float:
    started = time.perf_counter()
    program = Path(sys.executable).with_name("trapline")
    subprocess.run(
        [program, "replay", f"--threads={threads}", path], stdout=subprocess.DEVNULL, check=True
    )
    return time.perf_counter() - started


def one_round(path: Path, header: str, rows: list[str]) -> tuple[float, ...]:
    (rate, peak), (on_two, _) = trapline_rate(path), trapline_rate(path, 2)
    by_command = command_seconds(path, 1) / command_seconds(path, 2)
    return rate, rate / pyrimaa_rate(header, rows[:100]), peak, on_two / rate, by_command


def main(given: Path | None) -> None:
    header, *rows = archive.table(given)
    print("| games | games a second | times pyrimaa's | peak MB | two threads | `replay` on two |")
    print("|--:|--:|--:|--:|--:|--:|")
    for size in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "games.tsv"
            with path.open("w", encoding="utf-8") as file:
                lines = itertools.chain([header], itertools.islice(itertools.cycle(rows), size))
                file.writelines(f"{line}\n" for line in lines)
            rounds = [one_round(path, header, rows) for _ in range(ROUNDS)]
        rate, ratio, peak, two, command = map(statistics.median, zip(*rounds, strict=True))
        print(f"| {size:,} | {rate:,.0f} | {ratio:.0f} | {peak:.0f} | {two:.2f} | {command:.2f} |")
    studies = [[study_cost(size) for size in VARIATIONS] for _ in range(STUDY_ROUNDS)]
    longer = statistics.median(large[0] / small[0] for small, large in studies)
    larger = statistics.median(large[1] / small[1] for small, large in studies)
    print(f"\nTen times the variations: {longer:.1f} times the time, {larger:.1f} times the memory")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else None)
