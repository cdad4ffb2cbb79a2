"""Jungle (Dou Shou Qi).

>>> game = Game(rules="leiden")
>>> game.push("g3g4")
>>> game.destinations("a7")
['a6', 'b7', 'a8']
"""

from . import _native

__all__ = ["Game", "Move", "Piece", "Position", "Rules"]

Game = _native.JungleGame
Move = _native.JungleMove
Piece = _native.JunglePiece
Position = _native.JunglePosition
Rules = _native.JungleRules
