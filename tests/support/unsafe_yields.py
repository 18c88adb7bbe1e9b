"""This check catches a request that lets other requests run while it holds a transaction or an open query."""

import sqlite3
import traceback
from contextlib import contextmanager

import gevent
import greenlet

from companion.runtime import pacing


def _has_open_cursor(connection):
    try:  # SQLite refuses to redefine a function while a statement is under way.
        connection.create_function("probe", 0, int)
    except sqlite3.OperationalError:
        return True
    return False


@contextmanager
def yielding_everywhere(db):
    """Make every paced loop yield at every item, and collect the stacks that yield in a transaction or a query."""
    connection, faults, usual = db._connection, set(), pacing._SLICE_SECONDS

    def on_switch(_event, greenlets):
        if greenlets[1] is gevent.get_hub() and (connection.in_transaction or _has_open_cursor(connection)):
            faults.add("".join(traceback.format_stack(greenlets[0].gr_frame, 8)))

    _has_open_cursor(connection)
    pacing._SLICE_SECONDS, earlier = -1, greenlet.settrace(on_switch)
    try:
        yield faults
    finally:
        greenlet.settrace(earlier)
        pacing._SLICE_SECONDS = usual
