"""The command `trapline aei` under the reference controller, from the package `aei`."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import trapline

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def environment():
    """One whose PATH has the command and the controller's own engine."""
    pytest.importorskip("pyrimaa")
    folders = [Path(sys.executable).parent, os.environ["PATH"]]
    return {**os.environ, "PATH": os.pathsep.join(map(str, folders))}


def run(environment, tool, *arguments):
    command = [sys.executable, "-m", f"pyrimaa.{tool}", *map(str, arguments)]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_roundrobin_is_won_with_either_side_and_its_records_are_read(environment, tmp_path):
    config, file = ROOT / "benches/roundrobin.cfg", tmp_path / "games.pgn"
    run(environment, "roundrobin", "--config", config, "--rounds", 2, "--pgn", file)
    records = list(trapline.read_games(file))
    assert [record.result.winner for record in records] == ["gold", "silver"]
    assert [record.tags["White"] for record in records] == ["trapline", "simple_engine"]
    assert all(record.result == record.game.outcome for record in records)


def test_analyze_gets_the_goal_for_silver(environment, tmp_path):
    position = trapline.arimaa.Position(f"s [{'.' * 47}Rr{'.' * 15}]")
    config, file = tmp_path / "analyze.cfg", tmp_path / "position.txt"
    config.write_text("[global]\ndefault_engine = ours\n[ours]\ncmdline = trapline aei\n")
    file.write_text(position.diagram())
    output = run(environment, "analyze", "--config", config, file)
    move = output.partition("bestmove: ")[2].splitlines()[0]
    assert position.play(move).outcome.winner == "silver"
