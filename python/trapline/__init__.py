"""The rules of Arimaa and Jungle (Dou Shou Qi).

>>> from trapline import jungle
>>> game = jungle.Game()
>>> game.push("g3g4")
>>> str(game.side_to_move), len(game.legal_moves())
('blue', 24)
"""

import importlib as _importlib
import typing as _typing
from collections.abc import Sequence as _Sequence

from . import _native, arimaa, jungle, results
from ._engine import Engine
from ._errors import (
    EngineError,
    Error,
    IllegalMoveError,
    InvalidPositionError,
    MissingTableError,
    OutOfMemoryError,
    ParseError,
    WrongGameError,
)
from ._evaluate import evaluate, write_weights
from ._found import SearchLine, SearchResult
from ._html import Html
from ._learning.encoding import Encoding
from ._learning.examples import Examples
from ._learning.mcts import Mcts, MctsMove, MctsResult
from ._learning.self_play import NoWinnerWarning, self_play
from ._learning.shards import Resignations, Shards, read_shards
from ._learning.step import EnvStep
from ._learning.stream import ExampleStream, examples
from ._learning.teacher import engine_examples
from ._learning.vec_env import EnvState, VecEnv
from ._match import match, tournament
from ._player import Player
from ._records import (
    InferredRulesWarning,
    Record,
    SkippedGameWarning,
    parse_games,
    parse_positions,
    read_games,
    read_positions,
    write_games,
)
from ._review import review
from ._review.judged import Assessment, JudgedMove, Review
from ._search import search
from ._serve import serve
from ._svg import Svg
from ._table import table
from ._tree import Node
from ._words import Outcome, Reason, Role, Side
from .results import MatchResult, TournamentResult

__version__: str = _native.__version__

__all__ = [
    "Assessment",
    "Encoding",
    "Engine",
    "EngineError",
    "EnvState",
    "EnvStep",
    "Error",
    "ExampleStream",
    "Examples",
    "Html",
    "IllegalMoveError",
    "InferredRulesWarning",
    "InvalidPositionError",
    "JudgedMove",
    "MatchResult",
    "Mcts",
    "MctsMove",
    "MctsResult",
    "MissingTableError",
    "NoWinnerWarning",
    "Node",
    "OutOfMemoryError",
    "Outcome",
    "ParseError",
    "Player",
    "Reason",
    "Record",
    "Resignations",
    "Review",
    "Role",
    "SearchLine",
    "SearchResult",
    "Shards",
    "Side",
    "SkippedGameWarning",
    "Svg",
    "TournamentResult",
    "VecEnv",
    "WrongGameError",
    "arimaa",
    "engine_examples",
    "evaluate",
    "examples",
    "jungle",
    "match",
    "parse_games",
    "parse_positions",
    "read_games",
    "read_positions",
    "read_shards",
    "results",
    "review",
    "search",
    "self_play",
    "serve",
    "table",
    "tournament",
    "write_games",
    "write_weights",
]

_Sequence.register(_native.MoveList)

# Tracebacks and pickles then name the public home, which stays put when private modules move.
for _name in __all__:
    if isinstance(globals()[_name], type):
        globals()[_name].__module__ = __name__

if _typing.TYPE_CHECKING:
    from . import gymnasium as gymnasium
    from . import openspiel as openspiel
    from . import pettingzoo as pettingzoo
else:

    def __getattr__(name: str) -> object:
        """Imports an adapter when it is first used, since each needs a package of its own."""
        if name in ("gymnasium", "openspiel", "pettingzoo"):
            return _importlib.import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
