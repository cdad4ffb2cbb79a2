"""The folder of a run of self-play: its lock, its settings, and files that appear whole."""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

from .. import _native
from .._errors import Error, ParseError
from .shards import shards_in

_SETTINGS = "settings.json"
_LOCK = ".lock"
# Only the holder of the lock writes, so one name is enough, and a killed run leaves one such file.
_PARTIAL = ".partial"


@contextmanager
def claimed(folder: Path, settings: Mapping[str, object]) -> Iterator[None]:
    """Holds the folder for a run with these settings, which are those of any shards in it."""
    folder.mkdir(parents=True, exist_ok=True)
    with closing(_native.FolderLock(folder / _LOCK)):
        path = folder / _SETTINGS
        has_shards = bool(shards_in(folder))
        if has_shards and not path.exists():
            raise Error(f"{folder} has shards but no {_SETTINGS}, so its run cannot be resumed")
        stored = _read_settings(path) if path.exists() else None
        if stored is not None and has_shards:
            changes = [
                f"{name} was {stored.get(name)!r}, and is now {settings.get(name)!r}"
                for name in {**settings, **stored}
                if stored.get(name) != settings.get(name)
            ]
            if changes:
                raise Error(f"{folder} holds a run with other settings: {'; '.join(changes)}")
        else:
            write_whole(path, json.dumps(settings, indent=2).encode() + b"\n")
        (folder / _PARTIAL).unlink(missing_ok=True)
        yield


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


def _read_settings(path: Path) -> dict[str, object]:
    try:
        stored = json.loads(path.read_bytes())
    except (ValueError, RecursionError) as why:
        raise ParseError(f"cannot read {path}: {why}") from None
    if not isinstance(stored, dict) or not {"version", "games_per_shard"} <= stored.keys():
        raise ParseError(f"{path} is not the settings of a run of self-play")
    return stored
