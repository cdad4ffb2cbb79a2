import pickle
import shutil

import numpy as np
import pytest

import trapline
from trapline import arimaa, jungle

RACE = "l6/7/3C3/7/7/7/7/7/7 w"


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    return jungle.Tablebase.build(tmp_path_factory.mktemp("tables"), pieces=3)


def test_a_probe_takes_a_position_a_game_or_a_fen(tables):
    expected = jungle.Probe("win", 3, (jungle.Move("d7d8"),))
    for position in (RACE, jungle.Position(RACE), jungle.Game(RACE)):
        assert tables.probe(position) == expected
    assert tables.probe(f"{RACE} 48").value == "draw"
    assert pickle.loads(pickle.dumps(tables)).probe(RACE) == pickle.loads(pickle.dumps(expected))


def test_a_batch_agrees_with_the_whole_table(tables):
    table = tables.table("r v le", "blue")
    assert (table.pieces, table.value.shape, table.plies.dtype) == ("Rel", (63,) * 3, np.uint8)
    places = np.argwhere(table.value >= -1)[::23]
    names = [f"{'abcdefg'[index % 7]}{index // 7 + 1}" for index in range(63)]
    boards = (dict(zip((names[at] for at in row), table.pieces, strict=True)) for row in places)
    place = jungle.Position.from_pieces
    found = tables.probe_batch(place(board, side_to_move="blue") for board in boards)
    assert len(found.value) > 5000
    assert np.array_equal(found.value, table.value[tuple(places.T)])
    assert np.array_equal(found.plies, table.plies[tuple(places.T)])
    assert tables.probe_batch([]).value.shape == (0,)


def test_totals_and_needs(tables):
    assert tables.totals(tables.endings(2)).positions == 160_068
    assert tables.totals("Evr").wins == (tables.table("Evr").value == 1).sum()
    needs = jungle.Tablebase.needs(tables.folder)
    assert (needs.tables, needs.kept, tables.rules) == (134, 52, jungle.Rules())


def test_what_cannot_be_answered_is_an_error(tables, tmp_path):
    with pytest.raises(trapline.MissingTableError, match=r"position 1: .* 16 pieces"):
        tables.probe_batch([RACE, jungle.Position()])
    with pytest.raises(trapline.Error, match="for the rules standard, not leiden"):
        tables.probe(jungle.Position(RACE, rules="leiden"))
    with pytest.raises(trapline.WrongGameError):
        tables.probe(arimaa.Position())
    with pytest.raises(trapline.ParseError, match="such as ELvr"):
        tables.table("lion")
    with pytest.raises(FileNotFoundError):
        jungle.Tablebase.open(tmp_path / "none")
    with pytest.raises(trapline.Error, match="from 2 to 5"):
        jungle.Tablebase.build(tmp_path, 6)

    path = shutil.copy(tables.folder / "rvr.jtb", tmp_path)
    jungle.Tablebase.open(tmp_path).verify()
    with open(path, "r+b") as file:
        file.seek(-9, 2)
        file.write(b"damage")
    for sample in (None, 1):
        with pytest.raises(trapline.Error, match=r"rvr\.jtb.* is damaged"):
            jungle.Tablebase.open(tmp_path).verify(sample=sample)


def test_the_engine_plays_by_the_tables(tables):
    far = jungle.Position("6c/7/7/7/7/7/7/7/L6 w")
    for tablebase in (tables, tables.folder):
        found = trapline.search(far, nodes=1, tablebase=tablebase)
        assert found.move in tables.probe(far).moves
        assert found.expected_result > 0.99
    perfect = trapline.Player("engine", nodes=1, tablebase=tables)
    result = trapline.match("jungle", perfect, perfect, games=2, openings=[far], progress=False)
    assert [str(game.result.winner) for game in result.games] == ["red", "red"]


def test_a_probe_of_a_game_counts_its_repetitions(tmp_path):
    tables = jungle.Tablebase.build(tmp_path, pieces=2, rules="leiden", progress=False)
    game = jungle.Game("7/7/7/7/7/5r1/L6/7/7 w", rules="leiden")
    for move in ["a3a2", "f4f5", "a2a3", "f5f4", "a3a2", "f4f5", "a2a3"]:
        game.push(move)
    assert jungle.Move("f5f4") in tables.probe(game.position).moves
    assert jungle.Move("f5f4") not in tables.probe(game).moves
    game.push("f5f4")
    assert (tables.probe(game.position).value, tables.probe(game).value) == ("loss", "draw")
    assert tables.probe_batch([game.position, game]).value.tolist() == [-1, 0]
