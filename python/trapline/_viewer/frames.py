"""What the viewer's script is told of a record: a frame for each node of its tree."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from .. import _native, arimaa, jungle
from .._arguments import AnyGame, name_of
from .._drawing import frame, marks
from .._drawing.board import Canvas
from .._drawing.options import Style
from .._drawing.palettes import in_grey
from .._drawing.scene import label_of, of_game
from .._records import Record, player_name
from .._tree import Node

_MARKS = {1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!"}

# Whatever the script draws is a flat list, of a sprite's number and then its square's.
_Placed = list[int]


def describe(record: Record, style: Style) -> dict[str, Any]:
    """The frames, parents first, with the shapes that they share."""
    painter, root = _Painter(record.game, style), record.tree()
    sides = [side.name for side in painter.canvas.palette.sides]
    frames = [
        {
            "parent": parent,
            "label": label,
            "words": _words(node.move),
            "marks": "".join(_MARKS.get(mark, f" ${mark}") for mark in node.marks),
            "score": _score(node.score, sides),
            "intro": node.intro,
            "comment": node.comment,
            **painter.paint(game),
        }
        for parent, label, node, game in _walk(root)
    ]
    game = record.game
    if isinstance(game, arimaa.Game) and (so_far := game.turn.so_far):
        # A tree has only whole moves. Its main line comes first among the frames.
        unfinished = {"parent": game.ply, "label": label_of(game), "words": _words(so_far)}
        notes = dict.fromkeys(["marks", "score", "intro", "comment"], "")
        frames.append(unfinished | notes | painter.paint(game))
    return {
        "title": _title(record, sides),
        "result": str(record.result or game.outcome or "").removesuffix(" by unknown"),
        "tags": [[str(name), str(value)] for name, value in record.tags.items()],
        "frames": frames,
        "flipped": style.flipped,
        "size": style.size,
        "isStepped": isinstance(game, arimaa.Game),
        **painter.shapes(),
    }


def _walk(root: Node) -> Iterator[tuple[int | None, str, Node, AnyGame]]:
    """Each node with its parent's place, its label, and one game that is kept at the node."""
    game: Any = root.game()
    yield None, "", root, game
    waiting, place = [(0, 0, child) for child in reversed(root.children)], 0
    while waiting:
        parent, ply, node = waiting.pop()
        while game.ply > ply:
            game.pop()
        label, place = label_of(game), place + 1
        game.push(node.move)
        yield parent, label, node, game
        waiting += ((place, ply + 1, child) for child in reversed(node.children))


def _words(move: arimaa.Move | jungle.Move | None) -> list[str]:
    """The move, split into the steps that the board numbers. A capture goes with its step."""
    if not isinstance(move, arimaa.Move) or move.is_setup:
        return [] if move is None else [str(move)]
    words: list[str] = []
    for word in str(move).split():
        words.append(f"{words.pop()} {word}" if word.endswith("x") else word)
    return words


def _score(score: int | None, sides: list[str]) -> str:
    if score is None or (moves := _native.win_in(score)) == 0:
        return ""
    if moves is None:
        return f"{score / 100:+.2f}"
    return f"{sides[score < 0]} wins in {abs(moves)}"


def _title(record: Record, sides: list[str]) -> str:
    players = [
        f"{name} ({side})" if (name := player_name(record, side)) else side for side in sides
    ]
    return name_of(record.game).title() if players == sides else " against ".join(players)


class _Painter:
    """Draws positions from sprites, which stand upright on a square whichever way the board is."""

    def __init__(self, game: AnyGame, style: Style) -> None:
        self._canvases = [Canvas(name_of(game), replace(style, flipped=it)) for it in (False, True)]
        self.canvas = self._canvases[0]
        self._squares: dict[str, int] = {}
        self._sprites: dict[str, int] = {}

    def paint(self, game: AnyGame) -> dict[str, object]:
        canvas, scene = self.canvas, of_game(game)
        wash = marks.wash(canvas.palette.last_move)
        touched = sorted({square for step in scene.last_move for square in step})
        above = [(canvas.sprite(scene, square), square) for square in scene.pieces]
        above += ((marks.FROZEN, square) for square in scene.frozen if canvas.style.badges)
        above += ((marks.CAPTURE, square) for square in scene.captures)
        return {
            "state": scene.title,
            "turn": scene.side_to_move,
            "beneath": self._place([(wash, square) for square in touched]),
            "above": self._place(above),
            "steps": [[self._square(square) for square in step] for step in scene.last_move],
        }

    def shapes(self) -> dict[str, object]:
        """All that the frames so far refer to. The second view is the flipped one."""
        return {
            "sprites": [self._themed(sprite) for sprite in self._sprites],
            "views": [self._view(canvas) for canvas in self._canvases],
        }

    def _view(self, canvas: Canvas) -> dict[str, object]:
        grid, palette = canvas.grid, canvas.palette
        return {
            "board": canvas.document("", '<g class="beneath"></g>', ['<g class="above"></g>']),
            "centres": [grid.centre(square) for square in self._squares],
            "turns": {
                side.name: self._themed(frame.turn_marker(grid, palette, side.name))
                for side in palette.sides
            },
        }

    def _themed(self, shapes: str) -> str:
        return in_grey(shapes) if self.canvas.style.for_print else shapes

    def _square(self, square: str) -> int:
        return self._squares.setdefault(square, len(self._squares))

    def _place(self, sprites: list[tuple[str, str]]) -> _Placed:
        placed: _Placed = []
        for shapes, square in sprites:
            placed += self._sprites.setdefault(shapes, len(self._sprites)), self._square(square)
        return placed
