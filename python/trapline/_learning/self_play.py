"""Games that tree search plays against itself, as files of examples."""

import hashlib
import os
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
from .mcts import Mcts, native_settings, search_settings
from .run_folder import claimed, write_whole


def self_play(
    game: GameName,
    folder: str | os.PathLike[str],
    evaluate: Evaluate | None = None,
    *,
    games: int,
    simulations: int = 400,
    exploration: float = 1.5,
    noise: float = 0.25,
    noise_alpha: float = 0.3,
    temperature: float = 1.0,
    temperature_moves: int | None = 30,
    seed: int = 0,
    max_moves: int | None = MAX_MOVES,
    rules: AnyRules = None,
    starts: Starts = None,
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
        seed: What decides the starts, the noise and the draws.
        max_moves: Cut a game off this many moves after its start, both sides' together, or never.
        rules: The rules, which also replace those of the positions in `starts`.
        starts: A position, its text, a game or a record to play on from, or several to draw from.
        name: What the folder calls the network. By default it is the name of `evaluate`.
        games_per_shard: A shard's games are held in memory, and are one task on Ray.
        batch_size: How many of a shard's games are under way at once.
        dtype: That of the observations, for `evaluate` and in the result. A file has uint8.
        ray: True to play on Ray, or the options of its tasks, such as `{"num_gpus": 0.5}`.
        progress: Whether to show a progress bar on standard error.

    Raises:
        Error: A setting is wrong, a setting or the network has changed, or another run is using
            the folder.
        OSError: A file cannot be read or written.
    """
    mcts = Mcts(
        evaluate,
        simulations=simulations,
        exploration=exploration,
        noise=noise,
        noise_alpha=noise_alpha,
        temperature=temperature,
        temperature_moves=temperature_moves,
        dtype=dtype,
    )
    plan: dict[str, Any] = {
        "game": game,
        "starts": check.start_games(game, starts, rules),
        "max_moves": check.move_limit(max_moves),
        "seed": check.seed_of(seed),
        "batch_size": check.count("batch_size", batch_size),
    }
    games, size = check.count("games", games), check.count("games_per_shard", games_per_shard)
    options, folder = task_options(ray), Path(folder)
    settings = {
        "version": shards.VERSION,
        "encoding": Encoding(game).version,
        **{key: plan[key] for key in ("game", "max_moves", "seed")},
        "rules": sorted({str(start.rules) for start in plan["starts"]}),
        "starts": _digest(plan["starts"]),
        "name": name_of(evaluate) if name is None else str(name),
        "games_per_shard": size,
        **search_settings(mcts),
    }
    with ExitStack() as stack:
        run = stack.enter_context(claimed(folder, settings))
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
        for ids, content in stack.enter_context(closing(played)):
            # Weights can change during the call. Ray has a copy of them, which cannot.
            if options is None:
                run.check_network(take)
            write_whole(shards.shard_path(folder, ids.start // size), content)
            done += len(ids)
            bar.show(done)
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
) -> bytes:
    """The content of a shard."""
    plan, mcts = run
    arrays = _native.play_games(plan, native_settings(mcts), ids.start, ids.stop, on_ended)
    return shards.shard_bytes(plan["game"], ids, arrays)


def _digest(starts: Iterable[AnyGame]) -> str:
    """Tells one list of starts from another, by text that stays the same across releases."""
    digest = hashlib.sha256()
    for game in starts:
        so_far = game.turn.so_far if isinstance(game, arimaa.Game) else None
        parts = game.rules, game.start, *game.moves, so_far
        digest.update(("\t".join(map(str, parts)) + "\n").encode())
    return digest.hexdigest()[:16]
