"""What the tests of the learning tools share. Spawned processes and Ray's workers import it."""

import dataclasses
import os
import random
import signal
from pathlib import Path

import numpy as np

from trapline import arimaa, jungle

GAMES = {"jungle": jungle.Game, "arimaa": arimaa.Game}
DEN_IN_ONE = "l6/3C3/7/7/7/7/7/7/7 w"


def uniform(observations, masks):
    return np.zeros(masks.shape, np.float32), np.zeros(len(masks), np.float32)


def opinionated(observations, masks):
    """Each row's answer follows from that row alone, in whole numbers."""
    planes = observations.reshape(len(masks), -1).astype(np.int64)
    sums = planes @ np.arange(planes.shape[1])
    return (sums[:, None] * np.arange(masks.shape[1]) % 7) / 4, (sums % 11 - 5) / 10


def first_move(game):
    return game.legal_moves()[0]


@dataclasses.dataclass
class DiesOnce:
    """Kills the first process that calls it so often, and is otherwise `opinionated`."""

    marker: Path
    calls: int

    def __call__(self, observations, masks):
        self.calls -= 1
        if self.calls == 0 and not self.marker.exists():
            self.marker.touch()
            os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
        return opinionated(observations, masks)


def random_states(game, seed, most=300):
    """Plays on at random, and yields the game before each action."""
    chance = random.Random(seed)
    for _ in range(most):
        if game.outcome is not None:
            return
        yield game
        game.push_action(chance.choice(game.legal_actions()))


def same_arrays(a, b):
    names = [field.name for field in dataclasses.fields(a) if not field.name.startswith("_")]
    return all(np.array_equal(getattr(a, name), getattr(b, name)) for name in names)


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).glob("*.npz")}
