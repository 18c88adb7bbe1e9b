"""These tests cover the limits on a child process.

Each gives the child work that never ends or far exceeds the limit, so a busy machine can't change the outcome.
"""

import itertools
import os
import time

import psutil
import pytest

from companion.library.files.faults import Fault
from companion.problems import OverLimit, TooLarge, Unsaved
from companion.runtime import child_main, child_processes, tasks
from companion.runtime.child_processes import Runner


def runner(**caps):
    return Runner(**{"at_once": 1, "megabytes": 500, "cpu_seconds": 100, "result_megabytes": 1, **caps})


def spin():
    while True:
        pass


def hold(megabytes):
    held = b"x" * megabytes * 2**20
    time.sleep(1000)
    return held


def refuse():
    raise Fault("“%(name)s” is no card.", 7, name="100%s")


def test_a_child_serves_again_and_may_print_and_ask():
    one = runner()
    pid = one.run(os.getpid)
    assert pid != os.getpid()
    assert one.run(print, "noise") is None
    assert one.run(child_main.ask, 20, answer=lambda number: number + 1) == 21
    assert one.run(os.getpid) == pid


def test_a_problem_comes_back_whole():
    with pytest.raises(Fault) as raised:
        runner().run(refuse)
    assert (str(raised.value), raised.value.row, raised.value.slots) == ("“100%s” is no card.", 7, {"name": "100%s"})


@pytest.mark.parametrize(
    ("caps", "job", "problem"),
    [
        ({"cpu_seconds": 0.2}, (spin,), OverLimit),
        ({"silent_seconds": 0.2}, (time.sleep, 1000), OverLimit),
        ({"megabytes": 80}, (hold, 100), TooLarge),
        ({"result_megabytes": 100}, (bytes, 5 * 2**20), TooLarge),
        ({}, (os._exit, 3), Unsaved),
    ],
    ids=["spins", "hangs", "grows", "says too much at once", "dies"],
)
def test_a_runaway_is_stopped_and_the_next_file_is_read(caps, job, problem):
    one = runner(**caps)
    with pytest.raises(problem):
        one.run(*job)
    vars(one).update(cpu_seconds=100, silent_seconds=300)
    assert one.run(abs, -2) == 2


def test_endless_results_are_cut_off():
    with pytest.raises(TooLarge):
        list(runner().stream(itertools.repeat, bytes(100_000)))


def test_a_child_ends_when_its_results_are_no_longer_wanted():
    one = runner()
    process = psutil.Process(one.run(os.getpid))
    numbers = one.stream(itertools.count)
    assert next(numbers) == 0
    numbers.close()
    process.wait(60)
    assert not process.is_running()


def test_files_wait_their_turn_and_too_many_are_refused():
    one = runner()
    first = one.stream(range, 2)
    next(first)
    waiting = [tasks.spawn(one.run, abs, -number) for number in range(child_processes.MAX_WAITING)]
    tasks.let_others_run()
    with pytest.raises(OverLimit, match="busy"):
        one.run(abs, 0)
    assert not any(task.ready() for task in waiting)
    assert list(first) == [1]
    assert [task.get() for task in waiting] == list(range(child_processes.MAX_WAITING))
