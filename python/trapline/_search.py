"""Asking the engine for a move."""

import os
from collections.abc import Callable, Iterable

from . import jungle
from ._engine import Engine
from ._found import GameOrPosition, Level, Move_co, SearchResult


def search(
    game: GameOrPosition[Move_co],
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    depth: int | None = None,
    level: Level | None = None,
    contempt: int | None = None,
    threads: int = 1,
    seed: int | None = None,
    multipv: int = 1,
    moves: Iterable[object] | None = None,
    hash_mb: int = 64,
    tablebase: jungle.Tablebase | str | os.PathLike[str] | None = None,
    on_info: Callable[[SearchResult[Move_co]], object] | None = None,
) -> SearchResult[Move_co]:
    """Find a legal move for the side to move, in either game. In Arimaa it may be a setup.

    The first limit to be reached ends the search. With no limit and no level it thinks for 1.5 s.
    Each call starts afresh, so with one thread and no time limit its answer repeats. An `Engine`
    keeps its table. Other Python threads run meanwhile, and Ctrl-C stops it.

    Args:
        game: A Game, which is not changed, or a Position, which knows nothing of repetition.
        seconds: How long to think.
        nodes: How many positions to visit.
        depth: How deep to search, up to 100: in plies for Jungle, and in steps for Arimaa.
        level: "easy" picks at random, but captures when it can, and in Jungle takes a win in one.
            "normal" looks a little ahead, and sometimes slips. "hard" thinks for 1.5 s, and "hint"
            for 0.8 s.
        contempt: How much Jungle's search counts on a weaker opponent, and so shuns a draw: from
            0 to 100. Scores then lean toward the mover. The default is 0, but not at "hard".
        threads: How many threads search.
        seed: What decides a level's chance choices, and Arimaa's setups. With None, a level
            chooses anew each time, and a search without one always alike.
        multipv: How many of the best moves get a line in `lines`.
        moves: The moves to choose among, or their texts. The default is all legal moves.
        hash_mb: The size of the engine's table, in megabytes.
        tablebase: Solved Jungle endings, or their folder. "easy" and "normal" ignore them.
        on_info: Called with the result so far after each depth. Its exception ends the search,
            and is raised here.

    Raises:
        Error: The game is over or in the middle of a move, or an option is out of range.
        IllegalMoveError: One of `moves` is illegal.
    """
    with Engine(threads=threads, hash_mb=hash_mb, tablebase=tablebase) as engine:
        return engine.search(
            game,
            seconds=seconds,
            nodes=nodes,
            depth=depth,
            level=level,
            contempt=contempt,
            seed=seed,
            multipv=multipv,
            moves=moves,
            on_info=on_info,
        )
