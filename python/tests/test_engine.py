import gc
import math
import os
import pickle
import subprocess
import sys
import weakref
from pathlib import Path

import numpy as np
import pytest

import trapline
from trapline import Engine, EngineError, arimaa, jungle

DEN_IN_TWO = "l6/7/3C3/7/7/7/7/7/7 w"
GOAL_IN_TWO = f"g [{'.......r':.<49}{'R':.<15}]"
OPENING = arimaa.Position.opening()
OURS = [sys.executable, "-m", "trapline"]


def ending(start, moves):
    return type(start)(start.position, moves=moves).outcome


def test_an_engine_keeps_its_table_until_it_is_cleared():
    engine, game = Engine(), jungle.Game()
    first, second = engine.search(game, depth=7), engine.search(game, depth=7)
    assert first == trapline.search(game, depth=7)
    assert second.nodes < first.nodes
    engine.clear()
    assert engine.search(game, depth=7) == first
    engine.close()
    with pytest.raises(trapline.Error, match="closed"):
        engine.search(game, depth=1)


def test_only_the_given_moves_are_searched():
    game = jungle.Game(DEN_IN_TWO)
    found = trapline.search(game, depth=5, multipv=5, moves=["d7c7", jungle.Move("d7d6"), "d7c7"])
    assert [str(line.move) for line in found.lines] == ["d7c7", "d7d6"]
    assert str(trapline.search(OPENING, depth=4, moves=["Rh2n Ra2n"]).move) == "Rh2n Ra2n"
    for moves, error in [
        (["d7d9"], trapline.IllegalMoveError),
        (["Ra2n"], trapline.ParseError),
        ([arimaa.Move("Ra2n")], trapline.WrongGameError),
        ([], trapline.Error),
        ("d7d8", TypeError),
    ]:
        with pytest.raises(error):
            trapline.search(game, depth=1, moves=moves)


@pytest.mark.parametrize("game", [jungle.Game(DEN_IN_TWO), arimaa.Game(GOAL_IN_TWO)])
def test_a_win_in_two_has_three_moves_also_in_a_stream(game):
    with Engine().analysis(game) as stream:
        wins = [found for found in stream if found.win_in]
    assert wins
    for found in [*wins, trapline.search(game, nodes=50_000)]:
        assert (found.win_in, len(found.pv)) == (2, 3)
        assert ending(game, found.pv).winner == game.side_to_move


def test_an_analysis_gives_each_depth_until_its_block_ends():
    engine = Engine()
    with engine.analysis(jungle.Game(), multipv=3) as stream:
        found = [next(stream) for _ in range(5)]
        with pytest.raises(trapline.Error, match="busy"):
            engine.search(jungle.Game(), depth=1)
    assert [(it.depth, len(it.lines)) for it in found] == [(depth, 3) for depth in range(1, 6)]
    with engine.analysis(jungle.Game(), depth=3) as stream:
        assert [it.depth for it in stream] == [1, 2, 3]
        assert list(stream) == []
    over = jungle.Game(DEN_IN_TWO, moves=["d7d8", "a9a8", "d8d9"])
    with pytest.raises(trapline.Error, match="the game is over"), engine.analysis(over) as stream:
        next(stream)


def test_evaluate_takes_one_position_or_many():
    ahead = jungle.Position("c6/7/7/7/7/7/7/7/ELT4 w")
    won = jungle.Game(DEN_IN_TWO, moves=["d7d8", "a9a8", "d8d9"])
    items = [ahead, ahead.with_other_side_to_move(), OPENING, arimaa.Game(), won]
    scores = trapline.evaluate(iter(items))
    assert scores.dtype == np.int32
    assert scores.tolist() == [trapline.evaluate(it) for it in items]
    assert scores[0] > 100
    assert scores[1] < -100
    assert scores[3:].tolist() == [0, -30_000]
    assert trapline.evaluate([]).shape == (0,)
    for wrong in [DEN_IN_TWO, [DEN_IN_TWO], None]:
        with pytest.raises(TypeError):
            trapline.evaluate(wrong)


@pytest.mark.parametrize("game", [jungle.Game(), arimaa.Game(OPENING)])
def test_the_networks_own_scores_from_python_give_the_same_search(game):
    assert Engine(evaluate=trapline.evaluate).search(game, nodes=500) == trapline.search(
        game, nodes=500
    )


def test_a_failing_evaluation_ends_the_search_and_leaves_the_engine_sound():
    answers = iter([0.4] * 50 + [KeyError("mine"), math.nan, "high"])

    def evaluate(_position):
        if isinstance(answer := next(answers, math.inf), Exception):
            raise answer
        return answer

    engine = Engine(evaluate=evaluate)
    for error, words in [(KeyError, "mine"), (trapline.Error, "NaN"), (TypeError, "a number")]:
        with pytest.raises(error, match=words):
            engine.search(jungle.Game(), depth=50)
    assert engine.search(jungle.Game(), depth=2).win_in is None


def test_an_engine_that_its_own_evaluation_refers_to_is_collected():
    class Judge:
        def __init__(self):
            self.engine = Engine(evaluate=lambda _: self and 0)
            self.engine.search(jungle.Game(), depth=1)

    judge = weakref.ref(Judge())
    gc.collect()
    assert judge() is None


@pytest.fixture
def blank(tmp_path):
    """Jungle weights that score every position 0."""
    path = tmp_path / "blank.weights"
    trapline.write_weights(path, "jungle")
    raw = path.read_bytes().partition(b"\n")[2]
    trapline.write_weights(path, "jungle", raw=bytes(len(raw)))
    return path


def test_weights_come_from_a_file_everywhere(blank, tmp_path):
    ahead = jungle.Position("c6/7/7/7/7/7/7/7/ELT4 w")
    assert trapline.evaluate(ahead, weights=blank) == 0
    assert Engine(weights=blank).search(ahead, depth=2).score == 0
    with Engine.open([*OURS, "uci"], protocol="uci", options={"WeightsPath": blank}) as served:
        assert served.search(ahead, depth=2).score == 0
    trapline.write_weights(own := tmp_path / "own.weights", "arimaa")
    assert trapline.evaluate(OPENING, weights=own) == trapline.evaluate(OPENING)
    player = trapline.Player("engine", depth=1, weights=own)
    with pytest.raises(trapline.Error, match="the weights are for arimaa, not jungle"):
        trapline.match("jungle", player, "easy", games=2, progress=False)


def test_wrong_weights_are_refused(blank):
    with pytest.raises(trapline.WrongGameError):
        Engine(weights=blank).search(OPENING, depth=4)
    with pytest.raises(FileNotFoundError):
        Engine(weights=blank.with_name("none"))
    blank.write_bytes(blank.read_bytes()[:-1] + b"\1")
    with pytest.raises(trapline.ParseError, match="checksum"):
        Engine(weights=blank)


class Mock:
    def __init__(self, folder):
        self.folder = folder

    def open(self, on_go, protocol="uci", **settings):
        script = Path(__file__).with_name("mock_engine.py")
        command = [sys.executable, "-S", script, self.folder, on_go]
        return Engine.open(command, protocol=protocol, **settings)

    def heard(self, start):
        lines = (self.folder / "heard").read_text().splitlines()
        return [line for line in lines if line.startswith(start)]

    def assert_ended(self):
        for pid in (self.folder / "pids").read_text().split():
            with pytest.raises(ProcessLookupError):
                os.kill(int(pid), 0)


@pytest.fixture
def mock(tmp_path):
    return Mock(tmp_path)


@pytest.mark.parametrize(
    ("protocol", "game", "slow"),
    [("uci", jungle.Game(DEN_IN_TWO), "d7d6"), ("aei", arimaa.Game(GOAL_IN_TWO), "Rb2e")],
)
def test_an_outside_engine_has_the_same_calls(protocol, game, slow):
    with Engine.open([*OURS, protocol], protocol=protocol) as engine:
        found = engine.search(game, depth=8)
        assert (found.win_in, len(found.pv)) == (2, 3)
        assert found.nodes > 0
        chosen = engine.search(game, depth=8, moves=[slow])
        assert str(chosen.move) == slow
        assert chosen.score < found.score
        start = jungle.Game() if protocol == "uci" else OPENING
        with engine.analysis(start, multipv=2) as stream:
            first, second = next(stream), next(stream)
        assert second.depth == first.depth + 1
        assert len(first.lines) == (2 if protocol == "uci" else 1)
        assert engine.search(game, depth=8).win_in == 2
        with pytest.raises(trapline.WrongGameError):
            engine.search(OPENING if protocol == "uci" else jungle.Game(), depth=1)


@pytest.mark.parametrize(
    ("on_go", "timeout", "reason", "words"),
    [
        ("pass", 0.2, "hang", "no answer"),
        ("sys.exit('out of tea')", None, "crash", "ended .* out of tea"),
        ("print('bestmove a1a9')", None, "illegal_move", 'illegal move "a1a9"'),
        ("print('bestmove (none)')", None, "illegal_move", "none"),
    ],
)
def test_a_failing_engine_says_how_and_leaves_no_process(mock, on_go, timeout, reason, words):
    engine = mock.open(on_go, timeout=timeout)
    for _ in range(2):
        with pytest.raises(EngineError, match=words) as raised:
            engine.search(jungle.Game(), depth=1)
        mock.assert_ended()
    assert pickle.loads(pickle.dumps(raised.value)).reason == reason


def test_an_engine_that_falls_silent_in_an_endless_analysis_has_hung(mock):
    engine = mock.open("import time; time.sleep(600)", timeout=0.2)
    with pytest.raises(EngineError, match="hang"), engine.analysis(jungle.Game()) as stream:
        next(stream)
    mock.assert_ended()


def test_an_engine_ends_when_it_is_closed_or_dropped(mock):
    mock.open("pass").close()
    mock.open("pass")
    mock.assert_ended()
    with pytest.raises(EngineError, match="cannot start no-such-engine"):
        Engine.open("no-such-engine", protocol="uci")


def test_an_engine_may_be_sent_positions_alone(mock):
    game = jungle.Game(moves=["g3g4"])
    with mock.open("print('bestmove a7a6')", send_moves=False) as engine:
        found = engine.search(game, nodes=5)
    assert mock.heard("position") == [f"position fen {game.position}"]
    assert (str(found.move), found.score) == ("a7a6", None)


@pytest.mark.parametrize(
    ("info", "score", "pv"),
    [
        ("info score cp +12", 12, ["g3g4"]),
        ("info score cp 5 pv g3g4 a7a6\\ninfo score cp 90 lowerbound pv g3g4", 5, ["g3g4", "a7a6"]),
        ("info pv g3g4 a7a9 a3a4\\ninfo score mate -2", -29_996, ["g3g4"]),
    ],
)
def test_scores_are_read_however_they_come(mock, info, score, pv):
    with mock.open(f"print('{info}\\nbestmove g3g4')") as engine:
        found = engine.search(jungle.Game(), depth=1)
    assert (found.score, [str(move) for move in found.pv]) == (score, pv)


def test_given_moves_are_scored_by_an_engine_that_ignores_them(mock):
    score = "30 if position.endswith('a3a4') else -10"
    best = "'a7a6' if 'moves' in position else 'g3g4'"
    with mock.open(f"print('info score cp', {score}); print('bestmove', {best})") as engine:
        found = engine.search(jungle.Game(), depth=3, multipv=2, moves=["a3a4", "a1a2"])
    assert [(str(line.move), line.score) for line in found.lines] == [("a1a2", 10), ("a3a4", -30)]


@pytest.mark.parametrize(("score", "win_in"), [(1000, None), (999_990, 2), (-999_994, -1)])
def test_sharp_is_understood_with_silver_to_move(mock, monkeypatch, score, win_in):
    monkeypatch.setenv("MOCK_NAME", "sharp")
    position = OPENING.play("Rh2n")
    with mock.open(f"print('log Depth 4 Eval {score} Time 1\\nbestmove Ra2n')", "aei") as engine:
        found = engine.search(position, depth=4)
        with engine.analysis(position) as stream:
            assert next(stream).score == found.score
    assert mock.heard("setposition") == [f"setposition {position.flipped()}".replace(".", " ")]
    assert (str(found.move), found.depth, found.win_in) == ("ra7s", 4, win_in)
    assert win_in or 0 < found.score < 500


def served(game, player, setup=""):
    code = f"import time, trapline\n{setup}\ntrapline.serve({game!r}, {player}, author='me')"
    return [sys.executable, "-c", code]


UNTIL_STOPPED = """
def patient(game, stop, seconds=None):
    print("seconds:", seconds)
    while seconds is None and not stop():
        time.sleep(0.01)
    return game.legal_moves()[-1]
"""


def test_a_served_function_hears_its_clock_and_stop():
    commands = "uci\ngo wtime 9000 btime 9000\ngo infinite\nstop\n"
    command = served("jungle", "patient", UNTIL_STOPPED)
    ran = subprocess.run(command, input=commands, capture_output=True, text=True, check=True)
    lines = ran.stdout.splitlines()
    assert lines[:2] == ["id name patient", "id author me"]
    assert lines[-3:] == ["uciok", *[f"bestmove {jungle.Game().legal_moves()[-1]}"] * 2]
    on_clock, endless = (line.split()[1] for line in ran.stderr.splitlines())
    assert 0 < float(on_clock) < 9
    assert endless == "None"


@pytest.mark.parametrize(
    ("player", "commands", "words"),
    [
        (
            "lambda game: time.sleep(600)",
            "go infinite\nstop\n",
            "any legal one is sent\nbestmove a",
        ),
        ("lambda game: 1 / 0", "go depth 1\n", "ZeroDivisionError"),
        ("trapline.Engine(evaluate=lambda _: 1 / 0)", "go depth 1\n", "ZeroDivisionError"),
        ("trapline.Player('engine', depth=1)", "go depth 90\n", "info depth 1 "),
    ],
)
def test_a_served_player_always_gets_to_bestmove(player, commands, words):
    ran = subprocess.run(served("jungle", player), input=commands, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    assert words in ran.stdout
    assert ran.stdout.splitlines()[-1].startswith("bestmove")


def test_a_served_tree_search_plays_arimaa_on_a_time():
    with Engine.open(served("arimaa", "trapline.Mcts()"), protocol="aei", timeout=60) as engine:
        game = arimaa.Game(GOAL_IN_TWO)
        found = engine.search(game, seconds=0.1)
    assert game.is_legal(found.move)
    assert found.score is not None
