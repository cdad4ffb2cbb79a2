"""Reads what the caller asks of a picture."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from .. import _native, arimaa
from .._arguments import GameName
from .._errors import Error, ParseError
from .._numbers import count
from .palettes import HEX_COLOUR, NAMED_COLOURS
from .scene import RULES_OF, steps_of

_DEFAULT_SIZE = 360
_MAX_SIZE = 100_000


@dataclass(frozen=True)
class Style:
    """The options that still and animated pictures share."""

    size: int
    flipped: bool
    characters: bool
    language: str
    for_print: bool
    badges: bool


def read_style(
    *,
    size: int | None = None,
    flipped: bool = False,
    pieces: str = "animals",
    language: str = "en",
    theme: str = "colour",
    badges: bool = True,
    **unknown: object,
) -> Style:
    if unknown:
        raise TypeError(f"this picture has no option {next(iter(unknown))!r}")
    size = _DEFAULT_SIZE if size is None else count("size", size)
    if size > _MAX_SIZE:
        raise Error(f"size must be at most {_MAX_SIZE} pixels, not {size}")
    if pieces not in ("animals", "characters"):
        raise Error(f'pieces must be "animals" or "characters", not {pieces!r}')
    if theme not in ("colour", "print"):
        raise Error(f'theme must be "colour" or "print", not {theme!r}')
    tag = _native.language_tag(language)
    return Style(size, flipped, pieces == "characters", tag, theme == "print", badges)


def read_arrows(game: GameName, arrows: object) -> list[tuple[str, str, str]]:
    """Return the origin, target and colour of each arrow."""
    read: list[tuple[str, str, str]] = []
    for parts in _items(arrows):
        # A square has two characters, and a move has more.
        is_pair = len(parts) > 1 and isinstance(parts[0], str) and len(parts[0]) == 2
        if is_pair:
            steps = [(_square(game, parts[0]), _square(game, parts[1]))]
        elif RULES_OF[game] is arimaa and isinstance(parts[0], arimaa.Step):
            steps = steps_of(parts[0])
        else:
            steps = steps_of(RULES_OF[game].Move(parts[0]))
        colour = _colour(parts[1 + is_pair :], "green")
        read += ((start, end, colour) for start, end in steps)
    return read


def read_highlights(game: GameName, highlights: object) -> dict[str, str]:
    """Return each square with its colour."""
    return {_square(game, at): _colour(rest, "purple") for at, *rest in _items(highlights)}


def _items(many: object) -> list[list[Any]]:
    """Split into items, and each into its parts. A mapping's value is a key's last part."""

    def parts(item: object) -> list[Any]:
        return list(item) if isinstance(item, tuple | list) and item else [item]

    if isinstance(many, Mapping):
        return [[*parts(key), colour] for key, colour in many.items()]
    if isinstance(many, Iterable) and not isinstance(many, str):
        return [parts(item) for item in many]
    return [] if many is None else [[many]]


def _square(game: GameName, name: object) -> str:
    """Check a square's name, and return its usual form."""
    (square,) = RULES_OF[game].Builder().place(name, "E").pieces()
    return str(square)


def _colour(given: list[Any], default: str) -> str:
    """Read the one colour, if any, that follows a move or squares."""
    text = str(given[0]).lower() if given else default
    if len(given) > 1 or not (text in NAMED_COLOURS or re.fullmatch(HEX_COLOUR, text)):
        names, found = ", ".join(NAMED_COLOURS), ", ".join(map(repr, given))
        raise ParseError(f'expected a colour ({names}, or as "#d6336c"), found {found}')
    return NAMED_COLOURS.get(text, text)
