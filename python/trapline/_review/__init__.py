"""Judging every move of a game, or of many."""

import queue
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, closing
from functools import partial
from typing import overload

from .. import _native
from .._arguments import AnyGame, count
from .._engine import Engine
from .._found import limits_of
from .._learning.mcts import Mcts, native_settings
from .._progress import Progress
from .._records import Record, as_record
from .judged import Review, review_of

# The seconds for each position if no limit is given, as in `trapline analyse`.
_SECONDS = 0.2
# A review shows its progress once it has taken this many seconds.
_QUIET = 1.0


@overload
def review(
    games: Record | AnyGame,
    /,
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    depth: int | None = None,
    engine: Engine | Mcts | None = None,
    parallel: int | None = None,
    progress: bool = True,
) -> Review: ...
@overload
def review(
    games: Iterable[Record | AnyGame],
    /,
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    depth: int | None = None,
    engine: Engine | Mcts | None = None,
    parallel: int | None = None,
    progress: bool = True,
) -> list[Review]: ...
def review(
    games: Record | AnyGame | Iterable[Record | AnyGame],
    /,
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    depth: int | None = None,
    engine: Engine | Mcts | None = None,
    parallel: int | None = None,
    progress: bool = True,
) -> Review | list[Review]:
    """Judge every move of a record or a game, but Arimaa's setups. Many games give a list.

    The engine searches each position once, and is cleared before each game. With no limit, a
    position gets 0.2 s, or an Mcts's own simulations. Ctrl-C stops the review.

    >>> from trapline import jungle
    >>> game = jungle.Game("7/3C3/7/7/7/7/7/3c3/7 w", moves=["d8c8"])
    >>> review(game, depth=4).moves[0]
    <JudgedMove 1. d8c8: blunder, d8d9 was better>

    Args:
        games: A record or a game, or any number of them.
        seconds: How long to search each position.
        nodes: How many positions each search may visit.
        depth: How deep to search: in plies for Jungle, and in steps for Arimaa.
        engine: Who judges: an Engine, which may be an outside one, or an Mcts.
        parallel: How many games to judge at once. The others get copies of the engine. The default
            is as many as the cores allow, or 1 if the engine calls a Python function.
        progress: Whether a review that takes long shows a progress bar on standard error.

    Raises:
        Error: An option is out of range.
        EngineError: An outside engine failed, or gives no scores.
    """
    is_one = isinstance(games, Record | AnyGame)
    if isinstance(games, str | bytes) or not (is_one or isinstance(games, Iterable)):
        raise TypeError(f"review takes records or games, such as read_games(path), not {games!r}")
    if isinstance(engine, Mcts):
        settings = {**native_settings(engine), "kind": "mcts"}
        native, limits = _native.Engine(settings), limits_of(seconds, nodes, depth)
    elif engine is None or isinstance(engine, Engine):
        engine = engine or Engine()
        if seconds is None and nodes is None and depth is None:
            seconds = _SECONDS
        native, settings = engine._native, engine._settings
        limits = engine._limits(seconds, nodes, depth)
    else:
        raise TypeError(f"engine must be an Engine or an Mcts, not {engine!r}")
    if parallel is None:
        parallel = 1 if settings.get("evaluate") else max(1, _native.cores() // _threads(settings))

    records = list(map(as_record, games if isinstance(games, Iterable) else [games]))
    with closing(Progress(sum(map(_length, records)), "move", shown=progress, delay=_QUIET)) as bar:
        judge = partial(_judge, limits, _Counter(bar))
        if min(count("parallel", parallel), len(records)) <= 1:
            reviews = [judge(native, record, _native.Stop()) for record in records]
        else:
            reviews = _in_parallel(judge, native, records, min(parallel, len(records)))
    return reviews[0] if is_one else reviews


def _threads(settings: dict[str, object]) -> int:
    """How many cores an engine takes. An outside one has an option for that."""
    options = settings.get("options")
    named = (
        {name.lower(): text for name, text in options} if isinstance(options, list) else settings
    )
    text = str(named.get("threads"))
    return max(1, int(text)) if text.isdecimal() else 1


def _length(record: Record) -> int:
    """How many of its moves are judged."""
    starts = record.game.positions[:-1][:2]
    return record.game.ply - sum(getattr(start, "is_setup", False) for start in starts)


class _Counter:
    """Moves a bar on by one at each call, from any thread."""

    def __init__(self, bar: Progress) -> None:
        self._bar, self._done, self._lock = bar, 0, threading.Lock()

    def __call__(self) -> None:
        with self._lock:
            self._done += 1
            self._bar.show(self._done)


def _judge(
    limits: dict[str, object],
    on_move: Callable[[], None],
    engine: _native.Engine,
    record: Record,
    stop: _native.Stop,
) -> Review:
    return review_of(*engine.review(record, limits, on_move, stop))


def _in_parallel(
    judge: Callable[[_native.Engine, Record, _native.Stop], Review],
    engine: _native.Engine,
    records: list[Record],
    threads: int,
) -> list[Review]:
    idle: queue.SimpleQueue[_native.Engine] = queue.SimpleQueue()
    stop = _native.Stop()

    def run(record: Record) -> Review:
        taken = idle.get()
        try:
            return judge(taken, record, stop)
        finally:
            idle.put(taken)

    with ExitStack() as stack:
        idle.put(engine)
        for _ in range(threads - 1):
            idle.put(stack.enter_context(closing(engine.another())))
        pool = ThreadPoolExecutor(threads)
        stack.callback(pool.shutdown, cancel_futures=True)
        stack.callback(stop.set)
        # With the longest games first, the threads finish together.
        order = sorted(range(len(records)), key=lambda index: -records[index].game.ply)
        places = {pool.submit(run, records[index]): index for index in order}
        reviews = {places[done]: done.result() for done in as_completed(places)}
    return [reviews[index] for index in range(len(records))]
