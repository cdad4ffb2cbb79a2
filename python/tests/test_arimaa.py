import zlib

import pytest

import trapline
from trapline import arimaa

GOLD_SETUP = "Ra1 Rb1 Rc1 Dd1 De1 Rf1 Rg1 Rh1 Ra2 Hb2 Cc2 Md2 Ee2 Cf2 Hg2 Rh2"

BESIDE_A_TRAP = """2g
 +-----------------+
8|               r |
7|                 |
6|     x     x     |
5|     r           |
4|     E           |
3|     x     x     |
2|                 |
1| R               |
 +-----------------+
   a b c d e f g h"""


def test_a_game_starts_at_golds_setup():
    game = arimaa.Game()
    with pytest.raises(trapline.Error, match=r"legal_actions\(\)"):
        game.legal_moves()
    game.push(GOLD_SETUP)
    assert (game.side_to_move, game.outcome, game.position.is_setup) == ("silver", None, True)
    assert game.legal_actions() == list(range(257, 263))
    for letter in "RRRDDRRRRHCEMCHR":
        game.push_action(257 + "RCDHME".index(letter))
    assert game.position == arimaa.Position.opening()
    assert str(game.moves[0]) == GOLD_SETUP


def test_a_short_setup_needs_the_handicap_switch():
    with pytest.raises(trapline.IllegalMoveError, match="handicap"):
        arimaa.Game().push("Ra1 Ee2")
    game = arimaa.Game(rules=arimaa.Rules(handicap=True))
    game.push("Ra1 Ee2")
    assert game.last_move.placements == {"a1": arimaa.Piece("R"), "e2": arimaa.Piece("E")}


def test_a_turn_is_built_step_by_step():
    game = arimaa.Game(BESIDE_A_TRAP)
    assert game.frozen() == ["c5"]
    assert game.destinations("c5") == ["b5", "d5", "c6"]
    assert game.push_step("rc5n") == ("c6", arimaa.Piece("r"))
    assert (game.turn.pushed_from, game.turn.steps_left, game.can_end_turn()) == ("c5", 3, False)
    assert game.legal_steps() == [arimaa.Step("Ec4n")]
    assert (game.turn.piece_at("c5"), str(game.position.piece_at("c5"))) == (None, "r")
    game.push_step(game.legal_steps()[0])
    game.end_turn()
    assert str(game.moves[0]) == "rc5n rc6x Ec4n"
    assert game.pop_step() == arimaa.Step("Ec4n")
    assert game.pop() == arimaa.Move("rc5n")
    assert game == arimaa.Game(BESIDE_A_TRAP)


def test_whole_moves_wait_for_the_turn_in_progress():
    game = arimaa.Game(arimaa.Position.opening())
    game.push_step("Ee2n")
    for call in (game.legal_moves, lambda: game.push("Md2n")):
        with pytest.raises(trapline.Error, match="in progress"):
            call()


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("rc5w", "unfinished_push"),
        ("Ec4e Ed4w", "no_change"),
        ("Mc4e", "wrong_piece"),
        ("Ec4e Ec3x", "false_capture"),
        ("Ra1n rc6x", "false_capture"),
        ("Ra1w", "off_board"),
        ("Ra1n Ra2n Ra3n Ra4n Ra5n", "too_many_steps"),
        (GOLD_SETUP, "setup_over"),
    ],
)
def test_an_illegal_turn_gives_its_reason(text, reason):
    game = arimaa.Game(BESIDE_A_TRAP)
    with pytest.raises(trapline.IllegalMoveError) as caught:
        game.push(text)
    assert caught.value.reason == reason
    assert not game.is_legal(text)
    assert text not in game.legal_moves()


def test_any_legal_order_of_steps_is_found_and_kept():
    game = arimaa.Game(arimaa.Position.opening())
    moves = game.legal_moves()
    assert arimaa.Move("Ee2n Md2n") != arimaa.Move("Md2n Ee2n")
    assert moves.index("Ee2n Md2n") == moves.index("Md2n Ee2n")
    game.push("Ee2n Md2n")
    assert str(game.last_move) == "Ee2n Md2n"


def test_a_third_repetition_is_illegal_today_and_lost_the_game_before_2008():
    today = arimaa.Game(arimaa.Position.opening())
    older = arimaa.Game(arimaa.Position.opening(), rules="pre-2008")
    for text in ["Ee2n", "ed7s", "Ee3s", "ed6n", "Ee2n", "ed7s", "Ee3s"]:
        today.push(text)
        older.push(text)
    assert "ed6n" not in today.legal_moves()
    assert len(today.legal_moves()) == len(older.legal_moves()) - 1
    older.push("ed6n")
    assert older.outcome == trapline.Outcome(trapline.Side.GOLD, trapline.Reason.REPETITION)


def test_a_diagram_reads_back():
    position = arimaa.Position(BESIDE_A_TRAP)
    assert arimaa.Position(position.diagram()) == arimaa.Position(str(position)) == position
    assert position.annotate("rc5n Ec4n").captures == [("c6", arimaa.Piece("r"))]
    assert position.flipped().piece_at("c5") == arimaa.Piece("e")
    assert position.perft(2) == 13_813


def test_real_positions_have_the_listed_turns(table):
    for row in table("arimaa_turns.tsv"):
        position = arimaa.Position(row["position"])
        assert len(position.legal_moves()) == int(row["turns"]), row["id"]
        assert position.can_goal() == (row["can_goal"] == "true"), row["id"]
        if int(row["turns"]) < 3000:
            boards = (str(position.play(move))[3:-1] for move in position.legal_moves())
            assert sum(zlib.crc32(board.encode()) for board in boards) == int(row["crc_sum"])
