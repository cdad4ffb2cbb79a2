"""Runs a match's Python players, on threads that can be abandoned if they hang."""

import contextvars
import ctypes
import queue
import threading
import time
import traceback
from collections.abc import Callable
from typing import Protocol

# How long the end of a match waits for calls that are still running.
_GRACE = 0.5


class _Reply(Protocol):
    def answer(self, text: str, /) -> None: ...
    def fail(self, why: str, /) -> None: ...


class _Abandoned(BaseException):
    """Raised inside a call whose answer is no longer wanted."""


class Calls:
    """Calls one function with each game that is `put`, and replies with what it returns."""

    def __init__(self, function: Callable[[object], object], timeout: float) -> None:
        self._function = function
        self._timeout = timeout
        self._requests: queue.SimpleQueue[tuple[object, _Reply] | None] = queue.SimpleQueue()
        self.put = self._requests.put
        self._lock = threading.Lock()
        self._threads: list[threading.Thread] = []
        self._idle = 0
        self._is_open = True
        # When each call under way began, by its thread.
        self._began: dict[int, float] = {}
        # The reply is held back, since dropping it would count as a crash.
        self._exits: list[tuple[BaseException, _Reply]] = []
        self._context = contextvars.copy_context()
        with self._lock:
            self._add_thread()

    def close(self) -> None:
        """Ends the threads, and any calls under way."""
        with self._lock:
            self._is_open = False
        self._abandon(older_than=-1)
        self._exits.clear()
        for _ in self._threads:
            self._requests.put(None)
        deadline = time.monotonic() + _GRACE
        for thread in self._threads:
            thread.join(max(0, deadline - time.monotonic()))

    def tick(self) -> None:
        """Ends the calls that have hung, and raises a KeyboardInterrupt or SystemExit from one."""
        self._abandon(older_than=self._timeout)
        if self._exits:
            raise self._exits[0][0]

    def _abandon(self, older_than: float) -> None:
        with self._lock:
            for thread, began in list(self._began.items()):
                if time.monotonic() - began > older_than:
                    del self._began[thread]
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
            while (request := self._requests.get()) and self._begin():
                self._call(*request)
                with self._lock:
                    if self._began.pop(threading.get_ident(), None) is None:
                        return
                    self._idle += 1
        except _Abandoned:
            return

    def _begin(self) -> bool:
        with self._lock:
            if not self._is_open:
                return False
            self._idle -= 1
            # With a thread to spare, no game waits behind a call that hangs.
            if self._idle == 0:
                self._add_thread()
            self._began[threading.get_ident()] = time.monotonic()
            return True

    def _call(self, game: object, reply: _Reply) -> None:
        try:
            reply.answer(str(self._function(game)))
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            what = traceback.format_exception_only(error)[-1].strip()
            reply.fail(f"{what} ({place.filename}, line {place.lineno})")
        except _Abandoned:
            raise
        except BaseException as error:
            self._exits.append((error, reply))
