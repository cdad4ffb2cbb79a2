"""The Jungle board."""

from . import terrain
from .grid import SQUARE, Grid
from .palettes import Palette, Side

FILES = 7
RANKS = 9

_RIVERS = (("b4", "c6"), ("e4", "f6"))
_TRAPS = {"red": ("c1", "d2", "e1"), "blue": ("c9", "d8", "e9")}
_DENS = {"red": "d1", "blue": "d9"}
_WAVES = "M-34-14q8-9 16 0t16 0 16 0M-14 18q8-9 16 0t16 0 16 0"


def ground(grid: Grid, palette: Palette) -> str:
    """Draw the land and the rivers."""
    rivers = (_river(grid, palette, *corners) for corners in _RIVERS)
    return terrain.land(grid, palette.land) + "".join(rivers)


def landmarks(grid: Grid, palette: Palette) -> str:
    """Draw the traps and dens, each in its owner's colour."""
    shapes: list[str] = []
    for side in palette.sides:
        trap, den = terrain.trap(floor=side.trap, iron=side.colour), _DENS[side.name]
        shapes += (grid.place(at, trap, f"{side.name} trap on {at}") for at in _TRAPS[side.name])
        shapes.append(grid.place(den, _den(side), f"{side.name} den on {den}"))
    return "".join(shapes)


def _river(grid: Grid, palette: Palette, corner: str, opposite: str) -> str:
    """Draw water over the block of squares between two corners."""
    (x1, y1), (x2, y2) = grid.centre(corner), grid.centre(opposite)
    left, right = sorted((x1, x2))
    top, bottom = sorted((y1, y2))
    waves = "".join(
        f'<path transform="translate({x} {y})" d="{_WAVES}"/>'
        for x in range(left, right + 1, SQUARE)
        for y in range(top, bottom + 1, SQUARE)
    )
    return (
        f"<g><title>river from {corner} to {opposite}</title>"
        f'<rect x="{left - SQUARE // 2}" y="{top - SQUARE // 2}" width="{right - left + SQUARE}"'
        f' height="{bottom - top + SQUARE}" fill="{palette.water}"/>'
        f'<g fill="none" stroke="{palette.waves}" stroke-width="4">{waves}</g></g>'
    )


def _den(side: Side) -> str:
    """Draw a cave mouth on the only kind of square that is solid in a side's colour."""
    return (
        f'<path d="M-50-50H50V50H-50z" fill="{side.colour}"/>'
        f'<path d="M-33 31V2a33 33 0 0 1 66 0V31z" fill="{side.tint}"/>'
        '<path d="M-18 31V4a18 18 0 0 1 36 0V31z" fill="#221"/>'
        f'<path d="M-33 9h15m36 0h15M0-31v17M-26-18l12 10M26-18 14-8" stroke="{side.colour}"'
        ' stroke-width="3"/>'
    )
