"""Matches between two players, and tournaments among more."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from itertools import islice
from typing import Any

from . import _native
from ._arguments import AnyGame, AnyRules, GameName, Start, game_type
from ._cluster import Cluster, run_jobs, task_options
from ._errors import Error
from ._player import AnyPlayer
from ._records import Record
from ._results import read_result
from ._watcher import Watcher
from .results import MatchResult, TournamentResult

_Openings = str | os.PathLike[str] | Iterable[Start] | None

_SPRT_ERRORS = 0.05, 0.05


def match(
    game: GameName,
    a: AnyPlayer,
    b: AnyPlayer,
    *,
    games: int = 200,
    rules: AnyRules = None,
    openings: _Openings = None,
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
    if sprt is not None and len(sprt) not in (2, 4):
        raise Error(f"sprt must be (elo0, elo1) or (elo0, elo1, alpha, beta), not {sprt!r}")
    plan = _plan(game, games, rules, openings, seed, max_moves, parallel, file)
    plan["sprt"] = None if sprt is None else (*sprt, *_SPRT_ERRORS)[:4]
    return _play(plan, [a, b], ray, progress, is_match=True).matches[0]


def tournament(
    game: GameName,
    players: Iterable[AnyPlayer],
    *,
    games: int = 200,
    gauntlet: bool = False,
    rules: AnyRules = None,
    openings: _Openings = None,
    seed: int = 0,
    max_moves: int = 1000,
    parallel: int | None = None,
    file: str | os.PathLike[str] | None = None,
    ray: Cluster = False,
    progress: bool = True,
) -> TournamentResult:
    """Play a match between each two players, and rate the players by all the games.

    >>> result = tournament("jungle", ["normal", "easy", "easy"], games=2, progress=False)
    >>> [(rating.name, rating.tally.games) for rating in result.ratings[:1]]
    [('normal', 4)]

    The options that are not named below, and the errors, are those of `match`.

    Args:
        game: Which game.
        players: From 2 to 100 players, each as `match` takes it. The first has the Elo 0.
        games: How many games each match has.
        gauntlet: Whether only the first player meets the others.
        file: Add each game to this file as it ends, and resume the tournament that it holds.
            Players may be added between runs.
    """
    # A set has no order, and the others would not iterate over players.
    if isinstance(players, str | Mapping | set | frozenset) or not isinstance(players, Iterable):
        raise TypeError(f"players must be a list of players, not {type(players).__name__}")
    plan = _plan(game, games, rules, openings, seed, max_moves, parallel, file)
    return _play({**plan, "gauntlet": gauntlet}, list(players), ray, progress, is_match=False)


def _plan(
    game: GameName,
    games: int,
    rules: AnyRules,
    openings: _Openings,
    seed: int,
    max_moves: int,
    parallel: int | None,
    file: str | os.PathLike[str] | None,
) -> dict[str, object]:
    """The settings as the native module reads them, but for the players."""
    new_game = game_type(game)
    plan: dict[str, object] = {
        "game": game,
        "gauntlet": False,
        "games": games,
        "rules": str(new_game(rules=rules).rules),
        "openings": None,
        "openings_file": None,
        "seed": seed,
        "max_moves": max_moves,
        "parallel": parallel,
        "sprt": None,
        "file": None if file is None else os.fspath(file),
    }
    if isinstance(openings, str | os.PathLike):
        plan["openings_file"] = openings
    elif openings is not None:
        plan["openings"] = [_as_game(opening, new_game) for opening in openings]
    return plan


def _play(
    plan: dict[str, object], players: list[AnyPlayer], ray: Cluster, progress: bool, is_match: bool
) -> TournamentResult:
    options, has_file = task_options(ray), plan["file"] is not None
    with Watcher(shows_progress=progress, has_file=has_file, is_match=is_match) as watcher:
        plan["players"] = [watcher.enter(player) for player in players]
        if options is None:
            parts = _native.play_tournament(plan, watcher)
        else:
            parts = _play_on_ray(plan, players, watcher, options)
    return read_result(*parts)


def _as_game(opening: Start, from_position: Callable[[object], object]) -> object:
    if isinstance(opening, Record):
        return opening.game
    return opening if isinstance(opening, AnyGame) else from_position(opening)


def _play_on_ray(
    plan: dict[str, object],
    players: Sequence[AnyPlayer],
    watcher: Watcher,
    options: Mapping[str, Any],
) -> "_native._TournamentParts":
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
    with Watcher(shows_progress=False) as watcher:
        plan = {**plan, "players": [watcher.enter(player) for player in players]}
        return [Record(*parts) for parts in _native.play_fixtures(plan, fixtures, watcher)]
