"""Asking the engine for a move."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, Protocol, TypeVar

from . import _native, arimaa, jungle
from ._arguments import as_game, count, real, seed_of
from ._errors import Error
from ._tablebase import native_tables

_Move_co = TypeVar("_Move_co", bound=arimaa.Move | jungle.Move, covariant=True)


class _GameOrPosition(Protocol[_Move_co]):
    """It tells a type checker which game's moves a search gives."""

    def legal_moves(self) -> Sequence[_Move_co]: ...


@dataclass(frozen=True, repr=False)
class SearchLine(Generic[_Move_co]):
    """A move, and the play that the engine expects to follow it."""

    score: int
    """How good it is for the side to move. 0 is even, and beyond 20,000 the result is forced."""
    win_in: int | None
    """The mover's own moves to a forced win, minus those to a forced loss, or None."""
    pv: tuple[_Move_co, ...]
    """The moves of both sides in turn, all legal."""

    @property
    def move(self) -> _Move_co:
        """The first move of the line."""
        return self.pv[0]

    @property
    def expected_result(self) -> float:
        """The share of a point that the score promises: 0.5 for 0, and 0.73 for 300."""
        return _native.expected_result(self.score)

    def _summary(self) -> str:
        if self.win_in is None:
            return f"'{self.move}', score {self.score}"
        return f"'{self.move}', {'wins' if self.win_in > 0 else 'loses'} in {abs(self.win_in)}"

    def __repr__(self) -> str:
        return f"<SearchLine {self._summary()}>"


@dataclass(frozen=True, repr=False)
class SearchResult(SearchLine[_Move_co]):
    """What a search has found: the line of the move to play, and how it came to it."""

    lines: tuple[SearchLine[_Move_co], ...]
    """This line, then the next best, up to `multipv` in all."""
    depth: int
    """How deep the line was searched: in plies for Jungle, and in steps for Arimaa."""
    nodes: int
    """How many positions were visited."""
    seconds: float = field(compare=False)
    """How long it took. Results that differ only in this are equal."""

    def __repr__(self) -> str:
        return f"<SearchResult {self._summary()}, depth {self.depth}, {self.nodes} nodes>"


def search(
    game: _GameOrPosition[_Move_co],
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    depth: int | None = None,
    level: Literal["easy", "normal", "hard", "hint"] | None = None,
    threads: int = 1,
    seed: int | None = None,
    multipv: int = 1,
    hash_mb: int = 64,
    tablebase: jungle.Tablebase | str | os.PathLike[str] | None = None,
    on_info: Callable[[SearchResult[_Move_co]], object] | None = None,
) -> SearchResult[_Move_co]:
    """Find a legal move for the side to move, in either game. In Arimaa it may be a setup.

    The first limit to be reached ends the search. With no limit and no level it thinks for 1.5 s.
    Each call starts afresh, so with one thread and no time limit its answer repeats. Other Python
    threads run meanwhile, and Ctrl-C stops it.

    Args:
        game: A Game, which is not changed, or a Position, which knows nothing of repetition.
        seconds: How long to think.
        nodes: How many positions to visit.
        depth: How deep to search, up to 100: in plies for Jungle, and in steps for Arimaa.
        level: "easy" picks at random, but captures when it can. "normal" looks a little ahead, and
            sometimes slips. "hard" thinks for 1.5 s, and "hint" for 0.8 s.
        threads: How many threads search.
        seed: What decides a level's chance choices, and Arimaa's setups. With None, a level
            chooses anew each time, and a search without one always alike.
        multipv: How many of the best moves get a line in `lines`.
        hash_mb: The size of the engine's table, in megabytes.
        tablebase: Solved Jungle endings, or their folder. "easy" and "normal" ignore them.
        on_info: Called with the result so far after each depth. Its exception ends the search,
            and is raised here.

    Raises:
        Error: The game is over or in the middle of a move, or an option is out of range.
    """
    if level is not None and not isinstance(level, str):
        raise TypeError(f"level must be a str, not {level!r}")
    if on_info is not None and not callable(on_info):
        raise TypeError(f"on_info must be a function, not {on_info!r}")
    if seed is None:
        # `random` is left alone, so that a search does not disturb a program's own sequence.
        seed = 0 if level is None else int.from_bytes(os.urandom(8), "little")
    has_limit = not (seconds is None and nodes is None and depth is None)
    options = {
        "seconds": None if seconds is None else _duration(seconds),
        "nodes": None if nodes is None else count("nodes", nodes, bits=64),
        "depth": None if depth is None else count("depth", depth),
        "level": "hard" if level is None and not has_limit else level,
        "threads": count("threads", threads),
        "seed": seed_of(seed),
        "multipv": count("multipv", multipv),
        "hash_mb": count("hash_mb", hash_mb),
        "tablebase": None if tablebase is None else native_tables(tablebase),
    }
    tell = None if on_info is None else lambda found: on_info(_result(*found))
    return _result(*_native.search(as_game(game), options, tell))


def _duration(seconds: object) -> float:
    # Unlike `< 0`, this also refuses NaN.
    if not (duration := real("seconds", seconds)) >= 0:
        raise Error(f"seconds must be 0 or more, not {seconds}")
    return duration


def _result(
    found: list[tuple[int, int | None, list[Any]]], depth: int, nodes: int, seconds: float
) -> SearchResult[Any]:
    lines = tuple(SearchLine(score, win_in, tuple(pv)) for score, win_in, pv in found)
    best = lines[0]
    return SearchResult(best.score, best.win_in, best.pv, lines, depth, nodes, seconds)
