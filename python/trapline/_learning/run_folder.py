"""The folder of a run of self-play: its lock, its settings, and files that appear whole."""

import json
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from .. import _native
from .._errors import Error, ParseError
from .fingerprint import Fingerprint, is_fingerprint, matches
from .shards import shards_in

VARIED = "varied_starts"
_SETTINGS = "settings.json"
_NETWORK = "network"
_LOCK = ".lock"
# Only the holder of the lock writes, so one name is enough, and a killed run leaves one such file.
_PARTIAL = ".partial"


class Run:
    """A folder that is held for one run."""

    settings: dict[str, object]
    """The call's, with the folder's choice of varied starts if the call made none. What is off is
    None, as it is in a folder that is older than that setting."""

    def __init__(self, folder: Path, settings: Mapping[str, object], varies_if_new: bool) -> None:
        self._folder = folder
        self._network: Fingerprint | None = None
        path = folder / _SETTINGS
        has_shards = bool(shards_in(folder))
        if has_shards and not path.exists():
            raise Error(f"{folder} has shards but no {_SETTINGS}, so its run cannot be resumed")
        stored = _read_settings(path) if path.exists() else {}
        self.settings = settings = {**settings}
        if settings[VARIED] is None:
            settings[VARIED] = stored.get(VARIED) if has_shards else varies_if_new
        settings[VARIED] = settings[VARIED] or None
        if has_shards:
            self._network = stored.pop(_NETWORK, None)
            changes = [
                f"{name} was {stored.get(name)!r}, and is now {settings.get(name)!r}"
                for name in {**settings, **stored}
                if stored.get(name) != settings.get(name)
            ]
            if changes:
                raise Error(f"{folder} holds a run with other settings: {'; '.join(changes)}")

    def check_network(self, take: Callable[[], Fingerprint]) -> None:
        """Refuses any network but the run's, if the folder knows that."""
        if self._network is not None and not matches(self._network, take):
            raise Error(
                f"{self._folder} holds the run of another network: evaluate now judges the same "
                "positions differently. Give each network a folder of its own"
            )

    def start(self, take: Callable[[], Fingerprint]) -> None:
        """Stores the settings with the network, unless they are there."""
        if self._network is None:
            self._network = take()
            content = json.dumps({**self.settings, _NETWORK: self._network}, indent=2)
            write_whole(self._folder / _SETTINGS, content.encode() + b"\n")


@contextmanager
def claimed(folder: Path, settings: Mapping[str, object], varies_if_new: bool) -> Iterator[Run]:
    """Holds the folder for a run with these settings, which are those of any shards in it."""
    folder.mkdir(parents=True, exist_ok=True)
    with closing(_native.FolderLock(folder / _LOCK)):
        run = Run(folder, settings, varies_if_new)
        (folder / _PARTIAL).unlink(missing_ok=True)
        yield run


def write_whole(path: Path, content: bytes) -> None:
    partial = path.with_name(_PARTIAL)
    try:
        with partial.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _read_settings(path: Path) -> dict[str, Any]:
    try:
        stored = json.loads(path.read_bytes())
    except (ValueError, RecursionError) as why:
        raise ParseError(f"cannot read {path}: {why}") from None
    if not isinstance(stored, dict) or not {"version", "games_per_shard"} <= stored.keys():
        raise ParseError(f"{path} is not the settings of a run of self-play")
    if _NETWORK in stored and not is_fingerprint(stored[_NETWORK]):
        raise ParseError(f"cannot read {path}: its {_NETWORK} is not two lists of numbers")
    return stored
