"""Where squares lie in the drawing."""

from dataclasses import dataclass

SQUARE = 100
"""The side of a square in drawing units. Shapes are drawn about its centre, from -50 to 50."""

MARGIN = 38
"""The width of the frame, which holds the labels and the turn marker."""

FILE_NAMES = "abcdefgh"


@dataclass(frozen=True)
class Grid:
    """A board's squares as seen from one side, with the origin at their top left corner."""

    files: int
    ranks: int
    flipped: bool

    @property
    def width(self) -> int:
        """The width without the frame."""
        return self.files * SQUARE

    @property
    def height(self) -> int:
        """The height without the frame."""
        return self.ranks * SQUARE

    def centre(self, square: str) -> tuple[int, int]:
        """Return the centre of a square such as ``"c3"``."""
        x = FILE_NAMES.index(square[0]) * SQUARE + SQUARE // 2
        y = int(square[1]) * SQUARE - SQUARE // 2
        return (self.width - x, y) if self.flipped else (x, self.height - y)

    def place(self, square: str, shapes: str, title: str | None = None) -> str:
        """Move shapes from the origin to a square. The title must need no escaping."""
        x, y = self.centre(square)
        label = f"<title>{title}</title>" if title else ""
        return f'<g transform="translate({x} {y})">{label}{shapes}</g>'
