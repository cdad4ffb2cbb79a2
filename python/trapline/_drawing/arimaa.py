"""The Arimaa board."""

from . import terrain
from .grid import Grid
from .palettes import Palette

FILES = 8
RANKS = 8

_TRAPS = ("c3", "f3", "c6", "f6")


def ground(grid: Grid, palette: Palette) -> str:
    """Draw the land."""
    return terrain.land(grid, palette.land)


def landmarks(grid: Grid, palette: Palette) -> str:
    """Draw the four traps."""
    trap = terrain.trap(floor=palette.sides[0].trap, iron="#5e2415")
    return "".join(grid.place(at, trap, f"trap on {at}") for at in _TRAPS)
