"""The learning tools in other processes."""

import multiprocessing
import warnings

import pytest
from learners import opinionated, same_arrays

import trapline
from trapline import jungle


def use(env, search, stream, shards, encoding):
    step = env.step(env.sample_actions())
    return step, search.search(jungle.Game()), next(stream), shards[0], encoding, env.get_state()


@pytest.mark.parametrize("method", ["spawn", "fork"])
def test_a_child_goes_on_as_its_parent_does(tmp_path, method):
    if method not in multiprocessing.get_all_start_methods():
        pytest.skip(f"this system has no {method}")
    env = trapline.VecEnv("jungle", 256, threads=4)
    env.step(env.sample_actions())
    shards = trapline.self_play("jungle", tmp_path, games=1, simulations=2, progress=False)
    search, stream = trapline.Mcts(opinionated, simulations=9), trapline.examples(env.games)
    tools = env, search, stream, shards, trapline.Encoding("jungle")

    context = multiprocessing.get_context(method)
    answers = context.Queue()
    # A fork inherits the objects with no pickling, and without their threads.
    child = context.Process(target=send, args=(answers, tools), daemon=True)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*multi-threaded", DeprecationWarning)
        child.start()
    theirs, ours = answers.get(timeout=120), use(*tools)
    child.join()
    assert all(map(same_arrays, theirs[:4], ours[:4]))
    assert theirs[4:] == ours[4:]


def send(answers, tools):
    answers.put(use(*tools))
