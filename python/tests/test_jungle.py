import pickle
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


def test_a_chase_rule_holds_in_moves_masks_pickles_records_and_searches(tmp_path):
    rules = jungle.Rules(chase="7-3", equals_both_die=True, leopard_jumps="sideways")
    assert (rules.chase, rules.equals_both_die, rules.leopard_jumps) == ("7-3", True, "sideways")
    game = jungle.Game(rules=rules)
    action = game.parse_action("g1g2")
    for move in ["g1g2", "a9a8", "g2g1", "a8a9"] * 3:
        game.push(move)
    trapline.write_games(tmp_path / "a.pgn", [game])
    [record] = trapline.read_games(tmp_path / "a.pgn")
    for twin in game, pickle.loads(pickle.dumps(game)), record.game:
        assert (twin.destinations("g1"), twin.action_mask()[action]) == (["f1"], False)
        with pytest.raises(trapline.IllegalMoveError, match="three times") as refused:
            twin.push("g1g2")
        assert refused.value.reason == "chase_7_3"
    lines = trapline.search(game, nodes=2000, multipv=30).lines
    assert {line.pv[0] for line in lines} == set(game.legal_moves())
    assert trapline.Mcts(simulations=100).search(game).visits[0, action] == 0


@pytest.mark.parametrize("suffix", [".pgn", ".jsonl"])
def test_an_empty_board_is_a_draw_that_can_be_stored(tmp_path, suffix):
    game = jungle.Game("7/7/7/7/7/7/d6/D6/7 w", rules="equals_both_die")
    game.push("a2a3")
    assert (str(game.outcome), game.pieces()) == ("draw by elimination", {})
    assert pickle.loads(pickle.dumps(game.position)) == game.position
    assert jungle.Position(str(game.position), rules=game.rules) == game.position
    assert game.svg()
    trapline.write_games(path := tmp_path / f"a{suffix}", [game, jungle.Game(game.position)])
    assert [record.result for record in trapline.read_games(path)] == [game.outcome] * 2
