"""A user's network, as the native search calls it."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._errors import Error

Evaluate: TypeAlias = Callable[[NDArray[Any], NDArray[np.bool_]], Any]


def name_of(evaluate: Callable[..., object] | None) -> str:
    if evaluate is None:
        return "rollouts"
    return str(getattr(evaluate, "__name__", type(evaluate).__name__))


def call_network(
    evaluate: Evaluate, observations: NDArray[Any], masks: NDArray[np.bool_]
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """The logits and values, as contiguous float32."""
    rows, actions = masks.shape
    answer = evaluate(observations, masks)
    if not isinstance(answer, tuple | list) or len(answer) != 2:
        raise TypeError(f"evaluate must return a pair (logits, values), not {_describe(answer)}")
    logits, values = _floats("logits", answer[0]), _floats("values", answer[1])
    if logits.shape != (rows, actions):
        raise Error(f"evaluate must return logits of shape {rows, actions}, not {logits.shape}")
    # `squeeze()` leaves a batch of one with no axis at all.
    if values.shape not in ((rows,), (rows, 1)) and (rows, values.shape) != (1, ()):
        shapes = f"{(rows,)} or {rows, 1}"
        raise Error(f"evaluate must return values of shape {shapes}, not {values.shape}")
    return logits, values


def _floats(name: str, answer: Any) -> NDArray[np.float32]:
    if hasattr(answer, "detach"):
        # A PyTorch tensor may have a gradient, a device, or a dtype that numpy lacks.
        answer = answer.detach().cpu().float()
    try:
        array = np.asarray(answer)
    except ValueError as why:
        raise Error(f"evaluate returned {name} that are no array: {why}") from None
    if array.dtype == np.float32 and array.flags.c_contiguous and array.flags.aligned:
        return array
    if not np.can_cast(array.dtype, np.float32, "same_kind"):
        raise TypeError(f"evaluate must return {name} that are numbers, not {_describe(answer)}")
    # The lowest float64 is a usual stand-in for -inf, and becomes that.
    with np.errstate(over="ignore"):
        return array.astype(np.float32, order="C")


def _describe(value: object) -> str:
    if isinstance(value, np.ndarray):
        return f"an array of {value.dtype}"
    size = f" of {len(value)}" if isinstance(value, tuple | list) else ""
    return "None" if value is None else f"a {type(value).__name__}{size}"
