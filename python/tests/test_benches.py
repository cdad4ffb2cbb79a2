import importlib
import io
import sys
import tarfile
from pathlib import Path

import pytest

from trapline import arimaa, jungle

BENCHES = Path(__file__).parents[2] / "benches"


@pytest.fixture
def bench(monkeypatch):
    monkeypatch.syspath_prepend(BENCHES)
    return importlib.import_module


class Faulty:
    """A generator with a fault in the moves of one position."""

    def __init__(self, answer, where, change, divides):
        self.answer, self.where, self.change, self.divides = answer, where, change, divides

    def perft(self, position, depth, rules):
        moves = list(map(str, position.legal_moves()))
        moves = self.change(moves) if position == self.where else moves
        counts = [
            1 if depth == 1 else self.perft(position.play(move), depth - 1, rules).total
            for move in moves
        ]
        shares = list(zip(moves, counts, strict=True)) if self.divides else []
        return self.answer(sum(counts), shares, 0.0)


@pytest.mark.parametrize(
    ("change", "divides", "verdict"),
    [
        (lambda moves: [it for it in moves if it != "g4f4"], True, "you leave out g4f4"),
        (lambda moves: [*moves, "c3c4"], True, "you list c3c4: "),
        (lambda moves: moves[1:], False, "The legal moves are: "),
    ],
)
def test_the_first_wrong_move_of_a_jungle_generator_is_found(bench, change, divides, verdict):
    compare, start = bench("compare_perft"), jungle.Position()
    program = Faulty(compare.Answer, start.play("g3g4").play("a7a6"), change, divides)
    lines = list(compare.first_difference(program, start, 3, "standard"))
    assert [line.split(",")[0] for line in lines[:2]] == ["After g3g4", "After a7a6"]
    assert verdict in lines[-1]


def test_two_arimaa_turns_that_leave_one_board_are_named(bench):
    compare, start = bench("compare_perft"), arimaa.Position.opening()
    program = Faulty(compare.Answer, start, lambda moves: [*moves, "Ee2n Ee3n Ee4s"], True)
    [line] = compare.first_difference(program, start, 1, "standard")
    assert line.endswith("you list Ee2n and Ee2n Ee3n Ee4s, which leave one board")


@pytest.mark.parametrize("game", ["jungle", "arimaa"])
def test_our_own_command_passes_a_row_of_the_suite(bench, game):
    compare = bench("compare_perft")
    options = "--divide", "--position={position}", "--depth={depth}", "--rules={rules}"
    program = compare.Program([sys.executable, "-m", "trapline", "perft", game, *options], 60)
    _, position, rules, depth, count = next(compare.suite(game, has_rules=True))
    answer = program.perft(position, depth, rules)
    assert answer.total == count == len(answer.shares)


def test_an_archive_is_read_as_arimaa_com_packs_it(bench, tmp_path):
    archive, path = bench("archive"), tmp_path / "allgames.tgz"
    good = archive.own_game(0)
    rows = ["name\tid\tresult\ttermination\tmovelist", "x\t1\tw\tg\t1w Ra9", f"Andr\xe9\t{good}"]
    content, member = "\n".join(rows).encode("latin-1"), tarfile.TarInfo("allgames.txt")
    member.size = len(content)
    with tarfile.open(path, "w:gz") as packed:
        packed.addfile(member, io.BytesIO(content))
    [game] = archive.games(path)
    assert game.ply == good.count("\\n") + 1
