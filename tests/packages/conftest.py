"""Runs the program of a package on its own system, or under Wine.

MORRIS_PROGRAM is its path. These tests need only pytest, and name each path from the folder they work in.
"""

import json
import os
import subprocess
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ["MORRIS_PROGRAM"]).resolve()
IS_FOR_WINDOWS = PROGRAM.suffix == ".exe"
COMMAND = ["wine", str(PROGRAM)] if IS_FOR_WINDOWS and os.name != "nt" else [str(PROGRAM)]


def wait_until(condition, describe=str):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline, describe()
        time.sleep(0.01)
    return result


class Morris:
    """The program, in a folder of its own."""

    def __init__(self, folder):
        self.folder = folder
        self.running = []
        self.environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith("XDG_")},
            "MORRIS_DB": "db",
            "HOME": str(folder / "home"),
            "LOCALAPPDATA": str(folder / "home"),
            "LC_ALL": "C.UTF-8",
            "no_proxy": "127.0.0.1",
        }

    def start(self, *arguments, **streams):
        streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **streams}
        process = subprocess.Popen([*COMMAND, *arguments], cwd=self.folder, env=self.environment, **streams)
        self.running.append(process)
        return process

    def run(self, *arguments, given=b"", status=0):
        """What the program writes to stdout, or to stderr where it should fail."""
        process = self.start(*arguments)
        out, err = process.communicate(given, timeout=300)
        assert process.returncode == status, (out + err).decode()
        return (err or out if status != 0 else out).decode()

    def json(self, *arguments):
        return json.loads(self.run(*arguments, "--json"))

    def has_reference_hashes(self, *arguments):
        return "sound files have the reference hashes" in self.run("verify", *arguments)


@pytest.fixture
def morris(tmp_path):
    program = Morris(tmp_path)
    yield program
    for process in program.running:
        with process:
            process.kill()
