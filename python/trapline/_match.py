"""Matches between two players."""

import json
import math
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, closing
from typing import Any, Literal

from . import _native, arimaa, jungle
from ._calls import Calls
from ._errors import Error
from ._player import Player, native_fields
from ._records import Record
from ._words import Reason, Side
from .results import Elo, MatchGame, MatchResult, PlayerTotals, Sprt, Standing, Tally

_AnyPlayer = str | Player | Callable[[Any], object]
_Opening = str | jungle.Position | jungle.Game | arimaa.Position | arimaa.Game | Record

_TIMEOUT = 60.0
_SPRT_ERRORS = 0.05, 0.05
_WINNERS: dict[int | None, Literal["a", "b"]] = {0: "a", 1: "b"}


def match(
    game: Literal["jungle", "arimaa"],
    a: _AnyPlayer,
    b: _AnyPlayer,
    *,
    games: int = 200,
    rules: str | jungle.Rules | arimaa.Rules | None = None,
    openings: str | os.PathLike[str] | Iterable[_Opening] | None = None,
    seed: int = 0,
    max_moves: int = 1000,
    parallel: int = 1,
    sprt: Sequence[float] | None = None,
    file: str | os.PathLike[str] | None = None,
    progress: bool = True,
) -> MatchResult:
    """Play a match, in pairs of games that share an opening and swap the sides.

    A player that raises an exception, crashes, hangs, floods its output or moves illegally loses
    that game, and the match goes on. Ctrl-C stops the match and ends its processes.

    Args:
        game: Which game.
        a: The player whose score and Elo are reported: a level such as "hard", a function from a
            copy of the game to a move, a Player, or a player's text such as "hard,time=50ms". A
            function is called on other threads, and on several at once if `parallel` is above 1.
        b: Its opponent.
        games: How many games.
        rules: The rules, which also replace those of the openings.
        openings: Positions, their text, games or records to play on from, or a file of them. By
            default each pair gets a short random line that is roughly even.
        seed: What decides the random openings and the levels' chance choices.
        max_moves: Stop a game this many moves after its opening, both sides' together.
        parallel: How many games to play at once.
        sprt: `(elo0, elo1)` or `(elo0, elo1, alpha, beta)`: stop once it is clear whether `a` is
            `elo0` or `elo1` stronger.
        file: Add each game to this file as it ends, and resume the match that it holds.
        progress: Whether to show a progress bar, and each forfeit, on standard error.

    Raises:
        Error: A setting is wrong, a player cannot start, or the file is in use or holds something
            other than this match.
        OSError: A file cannot be read or written.
    """
    if game not in ("jungle", "arimaa"):
        raise Error(f'game must be "jungle" or "arimaa", not {game!r}')
    if sprt is not None and len(sprt) not in (2, 4):
        raise Error(f"sprt must be (elo0, elo1) or (elo0, elo1, alpha, beta), not {sprt!r}")
    module: Any = jungle if game == "jungle" else arimaa
    plan: dict[str, object] = {
        "game": game,
        "games": games,
        "rules": str(module.Game(rules=rules).rules),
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
        plan["openings"] = [_as_game(opening, module.Game) for opening in openings]

    with _Watcher(games, progress) as watcher:
        plan["players"] = [watcher.seat(a), watcher.seat(b)]
        played, totals, text = _native.play_match(plan, watcher)
    records = [
        MatchGame(*parts, round=round, opening_moves=given, winner=_WINNERS.get(won), fault=fault)
        for parts, round, given, won, fault in played
    ]
    return _result(records, json.loads(totals), text)


def _as_game(opening: _Opening, from_position: Callable[[object], object]) -> object:
    if isinstance(opening, Record):
        return opening.game
    return opening if isinstance(opening, jungle.Game | arimaa.Game) else from_position(opening)


class _Watcher(ExitStack):
    """Holds the progress bar and the Python players' threads, and hears from the native match."""

    def __init__(self, games: int, shows_progress: bool) -> None:
        super().__init__()
        self._games = games
        self._shows_progress = shows_progress
        self._bar: Any = None
        self._calls: list[Calls] = []

    def seat(self, player: _AnyPlayer) -> object:
        if isinstance(player, str):
            return player
        player = player if isinstance(player, Player) else Player(player)
        fields = native_fields(player)
        if callable(player.kind):
            timeout = _TIMEOUT if player.timeout is None else player.timeout
            calls = self.enter_context(closing(Calls(player.kind, timeout)))
            self._calls.append(calls)
            name = player.name or getattr(player.kind, "__name__", type(player.kind).__name__)
            fields.update(kind=calls.put, name=name, timeout=timeout)
        return fields

    def tick(self) -> None:
        for calls in self._calls:
            calls.tick()

    def forfeit(self, round: int, winner: int, fault: str) -> None:
        if self._bar is not None:
            self._bar.write(f"game {round}: {'ba'[winner]} forfeits: {fault}", file=sys.stderr)

    def progress(self, ended: int, standing: str, llr: float | None) -> None:
        if not self._shows_progress:
            return
        if self._bar is None:
            # It takes longer to import than all the rest of the package.
            from tqdm.auto import tqdm

            self._bar = self.enter_context(tqdm(total=self._games, initial=ended, unit="game"))
        standing += "" if llr is None else f", LLR {llr:.2f}"
        self._bar.set_postfix_str(standing, refresh=False)
        self._bar.update(ended - self._bar.n)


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
        sprt=totals["sprt"] and Sprt(**totals["sprt"]),
        _text=text,
    )


def _standing(tally: dict[str, int], pairs: list[int], elo: dict[str, Any] | None) -> Standing:
    # JSON has null for an infinite end of the interval.
    ends = {"low": -math.inf, "high": math.inf}
    finite = {name: value for name, value in (elo or {}).items() if value is not None}
    rating = Elo(**ends | finite) if elo else None
    return Standing(tally=Tally(**tally), pairs=tuple(pairs), elo=rating)
