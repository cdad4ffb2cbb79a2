import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, TypeAlias, final

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Self

from . import arimaa, jungle
from ._arguments import AnyGame, AnyPosition
from ._errors import Error
from ._records import Record
from ._words import Outcome

__all__ = [
    "ARIMAA_TRAPS",
    "BUILD",
    "JUNGLE_DENS",
    "JUNGLE_TRAPS",
    "JUNGLE_WATER",
    "Annotations",
    "ArimaaBuilder",
    "ArimaaClock",
    "ArimaaGame",
    "ArimaaMove",
    "ArimaaPiece",
    "ArimaaPosition",
    "ArimaaRules",
    "ArimaaStep",
    "ArimaaSymmetry",
    "ArimaaTimeControl",
    "ArimaaTurn",
    "EnvBatch",
    "ExampleQueue",
    "FolderLock",
    "Forest",
    "JungleBuilder",
    "JungleClock",
    "JungleGame",
    "JungleMove",
    "JunglePiece",
    "JunglePosition",
    "JungleRules",
    "JungleSymmetry",
    "JungleTimeControl",
    "MoveList",
    "Reader",
    "Schedule",
    "Tablebase",
    "Tree",
    "__version__",
    "arimaa_neighbours",
    "character",
    "check_result",
    "encoding",
    "expected_result",
    "jungle_neighbours",
    "language_tag",
    "looks_like_games",
    "play_fixtures",
    "play_games",
    "play_match",
    "record_text",
    "result_of_tags",
    "run_command",
    "search",
    "translate",
    "write_games",
]

__version__: str
BUILD: str

def run_command(arguments: Sequence[str]) -> int: ...

_RecordFields: TypeAlias = tuple[
    dict[str, str], arimaa.Game | jungle.Game, Outcome | None, dict[int, str], Annotations | None
]
_Found: TypeAlias = tuple[list[tuple[int, int | None, list[Any]]], int, int, float]
_MatchParts: TypeAlias = tuple[
    list[tuple[_RecordFields, int, int, int | None, str | None]], str, str
]
_Fixture: TypeAlias = tuple[int, AnyGame, int]
_BatchState: TypeAlias = tuple[int, int, list[tuple[AnyGame, int, int]]]
_Array: TypeAlias = NDArray[Any]

JungleBuilder = jungle.Builder
JungleClock = jungle.Clock
JungleGame = jungle.Game
JungleMove = jungle.Move
JunglePiece = jungle.Piece
JunglePosition = jungle.Position
JungleRules = jungle.Rules
JungleTimeControl = jungle.TimeControl
JungleSymmetry = jungle.Symmetry
ArimaaClock = arimaa.Clock
ArimaaBuilder = arimaa.Builder
ArimaaGame = arimaa.Game
ArimaaMove = arimaa.Move
ArimaaPiece = arimaa.Piece
ArimaaPosition = arimaa.Position
ArimaaRules = arimaa.Rules
ArimaaStep = arimaa.Step
ArimaaTimeControl = arimaa.TimeControl
ArimaaTurn = arimaa.Turn
ArimaaSymmetry = arimaa.Symmetry
arimaa_neighbours = arimaa.neighbours
jungle_neighbours = jungle.neighbours
ARIMAA_TRAPS: list[str]
JUNGLE_DENS: list[str]
JUNGLE_TRAPS: list[str]
JUNGLE_WATER: list[str]

@final
class MoveList:
    def __len__(self) -> int: ...
    def __getitem__(self, index: int | slice, /) -> object: ...
    def __iter__(self) -> Iterator[object]: ...
    def __contains__(self, item: object, /) -> bool: ...
    def index(self, item: object, /) -> int: ...
    def count(self, item: object, /) -> int: ...

@final
class Annotations:
    def __deepcopy__(self, _memo: object) -> Self: ...

@final
class Tree:
    @staticmethod
    def of_record(record: Record) -> Tree: ...
    @staticmethod
    def of_game(game: AnyGame) -> Tree: ...
    def played(self, node: int) -> str | None: ...
    def parent(self, node: int) -> int | None: ...
    def children(self, node: int) -> list[int]: ...
    def game(self, node: int) -> AnyGame: ...
    def add(self, node: int, played: str, is_new: bool) -> int: ...
    def promote(self, node: int) -> None: ...
    def remove(self, node: int) -> None: ...
    def notes(self, node: int) -> tuple[str | None, str | None, bytes, int | None]: ...
    def set_notes(
        self, node: int, fields: tuple[str | None, str | None, Sequence[int], int | None]
    ) -> None: ...
    def record_fields(self) -> _RecordFields: ...

@final
class Reader:
    def __new__(
        cls,
        path: str | os.PathLike[str] | None,
        chunks: Callable[[], bytes] | None,
        encoding: str | None,
        rules: str | None,
        trust_board: bool,
    ) -> Self: ...
    def read(
        self,
        wanted: Callable[[dict[str, str]], object] | None,
        on_error: Callable[[Error], None],
        on_inferred: Callable[[str], None],
    ) -> _RecordFields | None: ...

_Probes: TypeAlias = tuple[_Array, _Array]

@final
class Tablebase:
    def __new__(cls, folder: str | os.PathLike[str]) -> Self: ...
    @staticmethod
    def needs(options: dict[str, object]) -> tuple[int, int, int, int]: ...
    @staticmethod
    def build(options: dict[str, object], tell: Callable[[int, int, float], None]) -> None: ...
    def verify(self, threads: int | None, tell: Callable[[int, int, float], None]) -> None: ...
    def rules(self) -> str: ...
    def max_pieces(self) -> int: ...
    def endings(self) -> list[str]: ...
    def totals(self, endings: list[str]) -> tuple[int, int, int, int, int]: ...
    def probe(
        self, position: object
    ) -> tuple[Literal["win", "draw", "loss"], int, list[jungle.Move]]: ...
    def probe_batch(self, positions: Iterable[object]) -> _Probes: ...
    def table(self, text: str, side: str) -> tuple[str, _Probes]: ...

@final
class Schedule:
    def __new__(cls, plan: dict[str, object], watcher: object) -> Self: ...
    @property
    def boards(self) -> int: ...
    def deal(self) -> _Fixture | None: ...
    def book(self, record: Record, watcher: object) -> None: ...
    def is_over(self) -> bool: ...
    def finish(self) -> _MatchParts: ...
    def close(self) -> None: ...

@final
class EnvBatch:
    def __new__(
        cls,
        game: str,
        games: list[AnyGame],
        max_moves: int | None,
        size: int,
        seed: int,
        threads: int,
        dtype: np.dtype[Any],
    ) -> Self: ...
    def step(
        self, actions: tuple[_Array, _Array] | None, out: Sequence[_Array]
    ) -> tuple[_Array, _Array, _Array]: ...
    def reset(self, seed: int | None) -> None: ...
    def sample_actions(self) -> NDArray[np.int64]: ...
    def ended(self) -> list[tuple[int, AnyGame]]: ...
    def state(self) -> _BatchState: ...
    def set_state(self, given: _BatchState) -> None: ...

@final
class Forest:
    def __new__(cls, settings: dict[str, object]) -> Self: ...
    def clear(self) -> None: ...
    def search(
        self,
        games: list[AnyGame | AnyPosition],
        as_game: Callable[[object], AnyGame],
        settings: dict[str, object],
        seed: int,
        on_round: Callable[[int], object],
    ) -> tuple[_Array, _Array, _Array, _Array, _Array]: ...

@final
class ExampleQueue:
    def __new__(cls, game: str) -> Self: ...
    def push(self, id: int, game: AnyGame, result: Outcome | None) -> bool: ...
    def pending(self) -> int: ...
    def take(self, most: int, dtype: np.dtype[Any]) -> dict[str, _Array]: ...

@final
class FolderLock:
    def __new__(cls, path: os.PathLike[str]) -> Self: ...
    def close(self) -> None: ...

def character(animal: str, language: str) -> str | None: ...
def language_tag(language: str) -> str: ...
def translate(name: str, language: str) -> str | None: ...
def expected_result(score: int) -> float: ...
def search(
    game: arimaa.Game | jungle.Game,
    options: Mapping[str, object],
    on_info: Callable[[_Found], object] | None,
) -> _Found: ...
def play_match(plan: dict[str, object], watcher: object) -> _MatchParts: ...
def play_fixtures(
    plan: dict[str, object], fixtures: list[_Fixture], watcher: object
) -> list[_RecordFields]: ...
def encoding(game: str) -> tuple[int, list[int], list[str], list[int]]: ...
def play_games(
    plan: dict[str, object],
    settings: dict[str, object],
    first: int,
    end: int,
    on_ended: Callable[[int], object],
) -> dict[str, _Array]: ...
def result_of_tags(
    tags: list[tuple[str, str]], game: arimaa.Game | jungle.Game
) -> Outcome | None: ...
def check_result(result: Outcome, game: arimaa.Game | jungle.Game) -> None: ...
def looks_like_games(text: str) -> bool: ...
def record_text(record: Record, format: str | None, name: str) -> str: ...
def write_games(
    path: str | os.PathLike[str], records: Iterable[Record], format: str | None, append: bool
) -> None: ...
