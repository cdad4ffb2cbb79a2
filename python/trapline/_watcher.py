"""The Python side of a match or a tournament under way."""

import signal
import threading
from contextlib import ExitStack, closing

from ._calls import Calls, parameters_of
from ._errors import Error
from ._identity import identified
from ._learning.evaluate import name_of
from ._learning.mcts import Mcts, native_settings
from ._player import AnyPlayer, Player, native_fields
from ._progress import Progress

_TIMEOUT = 60.0
_FATAL = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


class Watcher(ExitStack):
    """Holds the progress bar and the Python players' threads, and hears from the native match."""

    def __init__(
        self, *, shows_progress: bool, has_file: bool = False, is_match: bool = False
    ) -> None:
        super().__init__()
        self._shows_progress, self._has_file, self._is_match = shows_progress, has_file, is_match
        self._signalled: int | None = None
        # These would end Python at once, and leave the engines running.
        if threading.current_thread() is threading.main_thread():
            self.callback(self._pass_signal_on)
            for number in _FATAL:
                if signal.getsignal(number) == signal.SIG_DFL:
                    self.callback(signal.signal, number, signal.signal(number, self._stop))
        self._bar = Progress(0, "game", shown=False)
        self._calls: list[Calls] = []

    def enter(self, player: AnyPlayer) -> object:
        if isinstance(player, str):
            return player
        player = player if isinstance(player, Player) else Player(player)
        fields = native_fields(player)
        if isinstance(player.kind, Mcts):
            name = player.name or f"mcts({name_of(player.kind.evaluate)})"
            fields.update(kind=native_settings(player.kind), name=name)
        elif callable(player.kind):
            name = player.name or name_of(player.kind)
            for limit in {"nodes", "depth"} - parameters_of(player.kind):
                if fields[limit] is not None:
                    raise Error(
                        f"player {name!r} has no parameter {limit}: without one, a function takes "
                        "only a name and a timeout, seconds or a clock"
                    )
            # Match files have the default in the player's text.
            if player.timeout is None and player.seconds is None and player.clock is None:
                fields["timeout"] = _TIMEOUT
            if player.identity is None:
                fields["identity"] = self.enter_context(identified(player.kind, self._has_file))
            calls = self.enter_context(closing(Calls(player.kind)))
            self._calls.append(calls)
            fields.update(kind=calls.put, name=name)
        return fields

    def _stop(self, number: int, _frame: object) -> None:
        self._signalled = number
        raise SystemExit(128 + number)

    def _pass_signal_on(self) -> None:
        if self._signalled is not None:
            signal.raise_signal(self._signalled)

    def begin(self, games: int) -> None:
        self._bar = self.enter_context(closing(Progress(games, "game", shown=self._shows_progress)))

    def tick(self) -> None:
        for calls in self._calls:
            calls.tick()

    def forfeit(self, names: list[str], round: int, winner: int, fault: str) -> None:
        loser = ("ab" if self._is_match else names)[1 - winner]
        self._bar.write(f"{self._heading(names)}game {round}: {loser} forfeits: {fault}")

    def progress(self, ended: int, names: list[str], standing: str, llr: float | None) -> None:
        test = "" if llr is None else f", LLR {llr:.2f}"
        self._bar.show(ended, self._heading(names) + standing + test)

    def _heading(self, names: list[str]) -> str:
        """A tournament's news must say which match it is about."""
        return "" if self._is_match else "{} against {}: ".format(*names)
