"""Many games stepped at once."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from .. import _arguments as check
from .. import _native
from .._arguments import MAX_MOVES, AnyGame, AnyRules, GameName, Starts
from .._errors import Error
from .encoding import Encoding
from .step import EnvStep


@dataclass(frozen=True, kw_only=True)
class EnvState:
    """All that decides how a `VecEnv` goes on, given its settings."""

    seed: int
    """What decides the starts and the sampled actions."""
    samples: int
    """How often actions have been sampled."""
    games: tuple[AnyGame, ...] = field(repr=False)
    """The games under way."""
    moves: tuple[int, ...] = field(repr=False)
    """Each one's moves since its start."""
    episodes: tuple[int, ...] = field(repr=False)
    """How many games came before each in its place."""


class VecEnv:
    """Games that each take one action a step, and start again in the step that ends them.

    The results depend on the seed and the actions, and not on `threads`. A step releases the GIL.

    >>> env = VecEnv("jungle", 4)
    >>> env.reset().observation.shape
    (4, 28, 9, 7)
    >>> env.step(env.sample_actions()).player.tolist()
    [1, 1, 1, 1]

    Args:
        game: Which game.
        num_envs: How many games.
        seed: What decides the choice among `starts`, and `sample_actions`.
        threads: How many threads a step uses.
        dtype: That of the observations: float32, uint8 or "packed".
        max_moves: Truncate a game this many moves after its start, both sides' together, or never.
        rules: The rules, which also replace those of the positions in `starts`.
        starts: A position, its text, a game or a record to play on from, or several to draw from.
    """

    def __init__(
        self,
        game: GameName,
        num_envs: int,
        *,
        seed: int = 0,
        threads: int = 1,
        dtype: DTypeLike = np.float32,
        max_moves: int | None = MAX_MOVES,
        rules: AnyRules = None,
        starts: Starts = None,
    ) -> None:
        self._encoding = Encoding(game)
        self._size = check.count("num_envs", num_envs)
        self._dtype = check.plane_dtype(dtype)
        self._threads = check.count("threads", threads)
        self._max_moves = check.move_limit(max_moves)
        self._starts = check.start_games(game, starts, rules)
        self._batch = self._new_batch(check.seed_of(seed))

    @property
    def encoding(self) -> Encoding:
        """The shape of its observations, and the number of its actions."""
        return self._encoding

    @property
    def num_envs(self) -> int:
        """How many games there are."""
        return self._size

    @property
    def games(self) -> list[AnyGame]:
        """A copy of each game under way."""
        return list(self.get_state().games)

    @property
    def ended_games(self) -> dict[int, AnyGame]:
        """The games that the last step ended, by their places."""
        return dict(self._batch.ended())

    def reset(self, *, seed: int | None = None, out: EnvStep | None = None) -> EnvStep:
        """Start every game anew. With a seed, all is as in a new `VecEnv` with that seed."""
        seed = None if seed is None else check.seed_of(seed)
        if out is not None:
            # A wrong buffer must be refused before the games are lost.
            self.observe(out=out)
        self._batch.reset(seed)
        return self.observe(out=out)

    def step(self, actions: ArrayLike, *, out: EnvStep | None = None) -> EnvStep:
        """Play an action in each game.

        Args:
            actions: One integer a game, of any integer dtype.
            out: A step to overwrite and return. Without it the arrays are new.

        Raises:
            IllegalMoveError: An action is illegal. `.index` is its place, and nothing has changed.
        """
        given = np.asarray(actions)
        if given.shape != (self._size,):
            raise Error(f"actions must have shape ({self._size},), not {given.shape}")
        if given.dtype.kind not in "iu":
            raise TypeError(f"actions must be integers, not {given.dtype}")
        return self._write((given, given.astype(np.int64)), out)

    def observe(self, *, out: EnvStep | None = None) -> EnvStep:
        """The games as they stand, with no reward and none ended."""
        return self._write(None, out)

    def sample_actions(self) -> NDArray[np.int64]:
        """A random legal action for each game."""
        return self._batch.sample_actions()

    def get_state(self) -> EnvState:
        """A copy of the state, for `set_state`."""
        seed, samples, rows = self._batch.state()
        games, moves, episodes = zip(*rows, strict=True)
        return EnvState(seed=seed, samples=samples, games=games, moves=moves, episodes=episodes)

    def set_state(self, state: EnvState) -> None:
        """Go on from a state with as many games. `observe` then shows them."""
        if not isinstance(state, EnvState):
            raise TypeError(f"expected an EnvState, got {type(state).__name__}")
        if not len(state.games) == len(state.moves) == len(state.episodes):
            raise Error("the state must have as many moves and episodes as games")
        moves = [check.count("moves", count, least=0) for count in state.moves]
        episodes = [check.count("episodes", count, least=0, bits=64) for count in state.episodes]
        samples = check.count("samples", state.samples, least=0, bits=64)
        rows = list(zip(state.games, moves, episodes, strict=True))
        self._batch.set_state((check.seed_of(state.seed), samples, rows))

    def _new_batch(self, seed: int) -> _native.EnvBatch:
        plan = self._encoding.game, self._starts, self._max_moves
        return _native.EnvBatch(*plan, self._size, seed, self._threads, self._dtype)

    def _write(
        self, actions: tuple[NDArray[Any], NDArray[Any]] | None, out: EnvStep | None
    ) -> EnvStep:
        if out is None:
            size, encoding = self._size, self._encoding
            is_packed = check.is_packed(self._dtype)
            shape = encoding.packed_shape if is_packed else encoding.shape
            out = EnvStep(
                observation=np.empty((size, *shape), np.uint8 if is_packed else self._dtype),
                action_mask=np.empty((size, encoding.actions), np.bool_),
                player=np.empty(size, np.int64),
                rewards=np.empty((size, 2), np.float32),
                terminated=np.empty(size, np.bool_),
                truncated=np.empty(size, np.bool_),
            )
        elif not isinstance(out, EnvStep):
            raise TypeError(f"out must be an EnvStep, not {type(out).__name__}")
        shown = out.observation, out.action_mask, out.player
        out._ended = self._batch.step(actions, [*shown, out.rewards, out.terminated, out.truncated])
        out._final_observation = None
        return out

    def __len__(self) -> int:
        return self._size

    def __repr__(self) -> str:
        return f"<VecEnv of {self._size} games of {self._encoding.game}>"

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_batch": self.get_state()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._batch = self._new_batch(0)
        self.set_state(state["_batch"])
