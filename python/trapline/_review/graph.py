"""The graph of a review."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from .._svg import Svg

if TYPE_CHECKING:
    from .judged import JudgedMove

_WIDTH, _HEIGHT = 720, 260
_LEFT, _RIGHT, _TOP, _BOTTOM = 48, 704, 34, 232
_SIDES = {"gold": "#e8c468", "silver": "#b9c2cc", "red": "#eba59c", "blue": "#a3c0e6"}
# The colour and the radius of each mark, so that they differ by more than colour.
_FAULTS = {"blunder": ("#b3141c", 6.0), "mistake": ("#e07b00", 4.5), "inaccuracy": ("#4a5560", 2.5)}
_INK = "#22272e"
_MOST_LABELS = 12


def graph(moves: "Sequence[JudgedMove]", sides: tuple[str, str]) -> Svg:
    """The area above the middle is the first side's lead, and that below it the second's."""
    chances = [moves[0].before.expected_result] if moves else [0.5]
    chances += [move.after.expected_result for move in moves]
    step = (_RIGHT - _LEFT) / max(len(moves), 1)
    points = [(_LEFT + step * index, _height(chance)) for index, chance in enumerate(chances)]
    title = f"{sides[0].capitalize()}'s chances against {sides[1]}"
    parts = [
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" fill="#fff"/>',
        _text(_LEFT, 20, title, "start"),
        *_areas(points, sides),
        *_axes(moves, step),
        f'<polyline points="{_joined(points)}" fill="none" stroke="{_INK}" stroke-width="1.5"/>',
        *_marks(moves, points[1:]),
    ]
    return Svg(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" '
        f'width="{_WIDTH}" height="{_HEIGHT}" role="img" aria-label="{title}" '
        f'font-family="sans-serif" font-size="12" stroke-linejoin="round">{"".join(parts)}</svg>'
    )


def _height(chance: float) -> float:
    return _BOTTOM - (_BOTTOM - _TOP) * chance


def _joined(points: list[tuple[float, float]]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


def _text(x: float, y: float, text: str, anchor: str) -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" fill="{_INK}">{text}</text>'


def _areas(points: list[tuple[float, float]], sides: tuple[str, str]) -> Iterator[str]:
    middle, half = _height(0.5), (_BOTTOM - _TOP) / 2
    outline = _joined([(_LEFT, middle), *points, (points[-1][0], middle)])
    # An inner viewport clips without an id, which would clash with other graphs on a page.
    for side, top in zip(sides, (_TOP, middle), strict=True):
        yield (
            f'<svg y="{top}" width="{_WIDTH}" height="{half}" viewBox="0 {top} {_WIDTH} {half}">'
            f'<polygon points="{outline}" fill="{_SIDES[side]}"/></svg>'
        )


def _axes(moves: "Sequence[JudgedMove]", step: float) -> Iterator[str]:
    for chance in (0, 0.25, 0.5, 0.75, 1):
        y = _height(chance)
        yield f'<path d="M{_LEFT} {y}H{_RIGHT}" stroke="{_INK}" stroke-opacity="0.2"/>'
        yield _text(_LEFT - 8, y + 4, f"{chance:.0%}", "end")
    # An even stride keeps to one side's moves.
    for index in range(0, len(moves), 2 * (len(moves) // (2 * _MOST_LABELS) + 1)):
        yield _text(_LEFT + step * (index + 1), _BOTTOM + 20, moves[index].label, "middle")


def _marks(moves: "Sequence[JudgedMove]", points: list[tuple[float, float]]) -> Iterator[str]:
    for place, fault in enumerate(_FAULTS):
        left = _RIGHT - 250 + 85 * place
        yield _dot(left, 16, fault, fault) + _text(left + 10, 20, fault, "start")
    for move, (x, y) in zip(moves, points, strict=True):
        if move.fault:
            remark = f"{move.label} {move.move}: {move.fault}. {move.best} was better."
            yield _dot(x, y, move.fault, remark)


def _dot(x: float, y: float, fault: str, remark: str) -> str:
    colour, radius = _FAULTS[fault]
    return (
        f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius}" fill="{colour}" stroke="#fff">'
        f"<title>{remark}</title></circle>"
    )
