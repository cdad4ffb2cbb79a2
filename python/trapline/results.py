"""What `trapline.match` and `trapline.tournament` return.

A match's scores and ratings are those of its first player, `a`.
"""

from dataclasses import KW_ONLY, dataclass, field
from typing import Literal

from ._records import Record
from ._words import Reason, Side

__all__ = [
    "Elo",
    "MatchGame",
    "MatchResult",
    "PlayerTotals",
    "Rating",
    "SprtStatus",
    "Standing",
    "Tally",
    "TournamentResult",
]


@dataclass(frozen=True, kw_only=True)
class Tally:
    """Results from one point of view."""

    wins: int
    """Games won."""
    draws: int
    """Games drawn under the rules."""
    losses: int
    """Games lost."""
    stopped: int
    """Games stopped at `max_moves`. They score as draws."""

    @property
    def games(self) -> int:
        """How many games there are."""
        return self.wins + self.draws + self.losses + self.stopped

    @property
    def score(self) -> float | None:
        """The share of the points, from 0 to 1, or None if there is no game."""
        return (self.wins + (self.draws + self.stopped) / 2) / self.games if self.games else None


@dataclass(frozen=True, kw_only=True)
class Elo:
    """How much stronger one player is than another, with a 95% interval."""

    value: float
    """The estimate. It is always finite: a clean sweep counts as a quarter of a point short."""
    low: float
    """The interval's lower end, which is -inf if every game was lost."""
    high: float
    """The interval's upper end, which is inf if every game was won."""

    def __str__(self) -> str:
        return f"{self.value:+.0f} [{self.low:+.0f}, {self.high:+.0f}]"


@dataclass(frozen=True, kw_only=True)
class Standing:
    """A score with what it says about strength."""

    tally: Tally
    """The results."""
    pairs: tuple[int, ...]
    """How many pairs gave 0, 0.5, 1, 1.5 and 2 points. A repeated pair is left out."""
    elo: Elo | None
    """The rating from those pairs, or None if there is none."""


@dataclass(frozen=True, kw_only=True)
class PlayerTotals:
    """One player's results and work."""

    name: str
    """Its name."""
    tally: Tally
    """All its results."""
    by_side: dict[Side, Tally]
    """Its results with each side."""
    forfeits: int
    """How many games it lost by a crash, a hang, a flood or an illegal move."""
    moves: int
    """How many moves it chose."""
    nodes: int
    """How many nodes it said that it searched."""
    seconds: float
    """How long those moves took."""
    worst_overrun: float | None
    """The most seconds by which a move outlasted its move time, or None if it was given none."""


@dataclass(frozen=True, kw_only=True)
class SprtStatus:
    """Where a sequential probability ratio test stands."""

    elo0: float
    """The weaker hypothesis."""
    elo1: float
    """The stronger hypothesis."""
    alpha: float
    """The chance of wrongly accepting `elo1`."""
    beta: float
    """The chance of wrongly accepting `elo0`."""
    llr: float
    """The log-likelihood ratio of `elo1` to `elo0`."""
    lower: float
    """The ratio at which the test fails."""
    upper: float
    """The ratio at which it passes."""
    passed: bool | None
    """True if it accepted `elo1`, False if `elo0`, and None if the games ran out first."""


@dataclass(frozen=True, repr=False)
class MatchGame(Record):
    """A record of a match's game."""

    _: KW_ONLY
    round: int
    """Its place in the match, from 1. In the odd rounds `a` is red or gold."""
    opening_moves: int
    """How many of its moves were given to the players."""
    winner: Literal["a", "b"] | None
    """Which player won, if either did."""
    fault: str | None
    """What the loser did wrong, if the game was forfeited."""

    def __repr__(self) -> str:
        fault = f" ({self.fault})" if self.fault else ""
        return f"<MatchGame {self.round}: {self.result} after {self.game.ply} moves{fault}>"


@dataclass(frozen=True, kw_only=True, repr=False)
class MatchResult:
    """The games of a match, with their totals. `str()` gives the totals as a page of text."""

    games: list[MatchGame]
    """Every game in order, up to the one that decided the test, if one did."""
    a: PlayerTotals
    """The first player."""
    b: PlayerTotals
    """The second player."""
    all: Standing
    """The standing of `a` over all the games."""
    without_forfeits: Standing
    """Its standing over the games that neither player forfeited."""
    sides: dict[Side, Tally]
    """Each side's results, whoever played it."""
    reasons: dict[Reason, Tally]
    """The results of `a` by what ended the game."""
    repeated: int
    """How many games repeated an earlier one, move for move and with the same sides."""
    resumed: int = field(default=0, compare=False)
    """How many of the games were read from the file, and not played in this call."""
    sprt: SprtStatus | None
    """The test, if there was one."""
    _text: str = field(compare=False)

    @property
    def score(self) -> float:
        """The share of the points that `a` won, from 0 to 1."""
        return self.all.tally.score or 0.0

    @property
    def elo(self) -> Elo | None:
        """How much stronger `a` is, or None if no pair of games was played."""
        return self.all.elo

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        parts = [f"{self.score:.1%} of {len(self.games)}"]
        if self.elo:
            parts.append(f"Elo {self.elo}")
        if forfeits := self.a.forfeits + self.b.forfeits:
            parts.append(f"{forfeits} forfeited")
        return f"<MatchResult of {self.a.name!r} against {self.b.name!r}: {', '.join(parts)}>"


@dataclass(frozen=True, kw_only=True)
class Rating:
    """One player's strength and results in a tournament."""

    name: str
    """Its name, which no other player of the tournament has."""
    elo: Elo | None
    """How much stronger it is than the player that was given first, judged from all the matches.
    It is None if no pair of games was played."""
    tally: Tally
    """All its results."""
    forfeits: int
    """How many games it lost by a crash, a hang, a flood or an illegal move."""


@dataclass(frozen=True, kw_only=True, repr=False)
class TournamentResult:
    """The matches of a tournament, with the ratings. `str()` gives both as tables."""

    ratings: list[Rating]
    """The players, from the strongest. The one that was given first has the Elo 0."""
    matches: list[MatchResult]
    """The matches of the player that was given first, then the others of the second, and so on."""
    _text: str = field(compare=False)

    @property
    def games(self) -> list[MatchGame]:
        """A new list of every game, match by match."""
        return [game for result in self.matches for game in result.games]

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        players = ", ".join(
            f"{it.name!r} {it.elo.value:+.0f}" if it.elo else repr(it.name) for it in self.ratings
        )
        return f"<TournamentResult of {len(self.games)} games: {players}>"
