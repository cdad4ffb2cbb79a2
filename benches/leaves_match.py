"""What 16 leaves cost in strength at 800 simulations, with the training notebook's network.

python benches/leaves_match.py [GAMES]
"""

import json
import sys
from pathlib import Path
from typing import Any

import trapline

NOTEBOOK = Path(__file__).parents[1] / "examples" / "notebooks" / "training.ipynb"


def trained_network() -> Any:
    """Runs the notebook as far as its last round of training."""
    names: dict[str, Any] = {}
    for cell in json.loads(NOTEBOOK.read_text(encoding="utf-8"))["cells"]:
        if cell["cell_type"] == "code" and "scores" not in names:
            exec("".join(cell["source"]), names)
    return names["evaluate"]


if __name__ == "__main__":
    games, network = int(sys.argv[1]) if len(sys.argv) > 1 else 400, trained_network()
    many, one = (trapline.Mcts(network, simulations=800, leaves=it) for it in (16, 1))
    print(trapline.match("jungle", many, one, games=games))
