"""What a builder, position or game contributes to its picture."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from .. import arimaa, jungle
from .._arguments import AnyGame, AnyPosition, GameName

AnyBuilder: TypeAlias = arimaa.Builder | jungle.Builder
AnyPiece: TypeAlias = arimaa.Piece | jungle.Piece

RULES_OF: dict[GameName, Any] = {"arimaa": arimaa, "jungle": jungle}
"""Each game's module."""


@dataclass(frozen=True)
class Scene:
    """A board at one moment."""

    game: GameName
    title: str
    pieces: Mapping[str, AnyPiece]
    ranks: Mapping[str, int | None]
    frozen: Sequence[str]
    side_to_move: str | None = None
    last_move: Sequence[tuple[str, str]] = ()
    """The origin and target of each step."""
    captures: Sequence[str] = ()
    """The squares where the last move captured."""


def of_builder(builder: AnyBuilder) -> Scene:
    """A placement alone, with nobody to move."""
    if isinstance(builder, arimaa.Builder):
        return Scene("arimaa", "Arimaa", builder.pieces(), {}, builder.frozen())
    pieces = builder.pieces()
    return Scene("jungle", "Jungle", pieces, {at: builder.rank(at) for at in pieces}, ())


def of_position(state: AnyPosition | AnyGame, last_move: object = None) -> Scene:
    """The live board, with a move or its text marked."""
    rules = RULES_OF["jungle" if isinstance(state, jungle.Position | jungle.Game) else "arimaa"]
    scene = of_builder(rules.Builder(state.pieces(), rules=state.rules))
    marked = None if last_move is None else rules.Move(last_move)
    return replace(
        scene,
        title=f"{scene.title}, {state.outcome or f'{state.side_to_move} to move'}",
        side_to_move=None if state.outcome else state.side_to_move,
        last_move=() if marked is None else steps_of(marked),
        captures=[at for at, _ in marked.captures] if isinstance(marked, arimaa.Move) else (),
    )


def of_game(game: AnyGame) -> Scene:
    """The live board, with the move in progress marked, or else the last one."""
    if isinstance(game, arimaa.Game):
        return of_position(game, game.turn.so_far or game.last_move)
    scene = of_position(game, game.last_move)
    return replace(scene, captures=[to for _, to in scene.last_move if game.last_capture])


def label_of(game: AnyGame) -> str:
    """What a record writes before the next move, such as `12...` or `12s`."""
    ending = {"red": ".", "blue": "...", "gold": "g", "silver": "s"}[game.side_to_move]
    return f"{game.position.move_number}{ending}"


def steps_of(move: arimaa.Move | arimaa.Step | jungle.Move) -> list[tuple[str, str]]:
    """The origin and target of each step. A setup has none."""
    steps = move.steps if isinstance(move, arimaa.Move) else [move]
    return [(step.from_square, step.to_square) for step in steps]
