"""The type of a picture."""


class Svg(str):
    """The text of an SVG picture. A notebook shows it as the picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)
