"""Sides, animals and endings."""

from dataclasses import dataclass
from enum import Enum

from . import _native
from ._errors import Error


class _Word(str, Enum):
    """A member equals its lower-case name, and prints as it."""

    def __str__(self) -> str:
        return str(self.value)

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"


class Side(_Word):
    """A player: red and blue in Jungle, gold and silver in Arimaa. Each is also its name."""

    RED = "red"
    BLUE = "blue"
    GOLD = "gold"
    SILVER = "silver"

    @property
    def opponent(self) -> "Side":
        """The other side of the same game."""
        sides = list(Side)
        return sides[sides.index(self) ^ 1]

    def name_in(self, language: str) -> str:
        """The side's name in "en", "zh-Hans" or "zh-Hant"."""
        return _native.translate(self.value, language) or self.value


class Role(_Word):
    """An animal of either game. Each is also its name.

    A game's animals compare by their rank under its standard rules. `Rules.rank` follows any rules.
    """

    RAT = "rat"
    RABBIT = "rabbit"
    CAT = "cat"
    DOG = "dog"
    WOLF = "wolf"
    LEOPARD = "leopard"
    TIGER = "tiger"
    LION = "lion"
    HORSE = "horse"
    CAMEL = "camel"
    ELEPHANT = "elephant"

    def name_in(self, language: str) -> str:
        """The animal's name in "en", "zh-Hans" or "zh-Hant"."""
        return _native.translate(self.value, language) or self.value

    def character(self, *, language: str = "zh-Hans") -> str:
        """The one character that stands for the animal on a Chinese set."""
        if character := _native.character(self.value, language):
            return character
        raise Error(f"only Chinese has characters for the animals, not {language!r}")

    # Without these, `max` and `sorted` would use the alphabetical order of `str`.
    def __lt__(self, other: str) -> bool:
        return _rank(self) < _rank(other)

    def __le__(self, other: str) -> bool:
        return _rank(self) <= _rank(other)

    def __gt__(self, other: str) -> bool:
        return _rank(self) > _rank(other)

    def __ge__(self, other: str) -> bool:
        return _rank(self) >= _rank(other)


_ROLES: list[str] = list(Role)


def _rank(role: str) -> int:
    if role not in _ROLES:
        raise TypeError(f"a Role compares only with another, not with {role!r}")
    return _ROLES.index(role)


class Reason(_Word):
    """What ended a game. Each is also its name. Those from TIME on occur only in records."""

    DEN = "den"
    GOAL = "goal"
    ELIMINATION = "elimination"
    IMMOBILIZATION = "immobilization"
    NO_CAPTURE = "no_capture"
    REPETITION = "repetition"
    TIME = "time"
    RESIGNATION = "resignation"
    FORFEIT = "forfeit"
    ILLEGAL_MOVE = "illegal_move"
    SCORE = "score"
    ABANDONMENT = "abandonment"
    MAX_MOVES = "max_moves"
    AGREEMENT = "agreement"
    ADJUDICATION = "adjudication"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Outcome:
    """How a game ended."""

    winner: Side | None
    """Who won, or None for a draw."""
    reason: Reason
    """What ended it."""

    def __str__(self) -> str:
        return f"{self.winner} wins by {self.reason}" if self.winner else f"draw by {self.reason}"


WORDS: dict[str, _Word] = {word.value: word for word in (*Side, *Role, *Reason)}
"""Every member by its value, for the native module."""
