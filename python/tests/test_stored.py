"""What a release pickled opens. The sample has each of these values under its name."""

import pickle
from pathlib import Path

import numpy as np
import pytest
from learners import DEN_IN_ONE, same_arrays

import trapline
import trapline.gymnasium
import trapline.openspiel
import trapline.pettingzoo
from trapline import arimaa, jungle

SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture(scope="module")
def stored():
    # The tables and the shards are named from the top of the repository.
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(Path(__file__).parents[2])
        yield pickle.loads((SAMPLES / "v1.pickle").read_bytes())


def values():
    game = jungle.Game(rules="leiden,tiger_jumps=none")
    game.push("g3g4")
    mid_turn = arimaa.Game(arimaa.Position.opening())
    mid_turn.push("Cc2n Cc3x")
    mid_turn.push_step("ed7s")
    mid_setup = arimaa.Game(rules="pre-2008,handicap")
    mid_setup.push_action(262)
    resigned = trapline.Outcome(trapline.Side.RED, trapline.Reason.RESIGNATION)
    return {
        "jungle": [game, game.position, game.rules, game.last_move, jungle.Piece("e")],
        "arimaa": [mid_turn, mid_turn.turn, mid_turn.position, mid_turn.last_move],
        "setup": [mid_setup, mid_setup.rules, arimaa.Step("Ee2n"), arimaa.Piece("M")],
        "lists": [game.legal_moves(), mid_turn.position.legal_moves(), mid_turn.legal_steps()],
        "clocks": [arimaa.TimeControl("30s/2m"), arimaa.Clock("30s/2m", elapsed=59)],
        "record": [
            trapline.Record({"event": "象"}, game, resigned, {1: "Bold"}),
            trapline.Role.RAT,
        ],
        "settings": [trapline.Player("engine", nodes=500), trapline.Encoding("arimaa")],
    }


@pytest.mark.parametrize("name", values())
def test_values_are_as_they_were(stored, name):
    assert stored[name] == values()[name]


def test_results_are_as_they_were(stored):
    found, match, error = stored["search"], stored["match"], stored["error"]
    assert (str(found.move), found.win_in, found.lines[0].pv) == ("d8d9", 1, found.pv)
    assert (match.all.tally.games, match.a.name, match.sprt.elo1) == (2, "normal (a)", 10)
    assert (match.games[0].winner, match.games[0].game.ply) == ("a", 1)
    assert f"{match.score:.1%}" in str(match)
    assert (type(error), error.reason) == (trapline.IllegalMoveError, "out_of_reach")


def test_tables_are_as_they_were(stored):
    tables, probe, probes, totals = stored["tablebase"]
    assert tables.probe(DEN_IN_ONE) == probe
    assert same_arrays(tables.probe_batch([DEN_IN_ONE]), probes)
    assert tables.totals("Cvl") == totals


def test_learning_goes_on(stored):
    env, state, step = stored["batch"]
    assert env.get_state() == state
    assert same_arrays(env.observe(), step)
    assert np.array_equal(step.final_observation, step.observation)
    assert env.step(env.sample_actions()).truncated.all()

    search, found = stored["mcts"]
    assert (search.simulations, search.seed) == (30, 4)
    assert search.search(jungle.Game(DEN_IN_ONE), progress=False).action == found.action

    stream, first = stored["stream"]
    rest = next(stream)
    assert (first.player.tolist(), rest.player.tolist()) == ([0], [1])
    assert same_arrays(stored["shards"][0], trapline.read_shards(SAMPLES / "self-play-v1")[0])


def test_environments_go_on(stored):
    gymnasium, pettingzoo, openspiel = stored["adapters"]
    assert [each.game.ply for each in stored["adapters"]] == [2, 1, 1]
    gymnasium.step(gymnasium.game.legal_actions()[0])
    pettingzoo.step(pettingzoo.game.legal_actions()[0])
    openspiel.apply_action(openspiel.legal_actions()[0])
    assert [each.game.ply for each in stored["adapters"]] == [4, 2, 2]
