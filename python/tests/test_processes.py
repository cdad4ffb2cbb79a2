"""The learning tools in other processes."""

import multiprocessing
import subprocess
import sys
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


CAPPED = """
import itertools, resource, sys
import numpy as np
import trapline
from trapline import jungle

def until_refused(env):
    step = env.reset()
    for _ in range(200):
        env.step(step.action_mask.argmax(1), out=step)

with open("/proc/self/statm") as file:
    cap = int(file.read().split()[0]) * resource.getpagesize() + (400 << 20)
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
game = jungle.Game()
game.push("g3g4")
try:
    {call}
except trapline.OutOfMemoryError:
    print("refused")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
@pytest.mark.parametrize(
    "call",
    [
        "trapline.VecEnv('jungle', 1 << 20).reset()",
        "env = trapline.VecEnv('arimaa', 10_000); [env.get_state() for _ in range(9)]",
        "until_refused(trapline.VecEnv('jungle', 24_000, dtype=np.uint8, max_moves=2))",
        "trapline.Mcts(simulations=1).search([game] * 20_000)",
        "trapline.Mcts(simulations=1).search([game.position] * 1_000_000)",
        "next(trapline.examples(itertools.repeat(game), batch_size=10**9))",
        "trapline.self_play('jungle', sys.argv[1], games=10**6, games_per_shard=10**6, "
        "batch_size=10**6)",
    ],
)
def test_memory_that_runs_out_is_an_error(tmp_path, call):
    command = [sys.executable, "-c", CAPPED.format(call=call), tmp_path]
    ended = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (ended.returncode, ended.stdout) == (0, "refused\n"), ended.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_a_small_batch_steps_with_little_memory_to_spare():
    batch = "trapline.VecEnv('jungle', 64, max_moves=2)"
    call = f"taken = bytes(330 << 20); until_refused({batch}); print('done')"
    command = [sys.executable, "-c", CAPPED.format(call=call)]
    ended = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (ended.returncode, ended.stdout) == (0, "done\n"), ended.stderr
