"""Has a file read by a process of its own, so that no table waits and a runaway can be stopped."""

import importlib.util
import subprocess
import sys
import time
from collections.abc import Generator
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

import gevent
import gevent.subprocess
import msgspec

from companion.problems import Malformed, OverLimit, Problem, TooLarge, Unsaved
from companion.scan import photos
from companion.scan.readings import MAX_PAGES, BlankPage, Progress, Reading, Report, Unreadable

PAGE_SECONDS = 60
FILE_SECONDS = 300
MAX_CARDS = 120
INSTALL = 'pip install ".[scan]"'
_EXTRA = ("rapidocr", "onnxruntime", "cv2", "pypdfium2")
_COMMAND = (sys.executable, "-m", "companion.scan.reader")
_report = msgspec.json.Decoder(Report).decode


@cache
def is_installed() -> bool:
    return all(map(importlib.util.find_spec, _EXTRA))


def check(data: bytes) -> None:
    """What can be refused at once, with no wait in the queue."""
    if not photos.is_pdf(data):
        photos.header(data)
    elif len(data) > photos.MAX_BYTES:
        raise photos.too_large()


def no_card() -> Problem:
    return Malformed(
        "No card was found. Lay up to nine face up, side by side on a plain surface. "
        "Shoot from straight above, with every corner in view and no glare."
    )


def failed() -> Problem:
    return Unsaved("The reader failed on this file. Try another photo; the host's log may say why.")


def too_many_cards() -> Problem:
    return TooLarge("Only the first %(limit)s cards were read. Send the rest apart.", limit=MAX_CARDS)


def _refusal(unreadable: Unreadable) -> Problem:
    match unreadable.why:
        case "picture":
            return photos.damaged()
        case "pdf":
            return Malformed("That PDF is damaged or cut short. Save or send it again.")
        case "password":
            return Malformed("That PDF is locked with a password. Send a copy without one.")
        case "pages":
            return TooLarge("The PDF has more than %(limit)s pages. Send it in parts.", limit=MAX_PAGES)


def _too_slow() -> Problem:
    return OverLimit("Reading took too long, so it was stopped. Try fewer cards or pages at a time.")


def _lines(data: bytes) -> Generator[bytes, None, None]:
    # From the package's parent, since a checkout need not be installed.
    child = gevent.subprocess.Popen(
        _COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=Path(__file__).parents[2]
    )
    assert child.stdin
    assert child.stdout
    deadline = time.monotonic() + FILE_SECONDS
    try:
        with gevent.Timeout(PAGE_SECONDS, _too_slow()), suppress(OSError):
            child.stdin.write(data)
            child.stdin.close()
        while True:
            with gevent.Timeout(max(0, min(PAGE_SECONDS, deadline - time.monotonic())), _too_slow()):
                line = child.stdout.readline()
                if not line.endswith(b"\n"):
                    if child.wait():
                        raise failed()
                    return
            yield line
    finally:
        child.kill()
        child.wait()
        for pipe in (child.stdin, child.stdout):
            with suppress(OSError):
                pipe.close()


def read(data: bytes) -> Generator[Reading | Progress | BlankPage, None, None]:
    """It yields to other greenlets. A `Problem` may come after some cards, which still hold."""
    cards = 0
    with closing(_lines(data)) as lines:
        for report in map(_report, lines):
            if isinstance(report, Unreadable):
                raise _refusal(report)
            cards += isinstance(report, Reading)
            if cards > MAX_CARDS:
                raise too_many_cards()
            yield report
    if not cards:
        raise no_card()
