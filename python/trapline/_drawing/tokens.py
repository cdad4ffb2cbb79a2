"""Pieces: an animal or its character on its side's token, and in Jungle a badge with its rank."""

from functools import cache
from importlib.resources import files

from .palettes import Side

_TOKEN_RADIUS = 41

# Sizes in drawing units. A Chinese character's centre is about 0.36 of its size above its baseline.
_CHARACTER_SIZE = 54
_CHARACTER_BASELINE = 19

# Strokes in a box of 10 by 16 about the origin, so that a rank needs no font.
_DIGITS = {
    1: "M-4-5l5-3V8",
    2: "M-5-4c1-6 10-5 10 0 0 4-6 7-10 12H5",
    3: "M-4-6C2-12 9-2-1-1 10 0 4 13-5 6",
    4: "M3 8V-8L-6 4H6",
    5: "M4-8h-7l-1 7C8-6 8 13-5 7",
    6: "M3-8Q-5-7-5 3C-5 10 5 10 5 3 5-3-3-3-5 2",
    7: "M-5-8H5L-1 8",
    8: "M0-1C-6-2-5-8 0-8S6-2 0-1C-7 0-6 8 0 8S7 0 0-1",
}


@cache
def _art(animal: str) -> str:
    """Return the shapes inside an animal's file, whose view box is one square about the origin."""
    text = (files(__package__) / "pieces" / f"{animal}.svg").read_text(encoding="utf-8")
    shapes = text[text.index("<g") : text.rindex("</svg>")]
    return "".join(line.strip() for line in shapes.splitlines())


def _token(side: Side) -> str:
    token = side.token(_TOKEN_RADIUS, f'fill="{side.tint}" stroke="{side.colour}" stroke-width="5"')
    # The halo keeps a token apart from a trap or den of its own colour.
    return side.token(_TOKEN_RADIUS, 'stroke="#fff" stroke-width="8"') + token


def animal(side: Side, name: str) -> str:
    """Draw an animal on a token."""
    return f'{_token(side)}<g transform="scale(.78)">{_art(name)}</g>'


def character(side: Side, text: str, language: str) -> str:
    """Draw a Chinese character on a token. The language lets the viewer pick a font for it."""
    return (
        f'{_token(side)}<text y="{_CHARACTER_BASELINE}" xml:lang="{language}" fill="{side.ink}"'
        f' font-family="sans-serif" font-size="{_CHARACTER_SIZE}" font-weight="bold"'
        f' text-anchor="middle">{text}</text>'
    )


def rank_badge(side: Side, rank: int) -> str:
    """Draw a rank from 1 to 8 in the bottom right corner of a square."""
    return (
        '<g transform="translate(32 32)" stroke="#fff">'
        f'<circle r="15" fill="{side.colour}" stroke-width="2"/>'
        f'<path d="{_DIGITS[rank]}" fill="none" stroke-width="3.4"/></g>'
    )
