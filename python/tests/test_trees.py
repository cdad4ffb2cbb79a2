import copy
import dataclasses
import gc
import itertools
import pickle
from pathlib import Path

import pytest

import trapline
from trapline import Record, arimaa, jungle

STUDY = "1. g3g4! {[%eval 0.35] Quick.} ({Slow.} 1. a3a4 a7a6 (g7g6)) (1. b2b3) a7a6 1-0"


def study():
    (record,) = trapline.parse_games(STUDY)
    return record


def moves(node):
    return [str(child.move) for child in node.children]


def test_a_record_gives_a_new_tree_of_its_variations():
    record = study()
    root = record.tree()
    main, other, _ = root.children
    assert (root.move, root.parent, moves(other)) == (None, None, ["a7a6", "g7g6"])
    assert (main.move, main.comment) == (jungle.Move("g3g4"), "Quick.")
    assert (main.marks, main.score, other.intro) == ([1], 35, "Slow.")
    assert main.parent is root
    assert (main.children[0].game(), record.comments) == (record.game, {1: "Quick."})
    main.remove()
    assert record == study() != Record({}, record.game, record.result, record.comments)


def test_an_edited_tree_becomes_a_record():
    root = study().tree()
    other = root.add("b2b3")
    assert other is root.children[2]
    other.promote()
    root.children[2].remove()
    reply = other.add(jungle.Move("a7a6"))
    reply.marks.append(4)
    reply.comment, reply.score = "Why?", -20
    record = Record({"Event": "x"}, root)
    assert "1. b2b3 (1. g3g4 $1 {[%eval 0.35]} {Quick.} a7a6) 1... a7a6 $4" in record.text("pgn")
    assert (record.game, record.comments) == (reply.game(), {2: "Why?"})
    for format in ("pgn", "jsonl"):
        assert list(trapline.parse_games(record.text(format))) == [record]
    assert moves(dataclasses.replace(record, tags={}).tree()) == ["b2b3", "g3g4"]


def test_wrong_edits_are_errors():
    root = study().tree()
    for move, error in [
        ("a3a5", trapline.IllegalMoveError),
        ("xyz", trapline.ParseError),
        (arimaa.Move("Ee2n"), trapline.WrongGameError),
        (3, TypeError),
    ]:
        with pytest.raises(error):
            root.add(move)
    with pytest.raises(trapline.Error, match="the root"):
        root.remove()
    root.children[0].marks = [256]
    with pytest.raises(TypeError, match=r"g3g4.*marks from 0 to 255"):
        Record({}, root)


def test_the_tree_follows_the_records_game():
    record = study()
    record.game.push("g4f4")
    assert moves(record.tree().children[0].children[0]) == ["g4f4"]


def test_nodes_pickle_with_their_tree():
    root = study().tree()
    removed = root.children[1]
    removed.children[1].remove()
    removed.remove()
    twin, node, gone = pickle.loads(pickle.dumps((root, root.children[1], removed)))
    assert (moves(twin), moves(gone)) == (["g3g4", "b2b3"], ["a7a6"])
    assert twin.children[1] is node


def test_a_stored_tree_is_as_it_was():
    record, root = pickle.loads((Path(__file__).parent / "samples/trees-v1.pickle").read_bytes())
    assert record == study() == Record({}, root, record.result)


def test_nothing_recurses_to_the_depth_of_a_game():
    root = node = Record({}, jungle.Game(rules="no_capture_limit=none")).tree()
    for move in itertools.islice(itertools.cycle(["a1a2", "a9a8", "a2a1", "a8a9"]), 5000):
        node.add("g1g2" if move[1] in "12" else "g9g8")
        node = node.add(move)
    record = Record({}, root)
    assert pickle.loads(pickle.dumps(record)) == copy.deepcopy(record) == record
    assert copy.deepcopy(node).game() == node.game()
    del root, node
    gc.collect()
