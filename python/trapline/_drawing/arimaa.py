"""The Arimaa board and its pieces."""

from . import terrain
from .grid import Grid
from .sides import GOLD, SILVER

FILES = 8
RANKS = 8
SIDES = (GOLD, SILVER)
FRAME = "#5c4433"
ANIMALS = {"R": "rabbit", "C": "cat", "D": "dog", "H": "horse", "M": "camel", "E": "elephant"}

_LAND = "#f1e6d0"
_TRAPS = ("c3", "f3", "c6", "f6")


def ground(grid: Grid) -> str:
    """Draw the land."""
    return terrain.land(grid, _LAND)


def landmarks(grid: Grid) -> str:
    """Draw the four traps."""
    trap = terrain.trap(floor="#c4714f", iron="#5e2415")
    return "".join(grid.place(at, trap, f"trap on {at}") for at in _TRAPS)
