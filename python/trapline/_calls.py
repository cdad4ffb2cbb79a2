"""Runs a match's Python players, on threads that can be abandoned if they hang."""

import contextvars
import ctypes
import errno
import inspect
import queue
import threading
import time
import traceback
from collections.abc import Callable
from typing import Protocol

# How long the end of a match waits for calls that are still running.
_GRACE = 0.5
_LIMITS = "seconds", "nodes", "depth", "stop"


class _Call(Protocol):
    limits: tuple[float | None, int | None, int | None]

    def take_game(self) -> object: ...
    def is_wanted(self) -> bool: ...
    def is_stopped(self) -> bool: ...
    def answer(self, text: str, /) -> None: ...
    def fail(self, why: str, /) -> None: ...


class _Abandoned(BaseException):
    """Raised inside a call whose answer is no longer wanted."""


def parameters_of(function: Callable[..., object]) -> set[str]:
    """The names of its parameters. A built-in function may not tell them."""
    try:
        return set(inspect.signature(function).parameters)
    except (TypeError, ValueError):
        return set()


class Calls:
    """Makes each call that is `put` to one function, and replies with what it returns."""

    def __init__(self, function: Callable[..., object]) -> None:
        self._function = function
        self._parameters = parameters_of(function)
        self._requests: queue.SimpleQueue[_Call | None] = queue.SimpleQueue()
        self.put = self._requests.put
        self._lock = threading.Lock()
        self._threads: list[threading.Thread] = []
        self._idle = 0
        self._is_open = True
        # By their threads.
        self._under_way: dict[int, _Call] = {}
        # The call is held back, since dropping it would count as a crash.
        self._exits: list[tuple[BaseException, _Call]] = []
        self._context = contextvars.copy_context()
        with self._lock:
            self._add_thread()

    def close(self) -> None:
        """Ends the threads, and any calls under way."""
        with self._lock:
            self._is_open = False
        self._abandon()
        self._exits.clear()
        for _ in self._threads:
            self._requests.put(None)
        deadline = time.monotonic() + _GRACE
        for thread in self._threads:
            thread.join(max(0, deadline - time.monotonic()))

    def tick(self) -> None:
        """Ends the calls that have hung, and raises an exception that is no forfeit from one."""
        self._abandon()
        if self._exits:
            raise self._exits[0][0]

    def _abandon(self) -> None:
        with self._lock:
            for thread, call in list(self._under_way.items()):
                if not (self._is_open and call.is_wanted()):
                    del self._under_way[thread]
                    # Otherwise an endless loop would take its share of the GIL for ever.
                    arguments = ctypes.c_ulong(thread), ctypes.py_object(_Abandoned)
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(*arguments)

    def _add_thread(self) -> None:
        run = self._context.copy().run
        thread = threading.Thread(target=run, args=(self._serve,), name="player", daemon=True)
        thread.start()
        self._threads.append(thread)
        self._idle += 1

    def _serve(self) -> None:
        try:
            while (call := self._requests.get()) and self._begin(call):
                self._make(call)
                with self._lock:
                    if self._under_way.pop(threading.get_ident(), None) is None:
                        return
                    self._idle += 1
        except _Abandoned:
            return

    def _begin(self, call: _Call) -> bool:
        with self._lock:
            if not self._is_open:
                return False
            self._idle -= 1
            # With a thread to spare, no game waits behind a call that hangs.
            if self._idle == 0:
                self._add_thread()
            self._under_way[threading.get_ident()] = call
            return True

    def _make(self, call: _Call) -> None:
        limits = zip(_LIMITS, (*call.limits, call.is_stopped), strict=True)
        given = {name: it for name, it in limits if it is not None and name in self._parameters}
        try:
            call.answer(str(self._function(call.take_game(), **given)))
        except Exception as error:
            if isinstance(error, OSError) and error.errno in (errno.EMFILE, errno.ENFILE):
                # The other player or the runner may hold the files.
                self._exits.append((error, call))
                return
            place = traceback.extract_tb(error.__traceback__)[-1]
            what = traceback.format_exception_only(error)[-1].strip()
            call.fail(f"{what} ({place.filename}, line {place.lineno})")
        except _Abandoned:
            raise
        except BaseException as error:
            self._exits.append((error, call))
