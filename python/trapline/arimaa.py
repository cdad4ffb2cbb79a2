"""Arimaa.

>>> game = Game(Position.opening())
>>> len(game.legal_moves())
3331
>>> game.push("Ee2n Ee3n")
>>> game.push_step("ed7s")
>>> game.turn.steps_left
3
"""

from . import _native

__all__ = [
    "Builder",
    "Clock",
    "Game",
    "Move",
    "Piece",
    "Position",
    "Rules",
    "Step",
    "TimeControl",
    "Turn",
]

Builder = _native.ArimaaBuilder
Clock = _native.ArimaaClock
Game = _native.ArimaaGame
Move = _native.ArimaaMove
Piece = _native.ArimaaPiece
Position = _native.ArimaaPosition
Rules = _native.ArimaaRules
Step = _native.ArimaaStep
TimeControl = _native.ArimaaTimeControl
Turn = _native.ArimaaTurn
