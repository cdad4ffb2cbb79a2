"""Tree search over many games at once."""

from collections.abc import Iterable
from contextlib import closing
from dataclasses import KW_ONLY, dataclass, fields
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .. import _arguments as check
from .. import _native
from .._arguments import AnyGame, AnyPosition
from .._errors import Error
from .._progress import Progress
from .evaluate import Evaluate, call_network, name_of

# A search shows its progress once it has taken this many seconds.
_QUIET = 2.0


@dataclass(frozen=True, eq=False)
class MctsResult:
    """What a search has found, with a row for each game."""

    action: NDArray[np.int64]
    """The action to play."""
    policy: NDArray[np.float32]
    """Each action's share of the simulations. A proven win gets all, and a proven loss none."""
    visits: NDArray[np.int64]
    """Each action's simulations, with those kept from earlier searches."""
    value: NDArray[np.float32]
    """The result expected for the player who acts, from -1 to 1."""
    proven: NDArray[np.bool_]
    """Whether `value` is the result of best play."""

    def __repr__(self) -> str:
        with np.printoptions(precision=2, threshold=8, suppress=True):
            return f"<MctsResult: action {self.action}, value {self.value}>"


@dataclass(frozen=True, eq=False, repr=False)
class Mcts:
    """PUCT search, as in AlphaZero. It is also a player for `trapline.match`.

    >>> from trapline import jungle
    >>> game = jungle.Game("l6/7/3C3/7/7/7/7/7/7 w")
    >>> found = Mcts(simulations=200).search([game])
    >>> game.action_text(found.action[0]), bool(found.proven[0])
    ('d7d8', True)
    """

    evaluate: Evaluate | None = None
    """`evaluate(observations, masks) -> (logits, values)`, for a batch with at most a row a game.
    A value is for the player who acts next, from -1 to 1. With None, it plays random rollouts."""
    _: KW_ONLY
    simulations: int = 400
    """How many a search adds to each tree, unless it proves the result sooner."""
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
    """That of the observations: float32 or uint8."""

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
        if not self.reuse:
            self.clear()
        seed = np.random.SeedSequence([self.seed, self._searches]).generate_state(1, np.uint64)
        with closing(Progress(self.simulations, "sim", shown=progress, delay=_QUIET)) as bar:
            settings = native_settings(self)
            found = self._forest.search(batch, check.as_game, settings, int(seed[0]), bar.show)
        vars(self)["_searches"] += 1
        return MctsResult(*found)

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
    moves = mcts.temperature_moves
    return {
        "simulations": check.count("simulations", mcts.simulations),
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
