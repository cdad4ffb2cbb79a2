"""Checks and times another move generator beside trapline's. docs/perft.md has the details.

    python benches/compare_perft.py jungle ./perft {position} {depth}

The command prints the count last. Before it, it may print a line `MOVE: COUNT` for each first move.
"""

import argparse
import csv
import re
import subprocess
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import trapline
from trapline import arimaa, jungle

TABLES = Path(__file__).parent.parent / "crates" / "core" / "tests" / "data"
SUITES = {
    "jungle": ["jungle_perft.tsv", "jungle_perft_switches.tsv"],
    "arimaa": ["arimaa_turns.tsv", "arimaa_perft.tsv"],
}


@dataclass
class Answer:
    total: int
    shares: list[tuple[str, int]]
    seconds: float


@dataclass
class Program:
    words: list[str]
    timeout: float

    def perft(self, position: Any, depth: int, rules: str) -> Answer:
        values = {"position": str(position), "depth": str(depth), "rules": rules}
        words = [re.sub(r"{(\w+)}", lambda it: values.get(it[1], it[0]), w) for w in self.words]
        started = time.perf_counter()
        try:
            output = subprocess.check_output(
                words, stdin=subprocess.DEVNULL, text=True, errors="replace", timeout=self.timeout
            )
        except (OSError, subprocess.SubprocessError) as why:
            raise SystemExit(f"error: {why}") from None
        seconds = time.perf_counter() - started
        *lines, last = output.strip().splitlines() or [""]
        total = re.fullmatch(r"\D*?(\d+(?:,\d{3})*)\s*", last)
        if not total:
            raise SystemExit(f"error: the last line of {words} must be one count, not {last!r}")
        listed = (re.fullmatch(r"\s*(\S*\d.*?)\s*:\s*(\d+)\s*", line) for line in lines)
        shares = [(it[1], int(it[2])) for it in listed if it]
        return Answer(int(total[1].replace(",", "")), shares, seconds)


def suite(game: str, *, has_rules: bool) -> Iterator[tuple[str, Any, str, int, int]]:
    """Each row's name, position, rules, depth and count."""
    for table in SUITES[game]:
        with (TABLES / table).open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file, delimiter="\t"):
                rules, count = row.get("rules", "standard"), int(row.get("nodes") or row["turns"])
                # Perft ignores draws, so the moves of a position must too.
                position = (
                    jungle.Position(row["position"], rules=f"{rules},no_capture_limit=none")
                    if game == "jungle"
                    else arimaa.Position(row["position"])
                )
                if has_rules or rules == "standard":
                    yield row["id"], position, rules, int(row.get("depth", 1)), count


def first_difference(program: Program, position: Any, depth: int, rules: str) -> Iterator[str]:
    """Follows a wrong count down to the position whose moves are wrong."""
    answer = program.perft(position, depth, rules)
    ours = {position.play(move): move for move in position.legal_moves()}
    theirs: dict[Any, tuple[str, int]] = {}
    for text, count in answer.shares:
        try:
            after = position.play(text)
        except trapline.Error as why:
            yield f"In {position}, you list {text}: {why}"
            return
        if after in theirs:
            yield f"In {position}, you list {theirs[after][0]} and {text}, which leave one board"
            return
        theirs[after] = text, count
    if missing := [move for after, move in ours.items() if theirs and after not in theirs]:
        yield f"In {position}, you leave out {missing[0]}"
        return
    if depth > 1 and not theirs and program.perft(position, 1, rules).total != len(ours):
        depth, answer = 1, program.perft(position, 1, rules)
    for after, move in ours.items() if depth > 1 else ():
        count = theirs[after][1] if theirs else program.perft(after, depth - 1, rules).total
        if count != (right := after.perft(depth - 1)):
            yield f"After {move}, you count {count:,} at depth {depth - 1}, not {right:,}"
            yield from first_difference(program, after, depth - 1, rules)
            return
    if answer.total == (right := position.perft(depth)):
        yield f"From {position} itself you count rightly, so the fault is in playing the last move"
    else:
        yield f"In {position}, you count {answer.total:,} at depth {depth}, not {right:,}"
        if depth == 1 and len(ours) <= 40:
            yield f"The legal moves are: {', '.join(map(str, ours.values())) or 'none'}"


def main(args: argparse.Namespace) -> None:
    words = args.command
    if not any("{position}" in word for word in words):
        words = [*words, "{position}", "{depth}"]
    program = Program(words, args.timeout)
    rows = suite(args.game, has_rules=any("{rules}" in word for word in words))
    checked = sorted((row for row in rows if row[-1] <= args.most), key=lambda row: row[-1])
    times = []
    for name, position, rules, depth, count in checked:
        answer = program.perft(position, depth, rules)
        if answer.total != count:
            print(f"{name}: {position} under {rules} rules")
            print(f"At depth {depth} you count {answer.total:,}, not {count:,}")
            print(*first_difference(program, position, depth, rules), sep="\n")
            raise SystemExit(1)
        times.append(answer.seconds)
    print(f"All {len(checked)} counts agree.")
    if checked:
        name, position, _, depth, count = checked[-1]
        started = time.perf_counter()
        position.perft(depth)
        ours, theirs = time.perf_counter() - started, times[-1] - min(times)
        print(f"{name} at depth {depth}, {count:,} leaves: trapline takes {ours:.3f} s.")
        print(f"Yours takes {theirs:.3f} s after {min(times):.3f} s to start: {theirs / ours:.1f}x")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--most", type=int, default=200_000_000, help="leaves of a row to check")
    parser.add_argument("--timeout", type=float, default=600, help="seconds for one count")
    parser.add_argument("game", choices=SUITES)
    parser.add_argument("command", nargs=argparse.REMAINDER, help="your program and its arguments")
    given = parser.parse_args()
    if not given.command:
        parser.error("give your program's command after the game")
    main(given)
