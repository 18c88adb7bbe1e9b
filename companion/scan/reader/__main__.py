"""Reads the file on standard input, and writes a `Report` on each line of standard output."""

import os
import signal
import sys
from contextlib import suppress

import msgspec

from companion.scan.reader.files import read_file

_MOST_MEMORY = 2 * 1024**3

if __name__ == "__main__":
    # It ends with the server, and without a traceback.
    for name in ("SIGINT", "SIGPIPE"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.SIG_DFL)
    if hasattr(os, "nice"):
        os.nice(5)  # moves at the tables come first
    if sys.platform == "linux":
        import resource

        # A small PDF can unpack to any size.
        with suppress(ValueError):  # the host has set a lower limit
            resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    for report in read_file(sys.stdin.buffer.read()):
        sys.stdout.buffer.write(msgspec.json.encode(report) + b"\n")
        sys.stdout.buffer.flush()
