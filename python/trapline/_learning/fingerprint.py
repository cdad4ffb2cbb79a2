"""Tells one network from another, by what it says of fixed positions."""

import random
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike

from .._arguments import AnyGame, name_of, plane_dtype
from .._errors import Error
from .encoding import Encoding, converted
from .evaluate import Evaluate, call_network

Fingerprint: TypeAlias = dict[str, list[float]]

# Folders store the answers, so no release may change which positions are asked about.
_POSITIONS, _ACTIONS_APART = 32, 3
# An action whose logit is this far below the best is never played, as if it were -inf.
_LOWEST_LOGIT = -20.0
# What rounding may do to the answers' root mean square. The share allows for half precision.
_ROUNDING, _ROUNDING_SHARE = 0.001, 0.01
# How often a network is asked again, to see whether it has chance of its own.
_TRIES = 16


def fingerprint(
    evaluate: Evaluate | None, starts: Sequence[AnyGame], dtype: DTypeLike, batch_size: int
) -> Fingerprint:
    """Each position's value, and its legal actions' logits less the best. Rollouts have none."""
    found: Fingerprint = {"values": [], "logits": []}
    if evaluate is None:
        return found
    games = [_position(starts[number % len(starts)], number) for number in range(_POSITIONS)]
    encoding = Encoding(name_of(starts[0]))
    for first in range(0, _POSITIONS, batch_size):
        batch = games[first : first + batch_size]
        planes = np.stack([game.observation(dtype=np.uint8) for game in batch])
        observations = converted(encoding, planes, plane_dtype(dtype))
        masks = np.stack([game.action_mask() for game in batch])
        logits, values = call_network(evaluate, observations, masks.copy())
        best = np.where(masks, logits, -np.inf).max(1, keepdims=True)
        if not (np.isfinite(best).all() and np.isfinite(values).all()):
            raise Error("evaluate gave a value, or a best legal logit, that is NaN or infinite")
        gaps = np.maximum(logits.astype(float) - best, _LOWEST_LOGIT)[masks]
        found["values"] += values.astype(float).clip(-1, 1).round(5).ravel().tolist()
        found["logits"] += gaps.round(5).tolist()
    return found


def is_fingerprint(stored: Any) -> bool:
    return isinstance(stored, dict) and all(
        isinstance(part, list) and all(isinstance(number, int | float) for number in part)
        for part in (stored.get("values"), stored.get("logits"))
    )


def matches(stored: Fingerprint, take: Callable[[], Fingerprint]) -> bool:
    """Whether the network that `take` asks could have given the stored answers.

    One that has chance of its own, such as dropout or a random mirror image, may be as far from
    them as it is from itself.
    """
    first = take()
    if _is_near(stored, [first]):
        return True
    return _is_near(stored, [first, *(take() for _ in range(_TRIES))])


def _is_near(stored: Fingerprint, tries: list[Fingerprint]) -> bool:
    def size(numbers: Any) -> Any:
        return np.sqrt(np.square(numbers).sum(-1) / max(numbers.shape[-1], 1))

    for part in "values", "logits":
        old, new = np.array(stored[part], float), np.array([one[part] for one in tries], float)
        if old.shape != new[0].shape:
            return False
        room = _ROUNDING + _ROUNDING_SHARE * size(old) + size(new - new[0]).max()
        if not size(new - old).min() <= room:
            return False
    return True


def _position(start: AnyGame, number: int) -> AnyGame:
    """A game some random actions after the start, and not over."""
    # Python promises the same numbers from `random()` in every version, but not from `choice`.
    game, chance = start.copy(), random.Random(number)
    for _ in range(number * _ACTIONS_APART):
        actions, after = game.legal_actions(), game.copy()
        after.push_action(actions[int(chance.random() * len(actions))])
        if after.outcome is not None:
            break
        game = after
    return game
