"""A game as a picture in which the pieces slide.

Time runs in beats, one for the start and one for each move, step or setup. The picture uses SVG's
own animation elements. A viewer that lacks them, such as a printer, shows the last beat.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from .. import arimaa, jungle
from .._arguments import AnyGame
from .._svg import Svg
from . import frame
from .board import Canvas
from .options import Style
from .scene import Scene, label_of, of_game

_SLIDE = 0.4
"""The part of a beat that a piece takes to slide."""
_PAUSE = 2
"""The beats for which the end stays before the game starts again."""


@dataclass
class _Track:
    """One piece, from the beat when it appears to the beat when it is captured."""

    shapes: str
    stops: list[tuple[float, str]] = field(default_factory=list)
    """Times, each with the square that the piece is on."""
    end: float | None = None


@dataclass(frozen=True)
class _Timeline:
    """Turns times in beats into animation elements."""

    beats: int
    seconds: float

    def show(self, shapes: str, start: float, end: float | None) -> str:
        """Show shapes from one time until another, or until the game starts again."""
        if not shapes or (start == 0 and end is None):
            return shapes
        changes = {0: "none", start: "inline"} | ({} if end is None else {end: "none"})
        timing = self.timing(list(changes.items()))
        hidden = "" if end is None else ' display="none"'
        animate = f'<animate attributeName="display" calcMode="discrete" {timing}/>'
        return f"<g{hidden}>{animate}{shapes}</g>"

    def timing(self, values: list[tuple[float, str]]) -> str:
        """Return the attributes that give each value at its time."""
        times = ";".join(f"{time / self.beats:.7f}".rstrip("0").rstrip(".") for time, _ in values)
        return (
            f'values="{";".join(value for _, value in values)}" keyTimes="{times}"'
            f' dur="{self.beats * self.seconds:.3f}s" repeatCount="indefinite"'
        )


def animate(game: AnyGame, style: Style, seconds: float) -> Svg:
    """Draw a game, at so many seconds a beat."""
    beats = list(_replay(game))
    scenes = [scene for _, scene in beats]
    canvas = Canvas(scenes[0].game, style)
    timeline = _Timeline(len(beats) + _PAUSE, seconds)

    washes, notices = [], []
    for beat, (caption, scene) in enumerate(beats):
        end = beat + 1 if beat + 1 < len(beats) else None
        washes.append(timeline.show(canvas.wash(scene), beat, end))
        notices.append(timeline.show(frame.caption(canvas.palette, caption), beat, end))
        notices.append(timeline.show(canvas.notices(scene), beat and beat + _SLIDE, end))
    pieces = (_draw_track(track, canvas, timeline) for track in _tracks(scenes, canvas))
    return canvas.document(scenes[-1].title, "".join(washes), [*pieces, *notices])


def _replay(game: AnyGame) -> Iterator[tuple[str, Scene]]:
    """Yield the caption and the scene of each beat."""
    if isinstance(game, jungle.Game):
        replayed = jungle.Game(game.start)
        yield "", of_game(replayed)
        for move in game.moves:
            label = label_of(replayed)
            replayed.push(move)
            yield f"{label} {move}", of_game(replayed)
        return

    stepped = arimaa.Game(game.start)
    yield "", of_game(stepped)
    for turn in filter(None, [*game.moves, game.turn.so_far]):
        label = label_of(stepped)
        caption = label if turn.is_setup else f"{label} {turn}"
        for step in turn.steps[:-1]:
            stepped.push_step(step)
            yield caption, of_game(stepped)
        if stepped.ply == game.ply:
            yield caption, of_game(game)
            return
        if stepped.turn.so_far:
            stepped.pop()
        stepped.push(turn)
        yield caption, of_game(stepped)


def _tracks(scenes: list[Scene], canvas: Canvas) -> list[_Track]:
    """Follow each piece through the scenes. Those captured first come first, and so lie beneath."""
    captured: list[_Track] = []
    standing: dict[str, _Track] = {}
    for beat, scene in enumerate(scenes):
        lost: list[_Track] = []
        if scene.last_move:
            start, end = scene.last_move[-1]
            lost += [standing.pop(end)] if end in standing else []
            standing[end] = standing.pop(start)
            standing[end].stops += [(beat, start), (beat + _SLIDE, end)]
        lost += [standing.pop(at) for at in list(standing) if at not in scene.pieces]
        for track in lost:
            track.end = beat + _SLIDE
        captured += lost
        for at in scene.pieces:
            if at not in standing:
                standing[at] = _Track(canvas.sprite(scene, at), [(beat, at)])
    return [*captured, *standing.values()]


def _draw_track(track: _Track, canvas: Canvas, timeline: _Timeline) -> str:
    (start, first), (_, last) = track.stops[0], track.stops[-1]
    slides = ""
    if len(track.stops) > 1:
        stops = [(0, first), *track.stops[1:], (timeline.beats, last)]
        centre = canvas.grid.centre
        timing = timeline.timing([(time, "{} {}".format(*centre(at))) for time, at in stops])
        slides = f'<animateTransform attributeName="transform" type="translate" {timing}/>'
    return timeline.show(canvas.grid.place(last, track.shapes + slides), start, track.end)
