import os
import subprocess

import pytest

import morris


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("tables")


@pytest.fixture(scope="session")
def five(folder):
    """Five Men's Morris, with depths and ranks."""
    database = morris.Database(morris.Game("five-mens-morris"), folder)
    database.solve(ranks=True)
    return database


@pytest.fixture(scope="session")
def sample(five):
    return five.sample_play(5000, seed=3, random_moves=0.3)


@pytest.fixture(scope="session")
def program(five, folder):
    """Runs the morris program on the tables of `five`."""

    def run(*arguments, stdin="", status=0):
        command = [os.environ["MORRIS_PROGRAM"], "--game", five.game.name, "--db", str(folder), *arguments]
        done = subprocess.run(command, input=stdin, capture_output=True, text=True)
        assert done.returncode == status, done.stderr
        return done.stderr if status else done.stdout

    return run
