"""The limits of a search, and what it finds."""

import math
import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, Protocol, TypeVar

from . import _native, arimaa, jungle
from ._arguments import count, real, seed_of
from ._errors import Error

Level = Literal["easy", "normal", "hard", "hint"]
Move_co = TypeVar("Move_co", bound=arimaa.Move | jungle.Move, covariant=True)


class GameOrPosition(Protocol[Move_co]):
    """It tells a type checker which game's moves a search gives."""

    def legal_moves(self) -> Sequence[Move_co]: ...


@dataclass(frozen=True, repr=False)
class SearchLine(Generic[Move_co]):
    """A move, and the play that the engine expects to follow it."""

    score: int
    """How good it is for the side to move. 0 is even, and beyond 20,000 the result is forced.
    It is None only from an outside engine that gives no scores."""
    win_in: int | None
    """How many moves the mover needs for a forced win. Negative if the mover is the one who loses,
    and None if no result is forced."""
    pv: tuple[Move_co, ...]
    """The moves of both sides in turn, all legal. A forced result has them to the game's end."""

    @property
    def move(self) -> Move_co:
        """The first move of the line."""
        return self.pv[0]

    @property
    def expected_result(self) -> float:
        """The share of a point that the score promises: 0.5 for 0, and 0.73 for 300."""
        return math.nan if self.score is None else _native.expected_result(self.score)

    def _summary(self) -> str:
        if self.win_in is None:
            return f"'{self.move}', score {self.score}"
        return f"'{self.move}', {'wins' if self.win_in > 0 else 'loses'} in {abs(self.win_in)}"

    def __repr__(self) -> str:
        return f"<SearchLine {self._summary()}>"


@dataclass(frozen=True, repr=False)
class SearchResult(SearchLine[Move_co]):
    """What a search has found: the line of the move to play, and how it came to it."""

    lines: tuple[SearchLine[Move_co], ...]
    """This line, then the next best, up to `multipv` in all."""
    depth: int
    """How deep the line was searched: in plies for Jungle, and in steps for Arimaa."""
    nodes: int
    """How many positions were visited."""
    seconds: float = field(compare=False)
    """How long it took. Results that differ only in this are equal."""

    def __repr__(self) -> str:
        return f"<SearchResult {self._summary()}, depth {self.depth}, {self.nodes} nodes>"


def limits_of(
    seconds: float | None,
    nodes: int | None,
    depth: int | None,
    level: Level | None = None,
    seed: int | None = None,
    multipv: int = 1,
    contempt: int | None = None,
) -> dict[str, object]:
    """The limits as the native module reads them."""
    if level is not None and not isinstance(level, str):
        raise TypeError(f"level must be a str, not {level!r}")
    if seed is None:
        # `random` is left alone, so that a search does not disturb a program's own sequence.
        seed = 0 if level is None else int.from_bytes(os.urandom(8), "little")
    return {
        "seconds": None if seconds is None else _duration(seconds),
        "nodes": None if nodes is None else count("nodes", nodes, bits=64),
        "depth": None if depth is None else count("depth", depth),
        "level": level,
        "contempt": None if contempt is None else count("contempt", contempt, least=0),
        "seed": seed_of(seed),
        "multipv": count("multipv", multipv),
    }


def _duration(seconds: object) -> float:
    # Unlike `< 0`, this also refuses NaN.
    if not (duration := real("seconds", seconds)) >= 0:
        raise Error(f"seconds must be 0 or more, not {seconds}")
    return duration


def result_of(
    move: Any,
    found: list[tuple[Any, int | None, list[Any]]],
    depth: int,
    nodes: int,
    seconds: float,
) -> SearchResult[Any]:
    found = found or [(None, None, [move])]
    lines = tuple(SearchLine(score, win_in, tuple(pv)) for score, win_in, pv in found)
    best = lines[0]
    return SearchResult(best.score, best.win_in, best.pv, lines, depth, nodes, seconds)
