"""Perfect Jungle endings."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypeAlias

from . import _native
from ._numbers import count
from ._progress import Progress

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from .jungle import Game, Move, Position, Rules

_Folder: TypeAlias = str | os.PathLike[str]
_SQUARES = 63


@dataclass(frozen=True)
class Probe:
    """What perfect play makes of a position."""

    value: Literal["win", "draw", "loss"]
    """For the side to move."""
    plies: int
    """The plies up to and including the next capture or the last move, if the winner hurries and
    the loser delays. A draw has 0."""
    moves: tuple[Move, ...]
    """The moves that win soonest, lose latest, or hold the draw."""


@dataclass(frozen=True, eq=False)
class Probes:
    """The values of many positions, as two arrays of one shape."""

    value: NDArray[np.int8]
    """1 if the side to move wins, 0 for a draw, -1 if it loses, and -128 for no position."""
    plies: NDArray[np.uint8]
    """As in a `Probe`."""


@dataclass(frozen=True, eq=False)
class Table(Probes):
    """Every placement of an ending, with an axis for each piece and an index for each square.

    A square's index is 7 * rank + file, both from 0, so a1 is 0 and g9 is 62.
    """

    pieces: str
    """The letter of each axis's piece: red's from the elephant to the rat, and then blue's."""


@dataclass(frozen=True)
class Totals:
    """Counts of the positions in which red has a move, with a no-capture count of 0."""

    wins: int
    losses: int
    draws: int
    longest_win: int
    """In plies to the next capture or the end."""
    longest_loss: int

    @property
    def positions(self) -> int:
        """All that were counted."""
        return self.wins + self.losses + self.draws


@dataclass(frozen=True)
class Needs:
    """What a build has left to do. The sizes are estimates, on the high side."""

    tables: int
    kept: int
    """How many more tables it needs that the folder already has."""
    disk_bytes: int
    memory_bytes: int


class Tablebase:
    """A folder of endings solved for one rule set. Threads may share it; it pickles as its path.

    An ending is named by red's letters, `v`, and blue's, such as "ELvr".

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     found = Tablebase.build(folder, pieces=2).probe("l6/7/3C3/7/7/7/7/7/7 w")
    >>> found.value, found.plies, str(found.moves[0])
    ('win', 3, 'd7d8')
    """

    def __init__(self, folder: _Folder) -> None:
        self._folder = Path(folder).absolute()
        self._tables = _native.Tablebase(self._folder)

    @classmethod
    def open(cls, folder: _Folder) -> Tablebase:
        """Open the tables that a build has left.

        Raises:
            OSError: The folder cannot be read.
            Error: It has no tables, or one is cut off or for other rules than the rest.
        """
        return cls(folder)

    @classmethod
    def build(
        cls,
        folder: _Folder,
        pieces: int | None = None,
        *,
        rules: Rules | str | None = None,
        endings: Iterable[str] = (),
        threads: int | None = None,
        progress: bool = True,
    ) -> Tablebase:
        """Solve the endings that the folder lacks, and open it. Ctrl-C keeps the finished tables.

        Args:
            folder: It is made if need be, and holds one rule set.
            pieces: Every ending of up to so many, from 2 to 5. With no `endings` the default is 4.
            rules: The standard ones by default. Their no-capture limit counts.
            endings: Chosen ones of up to five pieces, with all that they lead to.
            threads: By default, one for each core.
            progress: Whether a long build says what it needs, and shows a bar.
        """
        options = _options(folder, pieces, rules, endings, threads)
        needs = Needs(*_native.Tablebase.needs(options))
        if progress and needs.disk_bytes > 10**7:
            sizes = f"{needs.disk_bytes / 1e6:.0f} MB of disk, {needs.memory_bytes / 1e6:.0f} MB"
            print(f"{needs.tables} tables need at most about {sizes} of memory", file=sys.stderr)
        with _watching(progress) as tell:
            _native.Tablebase.build(options, tell)
        return cls(folder)

    @staticmethod
    def needs(
        folder: _Folder,
        pieces: int | None = None,
        *,
        rules: Rules | str | None = None,
        endings: Iterable[str] = (),
        threads: int | None = None,
    ) -> Needs:
        """What `build` would need, without building."""
        return Needs(*_native.Tablebase.needs(_options(folder, pieces, rules, endings, threads)))

    @property
    def folder(self) -> Path:
        """Where the tables are."""
        return self._folder

    @property
    def rules(self) -> Rules:
        """Those that the tables are for."""
        return self._tables.rules()

    @property
    def max_pieces(self) -> int:
        """The pieces of the largest table."""
        return self._tables.max_pieces()

    def endings(self, pieces: int | None = None) -> list[str]:
        """The endings that can be probed: all, or those of so many pieces."""
        return [name for name in self._tables.endings() if pieces in (None, len(name) - 1)]

    def probe(self, position: Position | Game | str) -> Probe:
        """The value under the position's no-capture count. A FEN is read under the tables' rules.

        A game's past counts too, where a third repetition draws.

        Raises:
            MissingTableError: Its ending has not been built.
            Error: The position is under other rules, or a file is damaged.
        """
        value, plies, moves = self._tables.probe(position)
        return Probe(value, plies, tuple(moves))

    def probe_batch(self, positions: Iterable[Position | Game | str]) -> Probes:
        """The values of many positions, without their moves. An error names the index."""
        if isinstance(positions, str):
            raise TypeError("probe_batch takes an iterable: put a single position in a list")
        return Probes(*self._tables.probe_batch(positions))

    def table(self, ending: str, side_to_move: str = "red") -> Table:
        """A whole ending with a no-capture count of 0. Four pieces take 32 MB, and five 2 GB."""
        name, (value, plies) = self._tables.table(ending, side_to_move)
        pieces = name.replace("v", "")
        shape = (_SQUARES,) * len(pieces)
        return Table(value.reshape(shape), plies.reshape(shape), pieces)

    def totals(self, endings: str | Iterable[str]) -> Totals:
        """The counts of one ending or of several together, such as those of `endings(3)`."""
        return Totals(*self._tables.totals(_names(endings)))

    def verify(
        self, *, sample: int | None = None, threads: int | None = None, progress: bool = True
    ) -> None:
        """Check every checksum, and each value against those after the position's moves.

        With `sample`, only so many values of each table are checked.

        Raises:
            Error: Something is wrong, as it says.
        """
        sample = None if sample is None else count("sample", sample)
        threads = None if threads is None else count("threads", threads)
        with _watching(progress) as tell:
            self._tables.verify(sample, threads, tell)

    def __fspath__(self) -> str:
        return str(self._folder)

    def __reduce__(self) -> tuple[type[Tablebase], tuple[str]]:
        return type(self), (str(self._folder),)

    def __repr__(self) -> str:
        return f"<Tablebase {str(self._folder)!r}: up to {self.max_pieces} pieces, {self.rules}>"


def native_tables(tablebase: Tablebase | _Folder) -> _native.Tablebase:
    return (tablebase if isinstance(tablebase, Tablebase) else Tablebase(tablebase))._tables


def _names(endings: str | Iterable[str]) -> list[str]:
    return [endings] if isinstance(endings, str) else list(endings)


def _options(
    folder: _Folder,
    pieces: int | None,
    rules: Rules | str | None,
    endings: Iterable[str],
    threads: int | None,
) -> dict[str, object]:
    return {
        "folder": os.fspath(folder),
        "rules": rules,
        "pieces": None if pieces is None else count("pieces", pieces),
        "endings": _names(endings),
        "threads": None if threads is None else count("threads", threads),
    }


@contextmanager
def _watching(shown: bool) -> Iterator[Callable[[int, int, float], None]]:
    with closing(Progress(100, "%", shown=shown, delay=2.0)) as bar:
        yield lambda done, tables, share: bar.show(int(100 * share), f"{done} of {tables} tables")


for _class in (Needs, Probe, Probes, Table, Tablebase, Totals):
    _class.__module__ = "trapline.jungle"
