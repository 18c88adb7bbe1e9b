"""Ctrl-C, a service manager's signal and a closed terminal or window all lead to the same orderly shutdown."""

import ctypes
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import gevent
from gevent.event import Event

_WINDOW_CLOSED, _LOGGING_OFF, _SHUTTING_DOWN = 2, 5, 6
_SECONDS_THAT_WINDOWS_WAITS = 5


def console_handler(asked: Event, done: threading.Event) -> Callable[[int], bool]:
    """Windows calls the handler on another thread, and ends the process as soon as the handler returns."""
    loop = gevent.get_hub().loop

    def handle(event: int) -> bool:
        if event not in (_WINDOW_CLOSED, _LOGGING_OFF, _SHUTTING_DOWN):
            return False
        loop.run_callback_threadsafe(asked.set)
        done.wait(_SECONDS_THAT_WINDOWS_WAITS)
        return True

    return handle


@contextmanager
def orderly() -> Iterator[Event]:
    """Yield an event that is set when the process is told to stop. The process then lives until the block ends."""
    asked, done = Event(), threading.Event()
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK"):
        number = getattr(signal, name, None)
        under_nohup = name == "SIGHUP" and number and signal.getsignal(number) == signal.SIG_IGN
        if number and not under_nohup:
            gevent.signal_handler(number, asked.set)
    if sys.platform == "win32":
        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(console_handler(asked, done))
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
    try:
        yield asked
    finally:
        done.set()
