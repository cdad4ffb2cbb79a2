"""A progress bar that costs nothing until it is due."""

import sys
import time
import warnings
from typing import Any


class Progress:
    """Shows on standard error how far some work is, once it has taken `delay` seconds."""

    def __init__(self, total: int, unit: str, *, shown: bool, delay: float = 0.0) -> None:
        self._settings = {"total": total, "unit": unit, "leave": not delay}
        self._due = time.monotonic() + delay if shown else float("inf")
        self._bar: Any = None

    def show(self, done: int, note: str = "") -> None:
        if self._bar is None:
            if time.monotonic() < self._due:
                return
            self._bar = _bar_type()(initial=done, **self._settings)
        self._bar.set_postfix_str(note, refresh=False)
        self._bar.update(done - self._bar.n)

    def write(self, line: str) -> None:
        if self._bar is not None:
            self._bar.write(line, file=sys.stderr)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


def _bar_type() -> Any:
    with warnings.catch_warnings():
        # A notebook without widgets gets a bar in text, which needs no warning.
        warnings.filterwarnings("ignore", "IProgress not found")
        from tqdm.auto import tqdm
    return tqdm
