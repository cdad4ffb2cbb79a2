"""What games can be read from: a path, an open file, bytes, or the text itself."""

import io
import os
from collections.abc import Callable
from typing import IO, NamedTuple, TypeAlias

from . import _native

Source: TypeAlias = str | os.PathLike[str] | bytes | bytearray | IO[bytes] | IO[str]
FileId: TypeAlias = tuple[int, int]

_CHUNK = 1 << 15


class Opened(NamedTuple):
    reader: _native.Reader
    file: FileId | None


def open_source(source: Source, encoding: str | None, rules: str | None) -> Opened:
    if isinstance(source, bytes | bytearray):
        source = io.BytesIO(source)
    elif isinstance(source, str) and _is_text(source):
        source = io.StringIO(source, newline="")
    if isinstance(source, str | os.PathLike):
        return Opened(_native.Reader(source, None, encoding, rules), file_id(source))
    if not callable(getattr(source, "read", None)):
        kind = type(source).__name__
        raise TypeError(f"expected a path, an open file, bytes or the text of games, got {kind}")
    name = getattr(source, "name", None)
    path = name if isinstance(name, str) else None
    if isinstance(source.read(0), str):
        encoding = "utf-8"
    reader = _native.Reader(path, _chunks(source), encoding, rules)
    return Opened(reader, file_id(path) if path else None)


def file_id(path: str | os.PathLike[str]) -> FileId | None:
    """What is the same for every path to one file."""
    try:
        found = os.stat(path)
    except (OSError, ValueError):
        return None
    return found.st_dev, found.st_ino


def _is_text(text: str) -> bool:
    looks_like_games = _native.looks_like_games(text.encode(errors="replace").decode())
    return (looks_like_games or not text.strip()) and file_id(text) is None


def _chunks(file: IO[bytes] | IO[str]) -> Callable[[], bytes]:
    # `read1` gives what has come so far, and so does not wait on a pipe.
    read: Callable[[int], bytes | str] = getattr(file, "read1", file.read)

    def chunk() -> bytes:
        data = read(_CHUNK)
        return data.encode(errors="surrogatepass") if isinstance(data, str) else data

    return chunk
