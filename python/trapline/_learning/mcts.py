"""Tree search, over one game or many at once."""

from collections.abc import Iterable
from contextlib import closing
from dataclasses import KW_ONLY, dataclass, fields, replace
from functools import partial
from typing import Any, Generic, Literal, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .. import _arguments as check
from .. import _native, arimaa, jungle
from .._arguments import AnyGame, AnyPosition
from .._errors import Error
from .._found import GameOrPosition, Move_co, limits_of
from .._progress import Progress
from .evaluate import Evaluate, call_network, name_of

Algorithm: TypeAlias = Literal["puct", "gumbel"]

# A search shows its progress once it has taken this many seconds.
_QUIET = 2.0


@dataclass(frozen=True, eq=False)
class MctsResult:
    """What a search has found, with a row for each game."""

    action: NDArray[np.int64]
    """The action to play."""
    policy: NDArray[np.float32]
    """Each action's share of the simulations, or with "gumbel" of the improved policy. A proven win
    gets all, and a proven loss none."""
    visits: NDArray[np.int64]
    """Each action's simulations, with those kept from earlier searches."""
    value: NDArray[np.float32]
    """The result expected for the player who acts, from -1 to 1."""
    proven: NDArray[np.bool_]
    """Whether `value` is the result of best play."""

    def __repr__(self) -> str:
        with np.printoptions(precision=2, threshold=8, suppress=True):
            return f"<MctsResult: action {self.action}, value {self.value}>"


@dataclass(frozen=True, eq=False)
class MctsMove(Generic[Move_co]):
    """The whole move that `Mcts.best` has found."""

    pv: tuple[Move_co, ...]
    """The move, and those that the search expects to follow it."""
    value: float
    """The result expected for the side to move, from -1 to 1."""
    values: tuple[float, ...]
    """The same after each move of `pv`, still for the side that is to move now."""
    proven: bool
    """Whether `value` is the result of best play."""
    policy: NDArray[np.float32]
    """Each action's share, as in `MctsResult`, for the move's first action."""
    simulations: int
    """How many it took."""

    @property
    def move(self) -> Move_co:
        """The move to play."""
        return self.pv[0]

    def __repr__(self) -> str:
        return f"<MctsMove: {self.move}, value {self.value:.2f}>"


@dataclass(frozen=True, eq=False, repr=False)
class Mcts:
    """Tree search, as in AlphaZero. It is also a player for `trapline.match`.

    >>> from trapline import jungle
    >>> game = jungle.Game("l6/7/3C3/7/7/7/7/7/7 w")
    >>> found = Mcts(simulations=200).search([game])
    >>> game.action_text(found.action[0]), bool(found.proven[0])
    ('d7d8', True)
    """

    evaluate: Evaluate | None = None
    """`evaluate(observations, masks) -> (logits, values)`, with up to `leaves` rows for each game.
    A value is for the player who acts next, from -1 to 1. With None, it plays random rollouts."""
    _: KW_ONLY
    algorithm: Algorithm = "puct"
    """AlphaZero's "puct", or "gumbel", which does better with few simulations. That has no
    `exploration`, and with any `noise` or `temperature` it draws its contenders at random."""
    simulations: int = 400
    """How many a search adds to each tree, unless it proves the result sooner."""
    leaves: int = 1
    """How many positions of one tree a call of `evaluate` may get."""
    considered: int = 16
    """How many of the root's actions contend in Gumbel's search."""
    exploration: float = 1.5
    """The weight of the prior against the values found."""
    noise: float = 0.0
    """The share of the root's prior that Dirichlet noise replaces."""
    noise_alpha: float = 0.3
    """The smaller it is, the fewer actions get the noise."""
    temperature: float = 0.0
    """Above 0, the action is drawn in proportion to `visits ** (1 / temperature)`."""
    temperature_moves: int | None = None
    """After this many moves of a game, the temperature is 0."""
    reuse: bool = True
    """Whether a game that has gone on from one of the last search keeps its part of the tree.
    The kept root is judged again, and if `evaluate` has changed, the search starts afresh."""
    seed: int = 0
    """What decides the noise, the draws and the rollouts. A match uses its own seed."""
    dtype: DTypeLike = np.float32
    """That of the observations: float32, uint8 or "packed", as `Encoding` describes."""

    def __post_init__(self) -> None:
        check.seed_of(self.seed)
        self._forest: _native.Forest
        self._searches: int
        vars(self).update(_forest=_native.Forest(native_settings(self)), _searches=0)

    def search(
        self,
        games: Iterable[AnyGame | AnyPosition] | AnyGame | AnyPosition,
        *,
        progress: bool = True,
    ) -> MctsResult:
        """Search games of one kind, which are not changed. A single game is a batch of one.

        Ctrl-C stops it. With `progress`, a search that takes long shows a bar on standard error.

        Raises:
            Error: A game is over, or `evaluate` gave a wrong shape or a NaN. An exception from
                `evaluate` itself is raised as it is.
        """
        given = [games] if isinstance(games, AnyGame | AnyPosition) else games
        batch = list(given)
        if not batch:
            raise Error("there are no games to search")
        seed = self._begin()
        with closing(Progress(self.simulations, "sim", shown=progress, delay=_QUIET)) as bar:
            settings = native_settings(self)
            found = self._forest.search(batch, check.as_game, settings, seed, bar.show)
        vars(self)["_searches"] += 1
        return MctsResult(*found)

    def best(
        self,
        game: GameOrPosition[Move_co],
        *,
        simulations: int | None = None,
        seconds: float | None = None,
        clock: arimaa.Clock | jungle.Clock | None = None,
    ) -> MctsMove[Move_co]:
        """Find a whole move for one game, which is not changed. In Arimaa that is a whole turn.

        The first limit to be reached ends the search. Ctrl-C stops it.

        >>> from trapline import jungle
        >>> Mcts(leaves=8).best(jungle.Game("l6/7/3C3/7/7/7/7/7/7 w"))
        <MctsMove: d7d8, value 1.00>

        Args:
            game: A Game or a Position.
            simulations: How many each action of the move gets. With no limit, the usual number.
            seconds: How long the whole move takes.
            clock: The game's clock, of which the move takes a share. It is not charged.

        Raises:
            Error: As for `search`, or a limit is out of range.
        """
        if simulations is not None:
            # It checks their range.
            replace(self, simulations=simulations)
        limits = limits_of(seconds, simulations, None, seed=self._begin())
        pv, value, values, proven, policy, spent = self._forest.best(
            check.as_game(game), native_settings(self), limits, clock
        )
        vars(self)["_searches"] += 1
        return MctsMove(tuple(pv), value, tuple(values), proven, policy, spent)

    def _begin(self) -> int:
        """The seed of the next search."""
        if not self.reuse:
            self.clear()
        seeds = np.random.SeedSequence([self.seed, self._searches])
        return int(seeds.generate_state(1, np.uint64)[0])

    def clear(self) -> None:
        """Forget the trees that are kept for the next search."""
        self._forest.clear()

    def __repr__(self) -> str:
        settings = ((field, getattr(self, field.name)) for field in fields(self)[1:])
        given = [f"{field.name}={value!r}" for field, value in settings if value != field.default]
        network = [] if self.evaluate is None else [name_of(self.evaluate)]
        return f"Mcts({', '.join(network + given)})"

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_forest"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        vars(self)["_forest"] = _native.Forest(native_settings(self))


def search_settings(mcts: Mcts) -> dict[str, Any]:
    """The numbers that shape a search, each of a type that the native module takes."""
    reals = "exploration", "noise", "noise_alpha", "temperature"
    counts, moves = ("simulations", "leaves", "considered"), mcts.temperature_moves
    return {
        "algorithm": mcts.algorithm,
        **{name: check.count(name, getattr(mcts, name)) for name in counts},
        **{name: check.real(name, getattr(mcts, name)) for name in reals},
        "temperature_moves": moves
        if moves is None
        else check.count("temperature_moves", moves, least=0),
    }


def native_settings(mcts: Mcts) -> dict[str, Any]:
    """The search as the native module reads it."""
    if mcts.evaluate is not None and not callable(mcts.evaluate):
        raise TypeError(f"evaluate must be a function or None, not {mcts.evaluate!r}")
    evaluate = None if mcts.evaluate is None else partial(call_network, mcts.evaluate)
    return {**search_settings(mcts), "evaluate": evaluate, "dtype": check.plane_dtype(mcts.dtype)}
