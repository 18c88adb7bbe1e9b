import gevent
import pytest
from gevent.event import Event

from companion.scan import reader_process
from companion.scan.reader_messages import Progress
from tests.scan.support import file_of
from tests.support.client import words


@pytest.fixture
def reader(monkeypatch):
    class Reader:
        def __init__(self):
            self.found, self.may_finish = [], Event()
            self.may_finish.set()

        def read(self, _data):
            yield Progress(1, 1, 1, 9)
            self.may_finish.wait()
            if not self.found:
                raise reader_process.no_card()
            yield from self.found

        def sends(self, browser, *found, to="/scan"):
            self.found = found
            reply = browser.post(to, data=file_of())
            assert reply.status_code == 202, words(reply.text)
            gevent.sleep(0.01)
            return reply.json.get("review") or reply.json["ask"]

    monkeypatch.setattr(reader_process, "read", (made := Reader()).read)
    return made
