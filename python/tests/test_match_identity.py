"""A match file resumes with the players that it began with, and no others."""

import os
import subprocess
import sys
from functools import partial

import numpy as np
import pytest

import trapline
from trapline import Mcts, Player, jungle


@pytest.fixture
def play(tmp_path):
    options = {"openings": [jungle.Game()], "max_moves": 2, "progress": False, "games": 2}
    file = tmp_path / "match.jsonl"
    return lambda a, **more: trapline.match("jungle", a, "easy", file=file, **options | more)


def nth(game, place=0):
    return game.legal_moves()[place]


def closure(value):
    return lambda game: nth(game, int(np.sum(value) > 99))


def with_global(place):
    scope = {"PLACE": place}
    exec("def pick(moves): return moves[PLACE]\ndef play(g): return pick(g.legal_moves())", scope)
    return scope["play"]


class Model:
    def __init__(self, weight):
        self.layers = {"first": [np.full(3, weight)]}

    def __call__(self, game):
        return nth(game)

    def choose(self, game):
        return nth(game)


def network(slope):
    def evaluate(observations, masks):
        return slope * (np.indices(masks.shape)[1] % 5), np.zeros(len(masks))

    return Mcts(evaluate, simulations=2)


@pytest.mark.parametrize(
    "make",
    [
        lambda n: [lambda game: nth(game), lambda game: nth(game, -1)][n],
        lambda n: partial(nth, place=n),
        lambda n: lambda game, place=n: nth(game, place),
        closure,
        lambda n: closure(np.full(4, n)),
        with_global,
        Model,
        lambda n: Model(n).choose,
        lambda n: network(0.1 + n / 50),
        lambda n: Player(nth, identity=f"v{n}"),
    ],
)
def test_another_player_of_the_same_name_is_refused(play, make):
    play(make(0))
    with pytest.raises(trapline.Error, match="holds the games of another player: match_a_"):
        play(make(1))
    result = play(make(0), games=3)
    assert (result.resumed, len(result.games)) == (2, 3)
    assert "resumed games: 2" in str(result)


def test_a_function_is_known_by_its_file_of_weights(play, tmp_path):
    path = tmp_path / "weights.npy"
    np.save(path, [0])

    def loading(game):
        return nth(game, np.load(path)[0])

    assert [play(loading).resumed for _ in range(2)] == [0, 2]
    np.save(path, [1])
    with pytest.raises(trapline.Error, match="another player"):
        play(loading)


def test_what_play_changes_is_no_part_of_a_function_but_training_is(play):
    calls, weights = [], np.zeros(3)

    def counting(game):
        calls.append(weights.sum())
        return nth(game)

    play(counting)
    trapline.match("jungle", counting, "easy", games=1, max_moves=2, progress=False)
    assert play(counting, games=4).resumed == 2
    weights += 1
    with pytest.raises(trapline.Error, match=r'set its identity to "(.*)"') as refusal:
        play(counting)
    assert play(Player(counting, identity=str(refusal.value).split('"')[-2])).resumed == 2


PROGRAM = """
import dataclasses, enum, functools, logging, random, sys, threading, time
import numpy as np
import trapline

class Style(enum.Enum):
    BOLD = 1

@dataclasses.dataclass
class Settings:
    style: Style = Style.BOLD
    words: frozenset = frozenset("abcdefgh")

LOG, LOCK, CHANCE = logging.getLogger("bot"), threading.Lock(), np.random.default_rng()
TABLE = {word: 1 for word in {"rat", "cat", "dog", "wolf"}}
SETTINGS, OWN = Settings(), random.Random()
ply = time.time()

@functools.lru_cache
def worth(word):
    return TABLE.get(word, 0) + (word in {"lion", "tiger", "elephant"})

def bot(game):
    with LOCK:
        LOG.debug("%s", (game.ply, CHANCE.random(), OWN.random(), SETTINGS, worth("rat")))
    return random.choice(game.legal_moves())

print(trapline.match("jungle", bot, "easy", games=2, max_moves=2, file=sys.argv[1]).resumed)
"""


def test_the_same_code_resumes_in_another_process(tmp_path):
    def run(name, text, seed):
        (tmp_path / name).write_text(text)
        command = [sys.executable, tmp_path / name, tmp_path / "match.jsonl"]
        environment = os.environ | {"PYTHONHASHSEED": seed}
        return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)

    assert run("first.py", PROGRAM, "1").stdout == "0\n"
    assert run("second.py", "# Moved down.\n" + PROGRAM, "2").stdout == "2\n"
    assert "another player" in run("third.py", PROGRAM.replace('"tiger"', '"rat"'), "1").stderr
