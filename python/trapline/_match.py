"""Matches between two players."""

import json
import math
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from itertools import islice
from typing import Any, Literal

from . import _native
from ._arguments import AnyGame, AnyRules, GameName, Start, game_type
from ._cluster import Cluster, run_jobs, task_options
from ._errors import Error
from ._player import AnyPlayer
from ._records import Record
from ._watcher import Watcher
from ._words import Reason, Side
from .results import Elo, MatchGame, MatchResult, PlayerTotals, SprtStatus, Standing, Tally

_SPRT_ERRORS = 0.05, 0.05
_WINNERS: dict[int | None, Literal["a", "b"]] = {0: "a", 1: "b"}


def match(
    game: GameName,
    a: AnyPlayer,
    b: AnyPlayer,
    *,
    games: int = 200,
    rules: AnyRules = None,
    openings: str | os.PathLike[str] | Iterable[Start] | None = None,
    seed: int = 0,
    max_moves: int = 1000,
    parallel: int | None = None,
    sprt: Sequence[float] | None = None,
    file: str | os.PathLike[str] | None = None,
    ray: Cluster = False,
    progress: bool = True,
) -> MatchResult:
    """Play a match, in pairs of games that share an opening and swap the sides.

    A player that raises an exception, crashes, hangs, floods its output or moves illegally loses
    that game, and the match goes on. Ctrl-C stops the match and ends its processes.

    Args:
        game: Which game.
        a: The player whose score and Elo are reported: a level such as "hard", an Mcts, a
            function from a copy of the game to a move, a Player, or a player's text such as
            "hard,time=50ms". A function is called on other threads, and on several at once if
            `parallel` is above 1. An Mcts searches all its games at once, on the caller's thread,
            and an exception from its `evaluate` ends the match.
        b: Its opponent.
        games: How many games.
        rules: The rules, which also replace those of the openings.
        openings: Positions, their text, games or records to play on from, or a file of them. By
            default each pair gets a short random line that is roughly even.
        seed: What decides the random openings and the levels' chance choices.
        max_moves: Stop a game this many moves after its opening, both sides' together.
        parallel: How many games to play at once, or in each task on Ray. The default is 1, or 128
            for an Mcts against another, "easy" or "normal".
        sprt: `(elo0, elo1)` or `(elo0, elo1, alpha, beta)`: stop once it is clear whether `a` is
            `elo0` or `elo1` stronger.
        file: Add each game to this file as it ends, and resume the match that it holds.
        ray: True to play on Ray, or the options of its tasks, such as `{"num_cpus": 2}`.
        progress: Whether to show a progress bar, and each forfeit, on standard error.

    Raises:
        Error: A setting is wrong, a player cannot start, or the file is in use or holds something
            other than this match between these players.
        OSError: A file cannot be read or written.
    """
    new_game, options = game_type(game), task_options(ray)
    if sprt is not None and len(sprt) not in (2, 4):
        raise Error(f"sprt must be (elo0, elo1) or (elo0, elo1, alpha, beta), not {sprt!r}")
    plan: dict[str, object] = {
        "game": game,
        "games": games,
        "rules": str(new_game(rules=rules).rules),
        "openings": None,
        "openings_file": None,
        "seed": seed,
        "max_moves": max_moves,
        "parallel": parallel,
        "sprt": None if sprt is None else (*sprt, *_SPRT_ERRORS)[:4],
        "file": None if file is None else os.fspath(file),
    }
    if isinstance(openings, str | os.PathLike):
        plan["openings_file"] = openings
    elif openings is not None:
        plan["openings"] = [_as_game(opening, new_game) for opening in openings]

    with Watcher(games, shows_progress=progress, has_file=file is not None) as watcher:
        plan["players"] = [watcher.enter(a), watcher.enter(b)]
        if options is None:
            played, totals, text = _native.play_match(plan, watcher)
        else:
            played, totals, text = _play_on_ray(plan, (a, b), watcher, options)
    records = [
        MatchGame(*parts, round=round, opening_moves=given, winner=_WINNERS.get(won), fault=fault)
        for parts, round, given, won, fault in played
    ]
    return _result(records, json.loads(totals), text)


def _as_game(opening: Start, from_position: Callable[[object], object]) -> object:
    if isinstance(opening, Record):
        return opening.game
    return opening if isinstance(opening, AnyGame) else from_position(opening)


def _play_on_ray(
    plan: dict[str, object],
    players: Sequence[AnyPlayer],
    watcher: Watcher,
    options: Mapping[str, Any],
) -> "_native._MatchParts":
    with closing(_native.Schedule(plan, watcher)) as schedule:
        fixtures = iter(schedule.deal, None)
        shares = iter(lambda: list(islice(fixtures, schedule.boards)), [])
        shared = (
            {**plan, **dict.fromkeys(["players", "openings", "openings_file", "file"])},
            players,
        )
        with closing(run_jobs(_play_share, shared, shares, options)) as played:
            while not schedule.is_over():
                for record in next(played)[1]:
                    schedule.book(record, watcher)
        return schedule.finish()


def _play_share(
    shared: tuple[dict[str, Any], Sequence[AnyPlayer]], fixtures: "list[_native._Fixture]"
) -> list[Record]:
    plan, players = shared
    with Watcher(len(fixtures), shows_progress=False) as watcher:
        plan = {**plan, "players": [watcher.enter(player) for player in players]}
        return [Record(*parts) for parts in _native.play_fixtures(plan, fixtures, watcher)]


def _result(games: list[MatchGame], totals: dict[str, Any], text: str) -> MatchResult:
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
    # JSON has null for an infinite end of the interval.
    ends = {"low": -math.inf, "high": math.inf}
    finite = {name: value for name, value in (elo or {}).items() if value is not None}
    rating = Elo(**ends | finite) if elo else None
    return Standing(tally=Tally(**tally), pairs=tuple(pairs), elo=rating)
