"""Tells one function from another, by its code and the values that the code can reach.

The digest is the same in every process, so it leaves out addresses, file names, line numbers, the
order of sets, and the state of random generators. Libraries count by their names and versions.
"""

import dis
import hashlib
import os
import random
import re
import sys
import sysconfig
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

from . import _native

_PLAIN = type(None), bool, int, float, complex, str, bytes, range, type(...)
_RANDOM = random.Random, np.random.Generator, np.random.RandomState
# A path to one of these stands for what the file holds. Any other file may be a log.
_WEIGHTS = re.compile(r"\.(bin|ckpt|h5|keras|np[yz]|onnx|pkl|pth?|safetensors)$")
_GLOBALS, _ATTRIBUTES = {"LOAD_GLOBAL", "LOAD_NAME"}, {"LOAD_ATTR", "LOAD_METHOD"}
_INSTALLED = sysconfig.get_path("purelib"), sysconfig.get_path("platlib")
# Python and the standard library fill these in, with places and caches.
_NOISE = {"__firstlineno__", "__dict__", "__weakref__", "__slotnames__", "__annotations__"}
_NOISE |= {"__dataclass_fields__", "__annotate_func__", "__annotations_cache__", "_abc_impl"}
# That of a dataclass shows its defaults, with sets in any order.
_NOISE |= {"__doc__"}

# A function may count its calls or fill a cache, and is still the same player. This leads from the
# digest after a match to the one before it, which is also the one that a new process finds.
_before_play: dict[str, str] = {}


@contextmanager
def identified(function: Callable[..., object], is_wanted: bool) -> Iterator[str | None]:
    """The function's identity, for a match that is played inside the block."""
    if not (is_wanted or _before_play):
        yield None
        return
    now = _digest(function)
    identity = _before_play.get(now, now)
    try:
        yield identity
    finally:
        if (after := _digest(function)) != now:
            _before_play[after] = identity


def _digest(function: object) -> str:
    # The function's own package is read even if it is installed.
    inner = getattr(function, "func", function)
    walk = _Walk(_package(getattr(inner, "__module__", None)))
    digest = hashlib.sha256()
    # Holding each object keeps its id from being used again.
    seen: dict[int, tuple[int, object]] = {}
    waiting = [function]
    while waiting:
        value = waiting.pop()
        if isinstance(value, str | Path) and _WEIGHTS.search(str(value)) and os.path.isfile(value):
            text = hashlib.sha256(Path(value).read_bytes()).hexdigest()
        elif type(value) in _PLAIN:
            text = hex(value) if type(value) is int else repr(value)
        elif id(value) in seen:
            text = f"as {seen[id(value)][0]}"
        else:
            # Whether equal constants are one object depends on how the code was loaded.
            if not isinstance(value, tuple | frozenset | CodeType):
                seen[id(value)] = len(seen), value
            parts = walk.parts(value)
            text = f"{type(value).__qualname__} of {len(parts)}"
            waiting += parts
        digest.update(text.encode(errors="backslashreplace") + b"\0")
    return f"code {digest.hexdigest()[:16]}"


class _Walk:
    def __init__(self, own_package: str) -> None:
        self._own_package = own_package

    def parts(self, value: Any) -> list[object]:
        """What a value consists of, as far as that bears on how a function plays."""
        if isinstance(value, CodeType):
            return [value.co_code, value.co_names, value.co_consts]
        if isinstance(value, ModuleType):
            return [value.__name__, _version(value.__name__)]
        if isinstance(value, FunctionType | type) and not self._is_read(value.__module__):
            # A library's decorator holds the user's function.
            wrapped = vars(value).get("__wrapped__")
            return [value.__qualname__, _version(value.__module__), wrapped]
        if isinstance(value, FunctionType):
            return self._function_parts(value)
        if isinstance(value, type):
            return [value.__qualname__, value.__bases__, *_items(vars(value))]
        if isinstance(value, MethodType):
            return [value.__func__, value.__self__]
        if isinstance(value, staticmethod | classmethod | property):
            return [value.fget if isinstance(value, property) else value.__func__]
        if isinstance(value, _RANDOM):
            return []
        if isinstance(value, set | frozenset):
            return sorted(value, key=repr)
        if type(value) in (list, tuple):
            return list(value)
        if type(value) is dict:
            return _items(value)
        # An object that will not show what it holds, such as a lock, counts by its type.
        with suppress(Exception):
            return [type(value), *self._contents(value)]
        return [type(value)]

    def _function_parts(self, function: FunctionType) -> list[object]:
        names, variables = _names(function.__code__, _ATTRIBUTES), {}
        for name, cell in zip(
            function.__code__.co_freevars, function.__closure__ or (), strict=True
        ):
            with suppress(ValueError):
                variables[name] = cell.cell_contents
        for name in _names(function.__code__, _GLOBALS) & function.__globals__.keys():
            variables[name] = function.__globals__[name]
        # Of the user's own modules, it can reach what it names.
        modules = list(variables.values())
        for module in modules:
            if isinstance(module, ModuleType) and self._is_read(module.__name__):
                for name in sorted(names & vars(module).keys()):
                    if (path := f"{module.__name__}.{name}") not in variables:
                        variables[path] = vars(module)[name]
                        modules.append(variables[path])
        defaults = function.__defaults__, function.__kwdefaults__
        return [function.__code__, defaults, vars(function), *_items(variables)]

    def _contents(self, value: Any) -> list[object]:
        if hasattr(type(value), "__array__"):
            # A PyTorch tensor may have a gradient, a device, or a dtype that numpy lacks.
            array = np.asarray(value.detach().cpu().double() if hasattr(value, "detach") else value)
            if array.dtype.hasobject:
                return [array.tolist()]
            return [array.dtype.str, array.shape, hashlib.sha256(array.tobytes()).digest()]
        if hasattr(type(value), "get_weights"):
            # A Keras model also holds addresses.
            return [value.get_weights()]
        try:
            form = value.__reduce_ex__(4)
        except Exception:
            return _items(vars(value))
        if isinstance(form, str):
            return [form, getattr(value, "__wrapped__", None)]
        return [list(part) if isinstance(part, Iterator) else part for part in form]

    def _is_read(self, module: str | None) -> bool:
        package = _package(module)
        if package in sys.stdlib_module_names or package == "trapline":
            return False
        file = str(getattr(sys.modules.get(package), "__file__", ""))
        is_installed = file.startswith(_INSTALLED) or "site-packages" in file
        return package in (self._own_package, "__main__") or not is_installed


def _items(mapping: Mapping[Any, object]) -> list[object]:
    items = (item for item in list(mapping.items()) if item[0] not in _NOISE)
    return [*sorted(items, key=lambda item: repr(item[0]))]


def _names(code: CodeType, operations: set[str]) -> set[str]:
    """The names that these operations take in the code, and in the functions inside it."""
    own = {step.argval for step in dis.get_instructions(code) if step.opname in operations}
    return own.union(*(_names(it, operations) for it in code.co_consts if isinstance(it, CodeType)))


def _package(module: object) -> str:
    return str(module).partition(".")[0]


def _version(module: str) -> str:
    package = _package(module)
    if package == "trapline":
        return _native.BUILD
    return str(getattr(sys.modules.get(package), "__version__", ""))
