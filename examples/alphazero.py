"""AlphaZero for either game, in PyTorch. Run it again with the same folder to go on.

    python examples/alphazero.py jungle runs/jungle --minutes 30

The folder gets each iteration's games, `checkpoint.pt`, and the learning curve in `curve.csv`.
"""

import argparse
import copy
import csv
import random
import time
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

import trapline
from trapline import arimaa, jungle

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
BATCH = 256
# Training draws on the games of this many iterations.
WINDOW = 4
OPENINGS: dict[str, Any] = {"jungle": jungle.Position(), "arimaa": arimaa.Position.opening()}


class Network(nn.Module):
    """A small residual network with a policy head and a value head."""

    def __init__(self, encoding: trapline.Encoding, width: int, blocks: int) -> None:
        super().__init__()
        planes, rows, columns = encoding.shape

        def convolution(inputs: int = width) -> nn.Conv2d:
            return nn.Conv2d(inputs, width, 3, padding=1)

        self.stem = convolution(planes)
        self.blocks = nn.ModuleList(
            nn.Sequential(convolution(), nn.ReLU(), convolution()) for _ in range(blocks)
        )
        # An action is direction * squares + square, so four planes are the logits of the steps.
        self.steps = nn.Conv2d(width, 4, 1)
        self.summary = nn.Sequential(
            nn.Conv2d(width, 4, 1), nn.Flatten(), nn.Linear(4 * rows * columns, 64), nn.ReLU()
        )
        # The value, then Arimaa's other actions: the end of a turn, and the placements.
        self.rest = nn.Linear(64, 1 + encoding.actions - 4 * rows * columns)

    def forward(self, planes: Tensor) -> tuple[Tensor, Tensor]:
        x = self.stem(planes.to(torch.float32, memory_format=torch.channels_last)).relu()
        for block in self.blocks:
            x = (x + block(x)).relu()
        rest = self.rest(self.summary(x))
        return torch.cat([self.steps(x).flatten(1), rest[:, 1:]], 1), rest[:, 0].tanh()

    @torch.inference_mode()
    def evaluate(self, observations: NDArray[Any], masks: NDArray[Any]) -> tuple[Tensor, Tensor]:
        """What the search calls. It ignores the logits of illegal actions itself."""
        return self.forward(torch.from_numpy(observations).to(DEVICE))


def starts(game: str, count: int, seed: int) -> list[Any]:
    """The usual start, and thrice as often one with pieces missing, which teaches how to win."""
    full = OPENINGS[game]
    chance, found = random.Random(seed), [type(full)()] * count
    while len(found) < 4 * count:
        share = {side: chance.uniform(0.4, 1) for side in trapline.Side}
        kept = {at: it for at, it in full.pieces().items() if chance.random() < share[it.side]}
        if kept and (position := full.from_pieces(kept)).outcome is None:
            found.append(position)
    return found


def value_targets(batch: trapline.Examples) -> NDArray[np.float32]:
    """The results, with a draw worth the mover's lead in pieces.

    Defence is learnt first, and then most games are drawn. With only zeros to fit, the network
    would forget how to win. A game that was cut off has no result, so `train` fits none.
    """
    names = trapline.Encoding(batch.game).planes
    signs = np.array([name.startswith("own_") - name.startswith("enemy_") for name in names])
    lead = batch.observation.sum(axis=(2, 3), dtype=np.int64) @ signs
    return np.where(batch.result == 0, 0.6 * np.tanh(lead / 3), batch.result).astype(np.float32)


def train(
    network: Network, optimizer: torch.optim.Optimizer, examples: trapline.Examples, steps: int
) -> dict[str, float]:
    """Fits the network to the searches' policies and the games' results, and gives the losses."""
    chance, totals = np.random.default_rng(len(examples)), torch.zeros(2)
    for step in range(steps):
        batch = examples[chance.integers(len(examples), size=BATCH)]
        batch = batch.mirrored() if step % 2 else batch
        arrays = batch.observation, batch.action_mask, batch.policy, value_targets(batch)
        planes, legal, policy, result, has_result = (
            torch.from_numpy(array).to(DEVICE) for array in (*arrays, ~batch.truncated)
        )
        logits, value = network(planes)
        policy_loss = functional.cross_entropy(logits.masked_fill(~legal, -1e4), policy)
        errors = (value - result).square() * has_result
        value_loss = errors.sum() / has_result.sum().clamp(min=1)
        optimizer.zero_grad()
        (policy_loss + value_loss).backward()
        optimizer.step()
        totals += torch.stack([policy_loss, value_loss]).detach().cpu()
    return dict(zip(["policy_loss", "value_loss"], (totals / steps).tolist(), strict=True))


def judge(
    network: Network, untrained: Network, args: argparse.Namespace, games: int
) -> dict[str, trapline.MatchResult]:
    """Matches against "easy", and against the untrained network at equal simulations."""
    agent, novice = (
        trapline.Mcts(net.evaluate, simulations=args.simulations, dtype=np.uint8)
        for net in (network, untrained)
    )
    rivals: dict[str, str | trapline.Mcts] = {"easy": "easy", "untrained": novice}
    return {
        name: trapline.match(args.game, agent, rival, games=games, max_moves=200, progress=False)
        for name, rival in rivals.items()
    }


def iterate(
    network: Network, optimizer: torch.optim.Optimizer, args: argparse.Namespace, iteration: int
) -> dict[str, float]:
    """Plays one iteration's games, and learns from the latest."""
    folders = [args.folder / f"games-{number:04}" for number in range(1, iteration + 1)]
    seed = args.seed * 10_000 + iteration
    trapline.self_play(
        args.game,
        folders[-1],
        network.evaluate,
        games=args.games,
        simulations=args.simulations,
        max_moves=200,
        seed=seed,
        starts=starts(args.game, args.games, seed),
        dtype=np.uint8,
        progress=False,
    )
    parts = [
        trapline.Examples.concatenate(trapline.read_shards(folder, dtype=np.uint8))
        for folder in folders[-WINDOW:]
    ]
    steps = 2 * len(parts[-1]) // BATCH + 1
    losses = train(network, optimizer, trapline.Examples.concatenate(parts), steps)
    return {"decisive": float(np.abs(parts[-1].result).mean()), **losses}


def main(args: argparse.Namespace) -> None:
    torch.manual_seed(args.seed)
    network = Network(trapline.Encoding(args.game), args.width, args.blocks).to(DEVICE)
    untrained = copy.deepcopy(network)
    optimizer = torch.optim.AdamW(network.parameters(), lr=2e-3, weight_decay=0.01)
    curve: list[dict[str, float]] = []
    checkpoint = args.folder / "checkpoint.pt"
    settings = {name: getattr(args, name) for name in ("game", "width", "blocks", "seed")}
    if checkpoint.exists():
        stored = torch.load(checkpoint, map_location=DEVICE)
        if stored["settings"] != settings:
            raise trapline.Error(f"{checkpoint} is of a run with {stored['settings']}")
        network.load_state_dict(stored["network"])
        optimizer.load_state_dict(stored["optimizer"])
        curve = stored["curve"]

    minutes, last = (curve[-1]["minutes"] if curve else 0.0), 0.0
    while minutes + last < args.minutes:
        began, iteration = time.monotonic(), len(curve) + 1
        row = iterate(network, optimizer, args, iteration)
        if (iteration - 1) % args.judge_every == 0:
            row |= {name: it.score for name, it in judge(network, untrained, args, 40).items()}
        last = (time.monotonic() - began) / 60
        minutes += last
        curve.append({"iteration": iteration, "minutes": minutes, **row})
        print(", ".join(f"{name} {value:.3g}" for name, value in curve[-1].items()), flush=True)

        state = {"network": network.state_dict(), "optimizer": optimizer.state_dict()}
        torch.save({**state, "settings": settings, "curve": curve}, checkpoint.with_suffix(".new"))
        checkpoint.with_suffix(".new").replace(checkpoint)
        with (args.folder / "curve.csv").open("w", newline="") as file:
            table = csv.DictWriter(file, list(curve[0]))
            table.writeheader()
            table.writerows(curve)

    for name, result in judge(network, untrained, args, args.final_games).items():
        print(f"\nAgainst {name}:\n{result}")


def arguments() -> argparse.Namespace:
    def positive(text: str) -> int:
        if int(text) < 1:
            raise argparse.ArgumentTypeError(f"{text} is not 1 or more")
        return int(text)

    parser = argparse.ArgumentParser(formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("game", choices=OPENINGS)
    parser.add_argument("folder", type=Path, help="where the run is kept")
    parser.add_argument("--minutes", type=float, default=30, help="of training, resumed runs too")
    parser.add_argument("--games", type=positive, default=128, help="of self-play an iteration")
    parser.add_argument("--simulations", type=positive, default=32, help="for each action")
    parser.add_argument("--width", type=positive, default=32, help="channels of the network")
    parser.add_argument("--blocks", type=positive, default=2, help="its residual blocks")
    parser.add_argument("--judge-every", type=positive, default=5, help="iterations to a match")
    parser.add_argument("--final-games", type=positive, default=200, help="of each last match")
    parser.add_argument("--seed", type=int, default=0, help="of the network and the games")
    return parser.parse_args()


if __name__ == "__main__":
    try:
        main(arguments())
    except (trapline.Error, OSError) as why:
        raise SystemExit(f"error: {why}") from None
    except KeyboardInterrupt:
        raise SystemExit("Stopped. The same command goes on from the last checkpoint.") from None
