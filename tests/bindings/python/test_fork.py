"""A child that is forked while other threads are in the library can use all of it."""

import os
import signal
import threading
from collections.abc import Callable

import numpy as np
import pytest

import morris

# Only a child that hangs waits this long.
PATIENCE_SECONDS = 60

pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")


def status_of_child(check: Callable[[], bool]) -> int:
    child = os.fork()
    if child == 0:
        try:
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
            signal.alarm(PATIENCE_SECONDS)
            os._exit(0 if check() else 1)
        finally:
            os._exit(2)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


@pytest.mark.parametrize("reopen", [False, True], ids=["warm", "opening"])
def test_a_child_probes_the_database_that_another_thread_was_probing(five, folder, sample, reopen):
    sides = sample.sides[::10]
    wanted = five.probe_many(sides).plies
    # The database that the thread is probing.
    in_use = [five]
    stop = threading.Event()

    def keep_probing() -> None:
        while not stop.is_set():
            if reopen:
                in_use[0] = morris.Database(five.game, folder)
            in_use[0].probe_many(sides, threads=2)

    def probes_rightly() -> bool:
        return np.array_equal(in_use[0].probe_many(sides, threads=2).plies, wanted)

    thread = threading.Thread(target=keep_probing)
    thread.start()
    try:
        for _ in range(25):
            assert status_of_child(probes_rightly) == 0
    finally:
        stop.set()
        thread.join()
