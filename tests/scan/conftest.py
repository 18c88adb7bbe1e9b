"""A fake reader gives the readings that a test chooses, and can be held up in the middle of a file."""

import gevent
import pytest
from gevent.event import Event

from companion.scan import reader_process
from companion.scan.queue import ScanQueue
from companion.scan.reader_messages import Progress
from tests.scan.support import file_of
from tests.support.client import words


@pytest.fixture
def reader(monkeypatch):
    queues, add = set(), ScanQueue.add

    def add_and_remember(queue, *arguments):
        queues.add(queue)
        add(queue, *arguments)

    class Reader:
        def __init__(self):
            self.found, self.may_finish, self.waiting = [], Event(), set()
            self.may_finish.set()

        def read(self, _data):
            yield Progress(1, 1, 1, 9)
            self.waiting.add(gevent.getcurrent())
            try:
                self.may_finish.wait()
            finally:
                self.waiting.remove(gevent.getcurrent())
            if not self.found:
                raise reader_process.no_card()
            yield from self.found

        def settle(self):
            """Wait until each queue is empty, or its file is held up by `may_finish`."""
            with gevent.Timeout(20):
                while True:
                    gevent.idle()
                    held = set() if self.may_finish.is_set() else self.waiting
                    if all(queue._reading is None or queue._reading[1] in held for queue in queues):
                        return

        def sends(self, browser, *found, to="/scan"):
            self.found = found
            reply = browser.post(to, data=file_of())
            assert reply.status_code == 202, words(reply.text)
            self.settle()
            return reply.json.get("review") or reply.json["ask"]

    monkeypatch.setattr(ScanQueue, "add", add_and_remember)
    monkeypatch.setattr(reader_process, "read", (made := Reader()).read)
    return made
