import copy
import doctest
import pickle
import subprocess
import sys

import gymnasium
import numpy as np
import pyspiel
import pytest
from gymnasium.utils.env_checker import check_env
from learners import DEN_IN_ONE, GAMES, first_move
from open_spiel.python.algorithms import mcts
from pettingzoo.test import api_test, render_test, seed_test

import trapline
import trapline.gymnasium
import trapline.openspiel
from trapline import arimaa, jungle

both_games = pytest.mark.parametrize("name", GAMES)


def through_pickle(value):
    return pickle.loads(pickle.dumps(value))


def play_out(env, most=2000):
    """What each agent is told, when each takes its last legal action."""
    told = []
    for agent in env.agent_iter(most):
        seen, reward, terminated, truncated, _ = env.last()
        told.append((agent, seen["observation"].tobytes(), reward, terminated, truncated))
        env.step(None if terminated or truncated else np.flatnonzero(seen["action_mask"])[-1])
    return told


@both_games
# PettingZoo advises against its own form for masks, except in the games that it ships.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy array|space for each agent)")
def test_pettingzoo_passes_its_own_tests(name):
    api_test(trapline.pettingzoo.env(name), num_cycles=1000)
    seed_test(lambda: trapline.pettingzoo.env(name))
    render_test(lambda **options: trapline.pettingzoo.env(name, **options))


@both_games
@pytest.mark.parametrize("duplicate", [copy.deepcopy, through_pickle])
def test_pettingzoo_keeps_its_state(name, duplicate):
    env = trapline.pettingzoo.env(name, max_moves=10, render_mode="ansi")
    env.reset(seed=0)
    play_out(env, most=5)
    twin = duplicate(env)
    assert twin.render() == str(env.unwrapped.game) != str(GAMES[name]())
    told = play_out(env)
    assert play_out(twin) == told
    assert [item[2:] for item in told[-2:]] == [(0, False, True)] * 2


def test_pettingzoo_rewards_both_agents_and_refuses_an_illegal_action():
    env = trapline.pettingzoo.env("jungle", starts=DEN_IN_ONE)
    env.reset()
    assert env.observe("player_0")["action_mask"].dtype == np.int8
    assert not env.observe("player_1")["action_mask"].any()
    with pytest.raises(trapline.IllegalMoveError):
        env.step(0)
    env.step(jungle.Game(DEN_IN_ONE).parse_action("d8d9"))
    assert [(told[0], *told[2:4]) for told in play_out(env)] == [
        ("player_1", -1, True),
        ("player_0", 1, True),
    ]


@pytest.mark.parametrize(
    ("name", "pieces"),
    [("jungle", {"a2": "C", "f7": "l"}), ("arimaa", {"a2": "R", "f7": "r", "b4": "E"})],
)
def test_the_waiting_agent_sees_the_board_from_its_own_side(name, pieces):
    make = getattr(trapline, name).Position.from_pieces
    env = trapline.pettingzoo.env(name, starts=make(pieces))
    env.reset()
    swapped = GAMES[name](make(pieces, side_to_move=make(pieces).side_to_move.opponent))
    assert np.array_equal(env.observe("player_1")["observation"], swapped.observation())


@both_games
@pytest.mark.parametrize("options", [{}, {"opponent": "hard", "nodes": 500, "side": "random"}])
def test_gymnasium_passes_its_own_check(name, options):
    check_env(gymnasium.make(f"trapline/{name.title()}-v1", **options).unwrapped)


@both_games
def test_gymnasium_plays_its_level_repeatably(name):
    env = trapline.gymnasium.Env(
        name, opponent="normal", side=str(GAMES[name]().side_to_move.opponent)
    )
    env.reset(seed=1)
    games = []
    for each in through_pickle(env), env:
        terminated = False
        while not terminated:
            _, reward, terminated, truncated, info = each.step(each.action_masks().argmax())
            assert not truncated
        has_won = each.game.outcome.winner != GAMES[name]().side_to_move
        assert (reward, "illegal" in info) == (1 if has_won else -1, False)
        games.append(each.game)
    assert games[0] == games[1]


def test_gymnasium_tells_a_win_from_an_illegal_action_and_a_cut_off():
    env = trapline.gymnasium.Env("jungle", opponent=first_move, starts=DEN_IN_ONE, max_moves=2)
    action = jungle.Game(DEN_IN_ONE).parse_action
    for played, expected in [
        (action("d8d9"), (1, True, False)),
        (action("d8d7"), (0, False, True)),
        (0, (-1, True, False)),
    ]:
        env.reset()
        *_, info = answer = env.step(played)
        assert (answer[1:4], "illegal" in info) == (expected, played == 0)
        with pytest.raises(trapline.Error, match="call reset"):
            env.step(played)


@both_games
def test_openspiel_passes_its_own_test(name):
    game = pyspiel.load_game(f"trapline_{name}", {"max_moves": 30})
    pyspiel.random_sim_test(game, num_sims=3, serialize=True, verbose=False)


@both_games
def test_openspiel_plays_under_its_python_search(name):
    game = pyspiel.load_game(f"trapline_{name}(max_moves=4)")
    chance, state = np.random.RandomState(0), game.new_initial_state()
    bot = mcts.MCTSBot(game, 1.5, 4, mcts.RandomRolloutEvaluator(1, chance), random_state=chance)
    while not state.is_terminal():
        assert state.observation_tensor() == state.game.observation().ravel().tolist()
        state.apply_action(bot.step(state))
    assert (state.game.ply, state.returns()) == (4, [0, 0])
    assert len(state.history()) <= game.max_game_length()


@pytest.mark.parametrize("duplicate", [copy.deepcopy, through_pickle])
def test_openspiel_keeps_rules_and_starts(duplicate):
    game = duplicate(pyspiel.load_game("trapline_jungle", {"rules": "leiden,tiger_jumps=none"}))
    state = duplicate(pyspiel.load_game(str(game)).new_initial_state(DEN_IN_ONE))
    assert state.game == jungle.Game(DEN_IN_ONE, rules="leiden,tiger_jumps=none")
    state.apply_action(state.string_to_action("d8d9"))
    assert state.returns() == [1, -1]
    with pytest.raises(trapline.WrongGameError):
        game.new_initial_state(arimaa.Game())


@pytest.mark.parametrize("extra", ["pettingzoo", "gymnasium", "openspiel"])
def test_an_adapter_is_optional_and_its_examples_run(extra):
    assert doctest.testmod(getattr(trapline, extra)).failed == 0
    code = "import sys; sys.modules.update(gymnasium=None, pyspiel=None); import trapline; "
    run = subprocess.run(
        [sys.executable, "-c", f"{code}trapline.{extra}"], capture_output=True, text=True
    )
    assert f"pip install 'trapline[{extra}]'" in run.stderr
