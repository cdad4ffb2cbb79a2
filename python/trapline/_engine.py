"""An engine that lasts from one search to the next: ours, or another program."""

import math
import os
import queue
import threading
import weakref
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import copy_context
from functools import partial
from typing import TYPE_CHECKING, Any, Literal

from . import _native, jungle
from ._arguments import as_game, count, real
from ._errors import Error
from ._found import GameOrPosition, Level, Move_co, SearchResult, limits_of, result_of
from ._player import PROTOCOLS, Command, command_words, option_texts
from ._tablebase import native_tables

if TYPE_CHECKING:
    from typing_extensions import Self

_Path = str | os.PathLike[str]
_Moves = Iterable[object] | None
_INT32 = 2**31 - 1


class Engine:
    """An engine for either game, which keeps its table from one search to the next.

    >>> import trapline
    >>> engine, game = trapline.Engine(), trapline.jungle.Game("l6/7/3C3/7/7/7/7/7/7 w")
    >>> engine.search(game, depth=6).win_in, engine.search(game, depth=6, moves=["d7d6"]).move
    (2, jungle.Move('d7d6'))

    It serves one call at a time, so give each thread its own.

    Args:
        threads: How many threads search.
        hash_mb: The size of its table, in megabytes.
        tablebase: Solved Jungle endings, or their folder.
        weights: A file of weights for its network, as `write_weights` writes.
        evaluate: A function that takes the network's place. It is given a Position, and returns a
            score for the side to move, as `trapline.evaluate` does. Its exception ends the search.

    Raises:
        Error: An option is out of range, or the file of weights is not sound.
        OSError: A file cannot be read.
    """

    def __init__(
        self,
        *,
        threads: int = 1,
        hash_mb: int = 64,
        tablebase: jungle.Tablebase | _Path | None = None,
        weights: _Path | None = None,
        evaluate: Callable[[Any], float] | None = None,
    ) -> None:
        if evaluate is not None and not callable(evaluate):
            raise TypeError(f"evaluate must be a function, not {evaluate!r}")
        if evaluate is not None and weights is not None:
            raise Error("give weights or evaluate, not both")
        settings: dict[str, Any] = {
            "kind": "engine",
            "threads": count("threads", threads),
            "hash_mb": count("hash_mb", hash_mb),
            "tablebase": None if tablebase is None else native_tables(tablebase),
            "weights": None if weights is None else os.fspath(weights),
            "evaluate": None if evaluate is None else partial(_score_by, evaluate),
        }
        self._settings = settings
        # A strong reference from the native engine would hide a cycle from the garbage collector.
        function = settings["evaluate"] and weakref.proxy(settings["evaluate"])
        self._native = _native.Engine({**settings, "evaluate": function})

    @classmethod
    def open(
        cls,
        command: Command,
        *,
        protocol: Literal["uci", "jcei", "aei"],
        options: Mapping[str, object] | None = None,
        timeout: float | None = None,
        send_moves: bool = True,
    ) -> "Self":
        """Start another program as an engine. End it with `close`, or use it in a `with` block.

        If it hangs, dies or answers illegally, the call raises an EngineError, and the program and
        all that it started are ended. The next call starts it again.

        Args:
            command: The program and its arguments. A str is split as a POSIX shell splits it.
            protocol: "aei" for Arimaa, and "uci" or "jcei" for Jungle.
            options: What `setoption` sends to it. A value of None sends the name alone.
            timeout: When it has hung: the seconds that it may go on past a search's time, take over
                a depth or a number of nodes, or be silent in an analysis with no limit. The default
                is 10 past a time, and else 60.
            send_moves: With False, it is sent each position without the moves that led to it.

        Raises:
            EngineError: It does not start, or does not answer its greeting.
        """
        if protocol not in PROTOCOLS:
            raise Error(f'protocol must be "uci", "jcei" or "aei", not {protocol!r}')
        if timeout is not None and not real("timeout", timeout) > 0:
            raise Error(f"timeout must be more than 0, not {timeout}")
        if not (words := command_words(command)):
            raise Error("the command is empty")
        engine = cls.__new__(cls)
        engine._settings = {
            "kind": protocol,
            "command": words,
            "options": option_texts(options),
            "timeout": timeout,
            "send_moves": send_moves,
        }
        engine._native = _native.Engine(engine._settings)
        weakref.finalize(engine, engine._native.close)
        return engine

    def search(
        self,
        game: GameOrPosition[Move_co],
        *,
        seconds: float | None = None,
        nodes: int | None = None,
        depth: int | None = None,
        level: Level | None = None,
        contempt: int | None = None,
        seed: int | None = None,
        multipv: int = 1,
        moves: _Moves = None,
        on_info: Callable[[SearchResult[Move_co]], object] | None = None,
    ) -> SearchResult[Move_co]:
        """Find a legal move, as `trapline.search` does, with what earlier searches have left.

        Raises:
            Error: The game is over or in the middle of a move, or an option is out of range.
            IllegalMoveError: One of `moves` is illegal.
            EngineError: An outside engine failed.
        """
        if on_info is not None and not callable(on_info):
            raise TypeError(f"on_info must be a function, not {on_info!r}")
        limits = self._limits(seconds, nodes, depth, level, seed, multipv, contempt)
        if seconds is None and nodes is None and depth is None and level is None:
            limits |= {"level": "hard", "contempt": limits["contempt"] or 0}
        tell = None if on_info is None else lambda found: on_info(result_of(*found))
        found = self._native.search(as_game(game), limits, _listed(moves), tell, _native.Stop())
        if found is None:
            raise Error("this Engine is closed")
        return result_of(*found)

    @contextmanager
    def analysis(
        self,
        game: GameOrPosition[Move_co],
        *,
        seconds: float | None = None,
        nodes: int | None = None,
        depth: int | None = None,
        multipv: int = 1,
        moves: _Moves = None,
    ) -> Iterator[Iterator[SearchResult[Move_co]]]:
        """Search in the background for as long as a `with` block lasts.

        The block gets an iterator, which gives a result for each depth. The iterator ends at a
        limit, or when the result is proved. It raises the errors of `search`.

        >>> import trapline
        >>> with trapline.Engine().analysis(trapline.jungle.Game()) as stream:
        ...     next(found.depth for found in stream if found.depth == 5)
        5
        """
        limits = self._limits(seconds, nodes, depth, None, None, multipv)
        search = partial(self._native.search, as_game(game).copy(), limits, _listed(moves))
        news: queue.SimpleQueue[_native._Found | BaseException | None] = queue.SimpleQueue()
        stop = _native.Stop()

        def run() -> None:
            try:
                news.put(search(news.put, stop))
            except BaseException as error:
                news.put(error)
            news.put(None)

        def results() -> Iterator[SearchResult[Move_co]]:
            last = None
            for item in iter(news.get, None):
                if isinstance(item, BaseException):
                    raise item
                found = result_of(*item)
                # The final result is often that of the last depth.
                if last != (last := (found.depth, found.pv, found.lines)):
                    yield found

        thread = threading.Thread(target=copy_context().run, args=(run,), daemon=True)
        thread.start()
        try:
            yield results()
        finally:
            stop.set()
            thread.join()

    def clear(self) -> None:
        """Forget all earlier searches."""
        self._native.clear()

    def close(self) -> None:
        """Free the table, or end the program. The engine cannot be used again."""
        self._native.close()

    def __enter__(self) -> "Self":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        if "command" in self._settings:
            return f"<Engine {' '.join(self._settings['command'])!r}, {self._settings['kind']}>"
        return "<Engine: threads={threads}, hash_mb={hash_mb}>".format_map(self._settings)

    def _limits(
        self,
        seconds: float | None,
        nodes: int | None,
        depth: int | None,
        level: Level | None = None,
        seed: int | None = None,
        multipv: int = 1,
        contempt: int | None = None,
    ) -> dict[str, object]:
        if self._settings["kind"] == "aei" and nodes is not None:
            raise Error("AEI has no node limit: give seconds or depth")
        if self._settings["kind"] in PROTOCOLS and level is not None:
            raise Error("an outside engine has no levels: give seconds, nodes or depth")
        if self._settings["kind"] in PROTOCOLS and contempt is not None:
            raise Error("an outside engine takes its contempt in options")
        return limits_of(seconds, nodes, depth, level, seed, multipv, contempt)


def _listed(moves: _Moves) -> list[object]:
    if moves is None:
        return []
    if isinstance(moves, str) or not isinstance(moves, Iterable):
        raise TypeError(f"moves must be a list of moves, not {moves!r}")
    if not (listed := list(moves)):
        raise Error("moves is empty: give None to search them all")
    return listed


def _score_by(evaluate: Callable[[Any], Any], position: object) -> int:
    score = evaluate(position)
    if not hasattr(type(score), "__float__"):
        raise TypeError(f"evaluate must return a number, not {score!r}")
    if math.isnan(score := float(score)):
        raise Error(f"evaluate returned NaN for {position}")
    return round(max(-_INT32, min(score, _INT32)))
