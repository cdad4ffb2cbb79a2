import re
from itertools import islice
from pathlib import Path

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient

import trapline

NOTEBOOKS = Path(__file__).parents[2] / "examples" / "notebooks"


def outputs_of(name):
    notebook = NotebookClient(nbformat.read(NOTEBOOKS / f"{name}.ipynb", 4), timeout=600).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    return outputs


def run(name):
    """What the notebook prints, and how many plots and boards it shows."""
    outputs = outputs_of(name)
    kinds = [kind for output in outputs for kind in output.get("data", {})]
    text = "".join(output.get("text", "") for output in outputs)
    return text, kinds.count("image/png"), kinds.count("image/svg+xml")


def test_the_tour():
    text, *pictures = run("tour")
    assert ("cannot_swim" in text, pictures) == (True, [1, 3])


@pytest.mark.parametrize("has_archive", [False, True])
def test_the_study(has_archive, monkeypatch, request, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TRAPLINE_ARCHIVE", "archive.jsonl" if has_archive else "")
    if has_archive:
        games = trapline.read_games(request.getfixturevalue("public") / "arimaa_archive.tsv")
        trapline.write_games("archive.jsonl", islice(games, 6))
    shown = "".join(output.get("data", {}).get("text/html", "") for output in outputs_of("study"))
    assert all(part in shown for part in ["silver: ", " loses ", "<trapline-viewer"])

    annotated = trapline.table(trapline.read_games("annotated.pgn"), rows="positions")
    assert "$4" in annotated["marks"]
    puzzles = [record.game for record in trapline.read_games("puzzles.pgn")]
    endings = {
        (it.ply, it.outcome.reason, it.outcome.winner == it.start.side_to_move) for it in puzzles
    }
    assert endings == {(3, "goal", True)}


def test_the_agent_learns_nothing_from_a_game_that_was_cut_off(tmp_path):
    cells, names = nbformat.read(NOTEBOOKS / "training.ipynb", 4).cells, {}
    for cell in [cell for cell in cells if cell.cell_type == "code"][:2]:
        exec(cell.source, names)
    names["second"][:] = 0.1
    short = {"games": 1, "simulations": 2, "max_moves": 4, "varied_starts": False}
    [cut_off] = trapline.self_play("jungle", tmp_path, **short)
    names["learn"](cut_off)
    assert (names["second"] == np.float32(0.1)).all()


def test_the_agent_learns():
    text, *pictures = run("training")
    scores = [int(score) for score in re.findall(r"(\d+)% against easy", text)]
    assert (max(scores[-3:]) >= 80, pictures) == (True, [1, 1])
