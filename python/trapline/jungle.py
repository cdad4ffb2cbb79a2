"""Jungle (Dou Shou Qi).

>>> game = Game(rules="leiden")
>>> game.push("g3g4")
>>> game.destinations("a7")
['a6', 'b7', 'a8']
"""

from . import _native
from ._tablebase import Needs, Probe, Probes, Table, Tablebase, Totals

__all__ = [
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
    "Table",
    "Tablebase",
    "TimeControl",
    "Totals",
]

Builder = _native.JungleBuilder
Clock = _native.JungleClock
Game = _native.JungleGame
Move = _native.JungleMove
Piece = _native.JunglePiece
Position = _native.JunglePosition
Rules = _native.JungleRules
TimeControl = _native.JungleTimeControl
