import csv
import os
import signal
from pathlib import Path

import pytest

# A shell's background job ignores Ctrl-C, and the tests of it would then never end.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def public():
    """The folder of real games and positions."""
    if not os.environ.get("TRAPLINE_DATA"):
        pytest.skip("TRAPLINE_DATA is not set")
    return Path(os.environ["TRAPLINE_DATA"]) / "public"


@pytest.fixture(scope="session")
def table(public):
    def rows(name):
        with (public / name).open(newline="") as file:
            return list(csv.DictReader(file, delimiter="\t"))

    return rows
