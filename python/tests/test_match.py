import contextvars
import errno
import math
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from functools import partial

import pytest

import trapline
from trapline import Player, Reason, Side, arimaa, jungle
from trapline.results import Tally

RED_WINS = "l6/7/3C3/7/7/7/7/7/7 w"
ENGINE = Player("engine", nodes=200, hash_mb=1)

match = partial(trapline.match, games=2, max_moves=6, progress=False)
from_the_start = partial(match, "jungle", openings=[jungle.Position()])


def first_move(game):
    return game.legal_moves()[0]


def test_the_result_has_every_game_and_the_totals():
    result = match("jungle", ENGINE, "normal,name=norma", games=3, openings=[RED_WINS])
    assert [(game.round, game.winner) for game in result.games] == [(1, "a"), (2, "b"), (3, "a")]
    assert repr(result.games[1]) == "<MatchGame 2: red wins by den after 3 moves>"
    assert result.games[1].tags["red"] == result.b.name == "norma"
    assert result.reasons == {Reason.DEN: Tally(wins=2, draws=0, losses=1, stopped=0)}
    assert result.sides[Side.RED].wins == 3
    assert (result.a.by_side[Side.BLUE].losses, result.a.moves, result.repeated) == (1, 5, 1)
    assert result.a.nodes > 0
    assert result.a.worst_overrun is None
    assert (result.score, result.elo.value, result.all.pairs) == (2 / 3, 0, (0, 0, 1, 0, 0))
    assert "against 'norma': 66.7% of 3, Elo +0 [" in repr(result)
    assert str(result).endswith(f"score of a: 66.7% of 3, Elo {result.elo}")


def test_results_and_players_pickle(tmp_path):
    result = match("arimaa", "easy", first_move, sprt=(0, 10), max_moves=2)
    copy = pickle.loads(pickle.dumps(result))
    assert (copy, str(copy)) == (result, str(result))
    assert (copy.sprt.elo1, copy.sprt.alpha, copy.sprt.passed) == (10, 0.05, None)
    assert copy.all.tally.stopped == 2
    assert pickle.loads(pickle.dumps(ENGINE)) == eval(repr(ENGINE)) == ENGINE

    trapline.write_games(tmp_path / "games.pgn", result.games)
    read = trapline.read_games(tmp_path / "games.pgn")
    assert [record.game for record in read] == [record.game for record in result.games]


def test_a_function_gets_a_copy_of_the_game_and_the_callers_context():
    setting = contextvars.ContextVar("setting")
    setting.set("leiden")
    seen = []

    def vandal(game):
        seen.append((game.ply, game.rules == jungle.Rules(setting.get())))
        move = first_move(game)
        game.push(move)
        return str(move)

    result = from_the_start(vandal, "easy", rules="leiden", max_moves=4)
    assert seen == [(0, True), (2, True), (1, True), (3, True)]
    assert (result.a.name, result.a.forfeits) == ("vandal", 0)


def test_games_run_at_once():
    both_thinking = threading.Barrier(2, timeout=50)

    def patient(game):
        both_thinking.wait()
        return first_move(game)

    assert from_the_start(patient, "easy", parallel=2).all.tally.stopped == 2


@pytest.mark.parametrize(
    ("function", "reason", "fault"),
    [
        (lambda game: 1 / 0, "forfeit", "crash: ZeroDivisionError: division by zero ("),
        (lambda: None, "forfeit", "crash: TypeError: "),
        (lambda game: None, "illegal_move", 'illegal move "None": expected a Jungle move'),
        (lambda game: "d1d9", "illegal_move", 'illegal move "d1d9"'),
        (lambda game: arimaa.Move("Ee2n"), "illegal_move", 'illegal move "Ee2n"'),
    ],
)
def test_a_function_that_fails_loses_the_game(function, reason, fault):
    result = from_the_start(function, "easy")
    assert [game.result.reason for game in result.games] == [reason, reason]
    assert result.games[1].fault.startswith(fault)
    assert (result.score, result.elo.low, result.without_forfeits.elo) == (0, -math.inf, None)
    assert repr(result).endswith(", 2 forfeited>")


def test_a_function_that_hangs_loses_and_is_interrupted():
    stuck = []

    def forever(game):
        stuck.append(threading.current_thread())
        while True:
            time.sleep(0.01)

    result = from_the_start(Player(forever, timeout=0.2), "easy")
    assert [game.fault for game in result.games] == ["hang: no answer in 200ms"] * 2
    for thread in stuck:
        thread.join(50)
        assert not thread.is_alive()


def test_an_interrupt_in_a_function_is_no_forfeit_and_the_match_resumes(tmp_path):
    interrupts = [KeyboardInterrupt]

    def tired(game):
        if game.side_to_move == "blue" and interrupts:
            raise interrupts.pop()
        return first_move(game)

    play = partial(from_the_start, tired, "easy", file=tmp_path / "match.jsonl")
    with pytest.raises(KeyboardInterrupt):
        play()
    assert len(list(trapline.read_games(tmp_path / "match.jsonl"))) == 1
    assert play(games=4).all.tally.stopped == 4
    with pytest.raises(trapline.Error, match='match_seed is "0", not "1"'):
        play(seed=1)


def test_an_outside_engine_gets_its_options(tmp_path):
    script = tmp_path / "an engine.py"
    script.write_text(
        "import sys\n"
        "for line in sys.stdin:\n"
        "    if line == 'setoption name Brave value false\\n': go = 'bestmove resign'\n"
        "    if line.startswith('go movetime 50'): print(go, flush=True)\n"
        "    if line in ('uci\\n', 'isready\\n'): print('uciok\\nreadyok', flush=True)\n"
    )
    engine = Player("uci", command=[sys.executable, script], seconds=0.05, options={"Brave": False})
    result = from_the_start("easy", engine)
    assert result.reasons[Reason.RESIGNATION].wins == 2
    assert (result.b.forfeits, result.elo.high) == (0, math.inf)


@pytest.mark.skipif(os.name != "posix", reason="it sends a POSIX signal")
@pytest.mark.parametrize("player", ["Player('hard', seconds=9999, hash_mb=1)", "forever"])
def test_ctrl_c_stops_a_match(player):
    program = f"""
import signal
from trapline import Player, jungle, match
signal.signal(signal.SIGINT, signal.default_int_handler)
def forever(game):
    while True:
        pass
def announce(game):
    print("playing", flush=True)
    return game.legal_moves()[0]
try:
    match("jungle", announce, {player}, openings=[jungle.Game()], progress=False)
except KeyboardInterrupt:
    print("stopped")
"""
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as child:
        try:
            assert child.stdout.readline() == b"playing\n"
            child.send_signal(signal.SIGINT)
            assert (child.communicate(timeout=50)[0], child.returncode) == (b"stopped\n", 0)
        finally:
            child.kill()


def test_progress_shows_the_games_and_each_forfeit(capsys):
    from_the_start("easy", lambda game: "a1", progress=True)
    out, err = capsys.readouterr()
    assert out == ""
    assert "2/2" in err
    assert 'game 2: b forfeits: illegal move "a1"' in err


def test_openings_come_from_a_file_too(tmp_path):
    path = tmp_path / "openings.txt"
    path.write_text(RED_WINS)
    assert match("jungle", ENGINE, ENGINE, openings=path).sides[Side.RED].wins == 2


@pytest.mark.parametrize(
    ("settings", "error", "message"),
    [
        ({"game": "chess"}, trapline.Error, "game must be"),
        ({"a": "expert"}, trapline.Error, "expected easy, normal, hard"),
        ({"a": 3}, TypeError, "a player is an Mcts, a function or one of"),
        ({"a": Player("engine")}, trapline.Error, "it needs a limit"),
        ({"a": Player("hard", seconds=math.nan)}, trapline.Error, "seconds cannot be NaN"),
        ({"a": Player("hard", nodes=-1)}, trapline.Error, "nodes cannot be -1"),
        ({"a": Player(first_move, depth=2)}, trapline.Error, "only a name and a timeout"),
        ({"a": Player("uci", command="./absent", depth=1)}, trapline.Error, "cannot start"),
        ({"a": Player("uci", command="'x", depth=1)}, trapline.Error, "cannot split"),
        ({"games": 0}, trapline.Error, "games must be from 1"),
        ({"games": 2.0}, TypeError, "an int for games"),
        ({"seed": 2**64}, trapline.Error, "seed cannot be"),
        ({"rules": "chess"}, trapline.ParseError, "chess"),
        ({"rules": arimaa.Rules()}, trapline.WrongGameError, "other game"),
        ({"openings": [arimaa.Game()]}, trapline.WrongGameError, "other game"),
        ({"openings": []}, trapline.Error, "empty"),
        ({"openings": "absent.txt"}, FileNotFoundError, "absent.txt"),
        ({"sprt": (5, 0)}, trapline.Error, "elo0 < elo1"),
        ({"sprt": (5,)}, trapline.Error, "sprt must be"),
        ({"file": "absent/match.jsonl"}, FileNotFoundError, "match.jsonl"),
    ],
)
def test_wrong_settings_are_named(settings, error, message):
    with pytest.raises(error, match=message):
        match(**{"game": "jungle", "a": "easy", "b": "easy", **settings})


@pytest.mark.parametrize("game", ["jungle", "arimaa"])
def test_a_function_on_a_clock_is_told_its_seconds(game):
    told = []

    def punctual(game, seconds, depth=None):
        told.append((seconds, depth))
        return first_move(game)

    result = match(game, Player(punctual, clock="1h+10s", depth=3), Player(first_move, seconds=50))
    assert result.all.tally.stopped == 2
    assert len(told) == 6
    assert all(10 < seconds < 600 and depth == 3 for seconds, depth in told)


def test_a_function_loses_when_its_flag_falls():
    result = from_the_start(Player(lambda game: time.sleep(0.5), clock="0.05s+0s"), "easy", games=1)
    assert result.games[0].fault == "flag: no move in the 50.00ms on its clock"


def test_tree_search_takes_a_time_and_its_exception_ends_the_match():
    timed = Player(trapline.Mcts(), seconds=0.002)
    assert match("arimaa", timed, "easy", max_moves=2).all.tally.stopped == 2
    with pytest.raises(ZeroDivisionError):
        from_the_start(Player(trapline.Mcts(lambda *batch: 1 / 0), clock="1m+1s"), "easy")


@pytest.mark.parametrize(
    "work",
    [
        lambda game: trapline.search(game, seconds=9999, hash_mb=1),
        lambda game: game.position.perft(40),
    ],
)
def test_a_function_that_times_out_in_native_code_is_stopped(work):
    stuck = []

    def slow(game):
        stuck.append(threading.current_thread())
        work(game)

    from_the_start(Player(slow, timeout=0.5), "easy", games=1)
    stuck[0].join(50)
    assert not stuck[0].is_alive()


def test_running_out_of_files_ends_the_match_and_is_no_forfeit():
    def starved(game):
        raise OSError(errno.EMFILE, "Too many open files")

    with pytest.raises(OSError, match="Too many open files"):
        from_the_start(starved, "easy")


def test_a_function_is_lent_one_copy_of_the_game_unless_it_keeps_or_changes_it():
    places, kept = [], []

    def keeper(game):
        places.append(id(game))
        move = first_move(game)
        if game.ply == 6:
            kept.append(game)
        elif game.ply == 8:
            game.pop()
            game.push(game.legal_moves()[-1])
        return move

    result = from_the_start(keeper, first_move, games=1, max_moves=12)
    assert (
        result.games[0].game == from_the_start(first_move, first_move, max_moves=12).games[0].game
    )
    assert places[0] == places[1] == places[2] == places[3] != places[4]
    assert kept[0].ply == 6


@pytest.mark.skipif(os.name != "posix", reason="it sends a POSIX signal")
@pytest.mark.parametrize("name", ["TERM", "HUP"])
def test_a_fatal_signal_ends_the_engines_first(tmp_path, name):
    script = (
        f"echo $$ >pid; echo uciok; echo readyok; grep -q ^go && kill -{name} $PPID && sleep 60"
    )
    program = f"""
import signal
from trapline import Player, match
signal.signal(signal.SIG{name}, signal.SIG_DFL)
match("jungle", Player("uci", command=["sh", "-c", {script!r}], depth=1), "easy", progress=False)
"""
    ran = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, timeout=50, check=False)
    assert ran.returncode == -getattr(signal, f"SIG{name}")
    with pytest.raises(ProcessLookupError):
        os.kill(int((tmp_path / "pid").read_text()), 0)
