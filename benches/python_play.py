"""Random play from Python in a plain loop, beside pyrimaa. Run it with `make bench-python`.

    python benches/python_play.py [PYTHON]

PYTHON is an interpreter with pyrimaa and another build of trapline, whose rates are then compared.
"""

import operator
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from pyrimaa import board as pyrimaa

from trapline import arimaa, jungle

ROUNDS = 5
SECONDS_A_ROUND = 1.0
# Two builds differ by less than the machine's speed does in a second, so they take short turns.
TURNS = 150
SECONDS_A_TURN = 0.03


def jungle_game() -> int:
    game = jungle.Game()
    plies = 0
    while game.outcome is None:
        game.push(random.choice(game.legal_moves()))
        plies += 1
    return plies


def arimaa_game() -> int:
    game = arimaa.Game(arimaa.Position.opening())
    steps = 0
    while game.outcome is None:
        if legal := game.legal_steps():
            game.push_step(random.choice(legal))
            steps += 1
        else:
            game.end_turn()
    return steps


def pyrimaa_game() -> int:
    squares = str(arimaa.Position.opening())[2:].replace(".", " ")
    position = pyrimaa.parse_short_pos(pyrimaa.Color.GOLD, 4, squares)
    steps = 0
    while not position.is_end_state():
        taken, position = position.get_rnd_step_move()
        if taken is None:
            break
        steps += len(taken)
    return steps


def rate(play: Callable[[], int], seconds: float = SECONDS_A_ROUND) -> float:
    started = time.perf_counter()
    steps = 0
    while (elapsed := time.perf_counter() - started) < seconds:
        steps += play()
    return steps / elapsed


def main() -> None:
    random.seed(0)
    players = (pyrimaa_game, jungle_game, arimaa_game)
    # The rounds alternate, so that a change in the machine's speed touches all three alike.
    rounds = [[rate(play) for play in players] for _ in range(ROUNDS)]
    medians = [statistics.median(rates) for rates in zip(*rounds, strict=True)]
    print("| loop | steps a second | ratio |\n|---|--:|--:|")
    for play, median in zip(players, medians, strict=True):
        print(f"| {play.__name__} | {median:,.0f} | {median / medians[0]:.0f} |")


def rates_in(python: str, loop: str) -> Iterator[float]:
    """The rate of one turn after another, in a process that waits between them."""
    answer = f"print(it.rate(it.{loop}, {SECONDS_A_TURN}), flush=True)"
    code = f"import sys, python_play as it\nfor _ in sys.stdin: {answer}"
    pipe, folder = subprocess.PIPE, Path(__file__).parent
    with subprocess.Popen([python, "-c", code], 0, stdin=pipe, stdout=pipe, cwd=folder) as child:
        while child.stdin and child.stdout:
            child.stdin.write(b"\n")
            yield float(child.stdout.readline())


if __name__ == "__main__":
    main()
    for other in sys.argv[1:]:
        for loop in "jungle_game", "arimaa_game":
            builds = (rates_in(it, loop) for it in (sys.executable, str(Path(other).absolute())))
            ratios = islice(map(operator.truediv, *builds), TURNS)
            print(f"{loop}: {statistics.median(ratios):.2f} times as fast as in {other}")
