from collections.abc import Sequence
from typing import Any, Literal, TypeAlias, final, overload

from typing_extensions import Self

from ._shared import (
    BuilderBase,
    ClockBase,
    GameBase,
    MoveBase,
    PieceBase,
    PositionBase,
    RulesBase,
    SymmetryBase,
    TimeControlBase,
)
from ._tablebase import Needs, Probe, Probes, Table, Tablebase, Totals
from ._words import Side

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

_Jumps: TypeAlias = Literal["both", "lengthwise", "sideways", "none"]
_Chase: TypeAlias = Literal["none", "7-3", "17-5", "both"]

@final
class Rules(RulesBase):
    def __new__(
        cls,
        base: Rules | str | None = None,
        /,
        *,
        elephant_takes_rat: bool = ...,
        lion_jumps: _Jumps = ...,
        tiger_jumps: _Jumps = ...,
        dog_over_wolf: bool = ...,
        rats_fight_in_water: bool = ...,
        rats_fight_across_bank: bool = ...,
        water_rat_takes_elephant: bool = ...,
        own_rat_blocks_jump: bool = ...,
        own_traps_weaken: bool = ...,
        trapped_pieces_attack: bool = ...,
        no_capture_limit: int | None = ...,
        repetition_draw: bool = ...,
        leopard_jumps: _Jumps = ...,
        equals_both_die: bool = ...,
        chase: _Chase = ...,
    ) -> Self: ...
    @property
    def elephant_takes_rat(self) -> bool: ...
    @property
    def lion_jumps(self) -> _Jumps: ...
    @property
    def tiger_jumps(self) -> _Jumps: ...
    @property
    def dog_over_wolf(self) -> bool: ...
    @property
    def rats_fight_in_water(self) -> bool: ...
    @property
    def rats_fight_across_bank(self) -> bool: ...
    @property
    def water_rat_takes_elephant(self) -> bool: ...
    @property
    def own_rat_blocks_jump(self) -> bool: ...
    @property
    def own_traps_weaken(self) -> bool: ...
    @property
    def trapped_pieces_attack(self) -> bool: ...
    @property
    def no_capture_limit(self) -> int | None: ...
    @property
    def repetition_draw(self) -> bool: ...
    @property
    def leopard_jumps(self) -> _Jumps: ...
    @property
    def equals_both_die(self) -> bool: ...
    @property
    def chase(self) -> _Chase: ...

@final
class Piece(PieceBase): ...

@final
class Move(MoveBase):
    @property
    def from_square(self) -> str: ...
    @property
    def to_square(self) -> str: ...

@final
class Symmetry(SymmetryBase):
    @overload
    def apply(self, value: Move, /) -> Move: ...
    @overload
    def apply(self, value: str, /) -> Any: ...

@final
class Position(PositionBase[Piece, Move, Rules, Move]):
    @property
    def quiet_plies(self) -> int: ...
    def legal_moves(self) -> Sequence[Move]: ...
    def destinations(self, square: str) -> list[str]: ...
    def canonical(self) -> tuple[Position, Symmetry]: ...
    def attacks(self, square: str) -> list[str]: ...
    def attackers(self, square: str, side: Side | str | None = None) -> list[str]: ...
    def den_distance(self, square: str) -> int | None: ...
    def captured_by(self, move: Move | str, /) -> Piece | None: ...

@final
class Builder(BuilderBase[Piece, Rules, Move, Position]):
    def rank(self, square: str) -> int | None: ...

@final
class Game(GameBase[Piece, Move, Rules, Move, Position]):
    @property
    def quiet_plies(self) -> int: ...
    @property
    def last_capture(self) -> Piece | None: ...
    def legal_moves(self) -> Sequence[Move]: ...

@final
class TimeControl(TimeControlBase): ...

@final
class Clock(ClockBase[TimeControl, Game, Move]): ...

DENS: tuple[str, ...]
TRAPS: tuple[str, ...]
WATER: tuple[str, ...]

def neighbours(square: str) -> list[str]: ...
