"""An outside engine for tests: `mock_engine.py FOLDER CODE` runs CODE at each `go`.

It writes its process to FOLDER/pids, and what it hears to FOLDER/heard.
"""

import os
import sys
from pathlib import Path

folder, on_go = Path(sys.argv[1]), sys.argv[2]
with (folder / "pids").open("a") as pids:
    print(os.getpid(), file=pids)
position = ""
for line in map(str.strip, sys.stdin):
    with (folder / "heard").open("a") as heard:
        print(line, file=heard)
    if line in ("uci", "aei"):
        print(f"id name {os.environ.get('MOCK_NAME', 'mock')}\n{line}ok")
    elif line == "isready":
        print("readyok")
    elif line.startswith(("position", "setposition", "makemove")):
        position = line
    elif line.startswith("go"):
        exec(on_go)
    elif line == "quit":
        break
    sys.stdout.flush()
