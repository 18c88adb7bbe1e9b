"""This module runs the real server for `stalls`, and records the most CPU time that one turn of the event loop takes.

A connection to the loopback port in PROBE_PORT gets that time and the process's total CPU time, and resets the record.
"""

import os
import time
from typing import Any

import gevent
from gevent.server import StreamServer

from companion import cli
from companion.scan import reader_process
from tests.support import routes


class _Turns:
    def __init__(self) -> None:
        self._began, self._longest = time.thread_time(), 0.0

    def before_polling(self) -> None:
        now = time.thread_time()
        self._began, self._longest = now, max(self._longest, now - self._began)

    def report(self, connection: Any, _address: object) -> None:
        connection.sendall(f"{self._longest * 1000} {time.process_time()}".encode())
        self._longest = 0.0


if __name__ == "__main__":
    # The reader has a process of its own, so only the size of its report matters here.
    found = routes.readings(reader_process.MAX_CARDS // 2)
    vars(reader_process).update(is_installed=lambda: True, read=lambda _data: (reading for reading in found))
    turns, watcher = _Turns(), gevent.get_hub().loop.prepare(ref=False, priority=-2)
    watcher.start(turns.before_polling)
    StreamServer(("127.0.0.1", int(os.environ["PROBE_PORT"])), turns.report).start()
    cli.main()
