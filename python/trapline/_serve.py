"""Any player as an engine for other people's controllers."""

import sys
import threading
from concurrent.futures import Future, wait
from contextlib import redirect_stdout
from contextvars import copy_context

from . import _native
from ._arguments import GameName, game_type
from ._engine import Engine
from ._player import AnyPlayer
from ._watcher import Watcher

# How often, in seconds, the calls of a function are looked after.
_TICK = 0.1


def serve(
    game: GameName,
    player: AnyPlayer | Engine,
    *,
    name: str | None = None,
    author: str | None = None,
    version: str | None = None,
) -> None:
    """Be an engine on standard input and output: Jungle over UCI, or Arimaa over AEI.

    It returns at `quit`, or at the end of the input. Meanwhile `print` writes to standard error, so
    that it cannot disturb the protocol. A player that raises an exception or moves illegally gives
    up that game, and the controller is told why.

    Args:
        game: Which game.
        player: Any player of `trapline.match`, or an Engine. It keeps to the controller's limits
            and clock, and to its own. A function with a parameter `seconds`, `nodes` or `depth` is
            told that limit. One with a parameter `stop` gets a function that returns True once the
            move is wanted. A second after that, any legal move is sent in its place.
        name: What it calls itself. The default is the player's name.
        author: Who it says wrote it.
        version: The version that it gives.

    Raises:
        Error: A setting is wrong, or the player cannot start.
        OSError: The controller has gone, or sent a command that AEI does not have.
    """
    game_type(game)
    sys.stdout.flush()
    with Watcher(shows_progress=False) as watcher, redirect_stdout(sys.stderr):
        native = player._native if isinstance(player, Engine) else watcher.enter(player)
        served: Future[None] = Future()

        def run() -> None:
            try:
                _native.serve(game, native, [name, author, version])
                served.set_result(None)
            except BaseException as error:
                served.set_exception(error)

        # A read cannot be interrupted, so Ctrl-C leaves this thread behind.
        threading.Thread(target=copy_context().run, args=(run,), daemon=True).start()
        while not wait([served], _TICK).done:
            watcher.tick()
        served.result()
