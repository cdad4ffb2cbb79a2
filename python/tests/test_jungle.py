import random

import pytest

import trapline
from trapline import jungle

START = "l5t/1d3c1/r1p1w1e/7/7/7/E1W1P1R/1C3D1/T5L w 0 1"


def test_a_game_is_played_and_taken_back():
    game = jungle.Game()
    game.push("g3g4")
    game.push(jungle.Move("a7a6"))
    assert [str(move) for move in game.moves] == ["g3g4", "a7a6"]
    assert (str(game.side_to_move), game.quiet_plies, game.ply) == ("red", 2, 2)
    assert [game.pop(), game.pop()] == [jungle.Move("a7a6"), jungle.Move("g3g4")]
    assert str(game.position) == START


def test_a_random_game_ends_with_an_outcome_and_no_moves():
    game, chooser = jungle.Game(), random.Random(0)
    while game.outcome is None:
        game.push(chooser.choice(game.legal_moves()))
    assert game.legal_moves() == game.legal_actions() == []
    with pytest.raises(trapline.IllegalMoveError, match="the game is over") as caught:
        game.push("a1a2")
    assert caught.value.reason == "game_over"


def test_an_outcome_names_winner_and_reason():
    won = jungle.Position("7/3C3/7/7/7/7/7/7/l6 w").play("d8d9").outcome
    assert (str(won.winner), str(won.reason), str(won)) == ("red", "den", "red wins by den")
    drawn = jungle.Position("7/3C3/7/7/7/7/7/7/l6 w 50 30").outcome
    assert (drawn.winner, drawn.reason) == (None, trapline.Reason.NO_CAPTURE)


def test_an_illegal_move_says_why_and_changes_nothing():
    game = jungle.Game()
    with pytest.raises(trapline.IllegalMoveError) as caught:
        game.push("c3c4")
    assert caught.value.reason == "cannot_swim"
    assert str(caught.value) == f"c3c4 is illegal in {START}: the wolf cannot enter the water on c4"
    assert game == jungle.Game()


def test_rules_are_given_as_text_or_as_switches():
    rules = jungle.Rules("leiden", tiger_jumps="none", no_capture_limit=100)
    assert str(rules) == "leiden,tiger_jumps=none,no_capture_limit=100"
    assert (rules.tiger_jumps, rules.no_capture_limit, rules.dog_over_wolf) == ("none", 100, True)
    assert jungle.Game(rules=str(rules)).rules == rules
    assert jungle.Rules(no_capture_limit=None).no_capture_limit is None


def test_rules_decide_the_moves():
    tiger = jungle.Position("6e/7/7/7/7/7/1T5/7/7 w")
    assert "b7" in tiger.destinations("b3")
    assert jungle.Game(tiger, rules="tiger_jumps=none").destinations("b3") == ["b2", "a3", "c3"]


def test_a_game_keeps_the_rules_of_its_position():
    assert jungle.Game(jungle.Position(rules="leiden")).rules == jungle.Rules("leiden")


def test_a_front_end_can_ask_about_pieces_and_captures():
    game = jungle.Game(jungle.Position.from_pieces({"a3": "R", "a4": "e", "g9": "c"}))
    rat = game.piece_at("a3")
    assert (str(rat), rat.side, rat.role) == ("R", trapline.Side.RED, "rat")
    assert (game.count("blue"), game.bitboard("red"), game.piece_at("a1")) == (2, 1 << 14, None)
    assert game.position.captured_by("a3a4") == jungle.Piece("e")
    game.push("a3a4")
    assert (game.last_capture, game.count(rat.side.opponent)) == (jungle.Piece("e"), 1)
    assert game.pieces() == {"a4": rat, "g9": jungle.Piece("c")}


def test_equality_ignores_only_the_move_number():
    board = START.removesuffix(" 0 1")
    assert len({jungle.Position(START), jungle.Position(f"{board} 0 9")}) == 1
    assert jungle.Position(START) != jungle.Position(f"{board} 1 1")
    assert jungle.Position(START) != jungle.Position(START, rules="leiden")
    assert jungle.Position(START).key() == jungle.Position(f"{board} 1 1", rules="leiden").key()


def test_actions_are_in_the_movers_frame():
    game = jungle.Game()
    reds = game.legal_actions()
    game.push_action(20)
    assert game.legal_actions() == reds
    game.push_action(20)
    assert [str(move) for move in game.moves] == ["g3g4", "a7a6"]
    game.pop_action()
    assert game.ply == 1


def test_symmetries_commute_with_moves():
    position, move = jungle.Position(), jungle.Move("g3g4")
    assert position.mirrored().play(move.mirrored()) == position.play(move).mirrored()
    assert position.flipped().play(move.flipped()) == position.play(move).flipped()


def test_perft_counts_on_any_number_of_threads():
    assert [jungle.Position().perft(depth) for depth in range(4)] == [1, 24, 576, 12_240]
    assert jungle.Position().perft(6, threads=2) == 100_453_636


def test_print_draws_the_board():
    lines = str(jungle.Game()).splitlines()
    assert (lines[0], lines[-1]) == ("9  l . # * # . t", "red to move")
