import csv
import gzip
import io
import warnings

import pytest

import trapline
from trapline import arimaa, jungle

SETUPS = (
    r"1w Ra1 Rb1 Rc1 Dd1 De1 Rf1 Rg1 Rh1 Ra2 Hb2 Cc2 Md2 Ee2 Cf2 Hg2 Rh2\n"
    r"1b ra8 rb8 rc8 dd8 de8 rf8 rg8 rh8 ra7 hb7 cc7 ed7 me7 cf7 hg7 rh7\n"
)


@pytest.fixture
def archive(tmp_path):
    path = tmp_path / "games.tsv"
    rows = [
        "id\trated\tresult\ttermination\tmovelist",
        f"1\t1\tw\tt\t{SETUPS}2w Ee2n",
        f"2\t0\tw\tr\t{SETUPS}2w Ra2n Ra3s",
        f"3\t1\tb\tr\t{SETUPS}2w",
    ]
    path.write_text("\n".join(rows))
    return path


def ids(records):
    return [record.tags["id"] for record in records]


def test_a_record_has_tags_game_and_result(archive):
    record = next(trapline.read_games(archive))
    assert record.tags == {"id": "1", "rated": "1", "result": "w", "termination": "t"}
    assert record.game.position == arimaa.Position.opening().play("Ee2n")
    assert (str(record.result), record.game.outcome) == ("gold wins by time", None)


def test_a_wrong_game_is_raised_with_its_place(archive):
    with pytest.raises(trapline.IllegalMoveError, match=r"games.tsv, line 3, game 2 ") as caught:
        list(trapline.read_games(archive))
    assert caught.value.reason == "rabbit_backward"


def test_a_wrong_game_can_be_skipped_with_a_warning(archive):
    with pytest.warns(trapline.SkippedGameWarning, match="Ra3s") as warned:
        assert ids(trapline.read_games(str(archive), on_error="skip")) == ["1", "3"]
    assert [warning.filename for warning in warned] == [__file__]


@pytest.mark.parametrize("where", [{"rated": "1"}, {"Rated": "1"}, lambda tags: tags["id"] != "2"])
def test_where_filters_before_replay(archive, where):
    assert ids(trapline.read_games(archive, where=where)) == ["1", "3"]


def test_bad_files_and_options_are_errors(archive, tmp_path):
    with pytest.raises(FileNotFoundError, match="missing"):
        trapline.read_games(tmp_path / "missing")
    with pytest.raises(trapline.Error, match="on_error"):
        trapline.read_games(archive, on_error="ignore")
    with pytest.raises(TypeError, match="where"):
        trapline.read_games(archive, where={"rated": 1})
    archive.write_text("a shopping list")
    with pytest.raises(trapline.ParseError, match="no games"):
        list(trapline.read_games(archive, on_error="skip"))


@pytest.mark.parametrize("name", ["games.jsonl", "games.pgn"])
def test_what_is_written_is_read_back(tmp_path, name):
    won = jungle.Game("7/3C3/7/7/7/7/7/7/l6 w", rules="leiden")
    won.push("d8d9")
    begun = arimaa.Game(arimaa.Position.opening())
    begun.push_step("Ee2n")
    stopped = trapline.Outcome(None, trapline.Reason.MAX_MOVES)
    record = trapline.Record({"Gold": '李 "Li"', "result": "?"}, begun, stopped, {0: "a}\nb"})
    trapline.write_games(tmp_path / name, iter([won, record]))
    expected = [trapline.Record({}, won, won.outcome), record]
    assert list(trapline.read_games(tmp_path / name)) == expected


def test_an_archive_keeps_its_tags_and_results_in_another_format(archive):
    records = list(trapline.read_games(archive, where={"rated": "1"}))
    trapline.write_games(archive, records, format="pgn")
    assert list(trapline.read_games(archive)) == records


GOLD_WINS = trapline.Outcome(trapline.Side.GOLD, trapline.Reason.TIME)


@pytest.mark.parametrize(
    ("item", "error", "cause"),
    [
        ("g3g4", TypeError, "a Record or a Game"),
        (trapline.Record({}, jungle.Position()), TypeError, "jungle.Game"),
        (trapline.Record({"round": 1}, jungle.Game()), TypeError, "'round' to 1"),
        (trapline.Record(None, jungle.Game()), TypeError, "must be dicts"),
        (trapline.Record({}, jungle.Game(), "1-0"), TypeError, "must be an Outcome"),
        (trapline.Record({}, jungle.Game(), GOLD_WINS), trapline.Error, "gold is no side"),
        (trapline.Record({}, jungle.Game(), None, {-1: ""}), TypeError, "comments"),
        (trapline.Record({}, jungle.Game(), None, {1: ""}), trapline.Error, "game 2: a comment"),
    ],
)
def test_a_failed_write_leaves_the_old_file(archive, item, error, cause):
    before = archive.read_bytes()
    with pytest.raises(error, match=cause):
        trapline.write_games(archive, [jungle.Game(), item], format="jsonl")
    assert [path.read_bytes() for path in archive.parent.iterdir()] == [before]


def test_a_bad_place_or_format_to_write_is_an_error(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"games\.pgn"):
        trapline.write_games(tmp_path / "missing" / "games.pgn", [])
    with pytest.raises(trapline.Error, match="names no format"):
        trapline.write_games(tmp_path / "games.csv", [])
    with pytest.raises(trapline.Error, match="xml"):
        trapline.write_games(tmp_path / "games", [], format="xml")


def test_an_illegal_jungle_move_has_its_reason(archive):
    archive.write_text("1. g3g4 a7a6\n2. a3b3 a6a5\n3. b3b4")
    with pytest.raises(trapline.IllegalMoveError, match=r"line 3, game 1, .*b3b4") as caught:
        list(trapline.read_games(archive))
    assert caught.value.reason == "cannot_swim"


def test_all_95_real_games_reach_their_final_positions(public, table):
    archived = trapline.read_games(public / "arimaa_archive.tsv")
    games = {int(record.tags["id"]): record.game for record in archived}
    for path in (public / "arimaa_move_lists").glob("*.txt"):
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", trapline.InferredRulesWarning)
            (record,) = trapline.read_games(path)
        games[int(path.stem)] = record.game
    rows = table("arimaa_final_positions.tsv")
    expected = {int(row["game"]): (int(row["moves"]), row["position"]) for row in rows}
    assert {key: (game.ply, str(game.position)) for key, game in games.items()} == expected
    assert len(games) == 95


def test_each_turn_of_real_games_is_among_the_legal_ones(public):
    for record in trapline.read_games(public / "arimaa_archive.tsv"):
        game = record.game
        while game.ply > 2:
            played = game.pop()
            assert played in game.legal_moves(), record.tags["id"]


NAMED = '[Red "王小明"]\n1. g3g4 a7a6 1-0\n'


def test_every_way_in_gives_the_same_games(tmp_path):
    path = tmp_path / "games"
    path.write_bytes(gzip.compress(NAMED.encode("utf-16")))
    expected = list(trapline.read_games(path))
    assert expected[0].tags == {"Red": "王小明"}
    with path.open("rb") as binary, gzip.open(path, "rt", encoding="utf-16") as text:
        sources = [str(path), binary, text, path.read_bytes(), io.StringIO(NAMED)]
        for source in sources:
            assert list(trapline.read_games(source)) == expected
    assert list(trapline.parse_games(NAMED)) == expected
    with pytest.raises(TypeError, match="a path, an open file"):
        trapline.read_games(3)


def test_the_error_of_an_open_file_comes_back_as_it_was_raised():
    class Failing(io.RawIOBase):
        def readinto(self, buffer):
            if len(buffer):
                raise ConnectionError("lost")
            return 0

    with pytest.raises(ConnectionError, match="lost"):
        list(trapline.read_games(Failing()))


def test_a_file_that_is_not_utf8_needs_its_encoding():
    data = NAMED.encode("gb18030")
    with pytest.raises(trapline.ParseError, match=r'line 1, .*gb18030.*encoding="NAME"'):
        list(trapline.read_games(data))
    assert next(trapline.read_games(data, encoding="gbk")).tags == {"Red": "王小明"}
    with pytest.raises(trapline.Error, match="expected an encoding"):
        trapline.read_games(data, encoding="klingon")


def test_positions_are_read_in_every_form():
    opening, start = arimaa.Position.opening(), jungle.Position(rules="leiden")
    text = f"{opening}\n\nA diagram\n{arimaa.Game(str(opening))}\n{start}\n7/7 w\n"
    with pytest.warns(trapline.SkippedGameWarning, match="9 ranks"):
        found = list(trapline.parse_positions(text, rules=start.rules, on_error="skip"))
    assert found == [opening, opening, start]


def test_a_file_is_not_replaced_by_what_is_being_read_from_it(tmp_path):
    path = tmp_path / "games.pgn"
    path.write_text(NAMED, encoding="utf-8")
    with pytest.raises(trapline.Error, match="the file that it is reading"):
        trapline.write_games(path, (record.game for record in trapline.read_games(path)))
    assert (path.read_text(encoding="utf-8"), list(tmp_path.iterdir())) == (NAMED, [path])


def test_a_str_is_a_path_to_read_and_text_to_parse(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "g3g4").write_text("a secret")
    for parse in (trapline.parse_games, trapline.parse_positions):
        assert len(list(parse("g3g4"))) == 1
        with pytest.raises(trapline.ParseError) as caught:
            list(parse(str(tmp_path / "g3g4")))
        assert "secret" not in str(caught.value)
    for text in (NAMED, NAMED * 1000):
        with pytest.raises(FileNotFoundError, match="use parse_games"):
            trapline.read_games(text)


def test_a_tag_that_no_game_has_is_an_error(archive):
    with pytest.raises(trapline.Error, match=r"no game has a tag 'rating'.*'rated'"):
        list(trapline.read_games(archive, where={"rating": "1"}))
    assert list(trapline.read_games(archive, where={"rated": "2"})) == []


def test_a_result_that_the_board_contradicts_is_neither_read_nor_learned():
    text = '[FEN "l6/7/3C3/7/7/7/7/7/7 w"] 1. d7d8 a9a8 2. d8d9 0-1'
    with pytest.raises(trapline.ParseError, match="trust_board=True"):
        list(trapline.parse_games(text))
    (record,) = trapline.parse_games(text, trust_board=True)
    assert str(record.result) == "red wins by den"
    assert record.tags == {"StatedResult": "blue wins by unknown"}
    with pytest.raises(trapline.Error, match="the board shows"):
        list(trapline.examples(trapline.Record({"Result": "0-1"}, record.game)))


def test_a_new_record_takes_the_result_of_its_board_or_its_tags(tmp_path):
    won = jungle.Game("7/3C3/7/7/7/7/7/7/l6 w")
    won.push("d8d9")
    tags = {"Event": "x", "Result": "0-1", "Termination": "time"}
    records = [trapline.Record({"Event": "x"}, won), trapline.Record(tags, jungle.Game())]
    trapline.write_games(tmp_path / "games.pgn", records)
    read = list(trapline.read_games(tmp_path / "games.pgn"))
    assert [str(record.result) for record in read] == ["red wins by den", "blue wins by time"]
    assert read == records


def test_inferred_rules_are_a_warning():
    with pytest.warns(trapline.InferredRulesWarning, match="1g Ra1 Rb1") as caught:
        (record,) = trapline.parse_games("1g Ra1 Rb1 1s ra8")
    assert [warning.filename for warning in caught] == [__file__]
    assert list(trapline.parse_games("1g Ra1 Rb1 1s ra8", rules="handicap")) == [record]


def test_games_go_to_an_open_file_or_to_the_end_of_a_path(tmp_path):
    (record,) = trapline.parse_games(NAMED)
    text, data, path = io.StringIO(), io.BytesIO(), tmp_path / "games.jsonl"
    trapline.write_games(text, [record], format="pgn")
    trapline.write_games(data, [record], format="pgn")
    assert text.getvalue() == data.getvalue().decode() == record.text("pgn")
    with path.open("w", encoding="utf-8") as file:
        trapline.write_games(file, [record])
    trapline.write_games(path, [record], append=True)
    assert list(trapline.read_games(path)) == [record, record]
    with pytest.raises(OSError, match="another format"):
        trapline.write_games(path, [record], format="pgn", append=True)


def test_pyrimaa_takes_the_plain_list_and_the_position(archive):
    board = pytest.importorskip("pyrimaa.board")
    record = next(trapline.read_games(archive))
    position = board.Position(board.Color.GOLD, 4, board.BLANK_BOARD)
    for line in record.text("moves").splitlines():
        position = position.do_move_str(line.partition(" ")[2])
    side, squares = record.text("position").rstrip("\n").split(" ", 1)
    assert board.parse_short_pos("gs".index(side), 4, squares) == position


def test_a_table_has_plain_columns_and_reads_back(archive, tmp_path):
    records = [next(trapline.read_games(archive)), *trapline.parse_games('[game "x"] g3g4! {a} *')]
    games = trapline.table(records)
    assert (games["winner"], games["plies"]) == (["gold", None], [3, 1])
    assert (games["id"], games["tag_game"]) == (["1", None], [None, "x"])
    with (tmp_path / "games.csv").open("w", newline="") as file:
        csv.writer(file).writerows([list(games), *zip(*games.values(), strict=True)])
    read = trapline.read_games(tmp_path / "games.csv")
    assert [(each.game, each.result) for each in read] == [(r.game, r.result) for r in records]

    positions = trapline.table(records, rows="positions")
    assert (positions["game"], positions["ply"]) == ([0, 0, 0, 0, 1, 1], [0, 1, 2, 3, 0, 1])
    assert [positions[name][4:] for name in ("move", "marks")] == [["g3g4", None], [None, "$1"]]
    for column in [*games.values(), *positions.values()]:
        assert {type(value) for value in column} - {type(None)} in ({str}, {int}, set())
    assert {len(column) for column in positions.values()} == {6}


def rounds(count):
    return "".join(f'[Round "{n}"]\n\n1. g3g4 a7a6 *\n\n' for n in range(count)).encode()


@pytest.mark.parametrize("threads", [1, 3])
def test_threads_keep_the_order_of_games_and_of_a_filters_exception(threads):
    def where(tags):
        return 1 / (300 - int(tags["Round"])) and int(tags["Round"]) % 2

    seen, games = [], trapline.read_games(rounds(500), where=where, threads=threads)
    with pytest.raises(ZeroDivisionError):
        seen.extend(int(record.tags["Round"]) for record in games)
    assert seen == list(range(1, 300, 2))


@pytest.mark.parametrize("threads", [0, 257])
def test_a_wrong_number_of_threads_is_refused_at_once(threads):
    with pytest.raises(trapline.Error, match="threads"):
        trapline.read_games(rounds(1), threads=threads)
