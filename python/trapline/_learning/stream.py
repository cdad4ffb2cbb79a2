"""Training examples from game records."""

import os
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import DTypeLike

from .. import _arguments as check
from .. import _native
from .._arguments import AnyGame, GameName, PlaneDtype
from .._errors import Error
from .._records import Record, as_record, read_games
from .._words import Outcome
from .examples import Examples

_Source: TypeAlias = str | os.PathLike[str] | Iterable[Record | AnyGame]


def examples(
    records: _Source | Record | AnyGame,
    *,
    batch_size: int = 4096,
    dtype: DTypeLike = np.float32,
    game: GameName | None = None,
) -> "ExampleStream":
    """Stream an example for each action of each game, in order, in constant memory.

    Args:
        records: Records or games, such as those of `read_games`, or the path of a file of them.
        batch_size: How many examples each batch but the last has. A game may span batches.
        dtype: That of the observations: float32, uint8 or "packed".
        game: Which game's records to use. By default it is that of the first.
    """
    if game is not None:
        check.game_type(game)
    source = [records] if isinstance(records, Record | AnyGame) else records
    return ExampleStream(
        source, check.count("batch_size", batch_size), check.plane_dtype(dtype), game
    )


class _Queued(NamedTuple):
    id: int
    game: AnyGame
    result: Outcome | None
    rows: int


class ExampleStream(Iterator[Examples]):
    """The batches of `trapline.examples`. One over a path or a list pickles, with its place.

    Threads may share it. They take turns, and each batch goes to one of them.
    """

    games: int
    """How many games have been read and encoded."""
    skipped: int
    """How many could not be: those of the other game, and handicap setups that leave gaps."""

    def __init__(
        self, source: _Source, batch_size: int, dtype: PlaneDtype, game: GameName | None
    ) -> None:
        self.games = self.skipped = 0
        self._source, self._batch_size, self._dtype, self._game = source, batch_size, dtype, game
        # What the native queue holds, and how many rows of its first game have been taken.
        self._queued: deque[_Queued] = deque()
        self._taken = 0
        self._open()

    def _open(self) -> None:
        is_path = isinstance(self._source, str | os.PathLike)
        source: Any = self._source
        self._records = iter(read_games(source) if is_path else source)
        # A stream that was pickled passes over these records once more.
        self._unwanted = self._read
        self._lock, self._holder = threading.RLock(), os.getpid()
        self._queue = None if self._game is None else _native.ExampleQueue(self._game)
        if self._queue is not None:
            for queued in self._queued:
                self._queue.push(queued.id, queued.game, queued.result)
            self._queue.take(self._taken, self._dtype)

    @property
    def _read(self) -> int:
        return self.games + self.skipped

    @contextmanager
    def _turn(self) -> Iterator[None]:
        while not self._lock.acquire(timeout=1):
            if self._holder != os.getpid():
                raise Error("another thread was reading this stream when the process was forked")
        try:
            self._holder = os.getpid()
            yield
        finally:
            self._lock.release()

    def __next__(self) -> Examples:
        with self._turn():
            batch = self._next_batch()
        if batch is None:
            raise StopIteration
        return batch

    def _next_batch(self) -> Examples | None:
        while self._queue is None or self._queue.pending() < self._batch_size:
            try:
                item = next(self._records)
            except StopIteration:
                break
            if self._unwanted:
                self._unwanted -= 1
            else:
                self._add(as_record(item))
        if self._game is None or self._queue is None or not self._queue.pending():
            return None
        batch = Examples(game=self._game, **self._queue.take(self._batch_size, self._dtype))
        self._taken += len(batch)
        while self._queued and self._queued[0].rows <= self._taken:
            self._taken -= self._queued.popleft().rows
        return batch

    def _add(self, record: Record) -> None:
        if self._queue is None:
            self._game = check.name_of(record.game)
            self._queue = _native.ExampleQueue(self._game)
        game, result, before = (
            record.game,
            record.result or record.game.outcome,
            self._queue.pending(),
        )
        if self._queue.push(self._read, game, result):
            if rows := self._queue.pending() - before:
                self._queued.append(_Queued(self._read, game.copy(), result, rows))
            self.games += 1
        else:
            self.skipped += 1

    def __repr__(self) -> str:
        return f"<ExampleStream: {self.games} games read, {self.skipped} skipped>"

    def __getstate__(self) -> dict[str, Any]:
        if isinstance(self._source, Iterator):
            raise TypeError("a stream over an iterator cannot be pickled: give a path or a list")
        reopened = dict.fromkeys(["_records", "_queue", "_lock"])
        with self._turn():
            return {**vars(self), **reopened, "_queued": self._queued.copy()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._open()
