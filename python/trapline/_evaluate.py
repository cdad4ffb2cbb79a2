"""The engine's network by itself, and its files of weights."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import AnyGame, AnyPosition, GameName

_Path = str | os.PathLike[str]


@overload
def evaluate(positions: AnyPosition | AnyGame, /, *, weights: _Path | None = None) -> int: ...
@overload
def evaluate(
    positions: Iterable[AnyPosition | AnyGame], /, *, weights: _Path | None = None
) -> NDArray[np.int32]: ...
def evaluate(
    positions: AnyPosition | AnyGame | Iterable[AnyPosition | AnyGame],
    /,
    *,
    weights: _Path | None = None,
) -> int | NDArray[np.int32]:
    """The score of a position for the side to move, by the engine's network and with no search.

    Many positions give an array. A game stands for its position. A finished position scores 30,000
    if the side to move has won, minus that if it has lost, and 0 for a draw.

    >>> from trapline import jungle
    >>> evaluate(jungle.Position("c6/7/7/7/7/7/7/7/ELT4 w")) > 0
    True

    Args:
        positions: A position, or any number of them.
        weights: A file of weights. Each call reads it, so give many positions at once.
    """
    is_one = isinstance(positions, AnyPosition | AnyGame)
    if isinstance(positions, str) or not (is_one or isinstance(positions, Iterable)):
        raise TypeError(f"expected a Position, a Game or many, got {type(positions).__name__}")
    scores = _native.evaluate((positions,) if is_one else positions, weights)
    return int(scores[0]) if is_one else scores


def write_weights(path: _Path, game: GameName, *, raw: bytes | None = None) -> None:
    """Write a file of weights, for `Engine`, `evaluate` and `Player`.

    Args:
        path: The file to write.
        game: Whose network the weights are for.
        raw: Raw weights, as the trainer writes them. The default is the engine's own.

    Raises:
        Error: The raw weights have another size than the network's.
    """
    Path(path).write_bytes(_native.pack_weights(game, raw))
