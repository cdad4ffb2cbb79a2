import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, TypeAlias, final

from typing_extensions import Self

from . import arimaa, jungle
from ._errors import Error
from ._records import Record
from ._words import Outcome

__all__ = [
    "ArimaaClock",
    "ArimaaGame",
    "ArimaaMove",
    "ArimaaPiece",
    "ArimaaPosition",
    "ArimaaRules",
    "ArimaaStep",
    "ArimaaTimeControl",
    "ArimaaTurn",
    "JungleGame",
    "JungleMove",
    "JunglePiece",
    "JunglePosition",
    "JungleRules",
    "MoveList",
    "Reader",
    "__version__",
    "expected_result",
    "play_match",
    "search",
    "write_games",
]

__version__: str

_RecordFields: TypeAlias = tuple[
    dict[str, str], arimaa.Game | jungle.Game, Outcome | None, dict[int, str]
]
_Found: TypeAlias = tuple[list[tuple[int, int | None, list[Any]]], int, int, float]

JungleGame = jungle.Game
JungleMove = jungle.Move
JunglePiece = jungle.Piece
JunglePosition = jungle.Position
JungleRules = jungle.Rules
ArimaaClock = arimaa.Clock
ArimaaGame = arimaa.Game
ArimaaMove = arimaa.Move
ArimaaPiece = arimaa.Piece
ArimaaPosition = arimaa.Position
ArimaaRules = arimaa.Rules
ArimaaStep = arimaa.Step
ArimaaTimeControl = arimaa.TimeControl
ArimaaTurn = arimaa.Turn

@final
class MoveList:
    def __len__(self) -> int: ...
    def __getitem__(self, index: int | slice, /) -> object: ...
    def __iter__(self) -> Iterator[object]: ...
    def __contains__(self, item: object, /) -> bool: ...
    def index(self, item: object, /) -> int: ...
    def count(self, item: object, /) -> int: ...

@final
class Reader:
    def __new__(cls, path: str | os.PathLike[str]) -> Self: ...
    def read(
        self,
        wanted: Callable[[dict[str, str]], object] | None,
        on_error: Callable[[Error], None],
    ) -> _RecordFields | None: ...

def expected_result(score: int) -> float: ...
def search(
    game: arimaa.Game | jungle.Game,
    options: Mapping[str, object],
    on_info: Callable[[_Found], object] | None,
) -> _Found: ...
def play_match(
    plan: dict[str, object], watcher: object
) -> tuple[list[tuple[_RecordFields, int, int, int | None, str | None]], str, str]: ...
def write_games(
    path: str | os.PathLike[str], records: Iterable[Record], format: str | None
) -> None: ...
