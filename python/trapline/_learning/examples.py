"""Training examples as arrays."""

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .._arguments import GameName, plane_dtype
from .._errors import Error, WrongGameError
from .encoding import Encoding, converted


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Examples:
    """A row for each action that was taken. A slice, a mask or a list of rows selects some."""

    game: GameName
    """Which game."""
    observation: NDArray[Any]
    """The planes before the action, which may be packed."""
    action_mask: NDArray[np.bool_]
    """Whether each action was legal."""
    policy: NDArray[np.float32]
    """Each action's share of the search. From a record, the action that was taken has all."""
    result: NDArray[np.float32]
    """1 if the player who acted won the game, -1 if the other did, and otherwise 0."""
    value: NDArray[np.float32]
    """The result that the search expected for that player, from -1 to 1. Or else `result`."""
    action: NDArray[np.int64]
    """The action that was taken."""
    player: NDArray[np.int64]
    """Who took it: 0 for red or gold, 1 for blue or silver."""
    truncated: NDArray[np.bool_]
    """Whether the game was cut off or has no result, so that its 0 is not a draw."""
    game_id: NDArray[np.int64]
    """The game's place among the records or in its run of self-play, from 0."""

    @classmethod
    def concatenate(cls, parts: "Iterable[Examples]") -> "Examples":
        """The rows of all the parts."""
        parts = list(parts)
        if not parts:
            raise Error("there are no examples to concatenate")
        if any(part.game != parts[0].game for part in parts):
            raise WrongGameError("examples of both games cannot be concatenated")
        if len({part.observation.ndim for part in parts}) > 1:
            raise Error("examples that are packed cannot be concatenated with those that are not")
        joined = {name: np.concatenate([getattr(part, name) for part in parts]) for name in ARRAYS}
        return cls(game=parts[0].game, **joined)

    def mirrored(self) -> "Examples":
        """The examples with east and west swapped. Those of an Arimaa setup stay as they are."""
        encoding = Encoding(self.game)
        images: dict[str, Any] = {
            "observation": encoding.mirror_observation(self.observation),
            "action_mask": encoding.mirror_policy(self.action_mask),
            "policy": encoding.mirror_policy(self.policy),
            "action": encoding.mirror_action(self.action),
        }
        if "setup" in encoding.planes:
            plane = self.observation[:, encoding.planes.index("setup")]
            setups = plane.any(axis=tuple(range(1, plane.ndim)))
            images["observation"][setups] = self.observation[setups]
        return replace(self, **images)

    def unpacked(self, dtype: DTypeLike = np.float32) -> "Examples":
        """The examples with planes of float32 or uint8, whether or not they were packed."""
        planes = converted(Encoding(self.game), self.observation, plane_dtype(dtype))
        return replace(self, observation=planes)

    def __len__(self) -> int:
        return len(self.action)

    def __getitem__(self, rows: int | slice | list[int] | NDArray[Any]) -> "Examples":
        kept = [rows] if isinstance(rows, int | np.integer) else rows
        return replace(self, **{name: getattr(self, name)[kept] for name in ARRAYS})

    def __setstate__(self, state: dict[str, Any]) -> None:
        # A pickle of version 1 has no values.
        vars(self).update({"value": state["result"].copy(), **state})

    def __repr__(self) -> str:
        return f"<Examples: {len(self)} from {len(np.unique(self.game_id))} games of {self.game}>"


ARRAYS = tuple(field.name for field in fields(Examples)[1:])
