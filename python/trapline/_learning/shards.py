"""The files of examples that self-play writes."""

import io
import os
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from tokenize import TokenError
from typing import Any, NamedTuple, overload

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .. import _arguments as check
from .._arguments import GameName, PlaneDtype
from .._errors import Error, ParseError
from .encoding import Encoding, converted
from .examples import ARRAYS, Examples

# A shard of packed observations has the second.
VERSIONS = 1, 2
_NAME = re.compile(r"shard-(\d+)\.npz")
# What zipfile and numpy raise about a file's content.
_DAMAGE = (
    *(ValueError, KeyError, EOFError, OSError, RuntimeError, MemoryError, OverflowError),
    *(TypeError, SyntaxError, TokenError, zipfile.BadZipFile, zlib.error),
)


class Resignations(NamedTuple):
    """How often the players of some games would resign, and how often they were wrong."""

    resigned: int
    """The games that ended by resignation."""
    played_out: int
    """Those that went on to their end instead."""
    wrong: int
    """Those of them that the player who would have resigned did not lose."""


class Shards(Sequence[Examples]):
    """Files of examples. Each is read when it is asked for."""

    paths: tuple[Path, ...]
    """The files, in order."""

    def __init__(self, paths: Iterable[Path], dtype: PlaneDtype) -> None:
        self.paths = tuple(paths)
        self._dtype = dtype

    @property
    def resignations(self) -> Resignations:
        """The counts for all of the shards' games."""
        total = np.zeros(len(Resignations._fields), np.int64)
        for path in self.paths:
            with _opened(path) as shard:
                total += shard.get("resignations", 0)
        return Resignations(*total.tolist())

    def __len__(self) -> int:
        return len(self.paths)

    @overload
    def __getitem__(self, index: int) -> Examples: ...
    @overload
    def __getitem__(self, index: slice) -> "Shards": ...
    def __getitem__(self, index: int | slice) -> "Examples | Shards":
        if isinstance(index, slice):
            return Shards(self.paths[index], self._dtype)
        return _read(self.paths[index], self._dtype)

    def __repr__(self) -> str:
        return f"<Shards: {len(self)}{f' in {self.paths[0].parent}' if self.paths else ''}>"


def read_shards(path: str | os.PathLike[str], *, dtype: DTypeLike = np.float32) -> Shards:
    """The shards in a folder that `self_play` has written or is writing, or a single shard.

    Args:
        path: The folder or the file.
        dtype: That of the observations: float32, uint8 or "packed", whatever the files have.

    Raises:
        OSError: The path cannot be read.
        ParseError: When a shard is asked for: it is damaged, or from a later release.
    """
    path = Path(path)
    return Shards([path] if path.is_file() else shards_in(path).values(), check.plane_dtype(dtype))


def shard_path(folder: Path, number: int) -> Path:
    return folder / f"shard-{number:06}.npz"


def shards_in(folder: Path) -> dict[int, Path]:
    """The shards by their numbers, in order."""
    named = ((_NAME.fullmatch(path.name), path) for path in folder.iterdir())
    return dict(sorted((int(found[1]), path) for found, path in named if found))


def shard_bytes(
    game: GameName, ids: range, arrays: Mapping[str, NDArray[Any]], resignations: list[int]
) -> bytes:
    version = VERSIONS[arrays["observation"].shape[1:] == Encoding(game).packed_shape]
    header: dict[str, Any] = {"version": version, "encoding": Encoding(game).version, "game": game}
    header["games"] = np.array([ids.start, ids.stop], np.int64)
    header["resignations"] = np.array(resignations, np.int64)
    content = io.BytesIO()
    np.savez_compressed(content, **{**header, **arrays})
    return content.getvalue()


def games_in(path: Path) -> range:
    """The ids of a shard's games."""
    with _opened(path) as shard:
        first, end = shard["games"].tolist()
        return range(first, end)


def _read(path: Path, dtype: PlaneDtype) -> Examples:
    with _opened(path) as shard:
        encoding = Encoding(shard["game"].item())
        if (version := shard["encoding"].item()) != encoding.version:
            raise Error(f"its encoding is version {version}, which needs a later trapline")
        # The shards of 0.1.0 have neither of these. One that lacks a single one is damaged.
        stand_ins = {} if "value" in shard or "resignations" in shard else {"value": "result"}
        arrays = {name: shard[stand_ins.get(name, name)] for name in ARRAYS}
        planes = (encoding.shape, encoding.packed_shape)[VERSIONS.index(shard["version"].item())]
        rows, by_action = len(arrays["action"]), (encoding.actions,)
        wide = {"observation": planes, "action_mask": by_action, "policy": by_action}
        for name, array in arrays.items():
            if array.shape != (shape := (rows, *wide.get(name, ()))):
                raise Error(f"{name} has shape {array.shape}, not {shape}")
        arrays["observation"] = converted(encoding, arrays["observation"], dtype)
    return Examples(game=encoding.game, **arrays)


@contextmanager
def _opened(path: Path) -> Iterator[Mapping[str, NDArray[Any]]]:
    with path.open("rb") as file:
        try:
            with np.lib.npyio.NpzFile(file) as shard:
                if (version := shard["version"].item()) not in VERSIONS:
                    raise Error(f"its format is version {version}, which needs a later trapline")
                yield shard
        except (*_DAMAGE, AttributeError) as why:
            raise ParseError(f"cannot read the shard {path}: {why}") from None
