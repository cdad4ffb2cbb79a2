"""Checks of arguments that are numbers."""

import numbers
import operator

from ._errors import Error


def count(name: str, value: int, *, least: int = 1, bits: int = 32) -> int:
    """An integer that fits its Rust type. The native side knows the real upper bounds."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an int, not {value!r}") from None
    if number < least:
        raise Error(f"{name} must be at least {least}, not {number}")
    if number >> bits:
        raise Error(f"{name} is too large: {number}")
    return number


def real(name: str, value: object) -> float:
    if not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number, not {value!r}")
    try:
        return float(value)
    except OverflowError:
        raise Error(f"{name} is too large: {value}") from None
