import _thread
import itertools
import math
import pickle
import threading

import pytest

import trapline
from trapline import arimaa, jungle

DEN_IN_TWO = "l6/7/3C3/7/7/7/7/7/7 w"
GOAL_IN_ONE = "g [.......r........R" + "." * 47 + "]"

each_start = pytest.mark.parametrize("start", [jungle.Position(), arimaa.Position.opening()])


def test_a_forced_win_is_found_and_counted_in_own_moves():
    game = jungle.Game(DEN_IN_TWO)
    found = trapline.search(game, nodes=10_000)
    assert (found.move, found.win_in, len(found.pv)) == (jungle.Move("d7d8"), 2, 3)
    assert found.expected_result == pytest.approx(1)
    assert repr(found).startswith("<SearchResult 'd7d8', wins in 2, depth ")
    assert game.ply == 0
    game.push(found.move)
    assert trapline.search(game, depth=4).win_in == -1


def test_a_hint_finds_an_arimaa_goal():
    position = arimaa.Position(GOAL_IN_ONE)
    found = trapline.search(position, level="hint")
    assert (found.win_in, str(position.play(found.move).outcome)) == (1, "gold wins by goal")


def test_no_limit_is_needed():
    assert trapline.search(jungle.Position(DEN_IN_TWO)).win_in == 2


def test_a_setup_repeats_unless_the_seed_differs():
    def setup(seed):
        return trapline.search(arimaa.Game(), nodes=100, seed=seed).move

    assert arimaa.Game().is_legal(setup(None))
    assert setup(None) == setup(None)
    assert len({setup(seed) for seed in range(20)}) > 1


@each_start
def test_a_node_limit_gives_the_same_answer_each_time(start):
    first, second = (trapline.search(start, nodes=5000, hash_mb=1) for _ in range(2))
    assert first == second == pickle.loads(pickle.dumps(first))
    assert 0 < first.nodes <= 5000


@each_start
def test_a_level_varies_unless_it_has_a_seed(start):
    def moves(seed):
        return {trapline.search(start, level="easy", seed=seed, hash_mb=1).move for _ in range(20)}

    assert len(moves(7)) == 1 < len(moves(None))


@each_start
@pytest.mark.parametrize("options", [{"seconds": 0}, {"nodes": 1}, {"nodes": 2000, "threads": 2}])
def test_the_move_is_legal_however_short_the_search(start, options):
    assert start.is_legal(trapline.search(start, **options).move)


@each_start
def test_several_lines_come_best_first(start):
    found = trapline.search(start, depth=4, multipv=3)
    scores = [line.score for line in found.lines]
    assert len({line.move for line in found.lines}) == 3
    assert (found.pv, scores) == (found.lines[0].pv, sorted(scores, reverse=True))


def test_on_info_hears_of_each_depth():
    heard = []
    found = trapline.search(jungle.Game(), depth=3, on_info=heard.append)
    assert [info.depth for info in heard] == [1, 2, 3]
    assert heard[-1].pv == found.pv


@each_start
def test_an_exception_of_on_info_ends_the_search(start):
    calls = itertools.count()

    def fail(info):
        raise LookupError(next(calls))

    with pytest.raises(LookupError, match="0"):
        trapline.search(start, seconds=math.inf, on_info=fail)
    assert next(calls) == 1


@pytest.mark.parametrize("position", [jungle.Position(), arimaa.Position.opening()])
def test_ctrl_c_from_another_thread_stops_an_endless_search(position):
    # The timer can fire only if the search has let go of the GIL.
    timer = threading.Timer(0.2, _thread.interrupt_main)

    def search_until_interrupted():
        timer.start()
        trapline.search(position, seconds=math.inf)

    with pytest.raises(KeyboardInterrupt):
        search_until_interrupted()
    timer.join()


def test_a_finished_game_or_a_move_in_progress_is_an_error():
    with pytest.raises(trapline.Error, match="the game is over: red wins by den"):
        trapline.search(jungle.Position("3C3/7/7/7/7/7/7/7/l6 b"))
    game = arimaa.Game(arimaa.Position.opening())
    game.push_step("Ee2n")
    with pytest.raises(trapline.Error, match="in progress"):
        trapline.search(game)
    with pytest.raises(TypeError, match="a Game or a Position, got str"):
        trapline.search(DEN_IN_TWO)


@pytest.mark.parametrize(
    ("option", "value", "error", "cause"),
    [
        ("seconds", -1, trapline.Error, "seconds must be 0 or more"),
        ("seconds", math.nan, trapline.Error, "seconds must be 0 or more"),
        ("seconds", "1", TypeError, "seconds must be a number"),
        ("nodes", 0, trapline.Error, "nodes must be at least 1"),
        ("nodes", 1e6, TypeError, "nodes must be an int"),
        ("depth", 101, trapline.Error, "from 1 to 100"),
        ("depth", 2**70, trapline.Error, "depth is too large"),
        ("level", "expert", trapline.Error, "expert"),
        ("level", 3, TypeError, "level must be a str"),
        ("threads", 10_000, trapline.Error, "threads"),
        ("seed", -1, trapline.Error, "seed"),
        ("multipv", 0, trapline.Error, "multipv"),
        ("hash_mb", 10**9, trapline.Error, "hash size"),
        ("on_info", "print", TypeError, "on_info"),
    ],
)
def test_a_bad_option_is_named(option, value, error, cause):
    with pytest.raises(error, match=cause):
        trapline.search(jungle.Game(), **{option: value})


def test_contempt_is_on_for_hard_alone_unless_it_is_given():
    def score(**options):
        return trapline.search(jungle.Game(), depth=4, **options).score

    assert score() == score(level="hint") == score(level="hard", contempt=0) < score(level="hard")
    assert score(level="hard") < score(contempt=100)
    with pytest.raises(trapline.Error, match="from 0 to 100"):
        score(contempt=101)
    with pytest.raises(trapline.Error, match="contempt is for engine and hard"):
        trapline.match("jungle", trapline.Player("easy", contempt=10), "easy", games=2)
