"""Who plays in a match."""

import os
import shlex
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, fields
from typing import Literal

from . import arimaa, jungle
from ._errors import Error
from ._learning.mcts import Mcts
from ._numbers import count

PROTOCOLS = "uci", "jcei", "aei"
_KINDS = "easy", "normal", "hard", "engine", *PROTOCOLS
Command = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]


@dataclass(frozen=True, repr=False)
class Player:
    """A player of `trapline.match`, with its settings.

    >>> Player("hard", seconds=0.05)
    Player('hard', seconds=0.05)
    >>> rival = Player("uci", command=["./rival", "-q"], depth=8, options={"Book": False})
    """

    kind: (
        Literal["easy", "normal", "hard", "engine", "uci", "jcei", "aei"]
        | Mcts
        | Callable[..., object]
    )
    """A level; "engine", which is ours with a limit; the protocol of an outside `command`; an Mcts;
    or a function that is given a copy of the game, and returns a move, its text or "resign".
    A function with a parameter `seconds`, `nodes` or `depth` is told that limit. On a clock,
    `seconds` is the share of the clock that the move should take."""
    _: KW_ONLY
    command: Command | None = None
    """An outside engine's program and arguments. A str is split as a POSIX shell splits it."""
    name: str | None = None
    """What results and records call it."""
    identity: str | None = None
    """What a match file knows it by, such as a version. The default is its program, its code and
    the values that the code uses, or what its network says of fixed positions."""
    seconds: float | None = None
    """The time for each move."""
    clock: arimaa.TimeControl | jungle.TimeControl | str | None = None
    """A time control such as "1m+1s", in place of `seconds`. A fallen flag loses the game."""
    nodes: int | None = None
    """The nodes for each move."""
    depth: int | None = None
    """The depth of each search."""
    contempt: int | None = None
    """How much "engine" or "hard" shuns a draw in Jungle, from 0 to 100."""
    threads: int | None = None
    """How many threads it searches on."""
    hash_mb: int | None = None
    """The size of its table, in megabytes."""
    tablebase: str | os.PathLike[str] | None = None
    """A folder of solved Jungle endings, for "engine" and "hard"."""
    weights: str | os.PathLike[str] | None = None
    """A file of weights, for "engine" and the levels."""
    send_moves: bool | None = None
    """With False, an outside engine is sent each position without the moves that led to it."""
    timeout: float | None = None
    """The seconds after which a function or an outside engine has hung, and loses the game. The
    default is 10 more than `seconds`, all that `clock` allows, or else 60."""
    options: Mapping[str, object] | None = None
    """Options for an outside engine. A value of None sends the name alone."""

    def __post_init__(self) -> None:
        if not (callable(self.kind) or isinstance(self.kind, Mcts) or self.kind in _KINDS):
            wrong = Error if isinstance(self.kind, str) else TypeError
            kinds = f"an Mcts, a function or one of {', '.join(_KINDS)}"
            raise wrong(f"a player is {kinds}, not {self.kind!r}")
        if (self.command is None) == (self.kind in PROTOCOLS):
            raise Error("uci, jcei and aei need a command, and no other player takes one")

    def __repr__(self) -> str:
        settings = ((field.name, getattr(self, field.name)) for field in fields(self)[1:])
        given = "".join(f", {name}={value!r}" for name, value in settings if value is not None)
        return f"Player({self.kind!r}{given})"


AnyPlayer = str | Player | Mcts | Callable[..., object]


def native_fields(player: Player) -> dict[str, object]:
    """The player as the native module reads it."""
    settings = {field.name: getattr(player, field.name) for field in fields(player)}
    return {
        **settings,
        "contempt": None
        if player.contempt is None
        else count("contempt", player.contempt, least=0),
        "command": command_words(player.command),
        "options": option_texts(player.options),
    }


def command_words(command: Command | None) -> list[str]:
    if isinstance(command, str):
        try:
            # On Windows a backslash belongs to a path, and escapes nothing.
            return shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
        except ValueError as why:
            raise Error(f"cannot split the command {command!r}: {why}") from None
    words = [command] if isinstance(command, os.PathLike) else command or []
    return [os.fspath(word) for word in words]


def option_texts(options: Mapping[str, object] | None) -> list[tuple[str, str]]:
    return [(name, _option_text(value)) for name, value in (options or {}).items()]


def _option_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value)
