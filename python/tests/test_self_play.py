import _thread
import itertools
import json
import multiprocessing
import shutil
import threading
from pathlib import Path

import numpy as np
import pytest
from learners import DEN_IN_ONE, GAMES, DiesOnce, contents, opinionated, same_arrays, uniform

import trapline
from trapline import Examples, arimaa

SMALL = {"games": 7, "games_per_shard": 3, "simulations": 4, "max_moves": 12, "progress": False}
SMALL |= {"varied_starts": False}


def play(folder, evaluate=opinionated, game="jungle", **options):
    return trapline.self_play(game, folder, evaluate, **{"name": "net", **SMALL, **options})


@pytest.mark.parametrize("name", GAMES)
def test_the_examples_are_those_of_legal_games(tmp_path, name):
    shards = play(tmp_path, game=name, max_moves=150, games=4)
    assert [path.name for path in shards.paths] == ["shard-000000.npz", "shard-000001.npz"]
    examples, games = Examples.concatenate(shards), []
    assert np.allclose(examples.policy.sum(1), 1)
    assert not examples.policy[~examples.action_mask].any()
    for number in range(4):
        games.append(GAMES[name]())
        for action in examples[examples.game_id == number].action:
            games[-1].push_action(action)
    assert len({str(game.moves) for game in games}) == 4
    [recorded] = trapline.examples(games, batch_size=10**6)
    recorded.policy[:], recorded.value[:] = examples.policy, examples.value
    assert same_arrays(recorded, examples)


def test_a_result_is_the_actors_and_a_cut_off_game_is_marked(tmp_path):
    [won] = play(tmp_path / "won", starts=DEN_IN_ONE.replace(" w", " b"), games=1)
    assert (won.player.tolist(), won.result.tolist()) == ([1, 0], [-1, 1])
    [cut] = play(tmp_path / "cut", games=1)
    assert (len(cut), cut.truncated.all(), cut.result.any()) == (12, True, False)


def test_numpy_alone_opens_a_shard(tmp_path):
    with np.load(play(tmp_path).paths[2]) as shard:
        assert (shard["version"], shard["encoding"], shard["game"]) == (1, 1, "jungle")
        assert (shard["games"].tolist(), shard["observation"].dtype) == ([6, 7], np.uint8)


def test_the_seed_decides_the_games_and_the_batch_size_does_not(tmp_path):
    for folder, options in {"a": {}, "b": {"batch_size": 2}, "c": {"seed": 1}}.items():
        play(tmp_path / folder, **options)
    assert contents(tmp_path / "a") == contents(tmp_path / "b") != contents(tmp_path / "c")


def test_a_killed_run_resumes_to_the_same_files(tmp_path):
    dying = DiesOnce(tmp_path / "died", calls=80)
    process = multiprocessing.get_context("spawn").Process(
        target=play, args=(tmp_path / "a", dying)
    )
    process.start()
    process.join()
    [first] = trapline.read_shards(tmp_path / "a").paths
    stamp = first.stat().st_ino, first.stat().st_mtime_ns
    play(tmp_path / "a")
    play(tmp_path / "b")
    assert contents(tmp_path / "a") == contents(tmp_path / "b")
    assert (first.stat().st_ino, first.stat().st_mtime_ns) == stamp


def test_a_run_may_grow_and_loses_nothing_if_asked_for_less(tmp_path):
    for games in 4, 7, 1:
        play(tmp_path / "a", games=games)
    play(tmp_path / "b")
    assert contents(tmp_path / "a") == contents(tmp_path / "b")


@pytest.mark.parametrize(
    "change",
    [
        {"game": "arimaa"},
        {"simulations": 5},
        {"noise": 0.1},
        {"seed": 1},
        {"rules": "leiden"},
        {"starts": DEN_IN_ONE},
        {"max_moves": None},
        {"games_per_shard": 2},
        {"name": "other"},
    ],
)
def test_changed_settings_are_refused(tmp_path, change):
    play(tmp_path, games=1)
    before = contents(tmp_path)
    with pytest.raises(trapline.Error, match=f"other settings: .*{next(iter(change))} was"):
        play(tmp_path, **change)
    assert contents(tmp_path) == before


def altered(change):
    return lambda observations, masks: change(*opinionated(observations, masks))


@pytest.mark.parametrize("games", [3, 6])
@pytest.mark.parametrize(
    "other",
    [
        None,
        uniform,
        altered(lambda logits, values: (logits * 1.05, values)),
        altered(lambda logits, values: (logits, values + 0.01)),
    ],
)
def test_another_network_is_refused(tmp_path, other, games):
    play(tmp_path, games=3)
    before = contents(tmp_path)
    with pytest.raises(trapline.Error, match="another network"):
        play(tmp_path, other, games=games)
    assert contents(tmp_path) == before
    assert len(play(tmp_path)) == 3


def test_rounding_and_a_networks_own_chance_are_no_change(tmp_path):
    play(tmp_path / "a", games=3)
    halved = altered(lambda logits, values: ((logits + 0.1).astype("f2"), values.astype("f2")))
    assert len(play(tmp_path / "a", halved)) == 3
    chance = np.random.default_rng(0)
    noisy = altered(lambda logits, values: (chance.normal(logits, 0.1), chance.normal(values, 0.1)))
    assert [len(play(tmp_path / "b", noisy, games=games)) for games in (3, 7)] == [1, 3]


def test_weights_that_change_during_a_run_are_refused(tmp_path):
    calls = itertools.count()
    with pytest.raises(trapline.Error, match="another network"):
        play(tmp_path, lambda *given: (uniform if next(calls) > 30 else opinionated)(*given))
    assert not contents(tmp_path)


def test_a_stored_run_knows_its_network(tmp_path):
    """It also holds the fixed positions still."""
    sample = Path(__file__).parent / "samples" / "self-play-v1-network"
    folder = shutil.copytree(sample, tmp_path / "run")
    assert len(play(folder, games=2, games_per_shard=1)) == 2
    with pytest.raises(trapline.Error, match="another network"):
        play(folder, uniform, games=2, games_per_shard=1)
    settings = json.loads((folder / "settings.json").read_text())
    (folder / "settings.json").write_text(json.dumps(settings | {"network": {"values": 1}}))
    with pytest.raises(trapline.ParseError, match="two lists of numbers"):
        play(folder, games=2, games_per_shard=1)


def test_a_second_run_in_the_folder_is_refused(tmp_path):
    with pytest.raises(trapline.Error, match="in use by another run"):
        play(tmp_path, lambda *_: play(tmp_path))
    assert len(play(tmp_path)) == 3


def test_a_failed_write_leaves_no_part_of_a_shard(tmp_path, monkeypatch):
    play(tmp_path, games=3)
    monkeypatch.setattr("os.fsync", lambda _: open(tmp_path / "no" / "space"))  # noqa: SIM115
    with pytest.raises(FileNotFoundError):
        play(tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == {
        ".lock",
        "settings.json",
        "shard-000000.npz",
    }


@pytest.mark.parametrize("content", [b"", b"[]", b"{}", b"\xff", b"[" * 100_000, None])
def test_damaged_settings_are_refused(tmp_path, content):
    play(tmp_path, games=1)
    settings = tmp_path / "settings.json"
    settings.unlink() if content is None else settings.write_bytes(content)
    with pytest.raises(trapline.Error, match=r"settings\.json"):
        play(tmp_path)


def test_a_damaged_shard_is_named(tmp_path):
    [path] = play(tmp_path, games=1).paths
    whole, [expected] = path.read_bytes(), trapline.read_shards(path)
    for place in range(0, len(whole), 7):
        path.write_bytes(whole[:place])
        with pytest.raises(trapline.ParseError, match=path.name):
            trapline.read_shards(path)[0]
        path.write_bytes(whole[:place] + bytes([whole[place] ^ 0x55]) + whole[place + 1 :])
        try:
            is_right = same_arrays(trapline.read_shards(path)[0], expected)
        except trapline.ParseError as why:
            is_right = path.name in str(why)
        assert is_right


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"version": 3}, "later"), ({"encoding": 2}, "later"), ({"result": [0]}, "result has shape")],
)
def test_a_shard_of_another_form_is_refused(tmp_path, change, cause):
    [path] = play(tmp_path, games=1).paths
    with np.load(path) as shard:
        arrays = dict(shard)
    np.savez(path, **arrays | change)
    with pytest.raises(trapline.ParseError, match=cause):
        trapline.read_shards(tmp_path)[0]


def test_a_stored_run_of_version_1_opens_and_goes_on(tmp_path):
    """It also holds the encoding still, since the stored planes are compared with today's."""
    folder = shutil.copytree(Path(__file__).parent / "samples" / "self-play-v1", tmp_path / "run")
    stored, _ = play(folder, game="arimaa", games=2, games_per_shard=1)
    game = arimaa.Game()
    for row, action in enumerate(stored.action):
        assert np.array_equal(stored.observation[row], game.observation())
        game.push_action(action)
    assert game.ply == 12
    with pytest.raises(trapline.Error, match="another network"):
        play(folder, uniform, game="arimaa", games=3, games_per_shard=1)


def test_it_shows_progress_and_stops_on_ctrl_c(tmp_path, capsys):
    threading.Timer(0.5, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        play(tmp_path, None, simulations=10**6, progress=True)
    assert "0/7" in capsys.readouterr().err
    assert not contents(tmp_path)
