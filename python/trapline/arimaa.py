"""Arimaa.

>>> game = Game(Position.opening())
>>> len(game.legal_moves())
3331
>>> game.push("Ee2n Ee3n")
>>> game.push_step("ed7s")
>>> game.turn.steps_left
3
"""

from typing import NamedTuple as _NamedTuple

from . import _native

__all__ = [
    "TRAPS",
    "Builder",
    "Clock",
    "Frame",
    "Game",
    "Hostage",
    "Move",
    "Piece",
    "Position",
    "Rules",
    "Step",
    "Symmetry",
    "TimeControl",
    "Turn",
    "neighbours",
]

Builder = _native.ArimaaBuilder
Clock = _native.ArimaaClock
Game = _native.ArimaaGame
Move = _native.ArimaaMove
Piece = _native.ArimaaPiece
Position = _native.ArimaaPosition
Rules = _native.ArimaaRules
Step = _native.ArimaaStep
Symmetry = _native.ArimaaSymmetry
TimeControl = _native.ArimaaTimeControl
Turn = _native.ArimaaTurn
neighbours = _native.arimaa_neighbours

TRAPS = tuple(_native.ARIMAA_TRAPS)
"""The four traps."""


class Frame(_NamedTuple):
    """A piece that cannot leave its trap, and so pins its only guard."""

    trap: str
    """The trap, on which the framed piece stands."""
    guard: str
    """The pinned guard. If it leaves, the framed piece is lost."""


class Hostage(_NamedTuple):
    """A frozen piece that would be captured if one defender of a trap were gone."""

    square: str
    """Where the hostage stands."""
    trap: str
    """The trap on which it would be captured."""
    defender: str
    """The friend beside that trap who must stay there."""
