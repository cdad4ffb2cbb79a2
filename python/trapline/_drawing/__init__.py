"""Boards as SVG. The native classes' `svg` and `animation` methods call these functions.

Many boards share one page and some viewers sanitise what they show, so a drawing uses only plain
shapes with presentation attributes: no ids, references, scripts or style sheets.
"""

from typing import Any

from .._arguments import AnyGame, AnyPosition
from .._errors import Error
from .._numbers import real
from .._svg import Svg
from . import animated, board, options, scene

_MIN_SECONDS = 0.01
_MAX_SECONDS = 3600


def builder_svg(builder: scene.AnyBuilder, **asked: Any) -> Svg:
    return _still(scene.of_builder(builder), **asked)


def position_svg(position: AnyPosition, *, last_move: object = None, **asked: Any) -> Svg:
    return _still(scene.of_position(position, last_move), **asked)


def game_svg(game: AnyGame, *, last_move: bool = True, **asked: Any) -> Svg:
    if last_move not in (True, False):
        raise TypeError(f"a game's last_move must be True or False, not {last_move!r}")
    return _still(scene.of_game(game) if last_move else scene.of_position(game), **asked)


def animation(game: AnyGame, *, seconds: float = 1, **asked: Any) -> Svg:
    if not _MIN_SECONDS <= real("seconds", seconds) <= _MAX_SECONDS:
        raise Error(f"seconds must be from {_MIN_SECONDS} to {_MAX_SECONDS}, not {seconds}")
    return animated.animate(game, options.read_style(**asked), float(seconds))


def _still(
    shown: scene.Scene, *, arrows: object = None, highlights: object = None, **style: Any
) -> Svg:
    return board.still(
        shown,
        options.read_style(**style),
        options.read_arrows(shown.game, arrows),
        options.read_highlights(shown.game, highlights),
    )
