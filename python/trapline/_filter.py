"""Choosing games by their tags."""

from collections.abc import Callable, Mapping
from typing import TypeAlias

from ._errors import Error

Where: TypeAlias = Mapping[str, str] | Callable[[dict[str, str]], object] | None


class TagFilter:
    """Accepts the games that have some tags, whose names may be in any case."""

    def __init__(self, required: Mapping[str, str]) -> None:
        if not isinstance(required, Mapping) or not all(
            isinstance(text, str) for pair in required.items() for text in pair
        ):
            raise TypeError(f"where must be a function, or map tag names to str, not {required!r}")
        self._required = {(name.lower(), text) for name, text in required.items()}
        self._unseen = {name.lower(): name for name in required}
        self._example: list[str] = []

    def __call__(self, tags: dict[str, str]) -> bool:
        found = {(name.lower(), text) for name, text in tags.items()}
        if self._unseen:
            self._example = list(tags)
            for name, _ in found:
                self._unseen.pop(name, None)
        return self._required <= found

    def check_names(self) -> None:
        """At the end of a file, a name that no game had is probably misspelled."""
        for name in self._unseen.values():
            raise Error(f"where: no game has a tag {name!r}; the last game has {self._example}")
