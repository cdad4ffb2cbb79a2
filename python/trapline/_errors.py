"""The exceptions. The native module raises them too."""

from typing import Any


class Error(ValueError):
    """The base of every error that trapline raises about its input."""


class ParseError(Error):
    """Text or a file is not in the expected form."""


class InvalidPositionError(Error):
    """A placement is one that the rules do not allow."""


class _ErrorWithReason(Error):
    def __init__(self, message: str, reason: str) -> None:
        super().__init__(message)
        self.reason = reason

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.reason), self.__dict__


class IllegalMoveError(_ErrorWithReason):
    """A move, step or action is one that the rules do not allow."""

    reason: str
    """The cause for programs to match on, such as "frozen" or "own_den"."""
    index: int | None = None
    """In a `VecEnv`, the place of the game whose action it is."""


class EngineError(_ErrorWithReason):
    """An outside engine failed."""

    reason: str
    """How: "start", "crash", "hang", "flood", "illegal_move" or "resignation"."""


class WrongGameError(Error, TypeError):
    """A move, position or rules of one game was given to the other."""


class MissingTableError(Error, LookupError):
    """A tablebase has no table for an ending."""


class OutOfMemoryError(Error, MemoryError):
    """The system refused the memory for so many games, trees or examples at once."""


def raise_pending() -> None:
    """Native code calls this, so that an exception sent by another thread is raised in it."""
