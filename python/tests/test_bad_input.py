import _thread
import threading

import pytest

import trapline
from trapline import arimaa, jungle

EMPTY_RANKS = "7/7/7/7/7/7/7/7"


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: jungle.Position("l5t w"), trapline.ParseError, "9 ranks"),
        (lambda: jungle.Position("\ud800"), trapline.ParseError, "9 ranks"),
        (lambda: jungle.Position(f"LL5/{EMPTY_RANKS} w"), trapline.InvalidPositionError, "lion"),
        (lambda: arimaa.Position("g [r]"), trapline.ParseError, "64 squares"),
        (lambda: arimaa.Position.from_pieces({"c3": "E"}), trapline.InvalidPositionError, "c3"),
        (lambda: arimaa.Position.from_pieces({"a1": "L"}), trapline.ParseError, "RCDHME"),
        (lambda: arimaa.Position().flipped(), trapline.InvalidPositionError, "setup"),
        (lambda: arimaa.Position().perft(1), trapline.Error, "setups"),
        (lambda: jungle.Position().perft(-1), trapline.Error, "depth"),
        (lambda: jungle.Position().perft(10**30), trapline.Error, "depth"),
        (lambda: jungle.Position().perft(1, threads=0), trapline.Error, "threads"),
        (lambda: jungle.Game().push("castle"), trapline.ParseError, "castle"),
        (lambda: jungle.Game().push(7), TypeError, "got int"),
        (lambda: jungle.Game().pop(), trapline.Error, "nothing to undo"),
        (lambda: arimaa.Game().pop_step(), trapline.Error, "nothing to undo"),
        (lambda: arimaa.Game().end_turn(), trapline.IllegalMoveError, "at least one"),
        (lambda: jungle.Game().piece_at("h1"), trapline.ParseError, "a1 to g9"),
        (lambda: jungle.Game().count("gold"), trapline.ParseError, "red or blue"),
        (lambda: jungle.Game().push_action(-1), trapline.IllegalMoveError, "0 to 251"),
        (lambda: arimaa.Game().push_action(2**70), trapline.IllegalMoveError, "0 to 262"),
        (lambda: arimaa.Game().push_action(1.0), TypeError, "integer"),
        (lambda: jungle.Rules(tiger_jumps="up"), trapline.ParseError, "tiger_jumps"),
        (lambda: jungle.Rules(no_capture_limit=0), trapline.ParseError, "or none"),
        (lambda: jungle.Rules(tigers_fly=True), TypeError, "tigers_fly"),
        (lambda: jungle.Game(rules="pre-2008"), trapline.ParseError, "leiden"),
        (lambda: jungle.Game().svg(size=0), trapline.Error, "size"),
        (lambda: jungle.Game().svg(highlights=["<b>"]), trapline.ParseError, "a square"),
        (lambda: jungle.Game().push(arimaa.Move("Ee2n")), trapline.WrongGameError, "other game"),
        (lambda: arimaa.Game(jungle.Position()), trapline.WrongGameError, "other game"),
        (lambda: arimaa.Game(rules=jungle.Rules()), trapline.WrongGameError, "other game"),
    ],
)
def test_bad_input_gets_an_error_that_names_the_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_every_error_is_a_value_error():
    errors = [getattr(trapline, name) for name in trapline.__all__ if name.endswith("Error")]
    assert len(errors) == 8
    assert all(issubclass(error, trapline.Error) for error in errors)
    assert issubclass(trapline.Error, ValueError)


@pytest.mark.parametrize("position", [jungle.Position(), arimaa.Position.opening()])
@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_an_endless_perft(position, threads):
    # The timer's thread can only run if perft has released the GIL.
    threading.Timer(0.05, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        position.perft(30, threads=threads)
