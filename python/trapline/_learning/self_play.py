"""Games that tree search plays against itself, as files of examples."""

import hashlib
import os
import warnings
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from .. import _arguments as check
from .. import _native, arimaa
from .._arguments import MAX_MOVES, AnyGame, AnyRules, GameName, Starts
from .._cluster import Cluster, connected, run_jobs, task_options
from .._progress import Progress
from . import shards
from .encoding import Encoding
from .evaluate import Evaluate, name_of
from .fingerprint import Fingerprint, fingerprint
from .mcts import Algorithm, Mcts, native_settings, search_settings
from .plan import plan_of
from .run_folder import VARIED, claimed, write_whole

_SETTINGS_VERSION = 1
# So many games without a winner are no accident.
_ENOUGH_GAMES = 16


class NoWinnerWarning(UserWarning):
    """No game of a run of self-play was won, so its results teach a network nothing."""


def self_play(
    game: GameName,
    folder: str | os.PathLike[str],
    evaluate: Evaluate | None = None,
    *,
    games: int,
    algorithm: Algorithm = "puct",
    simulations: int = 400,
    cheap_simulations: int | None = None,
    full_share: float = 0.25,
    leaves: int = 1,
    considered: int = 16,
    exploration: float = 1.5,
    noise: float = 0.25,
    noise_alpha: float = 0.3,
    temperature: float = 1.0,
    temperature_moves: int | None = 30,
    resign_below: float | None = None,
    played_out: float = 0.1,
    seed: int = 0,
    max_moves: int | None = MAX_MOVES,
    rules: AnyRules = None,
    starts: Starts = None,
    varied_starts: bool | None = None,
    name: str | None = None,
    games_per_shard: int = 256,
    batch_size: int = 256,
    dtype: DTypeLike = np.float32,
    ray: Cluster = False,
    progress: bool = True,
) -> shards.Shards:
    """Let tree search play itself, and write an example of each action to numbered `.npz` shards.

    A shard is written whole or not at all. The same call again plays only what is missing, so a run
    that was killed, or stopped by Ctrl-C, resumes. The search's settings are those of `Mcts`.
    A folder holds the games of one network, which it knows by its answers for fixed positions.

    Args:
        game: Which game.
        folder: Where the shards go. It is made if need be, and holds one run.
        evaluate: As for `Mcts`. With None, it plays random rollouts.
        games: How many games the folder is to hold. It may grow from call to call.
        cheap_simulations: With it, only `full_share` of the actions get `simulations`. The others
            get this many and no noise, and give no example.
        resign_below: With it, a player resigns when the search's value is below it, such as -0.95.
        played_out: The share of those games that go on all the same. See `Shards.resignations`.
        seed: What decides the starts, the noise and the draws.
        max_moves: Cut a game off this many moves after its start, both sides' together, or never.
        rules: The rules, which also replace those of the positions in `starts`.
        starts: A position, its text, a game or a record to play on from, or several to draw from.
        varied_starts: Whether most starts lose some pieces and get some random moves. By default a
            folder keeps its choice, and a new one varies them unless `starts` is given.
        name: What the folder calls the network. By default it is the name of `evaluate`.
        games_per_shard: A shard's games are held in memory, and are one task on Ray.
        batch_size: How many of a shard's games are under way at once.
        dtype: That of the observations, for `evaluate` and in the result. A file has uint8,
            or with "packed" bits.
        ray: True to play on Ray, or the options of its tasks, such as `{"num_gpus": 0.5}`.
        progress: Whether to show a progress bar on standard error.

    Raises:
        Error: A setting is wrong, a setting or the network has changed, or another run is using
            the folder.
        OSError: A file cannot be read or written.
    """
    mcts = Mcts(
        evaluate,
        algorithm=algorithm,
        simulations=simulations,
        leaves=leaves,
        considered=considered,
        exploration=exploration,
        noise=noise,
        noise_alpha=noise_alpha,
        temperature=temperature,
        temperature_moves=temperature_moves,
        dtype=dtype,
    )
    is_packed = check.is_packed(check.plane_dtype(dtype))
    plan = plan_of(game, starts, rules, max_moves, seed, dtype if is_packed else np.uint8)
    plan |= {
        "batch_size": check.count("batch_size", batch_size),
        "cheap": None,
        "resignation": None,
    }
    if cheap_simulations is not None:
        cheap = check.count("cheap_simulations", cheap_simulations)
        plan["cheap"] = cheap, check.real("full_share", full_share)
    if resign_below is not None:
        below = check.real("resign_below", resign_below)
        plan["resignation"] = below, check.real("played_out", played_out)
    # A run of no games checks the settings, before the folder is touched.
    _native.play_games(plan, native_settings(mcts), 0, 0, int)
    games, size = check.count("games", games), check.count("games_per_shard", games_per_shard)
    options, folder = task_options(ray), Path(folder)
    settings = {
        "version": _SETTINGS_VERSION,
        "encoding": Encoding(game).version,
        **{key: plan[key] for key in ("game", "max_moves", "seed")},
        "rules": sorted({str(start.rules) for start in plan["starts"]}),
        "starts": _digest(plan["starts"]),
        "name": name_of(evaluate) if name is None else str(name),
        "games_per_shard": size,
        **search_settings(mcts),
        # A setting that 0.1.0 did not have is None at the value that it worked by.
        "algorithm": None if algorithm == "puct" else algorithm,
        "considered": None if algorithm == "puct" else int(considered),
        "leaves": None if leaves == 1 else int(leaves),
        **{key: plan[key] and list(plan[key]) for key in ("cheap", "resignation")},
        VARIED: None if varied_starts is None else bool(varied_starts),
    }
    with ExitStack() as stack:
        run = stack.enter_context(claimed(folder, settings, varies_if_new=starts is None))
        plan[VARIED] = bool(run.settings[VARIED])
        bar = stack.enter_context(closing(Progress(games, "game", shown=progress)))
        if options is not None:
            stack.enter_context(connected())
        work = plan, mcts
        take = partial(_take_fingerprint, work, plan["batch_size"], options)
        run.check_network(take)

        stored = {n: shards.games_in(path) for n, path in shards.shards_in(folder).items()}
        wanted = (range(first, min(first + size, games)) for first in range(0, games, size))
        # A last shard that is too short for a run that has grown is played again.
        missing = [ids for n, ids in enumerate(wanted) if len(stored.get(n, ())) < len(ids)]
        done = games - sum(map(len, missing))
        bar.show(done)
        if missing:
            run.start(take)
        if options is None:
            play = partial(_play, work, on_ended=lambda ended: bar.show(done + ended))
            played = ((ids, play(ids)) for ids in missing)
        else:
            played = run_jobs(_play, work, iter(missing), options)
        has_winner = False
        for ids, (content, is_won) in stack.enter_context(closing(played)):
            # Weights can change during the call. Ray has a copy of them, which cannot.
            if options is None:
                run.check_network(take)
            write_whole(shards.shard_path(folder, ids.start // size), content)
            done, has_winner = done + len(ids), has_winner or is_won
            bar.show(done)
    if not has_winner and (count := sum(map(len, missing))) >= _ENOUGH_GAMES:
        advice = "more simulations, or a higher max_moves" if plan[VARIED] else "varied_starts=True"
        message = f"none of {count} games was won, so every result is 0: try {advice}"
        warnings.warn(message, NoWinnerWarning, stacklevel=2)
    return shards.read_shards(folder, dtype=dtype)


def _take_fingerprint(
    work: tuple[dict[str, Any], Mcts], batch_size: int, options: dict[str, Any] | None = None
) -> Fingerprint:
    if options is None:
        plan, mcts = work
        return fingerprint(mcts.evaluate, plan["starts"], mcts.dtype, batch_size)
    # The network may need what only a task has, such as a GPU.
    [(_, found)] = run_jobs(_take_fingerprint, work, iter([batch_size]), options)
    return found


def _play(
    run: tuple[dict[str, Any], Mcts], ids: range, on_ended: Callable[[int], object] = int
) -> tuple[bytes, bool]:
    """The content of a shard, and whether any of its games was won."""
    plan, mcts = run
    arrays, counts = _native.play_games(plan, native_settings(mcts), ids.start, ids.stop, on_ended)
    return shards.shard_bytes(plan["game"], ids, arrays, counts), bool(arrays["result"].any())


def _digest(starts: Iterable[AnyGame]) -> str:
    """Tells one list of starts from another, by text that stays the same across releases."""
    digest = hashlib.sha256()
    for game in starts:
        so_far = game.turn.so_far if isinstance(game, arimaa.Game) else None
        parts = game.rules, game.start, *game.moves, so_far
        digest.update(("\t".join(map(str, parts)) + "\n").encode())
    return digest.hexdigest()[:16]
