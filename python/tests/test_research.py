"""Searching one game, self-play that learns, the engine as a teacher, and packed observations."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from learners import DEN_IN_ONE, GAMES, contents, opinionated, same_arrays, uniform

import trapline
from trapline import Encoding, Examples, Mcts, arimaa, jungle

SAMPLES = Path(__file__).parent / "samples"
DEN_IN_TWO = "l6/7/3C3/7/7/7/7/7/7 w"


def play(folder, evaluate=opinionated, game="jungle", **options):
    small = {"games": 6, "simulations": 4, "max_moves": 12, "progress": False, "name": "net"}
    return trapline.self_play(game, folder, evaluate, **small | options)


def recording(calls, evaluate=uniform):
    return lambda observations, masks: calls.append(observations) or evaluate(observations, masks)


@pytest.mark.parametrize("algorithm", ["puct", "gumbel"])
def test_best_proves_a_win_and_gives_its_line(algorithm):
    game = jungle.Game(DEN_IN_TWO)
    found = Mcts(uniform, algorithm=algorithm, leaves=8).best(game)
    assert (str(found.move), len(found.pv), found.values, found.proven) == (
        "d7d8",
        3,
        (1, 1, 1),
        True,
    )
    assert (found.policy[game.parse_action("d7d8")], game.ply) == (1, 0)


def test_best_finishes_a_setup_or_a_turn():
    game, mcts = arimaa.Game(), Mcts(opinionated, simulations=8, leaves=4)
    for _ in range(3):
        game.push(mcts.best(game).move)
    game.push_action(game.legal_actions()[0])
    turn = str(mcts.best(game).move)
    assert turn.startswith(str(game.turn.so_far))
    game.pop_action()
    game.push(turn)


def test_best_keeps_to_its_limits():
    calls, game = [], jungle.Game()
    assert Mcts(recording(calls), leaves=16).best(game, simulations=320).simulations == 320
    assert (max(map(len, calls)), len(calls) < 30) == (16, True)
    for limit in {"seconds": 0.01}, {"clock": jungle.Clock("1s+0s")}:
        assert game.is_legal(Mcts(uniform, algorithm="gumbel").best(game, **limit).move)
    for limit in {"seconds": -1}, {"simulations": 0}, {"simulations": 10**8}:
        with pytest.raises(trapline.Error, match=next(iter(limit))):
            Mcts().best(game, **limit)
    game = jungle.Game(DEN_IN_ONE, moves=["d8d9"])
    with pytest.raises(trapline.Error, match="over"):
        Mcts().best(game)


@pytest.mark.parametrize(
    "wrong",
    [
        {"algorithm": "uct"},
        {"leaves": 5000},
        {"considered": 0},
        {"cheap_simulations": 5},
        {"full_share": 0, "cheap_simulations": 2},
        {"resign_below": 0.9},
        {"played_out": 2, "resign_below": -0.9},
    ],
)
def test_a_wrong_setting_is_named_before_the_folder_is_made(tmp_path, wrong):
    with pytest.raises(trapline.Error, match=next(iter(wrong))):
        play(tmp_path / "run", **wrong)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", GAMES)
def test_by_default_a_network_that_knows_nothing_gets_results(tmp_path, name):
    [found] = play(tmp_path, uniform, name, games=32, simulations=24, max_moves=100)
    assert len(np.unique(found.game_id[found.result != 0])) >= 12


def test_a_run_with_no_winner_says_so(tmp_path):
    with pytest.warns(trapline.NoWinnerWarning, match="varied_starts=True"):
        play(tmp_path, games=16, varied_starts=False)


@pytest.mark.parametrize("varied", [True, False])
def test_a_folder_keeps_its_choice_of_starts(tmp_path, varied):
    play(tmp_path / "a", games=2, varied_starts=varied)
    [found], _ = play(tmp_path / "a"), play(tmp_path / "b", varied_starts=varied)
    assert contents(tmp_path / "a") == contents(tmp_path / "b")
    firsts = found.observation[np.unique(found.game_id, return_index=True)[1]]
    assert (firsts == jungle.Game().observation()).all() != varied
    with pytest.raises(trapline.Error, match="varied_starts was"):
        play(tmp_path / "a", varied_starts=not varied)


def test_cheap_searches_give_no_examples_and_the_batch_changes_nothing(tmp_path):
    options = {"algorithm": "gumbel", "cheap_simulations": 2, "varied_starts": False, "games": 10}
    [found] = play(tmp_path / "a", max_moves=20, **options)
    assert 30 < len(found) < 70
    play(tmp_path / "b", max_moves=20, batch_size=3, **options)
    assert contents(tmp_path / "a") == contents(tmp_path / "b")


def red_despairs(observations, masks):
    """Only red has a cat."""
    has_cat = observations[:, Encoding("jungle").planes.index("own_cat")].any((1, 2))
    return np.zeros(masks.shape), np.where(has_cat, -1, 1)


def test_a_player_resigns_and_some_games_check_that(tmp_path):
    options = {"starts": "l6/7/7/7/7/7/7/7/6C w 44 30", "games": 40, "resign_below": -0.9}
    shards = play(tmp_path, red_despairs, played_out=0.5, **options)
    [found], (resigned, played_out, wrong) = shards, shards.resignations
    assert (resigned + played_out, wrong, 10 < resigned < 30) == (40, played_out, True)
    assert ((found.result == -1).sum(), len(found)) == (resigned, resigned + 6 * played_out)
    assert (found.value[found.player == 0][0], found.truncated.any()) == (-1, False)


@pytest.mark.parametrize("name", GAMES)
def test_the_engines_examples_are_legal_games(name):
    options = {"games": 2, "nodes": 200, "max_moves": 4, "varied_starts": False}
    found, game = trapline.engine_examples(name, **options), GAMES[name]()
    assert same_arrays(found, trapline.engine_examples(name, **options))
    assert np.allclose(found.policy.sum(1), 1)
    assert not found.policy[~found.action_mask].any()
    assert (found.policy[np.arange(len(found)), found.action] > 0).all()
    for row in np.flatnonzero(found.game_id == 1):
        assert np.array_equal(found.observation[row], game.observation())
        game.push_action(found.action[row])
    assert game.ply == 4


def test_the_engines_scores_are_the_values():
    found = trapline.engine_examples("jungle", games=1, starts=DEN_IN_TWO)
    assert found.value.tolist() == found.result.tolist() == [1, -1, 1]


@pytest.mark.parametrize("name", GAMES)
def test_packed_steps_unpack_to_the_planes(name):
    encoding = Encoding(name)
    plain, packed = (trapline.VecEnv(name, 20, dtype=it, max_moves=9) for it in ("f4", "packed"))
    for _ in range(60):
        actions = plain.sample_actions()
        wanted, found = plain.step(actions), packed.step(actions)
        assert np.array_equal(encoding.unpack(found.observation), wanted.observation)
        assert np.array_equal(encoding.pack(wanted.final_observation), found.final_observation)
    assert np.array_equal(found.action_mask, [game.action_mask() for game in packed.games])


@pytest.mark.parametrize("name", GAMES)
def test_packed_shards_hold_the_same_examples(tmp_path, name):
    def unpacking(observations, masks):
        return opinionated(Encoding(name).unpack(observations), masks)

    [plain] = play(tmp_path / "a", game=name, games=12)
    [packed] = play(tmp_path / "b", unpacking, name, games=12, dtype="packed")
    assert packed.observation.shape[1:] == Encoding(name).packed_shape
    assert same_arrays(packed.mirrored().unpacked(), plain.mirrored())
    assert same_arrays(trapline.read_shards(tmp_path / "a", dtype="packed")[0], packed)
    assert same_arrays(trapline.read_shards(tmp_path / "b")[0], plain)
    with pytest.raises(trapline.Error, match="packed"):
        Examples.concatenate([plain, packed])


def test_a_run_of_version_1_keeps_the_usual_start_and_has_results_for_values(tmp_path):
    folder = shutil.copytree(SAMPLES / "self-play-v1", tmp_path / "run")
    shards = old, new = play(folder, game="arimaa", games=2, games_per_shard=1)
    assert np.array_equal(new.observation[0], arimaa.Game().observation())
    assert (np.array_equal(old.value, old.result), shards.resignations) == (True, (0, 0, 0))
    assert not json.loads((folder / "settings.json").read_text()).get("varied_starts")


def test_a_stored_shard_of_version_2_opens():
    [found] = trapline.read_shards(SAMPLES / "shard-v2.npz")
    game = jungle.Game()
    for row, action in enumerate(found.action):
        assert np.array_equal(found.observation[row], game.observation())
        game.push_action(action)
    assert game.ply == 4
