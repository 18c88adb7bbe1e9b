"""Tests wait for a condition and never for a fixed time, so that they pass however slow the machine is."""

import time

import gevent

_POLL_SECONDS = 0.01


def wait_until(holds, seconds=20, pause=time.sleep):
    """Poll until `holds` returns a true value, and return that value."""
    deadline = time.monotonic() + seconds
    while not (found := holds()):
        assert time.monotonic() < deadline, "the condition never held"
        pause(_POLL_SECONDS)
    return found


def run_tasks_until(holds):
    """Let the background tasks of an app in this process run until the condition holds."""
    return wait_until(holds, pause=gevent.sleep)


def has_read_every_file(app):
    return app.extensions["herdstone"].scan_queue._reading is None
