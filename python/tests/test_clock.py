import copy
import math
import pickle

import pytest

import trapline
from trapline import Player, arimaa, jungle
from trapline.arimaa import Clock, TimeControl


@pytest.fixture
def game():
    return arimaa.Game(arimaa.Position.opening())


def test_a_control_gives_its_fields_in_seconds():
    full = TimeControl("0:30/2/75/10/1:30/3")
    assert (full.move_time, full.reserve, full.percent, full.max_reserve) == (30, 120, 75, 600)
    assert (full.max_game_time, full.max_turns, full.max_move_time) == (5400, None, 180)
    bare = TimeControl("1/1/100/0/90t")
    assert (bare.max_reserve, bare.max_game_time, bare.max_turns) == (None, None, 90)
    assert {full, TimeControl(str(full))} == {full}


def test_a_move_is_charged_and_a_late_one_loses_and_changes_nothing(game):
    clock = Clock("10s/20s/50")
    assert clock.charge(game, 4) is None
    game.push("Ee2n")
    assert (clock.reserves, clock.elapsed, clock.allowance(game)) == ((23, 20), 4, 30)
    before = copy.copy(clock)
    late = clock.charge(game, 30.5)
    assert (late.winner, late.reason) == ("gold", "time")
    assert clock == before


def test_the_game_limit_is_decided_by_score(game):
    clock = Clock("10s/20s/100/0/2t")
    game.push("Ee2n")
    assert clock.check(game) is None
    game.push("ed7s")
    assert (clock.check(game).winner, clock.check(game).reason) == ("silver", "score")


@pytest.mark.parametrize(
    "value",
    [
        TimeControl("0.5s/1/0/0/2t"),
        Clock("1/2", reserves=(1.25, 0), elapsed=7),
        jungle.TimeControl("5m+0"),
        jungle.Clock("5m+3s", reserves=(1, 2)),
    ],
)
def test_both_survive_repr_and_pickle(value):
    assert eval(repr(value)) == pickle.loads(pickle.dumps(value)) == copy.deepcopy(value) == value


def test_push_plays_on_the_clock_or_changes_nothing():
    game, clock = jungle.Game(), jungle.Clock("5m+3s")
    assert (clock.control.reserve, clock.control.increment) == (300, 3)
    assert clock.push(game, "g3g4", 10) is None
    assert (clock.reserves, clock.elapsed, game.moves) == ((293, 300), 10, [jungle.Move("g3g4")])
    before = copy.copy(clock), copy.copy(game)
    for move, seconds, error in [
        ("c7c6", 1, trapline.IllegalMoveError),
        ("soon", 1, trapline.ParseError),
        ("a7a6", -1, trapline.Error),
        (arimaa.Move("Ee2n"), 1, trapline.WrongGameError),
    ]:
        with pytest.raises(error):
            clock.push(game, move, seconds)
    assert clock.push(game, "a7a6", 301) == trapline.Outcome("red", "time")
    assert (clock, game) == before


def test_pop_restores_the_clock_even_from_a_pickle(game):
    clock = Clock("10s/20s/50")
    clock.push(game, "Ee2n", 4)
    clock.push(game, "ed7s", seconds=25)
    clock = pickle.loads(pickle.dumps(clock))
    assert (clock.pop(game), clock.reserves, clock.elapsed) == (arimaa.Move("ed7s"), (23, 20), 4)
    assert (clock.pop(game), clock) == (arimaa.Move("Ee2n"), Clock("10s/20s/50"))
    game.push("Ee2n")
    with pytest.raises(trapline.Error, match="not played through"):
        clock.pop(game)
    assert len(game.moves) == 1


@pytest.mark.parametrize(("own", "other"), [(arimaa, jungle), (jungle, arimaa)])
def test_the_other_games_object_is_a_wrong_game_error(own, other):
    clock, game = own.Clock("5m+3s"), other.Game()
    for call in [
        lambda: clock.allowance(game),
        lambda: clock.check(game),
        lambda: clock.charge(game, 1),
        lambda: clock.push(game, "g3g4", 1),
        lambda: clock.pop(game),
        lambda: own.Clock(other.TimeControl("5m+3s")),
    ]:
        with pytest.raises(trapline.WrongGameError, match="belongs to the other game"):
            call()


@pytest.mark.parametrize("suffix", ["pgn", "jsonl"])
@pytest.mark.parametrize("reason", ["agreement", "adjudication"])
def test_a_referees_results_are_written_and_read_back(game, tmp_path, suffix, reason):
    ends = [(jungle.Game(), None), (jungle.Game(), "blue"), (game, None), (game, "gold")]
    records = [trapline.Record({}, it, result=trapline.Outcome(won, reason)) for it, won in ends]
    trapline.write_games(path := tmp_path / f"games.{suffix}", records)
    results = [record.result for record in trapline.read_games(path)]
    assert results == [record.result for record in records]
    assert results[0].reason is trapline.Reason(reason)


def test_bad_input_names_its_cause(game):
    with pytest.raises(trapline.ParseError, match="starting reserve"):
        Clock("1/soon")
    with pytest.raises(TypeError, match="TimeControl"):
        Clock(15)
    for seconds in -1, math.nan, math.inf:
        with pytest.raises(trapline.Error, match="seconds cannot be"):
            Clock("1/1").charge(game, seconds)


@pytest.mark.parametrize("clock", ["1h/1h/100/0/2t", TimeControl("1h/1h/100/0/2t")])
def test_a_player_of_a_match_takes_a_clock(game, clock):
    player = Player("engine", clock=clock, depth=4, hash_mb=1)
    result = trapline.match("arimaa", player, "easy", games=1, openings=[game], progress=False)
    assert result.games[0].result.reason == "score"
