"""A whole board, put together layer by layer."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape

from .._arguments import GameName
from .._svg import Svg
from . import arimaa, frame, jungle, marks, pointers, terrain, tokens
from .grid import MARGIN, Grid
from .options import Style
from .palettes import PALETTES, distinct_greys, in_grey
from .scene import AnyPiece, Scene

_LOOKS = {"jungle": jungle, "arimaa": arimaa}


class Canvas:
    """The layers of one game's board in one style, for still and animated pictures."""

    def __init__(self, game: GameName, style: Style) -> None:
        self.style = style
        self.look = _LOOKS[game]
        self.grid = Grid(self.look.FILES, self.look.RANKS, style.flipped)
        self.palette = PALETTES[game].for_print() if style.for_print else PALETTES[game]

    def wash(self, scene: Scene) -> str:
        """Tint the squares that the last move touched."""
        visited = (square for step in scene.last_move for square in step)
        return self._mark(visited, marks.wash(self.palette.last_move), "last move")

    def piece(self, piece: AnyPiece) -> str:
        """Draw a piece about the origin."""
        side, language = self.palette.side(piece.side), self.style.language
        if not self.style.characters:
            return tokens.animal(side, piece.role.value)
        script = "zh-Hans" if language == "en" else language
        return tokens.character(side, piece.role.character(language=script), script)

    def rank(self, scene: Scene, square: str) -> str:
        """Draw the rank of the piece on a square about the origin, if it is to be shown."""
        rank = scene.ranks.get(square)
        side = self.palette.side(scene.pieces[square].side)
        return tokens.rank_badge(side, rank) if rank and self.style.badges else ""

    def sprite(self, scene: Scene, square: str) -> str:
        """Draw the piece on a square about the origin, with its name and its rank."""
        piece = scene.pieces[square]
        title = f"<title>{piece.name_in(self.style.language)}</title>"
        return title + self.piece(piece) + self.rank(scene, square)

    def notices(self, scene: Scene) -> str:
        """Mark what is frozen, what was captured and whose turn it is."""
        shapes = self._mark(scene.frozen if self.style.badges else (), marks.FROZEN, "frozen")
        shapes += self._mark(scene.captures, marks.CAPTURE, "capture")
        if scene.side_to_move is not None:
            shapes += frame.turn_marker(self.grid, self.palette, scene.side_to_move)
        return shapes

    def document(self, title: str, wash: str, above: Iterable[str]) -> Svg:
        """Draw the board with a wash on its ground, and further layers above it."""
        grid, palette, size = self.grid, self.palette, self.style.size
        layers = [
            frame.border(grid, palette),
            frame.labels(grid, palette),
            self.look.ground(grid, palette),
            wash,
            # Above the wash, which would muddy the colour that names their owner.
            self.look.landmarks(grid, palette),
            terrain.lines(grid),
            frame.outline(grid) if self.style.for_print else "",
            *above,
        ]
        shapes = in_grey("".join(layers)) if self.style.for_print else "".join(layers)
        width, height = grid.width + 2 * MARGIN, grid.height + 2 * MARGIN
        return Svg(
            '<svg xmlns="http://www.w3.org/2000/svg"'
            f' viewBox="{-MARGIN} {-MARGIN} {width} {height}"'
            f' width="{size}" height="{round(size * height / width)}" role="img"'
            ' stroke-linecap="round" stroke-linejoin="round">'
            f"<title>{escape(title)}</title>{shapes}</svg>"
        )

    def _mark(self, squares: Iterable[str], shapes: str, name: str) -> str:
        """Mark each square once, since a translucent mark would darken if repeated."""
        place = self.grid.place
        return "".join(place(at, shapes, f"{name} on {at}") for at in sorted(set(squares)))


def still(
    scene: Scene,
    style: Style,
    arrows: Sequence[tuple[str, str, str]],
    highlights: Mapping[str, str],
) -> Svg:
    """Draw a scene. Each arrow is an origin, a target and a colour, and each highlight has one."""
    canvas = Canvas(scene.game, style)
    grid = canvas.grid
    if style.for_print:
        greys = distinct_greys([*(colour for _, _, colour in arrows), *highlights.values()])
        arrows = [(start, end, greys[colour]) for start, end, colour in arrows]
        highlights = {at: greys[colour] for at, colour in highlights.items()}

    pieces: list[str] = []
    badges: list[str] = []
    for square, piece in sorted(scene.pieces.items()):
        name = piece.name_in(style.language) + (" on " if style.language == "en" else " ") + square
        pieces.append(grid.place(square, canvas.piece(piece), name))
        if badge := canvas.rank(scene, square):
            badges.append(grid.place(square, badge, f"rank {scene.ranks[square]}"))

    steps = [(start, end, pointers.LAST_MOVE_COLOUR) for start, end in scene.last_move]
    step_shafts, step_heads = pointers.draw(grid, pointers.LAST_MOVE, steps, scene.pieces)
    arrow_shafts, arrow_heads = pointers.draw(grid, pointers.REQUESTED, arrows, scene.pieces)
    layers = [
        *(
            grid.place(at, marks.highlight(colour), f"highlight on {at}")
            for at, colour in sorted(highlights.items())
        ),
        step_shafts,
        arrow_shafts,
        *pieces,
        arrow_heads,
        step_heads,
        *badges,
        canvas.notices(scene),
    ]
    return canvas.document(scene.title, canvas.wash(scene), layers)
