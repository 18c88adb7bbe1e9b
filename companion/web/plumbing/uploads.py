"""Reading a large upload in turns. From a fast sender, such as a proxy, a read never waits, so it would never yield."""

import io
import itertools
from typing import IO

from flask import request

from companion.runtime.pacing import paced
from companion.web.plumbing.guards import MAX_BODY


class _InTurns(io.RawIOBase):
    def __init__(self, body: IO[bytes]) -> None:
        self._body, self._turns = body, paced(itertools.count())

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        next(self._turns)
        data = self._body.read(min(len(buffer), MAX_BODY))
        buffer[: len(data)] = data
        return len(data)


def read_in_turns() -> None:
    environ = request.environ
    if (request.content_length or 0) > MAX_BODY or "HTTP_TRANSFER_ENCODING" in environ:
        environ["wsgi.input"] = _InTurns(environ["wsgi.input"])
