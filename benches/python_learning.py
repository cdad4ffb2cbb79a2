"""The learning tools beside OpenSpiel's. Run it with `make bench-python`."""

import os
import random
import statistics
import time
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pyspiel
from numpy.typing import NDArray
from open_spiel.python.algorithms import mcts

import trapline
from trapline import arimaa, jungle

ROUNDS = 9
SECONDS_A_ROUND = 0.3
SIMULATIONS = 400
HIDDEN = 64
MEMORY_STEPS = 2_000

# Each item is an amount of work, and the seconds of it that count.
Work = Iterator[tuple[int, float]]


def random_games(new: Callable[[], Any], legal: str, play: str) -> list[list[int]]:
    """Actions chosen beforehand, so that neither side's choice is timed."""
    games: list[list[int]] = []
    while sum(map(len, games)) < 20_000:
        game, actions = new(), list[int]()
        while choices := getattr(game, legal)():
            actions.append(random.choice(choices))
            getattr(game, play)(actions[-1])
        games.append(actions)
    return games


def chess_steps() -> Work:
    new = pyspiel.load_game("chess").new_initial_state
    games = random_games(new, "legal_actions", "apply_action")
    while True:
        for actions in games:
            began, state = time.perf_counter(), new()
            for action in actions:
                np.asarray(state.observation_tensor(), np.float32)
                np.asarray(state.legal_actions_mask(), np.bool_)
                state.apply_action(action)
            yield len(actions), time.perf_counter() - began


def single_steps(new: type[jungle.Game | arimaa.Game]) -> Work:
    games = random_games(new, "legal_actions", "push_action")
    while True:
        for actions in games:
            began, game = time.perf_counter(), new()
            for action in actions:
                game.observation()
                game.action_mask()
                game.push_action(action)
            yield len(actions), time.perf_counter() - began


def batch_steps(game: Any, threads: int = 1, dtype: Any = np.uint8) -> Work:
    env = trapline.VecEnv(game, 1024, dtype=dtype, threads=threads)
    # Until the games are out of step with each other, as they are in a long run.
    for _ in range(1000):
        step = env.step(env.sample_actions())
    while True:
        actions = env.sample_actions()
        began = time.perf_counter()
        step = env.step(actions)
        yield len(step.player), time.perf_counter() - began


class Indifferent(mcts.Evaluator):
    def evaluate(self, state: Any) -> list[float]:
        return [0.0, 0.0]

    def prior(self, state: Any) -> list[tuple[int, float]]:
        legal = state.legal_actions()
        return [(action, 1 / len(legal)) for action in legal]


def connect_four_searches() -> Work:
    game = pyspiel.load_game("connect_four")
    bot = mcts.MCTSBot(
        game, 1.5, SIMULATIONS, Indifferent(), child_selection_fn=mcts.SearchNode.puct_value
    )
    while True:
        began = time.perf_counter()
        root = bot.mcts_search(game.new_initial_state())
        yield root.explore_count, time.perf_counter() - began


def jungle_searches(dtype: Any) -> Work:
    def indifferent(observations: NDArray[Any], masks: NDArray[Any]) -> tuple[NDArray[Any], ...]:
        return np.zeros(masks.shape, np.float32), np.zeros(len(masks), np.float32)

    search = trapline.Mcts(indifferent, simulations=SIMULATIONS, dtype=dtype)
    env = trapline.VecEnv("jungle", 256)
    for _ in range(10):
        env.step(env.sample_actions())
    games = env.games
    while True:
        began = time.perf_counter()
        found = search.search(games, progress=False)
        yield int(found.visits.sum()), time.perf_counter() - began


def one_game(leaves: int, *, is_wide: bool = False) -> Work:
    """Searches with a numpy network of one hidden layer: the training notebook's, which sees the
    squares of each side, or one that sees every plane."""
    encoding, chance = trapline.Encoding("jungle"), np.random.default_rng(0)
    width = int(np.prod(encoding.shape)) if is_wide else 2 * 63
    shapes = (width, HIDDEN), (HIDDEN, encoding.actions + 1)
    first, second = (chance.normal(0, 0.05, shape).astype(np.float32) for shape in shapes)

    def network(observations: NDArray[Any], masks: NDArray[Any]) -> tuple[NDArray[Any], ...]:
        inputs = observations if is_wide else observations[:, :16].reshape(-1, 2, 8, 63).max(2)
        outputs = np.maximum(inputs.reshape(-1, width) @ first, 0) @ second
        return outputs[:, 1:], np.tanh(outputs[:, 0])

    search = trapline.Mcts(network, simulations=2 * SIMULATIONS, leaves=leaves, reuse=False)
    while True:
        began = time.perf_counter()
        found = search.best(jungle.Game())
        yield found.simulations, time.perf_counter() - began


def rate(work: Work) -> float:
    done, seconds = 0, 0.0
    while seconds < SECONDS_A_ROUND:
        amount, took = next(work)
        done, seconds = done + amount, seconds + took
    return done / seconds


def compare(name: str, ours: Work, theirs: Work) -> None:
    # The rounds alternate, so that a change in the machine's speed touches both alike.
    rounds = [(rate(ours), rate(theirs)) for _ in range(ROUNDS)]
    our_rate, their_rate = map(statistics.median, zip(*rounds, strict=True))
    ratio = statistics.median(a / b for a, b in rounds)
    print(f"| {name} | {our_rate:,.0f} | {their_rate:,.0f} | {ratio:.2f} |", flush=True)


def resident_megabytes(work: Work, steps: int) -> float:
    for _ in islice(work, steps):
        pass
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def main() -> None:
    random.seed(0)
    chess = chess_steps()
    print("| work | a second | the other's | ratio |\n|---|--:|--:|--:|")
    compare("Jungle: one game, beside chess", single_steps(jungle.Game), chess)
    compare("Arimaa: one game, beside chess", single_steps(arimaa.Game), chess)
    for game in "jungle", "arimaa":
        alone = batch_steps(game)
        compare(f"{game.title()}: VecEnv, beside chess", alone, chess)
        compare(f"{game.title()}: two threads, beside one", batch_steps(game, threads=2), alone)
        compare(f"{game.title()}: packed, beside chess", batch_steps(game, dtype="packed"), chess)
    compare("Jungle: one game, 16 leaves beside one", one_game(16), one_game(1))
    wide = (one_game(leaves, is_wide=True) for leaves in (16, 1))
    compare("The same with a network that sees every plane", *wide)
    for dtype in "uint8", "float32":
        name = f"Jungle: Mcts with {dtype}, beside connect four"
        compare(name, jungle_searches(dtype), connect_four_searches())

    if Path("/proc/self/statm").exists():
        print(f"\n| VecEnv | MB after {MEMORY_STEPS:,} steps | ten times as many |\n|---|--:|--:|")
        for game in "jungle", "arimaa":
            work = batch_steps(game)
            early, late = (resident_megabytes(work, n * MEMORY_STEPS) for n in (1, 9))
            print(f"| {game.title()} | {early:.1f} | {late:.1f} |")


if __name__ == "__main__":
    main()
