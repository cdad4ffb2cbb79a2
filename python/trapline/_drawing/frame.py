"""The margin around the squares: file and rank labels, and whose turn it is."""

from .grid import FILE_NAMES, MARGIN, Grid
from .sides import Side

_LIGHT = "#f6f0df"
_FONT_SIZE = 25
# Viewers disagree about dominant-baseline, so labels are centred by lowering their baseline.
_BASELINE = 8


def border(grid: Grid, colour: str) -> str:
    """Draw the frame, opaque so that the labels read the same on any page."""
    return (
        f'<rect x="{-MARGIN}" y="{-MARGIN}" width="{grid.width + 2 * MARGIN}"'
        f' height="{grid.height + 2 * MARGIN}" rx="16" fill="{colour}"/>'
    )


def labels(grid: Grid) -> str:
    """Name the files below the board and the ranks to its left."""
    spots = [
        (grid.centre(f"{file}1")[0], grid.height + MARGIN // 2, file)
        for file in FILE_NAMES[: grid.files]
    ]
    spots += [
        (-MARGIN // 2, grid.centre(f"a{rank}")[1], str(rank)) for rank in range(1, grid.ranks + 1)
    ]
    texts = "".join(f'<text x="{x}" y="{y + _BASELINE}">{name}</text>' for x, y, name in spots)
    return (
        f'<g fill="{_LIGHT}" font-family="sans-serif" font-size="{_FONT_SIZE}"'
        f' text-anchor="middle">{texts}</g>'
    )


def turn_marker(grid: Grid, side: Side, first_player: bool) -> str:
    """Draw a small token in the right margin, beside the home rank of the side to move."""
    _, y = grid.centre("a1" if first_player else f"a{grid.ranks}")
    halo = side.token(16, f'fill="{_LIGHT}"')
    token = side.token(11, f'fill="{side.tint}" stroke="{side.colour}" stroke-width="6"')
    return (
        f'<g transform="translate({grid.width + MARGIN // 2} {y})">'
        f"<title>{side.name} to move</title>{halo}{token}</g>"
    )
