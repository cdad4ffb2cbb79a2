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

Builder = _native.JungleBuilder
Clock = _native.JungleClock
Game = _native.JungleGame
Move = _native.JungleMove
Piece = _native.JunglePiece
Position = _native.JunglePosition
Rules = _native.JungleRules
TimeControl = _native.JungleTimeControl
Symmetry = _native.JungleSymmetry
neighbours = _native.jungle_neighbours

DENS = tuple(_native.JUNGLE_DENS)
"""Red's den, and blue's."""
TRAPS = tuple(_native.JUNGLE_TRAPS)
"""Red's three traps, then blue's. A side's traps are the `neighbours` of its den."""
WATER = tuple(_native.JUNGLE_WATER)
"""The squares of the two rivers."""
