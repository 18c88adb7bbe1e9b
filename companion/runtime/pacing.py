"""Pacing splits long work into short slices, so that the one event loop can serve other tables in between."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

import gevent

Item = TypeVar("Item")
_SLICE_SECONDS = 0.008
# `sleep(0)` would run waiting greenlets without polling the sockets.
_PAUSE_SECONDS = 0.0001


def pause() -> None:
    """Let other requests run. Call this between two long steps."""
    gevent.sleep(_PAUSE_SECONDS)


def paced(items: Iterable[Item]) -> Iterator[Item]:
    """Yield the items, and let other requests run after each slice of time. Never use this inside a transaction."""
    due = time.perf_counter() + _SLICE_SECONDS
    for item in items:
        yield item
        if time.perf_counter() > due:
            pause()
            due = time.perf_counter() + _SLICE_SECONDS
