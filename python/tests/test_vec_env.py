import copy
import dataclasses
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from learners import DEN_IN_ONE, GAMES, same_arrays

import trapline
from trapline import VecEnv, arimaa, jungle


def run(env, steps):
    return [env.step(env.sample_actions()) for _ in range(steps)]


def same_steps(a, b):
    return all(map(same_arrays, a, b))


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("dtype", [np.float32, np.uint8])
def test_it_plays_as_single_games_do(name, dtype):
    env, endings = VecEnv(name, 8, dtype=dtype, max_moves=70), set()
    games, first = [GAMES[name]() for _ in range(8)], GAMES[name]().side_to_move
    for _ in range(900):
        actions = env.sample_actions()
        step = env.step(actions)
        for i, game in enumerate(games):
            game.push_action(actions[i])
            winner = game.outcome and game.outcome.winner
            reward = 0 if winner is None else 1 if winner == first else -1
            ending = game.outcome is not None, game.outcome is None and game.ply == 70
            assert (step.terminated[i], step.truncated[i], *step.rewards[i]) == (
                *ending,
                reward,
                -reward,
            )
            assert np.array_equal(step.final_observation[i], game.observation())
            assert step.final_player[i] == (game.side_to_move != first)
            if any(ending):
                assert env.ended_games[i] == game
                endings.add(ending)
                games[i] = GAMES[name]()
            assert np.array_equal(step.observation[i], games[i].observation())
            assert np.array_equal(step.action_mask[i], games[i].action_mask())
            assert step.player[i] == (games[i].side_to_move != first)
    assert (len(endings), env.games, step.observation.dtype) == (2, games, dtype)


@pytest.mark.parametrize("name", GAMES)
def test_the_seed_decides_the_results_and_the_threads_do_not(name):
    starts = [GAMES[name]() for _ in range(3)]
    for game, action in zip(starts, starts[0].legal_actions(), strict=False):
        game.push_action(action)

    def steps(**options):
        return run(VecEnv(name, 101, starts=starts, max_moves=3, dtype=np.uint8, **options), 50)

    assert same_steps(steps(seed=5), steps(seed=5, threads=3))
    assert not same_steps(steps(seed=5), steps(seed=6))


def test_a_reset_with_a_seed_is_as_a_new_batch():
    env = VecEnv("jungle", 4, seed=1)
    run(env, 5)
    assert not env.reset(seed=9).rewards.any()
    assert same_steps(run(env, 20), run(VecEnv("jungle", 4, seed=9), 20))


def test_starts_and_rules_are_the_users():
    env = VecEnv("jungle", 2, starts=DEN_IN_ONE, rules="leiden", max_moves=1)
    game = jungle.Game(DEN_IN_ONE, rules="leiden")
    step = env.step([game.parse_action("d8d9"), game.parse_action("d8d7")])
    assert (step.terminated.tolist(), step.truncated.tolist()) == ([True, False], [False, True])
    assert (step.rewards.tolist(), env.games) == ([[1, -1], [0, 0]], [game, game])


@pytest.mark.parametrize("name", GAMES)
def test_its_state_is_restored_and_pickled(name):
    env = VecEnv(name, 5, seed=3, max_moves=9, threads=2)
    run(env, 35)
    state, twins = env.get_state(), [copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    before, expected = env.observe(), run(env, 60)
    env.set_state(pickle.loads(pickle.dumps(state)))
    assert same_arrays(env.observe(), before)
    assert all(same_steps(run(other, 60), expected) for other in [env, *twins])
    with pytest.raises(trapline.Error, match="has 5 games, not 2"):
        VecEnv(name, 2).set_state(state)
    with pytest.raises(trapline.WrongGameError):
        VecEnv(*GAMES.keys() - {name}, 5).set_state(state)


@pytest.mark.parametrize("dtype", ["u1", "i2", "u2", "i4", ">i4", "u4", "i8", "u8"])
def test_actions_have_any_integer_dtype_and_stride(dtype):
    env, twin = VecEnv("jungle", 3), VecEnv("jungle", 3)
    actions = env.sample_actions()
    assert same_arrays(env.step(actions.astype(dtype).repeat(2)[::2]), twin.step(actions.tolist()))


@pytest.mark.parametrize(
    ("action", "dtype", "cause"),
    [
        (3, "i8", "game 70: action 3 is illegal"),
        (252, "i8", "game 70: there is no action 252"),
        (-1, "i8", "no action -1"),
        (2**64 - 1, "u8", f"no action {2**64 - 1}"),
    ],
)
def test_an_illegal_action_names_its_index_and_changes_nothing(action, dtype, cause):
    env = VecEnv("jungle", 100, threads=2)
    out, actions = env.reset(), env.sample_actions().astype(dtype)
    state, before, actions[70] = env.get_state(), copy.deepcopy(out), action
    with pytest.raises(trapline.IllegalMoveError, match=cause) as caught:
        env.step(actions, out=out)
    assert pickle.loads(pickle.dumps(caught.value)).index == 70
    assert env.get_state() == state
    assert same_arrays(out, before)


def test_arrays_are_fresh_unless_out_is_given():
    env, twin = (VecEnv("jungle", 4, max_moves=2) for _ in range(2))
    out = env.reset()
    kept, buffer = twin.reset(), out.observation
    for fresh in run(twin, 5):
        assert env.step(env.sample_actions(), out=out) is out
        assert same_arrays(out, fresh)
        assert np.array_equal(out.final_observation, fresh.final_observation)
    assert out.observation is buffer
    assert same_arrays(kept, twin.reset())


def test_a_wrong_out_is_refused_and_changes_nothing():
    env = VecEnv("jungle", 4)
    good, actions = run(env, 1)[0], env.sample_actions()
    state, frozen = env.get_state(), good.rewards.copy()
    frozen.flags.writeable = False
    for change, cause in [
        ({"rewards": frozen}, "out.rewards is read-only"),
        ({"player": np.zeros(8, np.int64)[::2]}, "out.player must be C-contiguous"),
        ({"truncated": good.terminated}, "shares its memory"),
        ({"observation": good.observation[:3]}, "must have shape"),
        ({"observation": good.observation.astype(np.uint8)}, "must have dtype float32"),
    ]:
        with pytest.raises(trapline.Error, match=cause):
            env.step(actions, out=dataclasses.replace(good, **change))
        with pytest.raises(trapline.Error, match=cause):
            env.reset(out=dataclasses.replace(good, **change))
    assert env.get_state() == state


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: VecEnv("chess", 1), trapline.Error, '"jungle" or "arimaa"'),
        (lambda: VecEnv("jungle", 0), trapline.Error, "num_envs"),
        (lambda: VecEnv("jungle", 2**31), trapline.Error, "number of games"),
        (lambda: VecEnv("jungle", 1, threads=10**6), trapline.Error, "threads"),
        (lambda: VecEnv("jungle", 1, seed=-1), trapline.Error, "seed"),
        (lambda: VecEnv("jungle", 1, max_moves=0), trapline.Error, "max_moves"),
        (lambda: VecEnv("jungle", 1, dtype=float), trapline.Error, "float32 or uint8"),
        (lambda: VecEnv("jungle", 1, starts=[]), trapline.Error, "empty"),
        (lambda: VecEnv("jungle", 1, starts="3C3/7/7/7/7/7/7/7/l6 b"), trapline.Error, "over"),
        (lambda: VecEnv("jungle", 1, starts=arimaa.Game()), trapline.WrongGameError, "start 0"),
        (
            lambda: VecEnv("jungle", 1, starts=jungle.Game(), rules="leiden"),
            trapline.Error,
            "rules",
        ),
        (lambda: VecEnv("jungle", 2).step([0]), trapline.Error, r"shape \(2,\), not \(1,\)"),
        (lambda: VecEnv("jungle", 1).step([0.0]), TypeError, "integers"),
    ],
)
def test_wrong_arguments_name_their_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_two_threads_on_one_batch_get_an_error_or_a_right_answer():
    start = jungle.Game()
    env = VecEnv("jungle", 2048, max_moves=1, dtype=np.uint8)
    actions = np.full(2048, start.legal_actions()[0])

    def attempt(_):
        try:
            step = env.step(actions)
        except trapline.Error as why:
            return "busy" in str(why)
        return step.truncated.all() and (step.observation[::99] == start.observation()).all()

    with ThreadPoolExecutor(3) as pool:
        assert all(pool.map(attempt, range(150)))
