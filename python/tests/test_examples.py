import gc
import io
import pickle
import threading
import time
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from learners import GAMES, random_states, same_arrays

import trapline
from trapline import Examples, Outcome, Reason, Record, Side, arimaa, jungle


def random_game(game, seed=0, most=45):
    list(random_states(game, seed, most))
    return game


@pytest.mark.parametrize("name", GAMES)
def test_batches_span_games_and_show_each_action(name):
    games = [random_game(GAMES[name](), seed) for seed in range(3)]
    batches = list(trapline.examples(iter(games), batch_size=50, dtype=np.uint8))
    assert [len(batch) for batch in batches] == [50, 50, 35]
    examples, replayed = Examples.concatenate(batches), [GAMES[name]() for _ in games]
    for row, number in enumerate(examples.game_id):
        game = replayed[number]
        assert np.array_equal(examples.observation[row], game.observation())
        assert np.array_equal(examples.action_mask[row], game.action_mask())
        game.push_action(examples.action[row])
    assert replayed == games
    assert np.array_equal(examples.policy, np.eye(examples.policy.shape[1])[examples.action])
    assert examples.truncated.all()


def test_the_recorded_result_counts():
    record = Record({}, random_game(jungle.Game(), most=3), Outcome(Side.BLUE, Reason.TIME))
    [examples] = trapline.examples(record)
    assert (examples.result.tolist(), examples.truncated.any()) == ([-1, 1, -1], False)


def test_games_that_cannot_be_encoded_are_counted_and_keep_their_ids():
    gaps = arimaa.Game(rules="handicap")
    gaps.push("Ra1 Ee2")
    games = [jungle.Game(), gaps, arimaa.Game(), random_game(arimaa.Game())]
    stream = trapline.examples(games, game="arimaa")
    assert set(Examples.concatenate(stream).game_id) == {3}
    assert (stream.games, stream.skipped) == (2, 2)
    assert list(trapline.examples([])) == []


def test_a_stream_pickles_with_its_place(tmp_path):
    trapline.write_games(tmp_path / "a.jsonl", [random_game(jungle.Game(), n) for n in range(4)])
    stream = trapline.examples(tmp_path / "a.jsonl", batch_size=25)
    for _ in range(8):
        twin = pickle.loads(pickle.dumps(stream))
        assert same_arrays(next(twin), next(stream))
    assert (list(twin), twin.games) == ([], 4)
    with pytest.raises(TypeError, match="give a path or a list"):
        pickle.dumps(trapline.examples(iter([])))


def test_threads_share_a_stream_and_each_example_comes_once():
    game, together = random_game(jungle.Game(), most=10), threading.Barrier(3)

    def slowly():
        for _ in range(50):
            time.sleep(0.001)
            yield game

    def read(_):
        together.wait()
        return list(stream)

    stream = trapline.examples(slowly(), batch_size=7)
    with ThreadPoolExecutor(3) as pool:
        batches = [batch for part in pool.map(read, range(3)) for batch in part]
    assert np.bincount(Examples.concatenate(batches).game_id).tolist() == [10] * 50


def test_a_file_that_holds_its_own_stream_is_collected():
    class File(io.BytesIO):
        def __init__(self):
            super().__init__(b"1. g3g4 a7a6 1-0")
            self.stream = trapline.examples(trapline.read_games(self), batch_size=1)
            next(self.stream)

    file = weakref.ref(File())
    gc.collect()
    assert file() is None


def test_mirrored_examples_are_those_of_the_mirrored_game_but_for_the_setup():
    game = random_game(arimaa.Game(), most=90)
    image = arimaa.Game(game.positions[2].mirrored())
    for move in game.moves[2:]:
        image.push(move.mirrored())
    [examples], [expected] = trapline.examples(game), trapline.examples(image)
    assert same_arrays(examples.mirrored()[:32], examples[:32])
    assert same_arrays(examples.mirrored()[32 : 32 + len(expected)], expected)


@pytest.mark.filterwarnings("ignore::trapline.InferredRulesWarning")
def test_every_real_game_is_encoded(public):
    paths = [public / "arimaa_archive.tsv", *(public / "arimaa_move_lists").glob("[0-9]*")]
    records = [record for path in paths for record in trapline.read_games(path)]
    stream, ids = trapline.examples(records, dtype=np.uint8), set()
    for batch in stream:
        assert batch.action_mask[range(len(batch)), batch.action].all()
        ids |= set(batch.game_id.tolist())
    assert (stream.games, stream.skipped) == (95, 0)
    assert ids == {number for number, record in enumerate(records) if record.game.ply}
