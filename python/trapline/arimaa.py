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

Builder = _native.arimaa.Builder
Clock = _native.arimaa.Clock
Game = _native.arimaa.Game
Move = _native.arimaa.Move
Piece = _native.arimaa.Piece
Position = _native.arimaa.Position
Rules = _native.arimaa.Rules
Step = _native.arimaa.Step
Symmetry = _native.arimaa.Symmetry
TimeControl = _native.arimaa.TimeControl
Turn = _native.arimaa.Turn
neighbours = _native.arimaa.neighbours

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
