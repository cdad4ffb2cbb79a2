"""What the arrays of a game mean, and their mirror images."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from .. import _native, jungle
from .._arguments import GameName, PlaneDtype, game_type, is_packed
from .._errors import Error

_BYTES_A_PLANE = 8
_OPPOSITES = {"own": "enemy", "enemy": "own", "forward": "backward", "backward": "forward"}


@dataclass(frozen=True)
class Encoding:
    """The planes and actions of a game. Its methods take one item, or a batch of any shape.

    >>> encoding = Encoding("jungle")
    >>> encoding.shape, encoding.actions, encoding.planes[0]
    ((28, 9, 7), 252, 'own_rat')
    """

    game: GameName
    """Which game."""
    version: int = field(init=False)
    """Store it with a network. No release changes what a version means."""
    shape: tuple[int, ...] = field(init=False, repr=False)
    """An observation's planes, rows and columns. Row 0 is the mover's home rank."""
    planes: tuple[str, ...] = field(init=False, repr=False)
    """The name of each plane."""
    actions: int = field(init=False, repr=False)
    """How many actions there are."""
    _mirrored: NDArray[np.int64] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        game_type(self.game)
        version, shape, planes, mirrored = _native.encoding(self.game)
        vars(self).update(version=version, shape=tuple(shape), planes=tuple(planes))
        vars(self).update(actions=len(mirrored), _mirrored=np.array(mirrored, np.int64))

    @property
    def packed_shape(self) -> tuple[int, int]:
        """That of a packed observation, which has eight bytes for each plane."""
        return self.shape[0], _BYTES_A_PLANE

    def pack(self, observation: ArrayLike) -> NDArray[np.uint8]:
        """The observation as bits. A plane goes row by row, from its first byte's lowest bit."""
        planes = _ending_in("an observation", observation, self.shape)
        squares = planes.reshape(*planes.shape[:-2], self.shape[1] * self.shape[2])
        return np.packbits(squares != 0, axis=-1, bitorder="little")

    def unpack(self, packed: ArrayLike, *, dtype: DTypeLike = np.float32) -> NDArray[Any]:
        """The planes of a packed observation."""
        planes = _ending_in("a packed observation", packed, self.packed_shape)
        if planes.dtype != np.uint8:
            raise TypeError(f"a packed observation must be uint8, not {planes.dtype}")
        # With no axis it is one loop over all the bytes, which is several times as fast.
        bits = np.unpackbits(planes, bitorder="little").reshape(-1, 8 * _BYTES_A_PLANE)
        squares = np.ascontiguousarray(bits[:, : self.shape[1] * self.shape[2]], dtype)
        return squares.reshape(*planes.shape[:-2], *self.shape)

    def mirror_observation(self, observation: ArrayLike) -> NDArray[Any]:
        """The observation, packed or not, with east and west swapped.

        A half-made Arimaa setup has no image.
        """
        if np.shape(observation)[-2:] == self.packed_shape:
            return self.pack(self.unpack(observation, dtype=np.uint8)[..., ::-1])
        return np.array(_ending_in("an observation", observation, self.shape)[..., ::-1], order="C")

    def mirror_policy(self, policy: ArrayLike) -> NDArray[Any]:
        """The mirror image of a mask, a policy or logits."""
        return _ending_in("a policy", policy, (self.actions,)).take(self._mirrored, axis=-1)

    def mirror_action(self, action: ArrayLike) -> NDArray[np.int64]:
        """The mirror image of an action's number."""
        numbers = np.asarray(action)
        if numbers.dtype.kind not in "iu":
            raise TypeError(f"actions must be integers, not {numbers.dtype}")
        if (wrong := numbers[(numbers < 0) | (numbers >= self.actions)]).size:
            last = self.actions - 1
            raise Error(f"there is no action {wrong[0]}: those of {self.game} are 0 to {last}")
        images: NDArray[np.int64] = self._mirrored[numbers]
        return images


def converted(encoding: Encoding, observation: NDArray[Any], dtype: PlaneDtype) -> NDArray[Any]:
    """Observations, packed or not, in the form that `dtype` asks for."""
    if observation.shape[-2:] == encoding.packed_shape:
        return observation if is_packed(dtype) else encoding.unpack(observation, dtype=dtype)
    return encoding.pack(observation) if is_packed(dtype) else observation.astype(dtype, copy=False)


def seen_by_opponent(encoding: Encoding, observation: NDArray[Any]) -> NDArray[Any]:
    """One observation in the frame of the player who is not to move."""
    names = ("_".join(_OPPOSITES.get(w, w) for w in name.split("_")) for name in encoding.planes)
    flipped = observation[[encoding.planes.index(name) for name in names], ::-1]
    # Jungle's board is turned round for the second player, but Arimaa's is only flipped.
    is_turned = game_type(encoding.game) is jungle.Game
    return np.ascontiguousarray(flipped[..., ::-1] if is_turned else flipped)


def _ending_in(what: str, values: ArrayLike, shape: tuple[int, ...]) -> NDArray[Any]:
    array = np.asarray(values)
    if array.shape[-len(shape) :] != shape:
        raise Error(f"the shape of {what} must end in {shape}, but is {array.shape}")
    return array
