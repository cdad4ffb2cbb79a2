"""The parts of the ground that both games have."""

from math import cos, sin, tau

from .grid import SQUARE, Grid


def land(grid: Grid, colour: str) -> str:
    """Fill the whole board."""
    return f'<rect width="{grid.width}" height="{grid.height}" fill="{colour}"/>'


def lines(grid: Grid) -> str:
    """Rule the squares, translucently so that the lines suit land and water alike."""
    files = "".join(f"M{x} 0V{grid.height}" for x in range(SQUARE, grid.width, SQUARE))
    ranks = "".join(f"M0 {y}H{grid.width}" for y in range(SQUARE, grid.height, SQUARE))
    return f'<path d="{files}{ranks}" stroke="#221" stroke-opacity=".25" stroke-width="2"/>'


def trap(floor: str, iron: str) -> str:
    """Draw open jaws over a pit, on a plate whose corners stay in view around a piece."""
    # Alternate between the root of a tooth and its point.
    jaws = " ".join(
        f"{round(radius * cos(tau * i / 24))},{round(radius * sin(tau * i / 24))}"
        for i, radius in enumerate((32, 18) * 12)
    )
    return (
        f'<path d="M-50-50H50V50H-50z" fill="{floor}"/>'
        '<path d="M-50-24v-26h26zM24-50h26v26zM50 24v26H24zM-24 50h-26V24z"'
        f' fill="{iron}"/><circle r="34" fill="#fff" stroke="{iron}" stroke-width="5"/>'
        f'<polygon points="{jaws}" fill="{iron}"/>'
    )
