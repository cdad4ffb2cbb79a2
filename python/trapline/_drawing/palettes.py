"""The colours of each board in each theme, and the players' token shapes."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Side:
    """How one player looks. Shape tells the sides apart where hue cannot."""

    name: str
    colour: str
    tint: str
    """A pale form of the colour, against which every animal's coat shows."""
    ink: str
    """A dark form of the colour, for a character on the tint."""
    trap: str
    """The floor of the side's traps. In Arimaa, all traps take the first side's."""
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


@dataclass(frozen=True)
class Palette:
    """The colours of a board."""

    sides: tuple[Side, Side]
    frame: str
    land: str
    labels: str = "#f6f0df"
    water: str = "#63bde0"
    waves: str = "#c4ebf8"
    last_move: str = "#ff9d1c"

    def side(self, name: str) -> Side:
        """Return the look of the side with this name."""
        return self.sides[name != self.sides[0].name]

    def for_print(self) -> "Palette":
        """Return greys on white, with a light side and a dark one."""
        light = replace(self.sides[0], colour="#555", tint="#fff", ink="#000", trap="#eee")
        dark = replace(self.sides[1], colour="#000", tint="#bbb", ink="#000", trap="#ccc")
        return Palette(
            (light, dark), "#fff", "#fff", "#000", water="#ddd", waves="#888", last_move="#ccc"
        )


PALETTES = {
    "jungle": Palette(
        (
            Side("red", "#c92a2a", "#ffc2b5", ink="#9c1111", trap="#ee9485", round=True),
            Side("blue", "#1c4fa8", "#b3d1ff", ink="#12357a", trap="#8aa5e6", round=False),
        ),
        frame="#35523a",
        land="#e9edcb",
    ),
    "arimaa": Palette(
        (
            Side("gold", "#b57a00", "#ffd54f", ink="#4d3200", trap="#c4714f", round=True),
            Side("silver", "#3d4859", "#c3cedb", ink="#1d2430", trap="#c4714f", round=False),
        ),
        frame="#5c4433",
        land="#f1e6d0",
    ),
}

NAMED_COLOURS = {
    "green": "#0c9448",
    "red": "#e0141e",
    "blue": "#1565e0",
    "yellow": "#e6b400",
    "orange": "#f07800",
    "purple": "#b527d6",
    "black": "#000",
    "grey": "#808080",
    "gray": "#808080",
}
HEX_COLOUR = "#(?:[0-9a-f]{6}|[0-9a-f]{3})"

_LIGHTEST_MARK = 0xA0


def distinct_greys(colours: Iterable[str]) -> dict[str, str]:
    """Give each colour a grey of its own, since red and green are about equally light."""
    distinct = dict.fromkeys(colours)
    step = _LIGHTEST_MARK / max(len(distinct) - 1, 1)
    return {colour: _grey(index * step) for index, colour in enumerate(distinct)}


def in_grey(shapes: str) -> str:
    """Replace each colour of some shapes by the grey that is as light."""

    def convert(found: re.Match[str]) -> str:
        digits = found[0][1:]
        whole = digits if len(digits) == 6 else "".join(2 * digit for digit in digits)
        red, green, blue = bytes.fromhex(whole)
        return _grey(0.299 * red + 0.587 * green + 0.114 * blue)

    return re.sub(f'(?<="){HEX_COLOUR}(?=")', convert, shapes)


def _grey(lightness: float) -> str:
    return "#" + 3 * f"{round(lightness):02x}"
