"""Arrows between squares.

An arrow must hide no piece, yet be readable on a crowded board. So its shaft runs beneath the
pieces, with only a faint copy above them, and its head stops at the rim of a token.
"""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from math import atan2, degrees, hypot

from .grid import Grid

# Distances from the centre of a square to an arrow's end.
_TAIL_AT_PIECE = 46
_TIP_AT_PIECE = 30
_AT_EMPTY = 8


@dataclass(frozen=True)
class Pen:
    """The look of one kind of arrow."""

    name: str
    width: int
    head: int
    """The length of the head."""
    dotted: bool


LAST_MOVE = Pen("last move", width=8, head=22, dotted=True)
LAST_MOVE_COLOUR = "#4a2c12"
REQUESTED = Pen("arrow", width=14, head=32, dotted=False)


def draw(
    grid: Grid, pen: Pen, arrows: Iterable[tuple[str, str, str]], occupied: Container[str]
) -> tuple[str, str]:
    """Return the shapes that go beneath the pieces and those that go above them."""
    beneath, above = "", ""
    for start, end, colour in arrows:
        if start == end:
            above += grid.place(start, _ring(colour), f"ring on {start}")
            continue
        (x1, y1), (x2, y2) = grid.centre(start), grid.centre(end)
        dx, dy = x2 - x1, y2 - y1
        length = hypot(dx, dy)
        # A diagonal arrow stops up to twice as far out, or a corner badge would cover its head.
        slant = (length / max(abs(dx), abs(dy))) ** 2
        tail = _TAIL_AT_PIECE if start in occupied else _AT_EMPTY
        tip = round(length - (_TIP_AT_PIECE * slant if end in occupied else _AT_EMPTY))
        # Each arrow is drawn along the x axis, then turned.
        turn = f'transform="rotate({degrees(atan2(dy, dx)):.1f})"'
        shaft, head = _shaft(pen, colour, tail, tip - pen.head), _head(pen, colour, tip)
        beneath += grid.place(start, f"<g {turn}>{shaft}</g>")
        above += grid.place(
            start,
            f'<g {turn}>{head}<g opacity=".35">{shaft}</g></g>',
            f"{pen.name} from {start} to {end}",
        )
    return beneath, above


def _shaft(pen: Pen, colour: str, tail: int, neck: int) -> str:
    """Draw a shaft, from the neck so that dots keep their distance from the head."""
    dots = f' stroke-dasharray="1 {pen.width + 5}"' if pen.dotted else ""
    return f'<path d="M{neck} 0H{tail}" stroke="{colour}" stroke-width="{pen.width}"{dots}/>'


def _head(pen: Pen, colour: str, tip: int) -> str:
    """Draw a head, edged in white to stand out from dark rims, traps and dens."""
    half = pen.head * 2 // 3
    return (
        f'<path d="M{tip} 0l{-pen.head} {half}V{-half}z" fill="{colour}" stroke="#fff"'
        ' stroke-width="2"/>'
    )


def _ring(colour: str) -> str:
    """Draw a ring wide enough to go around an animal."""
    return f'<circle r="47" fill="none" stroke="{colour}" stroke-width="9"/>'
