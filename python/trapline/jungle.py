"""Jungle (Dou Shou Qi).

>>> game = Game(rules="leiden")
>>> game.push("g3g4")
>>> game.destinations("a7")
['a6', 'b7', 'a8']
"""

from . import _native
from ._tablebase import Needs, Probe, Probes, Table, Tablebase, Totals

__all__ = [
    "DENS",
    "TRAPS",
    "WATER",
    "Builder",
    "Clock",
    "Game",
    "Move",
    "Needs",
    "Piece",
    "Position",
    "Probe",
    "Probes",
    "Rules",
    "Symmetry",
    "Table",
    "Tablebase",
    "TimeControl",
    "Totals",
    "neighbours",
]

Builder = _native.jungle.Builder
Clock = _native.jungle.Clock
Game = _native.jungle.Game
Move = _native.jungle.Move
Piece = _native.jungle.Piece
Position = _native.jungle.Position
Rules = _native.jungle.Rules
TimeControl = _native.jungle.TimeControl
Symmetry = _native.jungle.Symmetry
neighbours = _native.jungle.neighbours

DENS = tuple(_native.JUNGLE_DENS)
"""Red's den, and blue's."""
TRAPS = tuple(_native.JUNGLE_TRAPS)
"""Red's three traps, then blue's. A side's traps are the `neighbours` of its den."""
WATER = tuple(_native.JUNGLE_WATER)
"""The squares of the two rivers."""
