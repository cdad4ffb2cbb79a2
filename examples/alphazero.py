"""AlphaZero for either game, in PyTorch. Run it again with the same folder to go on.

    python examples/alphazero.py jungle runs/jungle --minutes 30
    python examples/alphazero.py jungle runs/jungle --rate
    python examples/alphazero.py jungle runs/jungle --serve

The folder gets each iteration's games, `checkpoint.pt`, and the learning curve in `curve.csv`.
"""

import argparse
import copy
import csv
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

import trapline

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
# On a processor that has bfloat16 it is twice as fast. Elsewhere it would be emulated.
CAPABILITIES = torch.cpu.get_capabilities() if hasattr(torch.cpu, "get_capabilities") else {}
HAS_BFLOAT16 = CAPABILITIES.get("avx512_bf16", False)
DTYPE = torch.bfloat16 if HAS_BFLOAT16 and DEVICE.type == "cpu" else torch.float32
BATCH = 256
# Training draws on the games of this many iterations, and sees each example about twice.
WINDOW, PASSES = 10, 2
# A game is cut off after so many moves. The search's value stands in for the rest.
MAX_MOVES = {"jungle": 80, "arimaa": 24}
# From each example back to the one before, the value's target moves so far toward the search's
# value, and toward the lead in pieces. A draw is worth a share of that lead.
TO_SEARCH, TO_LEAD, DRAWN_LEAD = 0.08, 0.02, 0.6
# In that lead, a piece counts so much more for each rank that it has come.
ADVANCE = 0.1
# The curve has matches after so many minutes, and at its end.
JUDGED_AT = 1, 2, 5, 10, 20, 30, 60, 120, 240, 480


class Network(nn.Module):
    """A small residual network with a policy head and a value head."""

    def __init__(self, encoding: trapline.Encoding, width: int, blocks: int) -> None:
        super().__init__()
        self.encoding = encoding
        planes, rows, columns = encoding.shape
        self.stem = nn.Conv2d(planes, width, 1)
        # At first only the pieces count. The planes of counters are full, and would drown them.
        self.stem.weight.data.normal_(std=0.7)[:, signs(encoding) == 0] = 0
        self.places = nn.Parameter(torch.zeros(1, width, rows, columns))
        self.blocks = nn.ModuleList(
            nn.Sequential(convolution(width), nn.ReLU(inplace=True), convolution(width))
            for _ in range(blocks)
        )
        # An action is direction * squares + square, so four planes are the logits of the steps.
        # The first is forward. Favouring it gives the first games their winners.
        self.heads = nn.Conv2d(width, 16, 1)
        self.heads.bias.data[0] += 1.5
        self.summary = nn.Linear(12 * rows * columns, 64)
        # The value, then Arimaa's other actions: the end of a turn, and the placements.
        self.rest = nn.Linear(64, 1 + encoding.actions - 4 * rows * columns)

    def forward(self, packed: NDArray[np.uint8]) -> tuple[Tensor, Tensor]:
        planes = torch.from_numpy(self.encoding.unpack(packed, dtype=np.uint8)).to(DEVICE)
        x = self.stem(planes.to(DTYPE, memory_format=torch.channels_last))
        x += self.places.to(DTYPE)
        for block in self.blocks:
            x = block(x).add_(x).relu_()
        x = self.heads(x)
        rest = self.rest(self.summary(x[:, 4:].relu().flatten(1)).relu()).float()
        return torch.cat([x[:, :4].flatten(1), rest[:, 1:]], 1), rest[:, 0].tanh()

    def evaluator(self) -> Any:
        """What the search calls. It ignores the logits of illegal actions itself."""
        frozen = copy.deepcopy(self).to(DTYPE)

        @torch.inference_mode()
        def network(packed: NDArray[np.uint8], masks: NDArray[np.bool_]) -> Any:
            return frozen(packed)

        return network


def convolution(width: int) -> nn.Conv2d:
    return nn.Conv2d(width, width, 3, padding=1)


def signs(encoding: trapline.Encoding) -> NDArray[np.int64]:
    """For each plane: 1 for the mover's pieces, -1 for the enemy's, and otherwise 0."""
    return np.array([it.startswith("own_") - it.startswith("enemy_") for it in encoding.planes])


def with_targets(parts: Any) -> trapline.Examples:
    """The examples, whose `value` is now what the network is to learn: TD(lambda) and some lead.

    Defence is learnt first, and then most games are drawn. With only zeros to fit, the network
    would learn to wait at home.
    """
    games = trapline.Examples.concatenate(parts)
    encoding = trapline.Encoding(games.game)
    by_row = games.unpacked(np.uint8).observation.sum(3, dtype=np.uint8)
    worth = 1 + ADVANCE * np.arange(encoding.shape[1])
    own, enemy = (by_row[:, signs(encoding) == sign].sum(1) for sign in (1, -1))
    leads = np.tanh((own @ worth - enemy @ worth[::-1]) / 5)
    results = np.where(games.result == 0, DRAWN_LEAD * leads, games.result)
    side = 1 - 2 * games.player
    ends = side * np.where(games.truncated, games.value, results)
    is_last = np.diff(games.game_id, append=-1) != 0
    targets, later = side * (TO_SEARCH * games.value + TO_LEAD * leads), 0.0
    for row in reversed(range(len(games))):
        targets[row] += (1 - TO_SEARCH - TO_LEAD) * (ends[row] if is_last[row] else later)
        later = targets[row]
    return replace(games, value=(side * targets).astype(np.float32))


def fit(network: Network, optimizer: Any, window: list[trapline.Examples]) -> dict[str, float]:
    """Trains for as long as the window's newest examples are worth, and gives the losses."""
    examples, steps = trapline.Examples.concatenate(window), PASSES * len(window[-1]) // BATCH + 1
    chance, totals = np.random.default_rng(len(examples)), torch.zeros(2)
    for step in range(steps):
        batch = examples[chance.integers(len(examples), size=BATCH)]
        batch = batch.mirrored() if step % 2 else batch
        arrays = batch.action_mask, batch.policy, batch.value
        legal, policy, target = (torch.from_numpy(array).to(DEVICE) for array in arrays)
        with torch.autocast("cpu", enabled=torch.bfloat16 == DTYPE):
            logits, value = network(batch.observation)
        policy_loss = functional.cross_entropy(logits.masked_fill(~legal, -1e4), policy)
        value_loss = functional.mse_loss(value, target)
        optimizer.zero_grad()
        (policy_loss + 4 * value_loss).backward()
        optimizer.step()
        totals += torch.stack([policy_loss, value_loss]).detach().cpu()
    return dict(zip(["policy_loss", "value_loss"], (totals / steps).tolist(), strict=True))


def play(network: Network, args: argparse.Namespace, iteration: int) -> trapline.Shards:
    """One iteration's games, from varied starts."""
    return trapline.self_play(
        args.game,
        args.folder / f"games-{iteration:04}",
        network.evaluator(),
        games=args.games,
        algorithm="gumbel",
        simulations=args.simulations,
        cheap_simulations=-(-args.simulations // 2),
        full_share=0.75,
        considered=8,
        leaves=8,
        resign_below=-0.95,
        max_moves=MAX_MOVES[args.game],
        seed=args.seed * 100_000 + iteration,
        dtype="packed",
        progress=False,
    )


def judge(network: Network, args: argparse.Namespace) -> dict[str, float]:
    """The scores of a short search against two levels."""
    agent = trapline.Mcts(network.evaluator(), simulations=32, dtype="packed")
    options = {"games": args.match_games, "max_moves": 300, "progress": False}
    return {it: trapline.match(args.game, agent, it, **options).score for it in ("easy", "normal")}


def train(network: Network, optimizer: Any, args: argparse.Namespace, run: dict[str, Any]) -> None:
    curve = run["curve"]
    folders = [args.folder / f"games-{row['iteration']:04}" for row in curve[-WINDOW:]]
    window = [with_targets(trapline.read_shards(it, dtype="packed")) for it in folders]
    if args.teacher and not curve:
        taught = trapline.engine_examples(args.game, games=args.teacher, dtype="packed")
        fit(network, optimizer, [taught])
    while (before := curve[-1]["minutes"] if curve else 0.0) < args.minutes:
        began, iteration = time.monotonic(), len(curve) + 1
        window = [*window[1 - WINDOW :], with_targets(play(network, args, iteration))]
        optimizer.param_groups[0]["lr"] = (
            3e-3 * np.clip(2 - 2 * before / args.minutes, 0.05, 1).item()
        )
        row = fit(network, optimizer, window)
        minutes = before + (time.monotonic() - began) / 60
        if any(before < mark <= minutes for mark in (*JUDGED_AT, args.minutes)):
            row |= judge(network, args)
        curve.append({"iteration": iteration, "minutes": minutes, **row})
        print(", ".join(f"{name} {value:.4g}" for name, value in curve[-1].items()), flush=True)

        run |= {"network": network.state_dict(), "optimizer": optimizer.state_dict()}
        torch.save(run, args.folder / "checkpoint.new")
        (args.folder / "checkpoint.new").replace(args.folder / "checkpoint.pt")
        with (args.folder / "curve.csv").open("w", newline="") as file:
            table = csv.DictWriter(file, list({name: None for it in curve for name in it}))
            table.writeheader()
            table.writerows(curve)


def main(args: argparse.Namespace) -> None:
    torch.manual_seed(args.seed)
    network = Network(trapline.Encoding(args.game), args.width, args.blocks)
    network.to(DEVICE, memory_format=torch.channels_last)
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.02)
    settings = {"version": 2} | {it: vars(args)[it] for it in ("game", "width", "blocks", "seed")}
    run, checkpoint = {"settings": settings, "curve": []}, args.folder / "checkpoint.pt"
    if checkpoint.exists() or args.serve or args.rate:
        run = torch.load(checkpoint, map_location=DEVICE)
        if run["settings"] != settings:
            raise trapline.Error(f"{checkpoint} is of a run with {run['settings']}, not {settings}")
        network.load_state_dict(run["network"])
        optimizer.load_state_dict(run["optimizer"])

    agent = trapline.Mcts(network.evaluator(), simulations=400, leaves=8, dtype="packed")
    if args.serve:
        trapline.serve(args.game, agent, name="alphazero")
    elif args.rate:
        print(trapline.tournament(args.game, [agent, "normal", "easy"], games=args.match_games))
    else:
        train(network, optimizer, args, run)


def arguments() -> argparse.Namespace:
    def positive(text: str) -> int:
        if int(text) < 1:
            raise argparse.ArgumentTypeError(f"{text} is not 1 or more")
        return int(text)

    parser = argparse.ArgumentParser(formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("game", choices=MAX_MOVES)
    parser.add_argument("folder", type=Path, help="where the run is kept")
    parser.add_argument("--serve", action="store_true", help="be an engine, over UCI or AEI")
    parser.add_argument("--rate", action="store_true", help="play a tournament with two levels")
    parser.add_argument("--minutes", type=float, default=30, help="of training, resumed runs too")
    parser.add_argument("--teacher", type=positive, help="games of the engine's to learn first")
    parser.add_argument("--games", type=positive, default=128, help="of self-play an iteration")
    parser.add_argument("--simulations", type=positive, default=16, help="for each action")
    parser.add_argument("--width", type=positive, default=32, help="channels of the network")
    parser.add_argument("--blocks", type=positive, default=2, help="its residual blocks")
    parser.add_argument("--match-games", type=positive, default=200, help="of each match")
    parser.add_argument("--seed", type=int, default=0, help="of the network and the games")
    return parser.parse_args()


if __name__ == "__main__":
    try:
        main(arguments())
    except (trapline.Error, OSError) as why:
        raise SystemExit(f"error: {why}") from None
    except KeyboardInterrupt:
        raise SystemExit("Stopped. The same command goes on from the last checkpoint.") from None
