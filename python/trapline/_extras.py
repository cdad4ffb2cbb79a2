"""The packages that only some features need."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Makes a failed import say what to install."""
    try:
        yield
    except ModuleNotFoundError as why:
        message = f"{why}: this needs `pip install 'trapline[{extra}]'`"
        raise ModuleNotFoundError(message, name=why.name) from None
