"""What games can be read from: a path, an open file or bytes."""

import io
import os
from collections.abc import Callable
from typing import IO, TypeAlias

from . import _native

Source: TypeAlias = str | os.PathLike[str] | bytes | bytearray | IO[bytes] | IO[str]
FileId: TypeAlias = tuple[int, int]

_CHUNK = 1 << 15
_QUOTED = 80


def open_source(
    source: Source, encoding: str | None, rules: str | None, trust_board: bool, threads: int
) -> tuple[_native.Reader, FileId | None]:
    if isinstance(source, bytes | bytearray):
        source = io.BytesIO(source)
    if isinstance(source, str | os.PathLike):
        try:
            reader = _native.Reader(source, None, encoding, rules, trust_board, threads)
        except OSError as error:
            if isinstance(source, str) and _is_text(source):
                hint = "No such file. For the text of games, use parse_games or parse_positions"
                raise FileNotFoundError(error.errno, hint, source[:_QUOTED]) from None
            raise
        return reader, file_id(source)
    if not callable(getattr(source, "read", None)):
        raise TypeError(f"expected a path, an open file or bytes, got {type(source).__name__}")
    name = getattr(source, "name", None)
    path = name if isinstance(name, str) else None
    if isinstance(source.read(0), str):
        encoding = "utf-8"
    reader = _native.Reader(path, _chunks(source), encoding, rules, trust_board, threads)
    return reader, file_id(path) if path else None


def text_source(text: str) -> IO[str]:
    if not isinstance(text, str):
        raise TypeError(f"expected a str, got {type(text).__name__}")
    return io.StringIO(text, newline="")


def file_id(path: str | os.PathLike[str]) -> FileId | None:
    """What is the same for every path to one file."""
    try:
        found = os.stat(path)
    except (OSError, ValueError):
        return None
    return found.st_dev, found.st_ino


def _is_text(text: str) -> bool:
    return _native.looks_like_games(text.encode(errors="replace").decode())


def _chunks(file: IO[bytes] | IO[str]) -> Callable[[], bytes]:
    # `read1` gives what has come so far, and so does not wait on a pipe.
    read: Callable[[int], bytes | str] = getattr(file, "read1", file.read)

    def chunk() -> bytes:
        data = read(_CHUNK)
        return data.encode(errors="surrogatepass") if isinstance(data, str) else data

    return chunk
