"""Long work on the one event loop, in slices short enough that no other table waits."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

import gevent

Item = TypeVar("Item")
_SLICE_SECONDS = 0.008
# `sleep(0)` would run waiting greenlets without polling the sockets.
_PAUSE_SECONDS = 0.0001


def pause() -> None:
    """A turn for the other requests, between two steps that are each long."""
    gevent.sleep(_PAUSE_SECONDS)


def paced(items: Iterable[Item]) -> Iterator[Item]:
    """The same items, with a turn for the other requests after each slice. Never use it inside a transaction."""
    due = time.perf_counter() + _SLICE_SECONDS
    for item in items:
        yield item
        if time.perf_counter() > due:
            pause()
            due = time.perf_counter() + _SLICE_SECONDS
