"""The margin around the squares: file and rank labels, a caption, and whose turn it is."""

from .grid import FILE_NAMES, MARGIN, Grid
from .palettes import Palette

_FONT_SIZE = 25
# Viewers disagree about dominant-baseline, so labels are centred by lowering their baseline.
_BASELINE = 8


def border(grid: Grid, palette: Palette) -> str:
    """Draw the frame, opaque so that the labels read the same on any page."""
    return (
        f'<rect x="{-MARGIN}" y="{-MARGIN}" width="{grid.width + 2 * MARGIN}"'
        f' height="{grid.height + 2 * MARGIN}" rx="16" fill="{palette.frame}"/>'
    )


def outline(grid: Grid) -> str:
    """Draw a line round the squares, for a frame that is as white as they are."""
    return (
        f'<rect width="{grid.width}" height="{grid.height}" fill="none" stroke="#000"'
        ' stroke-width="4"/>'
    )


def caption(palette: Palette, text: str) -> str:
    """Write a line above the board. The text must need no escaping."""
    return text and (
        f'<text y="{_BASELINE - MARGIN // 2}" fill="{palette.labels}" font-family="sans-serif"'
        f' font-size="{_FONT_SIZE}">{text}</text>'
    )


def labels(grid: Grid, palette: Palette) -> str:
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
        f'<g fill="{palette.labels}" font-family="sans-serif" font-size="{_FONT_SIZE}"'
        f' text-anchor="middle">{texts}</g>'
    )


def turn_marker(grid: Grid, palette: Palette, name: str) -> str:
    """Draw a small token in the right margin, beside the home rank of the side to move."""
    side = palette.side(name)
    _, y = grid.centre("a1" if side == palette.sides[0] else f"a{grid.ranks}")
    halo = side.token(16, f'fill="{palette.labels}"')
    token = side.token(11, f'fill="{side.tint}" stroke="{side.colour}" stroke-width="6"')
    return (
        f'<g transform="translate({grid.width + MARGIN // 2} {y})">'
        f"<title>{side.name} to move</title>{halo}{token}</g>"
    )
