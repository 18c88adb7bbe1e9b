"""A child process runs this module, which reads jobs from standard input and writes messages to standard output."""

import io
import os
import pickle
import signal
import struct
import sys
from contextlib import suppress
from functools import cache
from typing import IO, Any, Literal

import msgspec

from companion.problems import Problem

Kind = Literal["started", "item", "question", "problem", "out of memory", "done"]
LENGTH = struct.Struct("!Q")  # Each message is preceded by its length.
_MOST_MEMORY = 2 * 1024**3


@cache
def _output() -> IO[bytes]:
    """Keep standard output for messages, and send whatever a library prints to standard error."""
    output = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    return output


def _decoded(data: bytes, kind: type) -> object:
    return msgspec.json.decode(data, type=kind)


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:
        """Structs travel as JSON.

        msgspec recognises a default value by identity, which pickle loses, and that would change a nameless card's key.
        """
        if isinstance(value, msgspec.Struct):
            return _decoded, (msgspec.json.encode(value), type(value))
        return NotImplemented


def _send(kind: Kind, value: object = None) -> None:
    _Pickler(file := io.BytesIO()).dump((kind, value))
    message = file.getvalue()
    _output().write(LENGTH.pack(len(message)) + message)
    _output().flush()


def ask(question: object) -> Any:
    """Send a question to the server, and return what the job's `answer` function replies."""
    _send("question", question)
    return pickle.load(sys.stdin.buffer)


def _do_job() -> None:
    work, arguments = pickle.load(sys.stdin.buffer)
    try:
        for item in work(*arguments):
            _send("item", item)
    except Problem as problem:
        _send("problem", problem)
    except MemoryError:
        _send("out of memory")
    else:
        _send("done")


def serve() -> None:
    # With the default handlers, the child ends with the server and prints no traceback.
    for name in ("SIGINT", "SIGPIPE"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.SIG_DFL)
    if sys.platform == "linux":
        import resource

        # This limit holds even if the server, which watches the child's memory, has been killed.
        with suppress(ValueError):  # The host has already set a lower limit.
            resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    _send("started", os.getpid())
    with suppress(EOFError):
        while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
            _do_job()
