"""The rules of Arimaa and Jungle (Dou Shou Qi).

>>> from trapline import jungle
>>> game = jungle.Game()
>>> game.push("g3g4")
>>> str(game.side_to_move), len(game.legal_moves())
('blue', 24)
"""

from collections.abc import Sequence as _Sequence

from . import _native, arimaa, jungle, results
from ._errors import Error, IllegalMoveError, InvalidPositionError, ParseError, WrongGameError
from ._match import match
from ._player import Player
from ._records import Record, SkippedGameWarning, read_games, write_games
from ._search import SearchLine, SearchResult, search
from ._svg import Svg
from ._words import Outcome, Reason, Role, Side
from .results import MatchResult

__version__: str = _native.__version__

__all__ = [
    "Error",
    "IllegalMoveError",
    "InvalidPositionError",
    "MatchResult",
    "Outcome",
    "ParseError",
    "Player",
    "Reason",
    "Record",
    "Role",
    "SearchLine",
    "SearchResult",
    "Side",
    "SkippedGameWarning",
    "Svg",
    "WrongGameError",
    "arimaa",
    "jungle",
    "match",
    "read_games",
    "results",
    "search",
    "write_games",
]

_Sequence.register(_native.MoveList)

# Tracebacks and pickles then name the public home, which stays put when private modules move.
for _name in __all__:
    if isinstance(globals()[_name], type):
        globals()[_name].__module__ = __name__
