"""What a review has found."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, Literal

from .. import _native, arimaa, jungle
from .._records import Record
from .._svg import Svg
from .._words import Side
from .graph import graph

_Move = arimaa.Move | jungle.Move


@dataclass(frozen=True)
class Assessment:
    """How a position stands for the first player: gold or red."""

    score: int | None
    """The engine's score. A finished game has none."""
    win_in: int | None
    """How many moves the winner needs for a forced win. Negative if the second player wins."""
    expected_result: float
    """The share of a point that the first player can expect."""


@dataclass(frozen=True, repr=False)
class JudgedMove:
    """A move of a game, beside the one that the engine would have played."""

    ply: int
    """How many moves the game had once this one was played."""
    label: str
    """What a record writes before it, such as "12..." or "12s"."""
    side: Side
    """Who played it."""
    position: arimaa.Position | jungle.Position
    """The position that it was played in."""
    move: _Move
    """The move."""
    best: _Move
    """The engine's move. It is `move` if the two lead to the same position."""
    line: tuple[_Move, ...]
    """The play that the engine expects, from `best` on."""
    before: Assessment
    """The position before the move."""
    after: Assessment
    """The position after it."""
    loss: float
    """The share of a point that the move gave away. It is 0 for the engine's own move."""
    fault: Literal["inaccuracy", "mistake", "blunder"] | None
    """How bad the move is, from a loss of 0.05, 0.1 and 0.2 up."""

    def __repr__(self) -> str:
        verdict = f": {self.fault}, {self.best} was better" if self.fault else ""
        return f"<JudgedMove {self.label} {self.move}{verdict}>"


@dataclass(frozen=True, repr=False)
class Review:
    """A game's judged moves. A notebook shows it as its graph."""

    moves: tuple[JudgedMove, ...]
    """Each move in order, but Arimaa's setups."""
    record: Record
    """The record with a score on each move. A fault also has its mark, and the better line as a
    variation."""

    def table(self) -> dict[str, list[Any]]:
        """Columns with a row for each move, as `trapline.table([review], rows="moves")`."""
        from .._table import table

        return table([self], rows="moves")

    def svg(self) -> Svg:
        """A graph of the first player's chances, with each fault marked."""
        is_jungle = isinstance(self.record.game, jungle.Game)
        return graph(self.moves, ("red", "blue") if is_jungle else ("gold", "silver"))

    def _repr_svg_(self) -> str:
        return str(self.svg())

    def __repr__(self) -> str:
        faults = Counter(move.fault for move in self.moves)
        counts = "blunders {blunder}, mistakes {mistake}, inaccuracies {inaccuracy}"
        return f"<Review: moves {len(self.moves)}, {counts.format_map(faults)}>"  # type: ignore[arg-type]


def review_of(moves: list[Any], record: "_native._RecordFields") -> Review:
    return Review(tuple(_judged(*parts) for parts in moves), Record(*record))


def _judged(played: Any, found: Any, verdict: Any) -> JudgedMove:
    ply, label, side, position, move = played
    line, before, after = found
    standings = Assessment(*before), Assessment(*after)
    return JudgedMove(
        ply, label, Side(side), position, move, line[0], tuple(line), *standings, *verdict
    )
