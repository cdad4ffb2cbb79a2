"""A whole board, put together layer by layer."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import Literal

from . import arimaa, frame, jungle, marks, pointers, terrain, tokens
from .grid import MARGIN, Grid

DEFAULT_SIZE = 360


def board_svg(
    game: Literal["jungle", "arimaa"],
    pieces: Mapping[str, str],
    *,
    title: str,
    side_to_move: int | None,
    size: int | None = None,
    flipped: bool = False,
    last_move: Sequence[tuple[str, str]] = (),
    arrows: Sequence[tuple[str, str]] = (),
    highlights: Sequence[str] = (),
    frozen: Sequence[str] = (),
    captures: Sequence[str] = (),
    dog_over_wolf: bool = False,
) -> str:
    """Draw a position as a standalone SVG document. The caller validates squares and size.

    Args:
        game: Which board and animals to draw.
        pieces: The letter on each occupied square, in upper case for red or gold.
        title: Plain text that names the picture for a screen reader.
        side_to_move: 0 for the first player, 1 for the second, None once the game is over.
        size: The width in pixels.
        flipped: Whether the second player sits at the bottom.
        last_move: The origin and target of each step of the last move.
        arrows: The origin and target of each arrow. One that goes nowhere is a ring.
        highlights: Squares to outline.
        frozen: Squares whose pieces are frozen.
        captures: Squares where the last move captured.
        dog_over_wolf: Whether the dog and wolf swap ranks in Jungle.
    """
    look = jungle if game == "jungle" else arimaa
    grid = Grid(look.FILES, look.RANKS, flipped)

    animals: list[str] = []
    badges: list[str] = []
    for square, letter in sorted(pieces.items()):
        side, animal = look.SIDES[letter.islower()], look.ANIMALS[letter.upper()]
        name = f"{side.name} {animal} on {square}"
        animals.append(grid.place(square, tokens.piece(side, animal), name))
        if game == "jungle":
            rank = jungle.rank(letter, dog_over_wolf)
            badges.append(grid.place(square, tokens.rank_badge(side, rank), f"rank {rank}"))

    step_shafts, step_heads = pointers.draw(grid, pointers.LAST_MOVE, last_move, pieces)
    arrow_shafts, arrow_heads = pointers.draw(grid, pointers.REQUESTED, arrows, pieces)
    visited = (square for step in last_move for square in step)
    layers = [
        frame.border(grid, look.FRAME),
        frame.labels(grid),
        look.ground(grid),
        _mark(grid, visited, marks.LAST_MOVE, "last move"),
        # Above the last move's wash, which would muddy the colour that names their owner.
        look.landmarks(grid),
        terrain.lines(grid),
        _mark(grid, highlights, marks.HIGHLIGHT, "highlight"),
        step_shafts,
        arrow_shafts,
        *animals,
        arrow_heads,
        step_heads,
        *badges,
        _mark(grid, frozen, marks.FROZEN, "frozen"),
        _mark(grid, captures, marks.CAPTURE, "capture"),
    ]
    if side_to_move is not None:
        layers.append(frame.turn_marker(grid, look.SIDES[side_to_move], side_to_move == 0))
    return _document(grid, DEFAULT_SIZE if size is None else size, title, "".join(layers))


def _mark(grid: Grid, squares: Iterable[str], shapes: str, name: str) -> str:
    """Mark each square once, since a translucent mark would darken if repeated."""
    return "".join(grid.place(at, shapes, f"{name} on {at}") for at in sorted(set(squares)))


def _document(grid: Grid, size: int, title: str, shapes: str) -> str:
    """Wrap shapes in a root element that is `size` pixels wide."""
    width, height = grid.width + 2 * MARGIN, grid.height + 2 * MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{-MARGIN} {-MARGIN} {width} {height}"'
        f' width="{size}" height="{round(size * height / width)}" role="img"'
        ' stroke-linecap="round" stroke-linejoin="round">'
        f"<title>{escape(title)}</title>{shapes}</svg>"
    )
