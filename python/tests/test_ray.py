"""Ray looks for outside addresses, so its checks run in a network namespace with loopback alone."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
# SIOCSIFFLAGS with IFF_UP, so that no `ip` command is needed.
LOOPBACK_UP = """
import fcntl, os, socket, struct, sys
fcntl.ioctl(socket.socket(), 0x8914, struct.pack("16sH22x", b"lo", 1))
os.execv(sys.executable, [sys.executable, *sys.argv[1:]])
"""


def isolated_python():
    for flags in ["-n", "-rn"] if shutil.which("unshare") else []:
        command = ["unshare", flags, sys.executable, "-c", LOOPBACK_UP]
        if subprocess.run([*command, "-c", ""], capture_output=True).returncode == 0:
            return command
    pytest.skip("this system gives no network namespace, and Ray is tested only inside one")


def test_self_play_and_matches_on_a_local_ray():
    settings = {
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
        "RAY_USAGE_STATS_ENABLED": "0",
        "RAY_ADDRESS": "",
        "PYTHONPATH": os.pathsep.join([str(HERE), os.environ.get("PYTHONPATH", "")]),
    }
    command = [*isolated_python(), "-m", "pytest", "-Wdefault", HERE / "ray_checks.py"]
    run = subprocess.run(
        command, env=os.environ | settings, capture_output=True, text=True, timeout=600
    )
    assert run.returncode == 0, run.stdout + run.stderr
