"""Reads what the native module says of a match or a tournament."""

import json
import math
from typing import Any, Literal

from . import _native
from ._words import Reason, Side
from .results import (
    Elo,
    MatchGame,
    MatchResult,
    PlayerTotals,
    Rating,
    SprtStatus,
    Standing,
    Tally,
    TournamentResult,
)

_WINNERS: dict[int | None, Literal["a", "b"]] = {0: "a", 1: "b"}


def read_result(matches: "list[_native._MatchParts]", ratings: str, text: str) -> TournamentResult:
    return TournamentResult(
        ratings=[
            Rating(**own | {"elo": _elo(own["elo"]), "tally": Tally(**own["tally"])})
            for own in json.loads(ratings)
        ],
        matches=[_match(parts) for parts in matches],
        _text=text,
    )


def _match(parts: "_native._MatchParts") -> MatchResult:
    played, totals, text = parts[0], json.loads(parts[1]), parts[2]
    games = [
        MatchGame(*fields, round=round, opening_moves=given, winner=_WINNERS.get(won), fault=fault)
        for fields, round, given, won, fault in played
    ]
    sides = {Side(side["name"]): Tally(**side["tally"]) for side in totals["sides"]}
    a, b = (
        PlayerTotals(
            name=player["name"],
            tally=Tally(**player["tally"]),
            by_side={
                side: Tally(**own) for side, own in zip(sides, player["by_side"], strict=True)
            },
            forfeits=player["forfeits"],
            **player["effort"],
        )
        for player in totals["players"]
    )
    return MatchResult(
        games=games,
        a=a,
        b=b,
        all=_standing(**totals["all"]),
        without_forfeits=_standing(**totals["without_forfeits"]),
        sides=sides,
        reasons={Reason(name): Tally(**tally) for name, tally in totals["reasons"].items()},
        repeated=totals["repeated"],
        resumed=totals["resumed"],
        sprt=totals["sprt"] and SprtStatus(**totals["sprt"]),
        _text=text,
    )


def _standing(tally: dict[str, int], pairs: list[int], elo: dict[str, Any] | None) -> Standing:
    return Standing(tally=Tally(**tally), pairs=tuple(pairs), elo=_elo(elo))


def _elo(elo: dict[str, Any] | None) -> Elo | None:
    # JSON has null for an infinite end of the interval.
    ends = {"low": -math.inf, "high": math.inf}
    finite = {name: value for name, value in (elo or {}).items() if value is not None}
    return Elo(**ends | finite) if elo else None
