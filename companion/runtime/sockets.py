"""Watching a socket without a task of its own."""

import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import gevent

_READABLE = 1


@contextmanager
def when_readable(connection: socket.socket, tell: Callable[[], None]) -> Iterator[None]:
    """`tell` is called at most once, by the loop itself, so it must not wait."""
    watcher: Any = gevent.get_hub().loop.io(connection.fileno(), _READABLE)

    def once() -> None:
        watcher.stop()
        tell()

    watcher.start(once)
    try:
        yield
    finally:
        watcher.close()
