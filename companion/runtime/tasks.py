"""Tasks that take turns on the one event loop, and what they wait for."""

import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias, TypeVar

import gevent
from gevent import GreenletExit as Stopped
from gevent import Timeout, killall, sleep, spawn, spawn_later
from gevent.event import Event
from gevent.lock import RLock, Semaphore

__all__ = [
    "Event", "RLock", "Semaphore", "Stopped", "Task", "Timeout",
    "in_thread", "killall", "let_others_run", "sleep", "spawn", "spawn_later",
]  # fmt: skip

Task: TypeAlias = "gevent.Greenlet[..., None]"
Result = TypeVar("Result")


def let_others_run() -> None:
    """The tasks that are ready run first. Unlike `pacing.pause`, it doesn't look for new requests."""
    gevent.sleep(0)


def in_thread(work: Callable[[], Result]) -> Result:
    """Only this task waits. Work that runs Python or builds many objects still holds up the loop."""

    # The pool would print the traceback of any error, so one comes back as a value.
    def attempt() -> tuple[Result] | Exception:
        try:
            return (work(),)
        except Exception as error:
            return error

    outcome: tuple[Result] | Exception = gevent.get_hub().threadpool.apply(attempt)
    if isinstance(outcome, Exception):
        raise outcome
    return outcome[0]


_READABLE = 1


@contextmanager
def when_readable(connection: socket.socket, callback: Callable[[], None]) -> Iterator[None]:
    """`tell` is called at most once, by the loop itself, so it must not wait."""
    watcher: Any = gevent.get_hub().loop.io(connection.fileno(), _READABLE)

    def once() -> None:
        watcher.stop()
        callback()

    watcher.start(once)
    try:
        yield
    finally:
        watcher.close()
