"""Each file is read in a child process, so that no game waits for it and a reader that hangs can be stopped."""

import importlib.util
import os
from collections.abc import Generator, Iterator
from contextlib import closing
from functools import cache

import msgspec

from companion.problems import Malformed, Problem, TooLarge, Unsaved
from companion.runtime.child_processes import Runner
from companion.scan import photos
from companion.scan.reader_messages import MAX_PAGES, BlankPage, Progress, Reading, Report, StrayText, Unreadable

PAGE_SECONDS = 60
FILE_SECONDS = 300
MAX_CARDS = 120
INSTALL = 'pip install ".[scan]"'
_EXTRA = ("rapidocr", "onnxruntime", "cv2", "pypdfium2")
RUNNER = Runner(at_once=1, megabytes=2048, cpu_seconds=FILE_SECONDS, result_megabytes=200, silent_seconds=PAGE_SECONDS)
# Headers have their own runner, so that a photo at a table doesn't wait behind large pictures.
_HEADERS = Runner(at_once=1, megabytes=512, cpu_seconds=10, result_megabytes=1)
_report = msgspec.json.Decoder(Report).decode


@cache
def is_installed() -> bool:
    return all(map(importlib.util.find_spec, _EXTRA))


def check(data: bytes) -> None:
    """Refuse a file that is too large or is no picture or PDF, before it waits in the queue.

    This function lets other requests run, so it must not be called inside a transaction.
    """
    if len(data) > photos.MAX_BYTES:
        raise photos.too_large()
    if not photos.is_pdf(data):
        _HEADERS.run(_check_header, data)


def _check_header(data: bytes) -> None:
    """This check runs in a child process, because even opening a picture can use a great deal of memory."""
    photos.open_header(data)


def no_card() -> Problem:
    return Malformed(
        "No card was found. Lay up to nine face up, side by side on a plain surface. "
        "Shoot from straight above, with every corner in view and no glare."
    )


def card_may_be_missed(stray: list[str]) -> Problem:
    return Malformed(
        "A card may have been missed, because there are words outside the cards that were found: %(words)s. "
        "If one is missing, photograph it by itself.",
        words=", ".join(f"“{words}”" for words in dict.fromkeys(stray)),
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


def _reports(data: bytes) -> Iterator[bytes]:
    from companion.scan.reader.files import read_file  # Only the child loads the extra.

    if hasattr(os, "nice"):
        os.nice(max(0, 5 - os.nice(0)))  # A scan takes long, so moves at the tables get priority.
    return map(msgspec.json.encode, read_file(data))


def read(data: bytes) -> Generator[Reading | Progress | BlankPage | StrayText, None, None]:
    """Yield the reader's messages. If a `Problem` is raised after some cards, those cards are still valid.

    This function lets other requests run, so it must not be called inside a transaction.
    """
    cards = 0
    with closing(RUNNER.stream(_reports, data)) as lines:
        for report in map(_report, lines):
            if isinstance(report, Unreadable):
                raise _refusal(report)
            cards += isinstance(report, Reading)
            if cards > MAX_CARDS:
                raise too_many_cards()
            yield report
    if not cards:
        raise no_card()
