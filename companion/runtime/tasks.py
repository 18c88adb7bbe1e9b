"""Tasks take turns on the one event loop. This module gives the app gevent's tasks, locks, events and threads."""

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
    """Let the tasks that are ready run first. Unlike `pacing.pause`, this doesn't look for new requests."""
    gevent.sleep(0)


def in_thread(work: Callable[[], Result]) -> Result:
    """Run the work in a thread while only this task waits.

    Work that runs Python or builds many objects holds the interpreter's lock, so it still slows the event loop.
    """

    # The thread pool would print the traceback of any error, so an error is returned as a value.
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
    """The event loop itself calls `callback`, at most once, so the callback must not wait for anything."""
    watcher: Any = gevent.get_hub().loop.io(connection.fileno(), _READABLE)

    def once() -> None:
        watcher.stop()
        callback()

    watcher.start(once)
    try:
        yield
    finally:
        watcher.close()
