import copy
import itertools
import pickle
import runpy
import sqlite3
from pathlib import Path

import pytest

import trapline
from trapline import Role, Side, arimaa, jungle

ROOT = Path(__file__).parents[2]
PUSH = "g [.......r..................r.......E.....................R.......]"
SETUP = "Ra1 Rb1 Rc1 Dd1 De1 Rf1 Rg1 Rh1 Ra2 Hb2 Cc2 Md2 Ee2 Cf2 Hg2 Rh2"


def games():
    half = arimaa.Game(arimaa.Position.opening(), rules="pre-2008", moves=["Ee2n Md2n"])
    half.push_step("ed7s")
    rules = "chase=both,equals_both_die,leopard_jumps=sideways"
    return [half, arimaa.Game(moves=[SETUP]), jungle.Game(rules=rules, moves=["g3g4", "a7a6"])]


def test_arimaa_tactics_take_and_give_names():
    position = arimaa.Position(PUSH)
    assert position.captures() == [
        move
        for move in position.legal_moves()
        if any(piece.side == "silver" for _, piece in move.captures)
    ]
    assert arimaa.Game(position).captures() == position.captures()
    assert (position.threatened("silver"), position.threatened(Side.GOLD)) == (["c5"], [])
    assert position.trap_guards()["c6"] == {"gold": [], "silver": ["c5"]}
    assert [position.rank(square) for square in ("c4", "c5", "d4")] == [6, 1, None]
    runner = arimaa.Position.from_pieces({"a1": "R", "h3": "r"})
    assert (runner.can_goal(), runner.can_goal("gold"), runner.can_goal("silver")) == (0, 0, 1)
    assert runner.with_other_side_to_move().can_goal()
    assert arimaa.TRAPS == ("c3", "f3", "c6", "f6")
    assert arimaa.neighbours("a1") == ["b1", "a2"]


def test_frames_and_hostages_are_named_tuples():
    pieces = {"a1": "R", "a8": "r", "a3": "m", "b3": "E", "d3": "e"}
    pieces |= {"f6": "C", "e6": "D", "f7": "h", "f5": "h", "g6": "d"}
    position = arimaa.Position.from_pieces(pieces)
    assert position.hostages() == [arimaa.Hostage(square="a3", trap="c3", defender="d3")]
    assert pickle.loads(pickle.dumps(position.frames()))[0].guard == "e6"


def test_jungle_tactics_take_and_give_names():
    position = jungle.Position("7/7/1w5/7/7/7/1L5/7/7 b")
    assert position.attacks("b3") == ["b2", "a3", "c3", "b7"]
    assert (position.attackers("b7"), position.attackers("b7", "blue")) == (["b3"], [])
    assert (position.threatened("blue"), position.captures()) == (["b7"], [])
    assert jungle.Game(position.with_other_side_to_move()).captures() == [jungle.Move("b3b7")]
    assert [position.den_distance(square) for square in ("b3", "b7", "a1")] == [5, 8, None]
    assert jungle.Rules("dog_over_wolf").can_take("dog", Role.WOLF)
    assert (len(jungle.TRAPS), jungle.DENS, len(jungle.WATER)) == (6, ("d1", "d9"), 12)
    assert jungle.neighbours("g9") == ["g8", "f9"]
    assert jungle.Game(moves=["g3g4", "a7a6", "g4g3", "a6a7"] * 3).repetitions() == 4


@pytest.mark.parametrize(
    "call",
    [
        lambda: arimaa.Position().threatened("red"),
        lambda: arimaa.Position().can_goal("blue"),
        lambda: jungle.Position().attacks("h1"),
        lambda: jungle.Rules().rank("camel"),
        lambda: arimaa.neighbours("a9"),
        lambda: jungle.Move.unpack(63),
        lambda: jungle.Move.unpack(-1),
        lambda: arimaa.Move.unpack(2**70),
        lambda: jungle.Symmetry().apply("nothing"),
        lambda: jungle.Position.from_bytes(b""),
        lambda: jungle.Position.from_bytes(arimaa.Position().to_bytes()),
        lambda: arimaa.Game.from_bytes(arimaa.Game().to_bytes()[:-1]),
        lambda: arimaa.Game.from_json(jungle.Game().to_json()),
        lambda: jungle.Position.from_json("{"),
    ],
)
def test_bad_names_numbers_and_bytes_are_parse_errors(call):
    with pytest.raises(trapline.ParseError):
        call()


def test_a_symmetry_maps_moves_steps_and_squares():
    position = arimaa.Position.opening().play("Hb2n")
    same, symmetry = position.canonical()
    assert same == position.mirrored().flipped().canonical()[0]
    assert same.is_legal(symmetry.apply("ed7s"))
    assert symmetry.flipped
    both = arimaa.Symmetry(mirrored=True, flipped=True)
    assert (both.apply("a2"), both.apply(arimaa.Step("Ra2e"))) == ("h7", arimaa.Step("rh7w"))
    assert (
        pickle.loads(pickle.dumps(both)) == copy.copy(both) == eval(repr(both)) != arimaa.Symmetry()
    )
    with pytest.raises(trapline.WrongGameError):
        both.apply(jungle.Move("g3g4"))


def test_moves_sort_and_pack():
    for moves in jungle.Position().legal_moves(), arimaa.Position(PUSH).legal_moves():
        assert [type(moves[0]).unpack(move.pack()) for move in moves] == moves
        assert sorted(moves) == sorted(moves, key=lambda move: move.pack())
    with pytest.raises(TypeError):
        assert jungle.Move("g3g4") < arimaa.Move("Ee2n")


def test_roles_go_by_rank_and_not_by_the_alphabet():
    for rules, letters in (jungle.Rules(), "RCDWPTLE"), (arimaa.Rules(), "RCDHME"):
        piece = jungle.Piece if isinstance(rules, jungle.Rules) else arimaa.Piece
        for one, other in itertools.product([piece(it).role for it in letters], repeat=2):
            ranks = rules.rank(one), rules.rank(other)
            assert (one < other, one >= other) == (ranks[0] < ranks[1], ranks[0] >= ranks[1])
            assert (one > other, one <= other) == (ranks[0] > ranks[1], ranks[0] <= ranks[1])
    assert max(Role.RABBIT, Role.ELEPHANT) == max("rabbit", Role.ELEPHANT) == "elephant"
    with pytest.raises(TypeError):
        assert Role.CAT < "unicorn"


@pytest.mark.parametrize("game", games())
def test_positions_and_games_survive_bytes_and_json(game):
    for value in game, game.position:
        data = value.to_bytes()
        copies = [type(value).from_bytes(kind(data)) for kind in (bytes, bytearray, memoryview)]
        for found in *copies, type(value).from_json(value.to_json()):
            assert (found, str(found), found.rules) == (value, str(value), value.rules)
    with pytest.raises(TypeError):
        type(game).from_bytes(4)


def test_a_game_is_made_with_its_moves():
    assert jungle.Game(moves=iter([jungle.Move("g3g4"), "a7a6"])).ply == 2
    with pytest.raises(trapline.IllegalMoveError, match="g4g5 is illegal"):
        jungle.Game(moves=["g3g4", "g4g5"])
    with pytest.raises(TypeError, match="a list of moves"):
        jungle.Game(moves="g3g4")


def test_every_real_turn_normalizes_to_the_listed_one(public):
    for record in trapline.read_games(public / "arimaa_archive.tsv"):
        game = record.game
        assert arimaa.Game.from_bytes(game.to_bytes()) == game
        for position, move in list(zip(game.positions, game.moves, strict=False))[2::5]:
            listed = position.legal_moves()
            assert position.normalize(move) == listed[listed.index(move)]


def test_the_explorer_counts_images_and_orders_of_steps_together(tmp_path, capsys):
    explorer = runpy.run_path(str(ROOT / "examples/explorer.py"))
    start, database = arimaa.Position.opening(), str(tmp_path / "openings.db")
    played = [
        (arimaa.Game(start, moves=["Ee2n Md2n"]), Side.GOLD),
        (arimaa.Game(start, moves=["Md2n Ee2n"]), Side.SILVER),
        (arimaa.Game(start.mirrored().flipped(), moves=["ed7s me7s"]), Side.SILVER),
        (jungle.Game(moves=["g3g4", "a7a6"]), Side.BLUE),
    ]
    resigned = trapline.Reason.RESIGNATION
    records = [trapline.Record({}, game, trapline.Outcome(side, resigned)) for game, side in played]
    trapline.write_games(tmp_path / "games.jsonl", records)
    explorer["main"]([database, "add", str(tmp_path / "games.jsonl")])
    explorer["main"]([database, "jungle", "g3g4"])
    assert capsys.readouterr().out.split() == ["1", "games", "100%", "a7a6"]
    connection = sqlite3.connect(database)
    assert explorer["explore"](connection, start) == [(start.normalize("Ee2n Md2n"), 3, 2 / 3)]
    connection.close()
