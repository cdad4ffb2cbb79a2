import json
import pickle
import subprocess
import sys
from xml.etree import ElementTree

import pandas as pd
import pytest

import trapline
from trapline import arimaa, jungle

# Red throws the race to the dens away with its first move.
LOST_RACE = """[Red "Mei"] [FEN "7/7/3C3/7/7/7/3l3/7/7 w"]
1. d7c7 {Hm.} (1. d7e7) d3d2 ! 2. c7d7 d2d1 0-1"""
HANDICAP = "1g Ra2 Ee2\n1s rh7\n2g Ra2n\n2s rh7s rh6s\n3g Ra3n\n3s rh5s rh4s rh3s rh2s"


@pytest.fixture
def record():
    return next(trapline.parse_games(LOST_RACE))


def test_a_blunder_gets_its_mark_its_score_and_the_better_line(record):
    review = trapline.review(record, depth=6)
    first = review.moves[0]
    assert (first.fault, str(first.best), first.side) == ("blunder", "d7d8", "red")
    assert (first.before.win_in, first.after.win_in, first.position) == (2, -2, record.game.start)
    assert [move.fault for move in review.moves[1:]] == [None] * 3

    played, own, better = review.record.tree().children
    assert (played.marks, played.comment, played.score) == ([4], "Hm.", -29_997)
    assert (played.children[0].marks, str(own.move), better.score) == ([1], "d7e7", 29_998)
    assert better.children[0].children[0].game().outcome.winner == "red"
    assert (review.record.tags, review.record.result) == (record.tags, record.result)
    assert record == next(trapline.parse_games(LOST_RACE))
    for format in ["pgn", "jsonl"]:
        assert next(trapline.parse_games(review.record.text(format))) == review.record
    assert trapline.review(review.record, depth=6) == review == pickle.loads(pickle.dumps(review))


def test_arimaa_is_judged_after_its_setups_and_recorded_in_centirabbits():
    record = next(trapline.parse_games(HANDICAP, rules="handicap"))
    review = trapline.review(record, depth=4)
    assert [move.label for move in review.moves] == ["2g", "2s", "3g", "3s"]
    assert next(trapline.parse_games(review.record.text())) == review.record
    position = arimaa.Builder(arimaa.Position.opening()).remove("a8").remove("b7").build()
    review = trapline.review(arimaa.Game(position, moves=["Ra2n"]), nodes=3000)
    assert 0 < review.record.tree().score != review.moves[0].before.score


@pytest.mark.parametrize("game", [jungle.Game(), arimaa.Game()])
def test_a_game_with_no_moves_has_an_empty_review(game):
    review = trapline.review(game)
    assert review.moves == ()
    assert review.record.game == game
    ElementTree.fromstring(review.svg())
    assert trapline.review([]) == []


def test_the_command_writes_the_same_review(record, tmp_path):
    out = tmp_path / "out.pgn"
    command = [sys.executable, "-m", "trapline", "analyse", "-", "--depth=6", "--json", "-o", out]
    ran = subprocess.run(command, input=LOST_RACE, capture_output=True, text=True, check=True)
    review = trapline.review(record, depth=6)
    assert list(trapline.read_games(out)) == [review.record]
    assert [it["loss"] for it in json.loads(ran.stdout)["analysis"]] == [
        it.loss for it in review.moves
    ]


def test_many_games_are_judged_as_each_is_alone(record):
    games = [jungle.Game(moves=["g3g4"]), record, arimaa.Game(), jungle.Game(moves=["a3a4"])] * 2
    alone = [trapline.review(game, nodes=500) for game in games]
    assert trapline.review(iter(games), nodes=500, parallel=3) == alone


def test_any_engine_reviews(record):
    with trapline.Engine.open([sys.executable, "-m", "trapline", "uci"], protocol="uci") as outside:
        engines = [outside, trapline.Engine(evaluate=lambda _: 0), trapline.Mcts()]
        for engine in engines:
            reviews = trapline.review([record] * 2, nodes=2000, engine=engine, parallel=2)
            assert [review.moves[0].fault for review in reviews] == ["blunder"] * 2


def test_an_error_in_one_game_ends_the_others(record):
    def evaluate(position):
        return 1 // (len(position.pieces()) - 2)

    games, engine = [jungle.Game(moves=["g3g4"]), record], trapline.Engine(evaluate=evaluate)
    with pytest.raises(ZeroDivisionError):
        trapline.review(games, depth=90, engine=engine, parallel=2)
    with pytest.raises(TypeError, match="read_games"):
        trapline.review("games.pgn")


def test_a_review_is_a_table_and_a_graph(record):
    review = trapline.review(record, depth=6)
    frame = pd.DataFrame(review.table())
    assert frame.loc[0, ["player", "move", "best", "fault"]].tolist() == [
        *("Mei", "d7c7", "d7d8", "blunder")
    ]
    assert frame["chance_after"].round().tolist() == [0] * 4
    assert trapline.table([review] * 2, rows="moves")["game"] == [0] * 4 + [1] * 4
    assert pd.DataFrame(review.moves)["loss"].tolist() == frame["loss"].tolist()
    with pytest.raises(TypeError, match="takes reviews"):
        trapline.table([record], rows="moves")
    titles = ElementTree.fromstring(review._repr_svg_()).iterfind(".//{*}title")
    assert [it.text for it in titles if ":" in it.text] == ["1. d7c7: blunder. d7d8 was better."]
