"""What `test_ray.py` runs where loopback is the only network."""

import os
import socket

import pytest
from learners import DiesOnce, contents, first_move, opinionated, uniform

import trapline

SMALL = {"games": 8, "max_moves": 20, "progress": False}


def play(folder, evaluate, **options):
    trapline.self_play(
        "jungle", folder, evaluate, games_per_shard=2, simulations=4, name="net", **SMALL, **options
    )
    return contents(folder)


def match(game, a, b, **options):
    result = trapline.match(game, a, b, **SMALL | options)
    return (
        [(it.round, it.game, it.result, it.fault) for it in result.games],
        result.all,
        result.sprt,
    )


@pytest.fixture(scope="module")
def cluster():
    import ray

    ray.init(num_cpus=2, include_dashboard=False, object_store_memory=100_000_000)
    yield
    ray.shutdown()


def test_loopback_is_the_only_network():
    assert [name for _, name in socket.if_nameindex()] == ["lo"]


def test_a_ray_that_it_starts_itself_is_private_and_ends_with_the_call(tmp_path, monkeypatch):
    for name in "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "RAY_USAGE_STATS_ENABLED":
        monkeypatch.delenv(name)
    import ray

    def evaluate(observations, masks):
        assert ray.util.get_node_ip_address() == "127.0.0.1"
        assert os.environ["RAY_USAGE_STATS_ENABLED"] == "0"
        return opinionated(observations, masks)

    assert play(tmp_path / "a", evaluate, ray=True) == play(tmp_path / "b", opinionated)
    assert not ray.is_initialized()
    assert "RAY_USAGE_STATS_ENABLED" not in os.environ


@pytest.mark.usefixtures("cluster")
class TestOnTheProgramsRay:
    def test_self_play_survives_a_killed_worker(self, tmp_path):
        dying = DiesOnce(tmp_path / "died", calls=30)
        assert play(tmp_path / "a", dying, ray=True) == play(tmp_path / "b", opinionated)
        assert dying.marker.exists()
        with pytest.raises(trapline.Error, match="another network"):
            play(tmp_path / "a", uniform, ray=True)

    def test_a_match_survives_a_killed_worker(self, tmp_path):
        dying = DiesOnce(tmp_path / "died", calls=30)
        frail, sound = (trapline.Mcts(it, simulations=4) for it in (dying, opinionated))
        on_ray = match("arimaa", frail, "easy", parallel=3, ray={"num_cpus": 1})
        assert on_ray == match("arimaa", sound, "easy")
        assert dying.marker.exists()

    def test_a_match_stops_at_the_same_game_of_its_test(self):
        options = {"games": 200, "max_moves": 200, "sprt": (0, 200), "seed": 3}
        on_ray = match("jungle", "normal", first_move, ray=True, **options)
        assert on_ray == match("jungle", "normal", first_move, **options)
        assert on_ray[2].passed

    def test_a_match_resumes_its_file(self, tmp_path):
        file = tmp_path / "match.jsonl"
        match("jungle", "easy", "normal", games=3, file=file)
        assert match("jungle", "easy", "normal", file=file, ray=True) == match(
            "jungle", "easy", "normal"
        )
        assert len(list(trapline.read_games(file))) == 8

    def test_a_tournament_resumes_its_file(self, tmp_path):
        def play(**options):
            players = ["normal", first_move, "easy"]
            result = trapline.tournament("jungle", players, **SMALL | {"games": 4} | options)
            return result.ratings, [it.game for it in result.games]

        file = tmp_path / "games.jsonl"
        play(games=1, file=file)
        assert play(file=file, parallel=3, ray=True) == play()
        assert len(list(trapline.read_games(file))) == 12

    def test_a_match_refuses_another_function(self, tmp_path):
        options = {"file": tmp_path / "match.jsonl", "ray": True}
        match("jungle", lambda game: first_move(game), "easy", games=2, **options)
        with pytest.raises(trapline.Error, match="another player"):
            match("jungle", lambda game: game.legal_moves()[-1], "easy", **options)

    def test_an_exception_comes_back_as_it_is(self, tmp_path):
        with pytest.raises(trapline.Error, match="logits of shape") as caught:
            play(tmp_path, lambda observations, masks: (masks[:, :1], masks[:, 0]), ray=True)
        assert type(caught.value) is trapline.Error
