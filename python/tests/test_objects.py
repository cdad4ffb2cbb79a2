"""What every object promises: copying, pickling, printing, and lists that act as sequences."""

import copy
import doctest
import inspect
import pickle
import random
import sys
import xml.etree.ElementTree as ET
from collections.abc import Sequence

import pytest

import trapline
from trapline import arimaa, jungle


def repeating_game():
    """Silver's ed6n would now be a third repetition."""
    game = arimaa.Game(arimaa.Position.opening())
    for text in ["Ee2n", "ed7s", "Ee3s", "ed6n", "Ee2n", "ed7s", "Ee3s"]:
        game.push(text)
    return game


def samples():
    jungle_game = jungle.Game(rules="leiden,tiger_jumps=none")
    jungle_game.push("g3g4")
    mid_turn = repeating_game()
    mid_turn.push_step("hb7s")
    mid_setup = arimaa.Game(rules="pre-2008,handicap")
    mid_setup.push_action(262)
    for game in (jungle_game, mid_turn, mid_setup):
        yield from (game, game.position, game.rules, game.side_to_move)
    yield from (jungle_game.last_move, jungle_game.legal_moves(), jungle.Piece("e"))
    yield from (mid_turn.turn, mid_setup.turn, mid_turn.legal_steps(), arimaa.Step("Ee2n"))
    yield from (arimaa.Move("rc5n rc6x Ec4n"), arimaa.Piece("M"), repeating_game().legal_moves())
    yield trapline.Outcome(None, trapline.Reason.NO_CAPTURE)
    yield trapline.Record({"id": "1"}, repeating_game(), None)


def through_pickle(value):
    return pickle.loads(pickle.dumps(value))


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, through_pickle])
@pytest.mark.parametrize("value", list(samples()), ids=lambda value: type(value).__name__)
def test_everything_copies_and_pickles(value, duplicate):
    twin = duplicate(value)
    assert (twin, repr(twin), str(twin)) == (value, repr(value), str(value))


@pytest.mark.parametrize("duplicate", [copy.copy, arimaa.Game.copy, through_pickle])
def test_a_copied_game_has_its_own_history(duplicate):
    game = repeating_game()
    twin = duplicate(game)
    assert not twin.is_legal("ed6n")
    twin.pop()
    assert (game.ply, twin.ply) == (7, 6)


def test_a_tampered_pickle_is_refused():
    stored = pickle.dumps(repeating_game()).replace(b"Ee3s", b"Ee3e", 1)
    with pytest.raises(trapline.ParseError, match="stored move 5"):
        pickle.loads(stored)


def test_an_error_keeps_its_reason_through_pickle():
    with pytest.raises(trapline.IllegalMoveError) as caught:
        jungle.Game().push("a1a3")
    twin = through_pickle(caught.value)
    assert (str(twin), twin.reason) == (str(caught.value), "out_of_reach")


@pytest.mark.parametrize(
    "value",
    [
        jungle.Position(rules="leiden"),
        jungle.Rules(lion_jumps="none"),
        jungle.Move("g3g4"),
        jungle.Piece("t"),
        arimaa.Position.opening(),
        arimaa.Position(rules="pre-2008"),
        arimaa.Move("Ee2n Ee3n"),
        arimaa.Step("ed7s"),
    ],
)
def test_a_frozen_value_is_hashable_and_its_repr_makes_it_again(value):
    assert {eval(repr(value))} == {value}


@pytest.mark.parametrize(
    "moves",
    [jungle.Game().legal_moves(), repeating_game().legal_moves(), repeating_game().legal_steps()],
)
def test_legal_moves_act_as_a_sequence(moves):
    plain = list(moves)
    assert isinstance(moves, Sequence)
    assert (len(moves), moves[-1], moves[7:2:-2]) == (len(plain), plain[-1], plain[7:2:-2])
    assert list(reversed(moves)) == plain[::-1]
    assert (moves.index(plain[3]), moves.count(str(plain[3])), moves.count("junk")) == (3, 1, 0)
    assert set(random.sample(moves, 3)) <= set(plain)
    assert None not in moves
    for index in (len(plain), -len(plain) - 1, 10**30):
        with pytest.raises(IndexError):
            moves[index]


def test_listing_turns_makes_no_object_for_each():
    position = arimaa.Position.opening()
    before = sys.getallocatedblocks()
    moves = position.legal_moves()
    assert sys.getallocatedblocks() - before < 10 < len(moves)


@pytest.mark.parametrize("game", [jungle.Game(), repeating_game()])
def test_boards_draw_themselves_with_marks_on_request(game):
    game = game.copy()
    game.push(game.legal_moves()[0])
    plain = game.svg(last_move=False)
    assert ET.fromstring(game._repr_svg_()).tag.endswith("svg")
    assert plain == game.position._repr_svg_() == plain._repr_svg_()
    assert game.svg() == game.position.svg(last_move=game.last_move)
    requests = [
        {"arrows": [("a1", "c3")]},
        {"arrows": game.legal_moves()[0]},
        {"highlights": ["d4"]},
        {"flipped": True},
        {"size": 200},
    ]
    pictures = {game.svg(last_move=False, **request) for request in requests}
    assert len(pictures | {plain, game.svg()}) == len(requests) + 2


@pytest.mark.parametrize("module", [trapline, jungle, arimaa])
def test_everything_public_has_a_docstring_and_its_examples_run(module):
    for name in module.__all__:
        item = getattr(module, name)
        members = getattr(item, "__dict__", {}).items() if module is not trapline else []
        public = [member for key, member in members if not key.startswith("_")]
        assert all(inspect.getdoc(thing) for thing in (item, *public)), name
    results = doctest.testmod(module)
    assert results.failed == 0 < results.attempted
