"""The players' names, colours and token shapes."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Side:
    """How one player looks. Shape tells the sides apart where hue cannot."""

    name: str
    colour: str
    tint: str
    """A pale form of the colour, against which every animal's coat shows."""
    round: bool

    def token(self, radius: int, paint: str) -> str:
        """Draw this side's shape about the origin, with the given presentation attributes."""
        if self.round:
            return f'<circle r="{radius}" {paint}/>'
        # A square looks larger than a circle of the same width.
        half = radius - radius // 14
        return (
            f'<rect x="{-half}" y="{-half}" width="{2 * half}" height="{2 * half}"'
            f' rx="{half // 3}" {paint}/>'
        )


RED = Side("red", "#c92a2a", "#ffc2b5", round=True)
BLUE = Side("blue", "#1c4fa8", "#b3d1ff", round=False)
GOLD = Side("gold", "#b57a00", "#ffd54f", round=True)
SILVER = Side("silver", "#3d4859", "#c3cedb", round=False)
