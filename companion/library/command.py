"""What the command line does with card files and deck lists. Its JSON is ASCII, which no code page can garble."""

import json
import sys
from pathlib import Path

import msgspec

from companion.library import deck_lists
from companion.library.files.faults import MAX_BYTES, Fault
from companion.library.files.reading import read_file
from companion.problems import CannotRun


def _bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise CannotRun(f"Can't read {path} ({error.strerror}).") from None


def _words(fault: Fault) -> str:
    sheet = f"Sheet “{fault.sheet}”: " if fault.sheet else ""
    row = f"Row {fault.row}: " if fault.row else ""
    return f"{sheet}{row}{fault}{' The row was skipped.' if fault.skips_row else ''}"


def check_cards(path: Path) -> None:
    file = read_file(_bytes(path))
    warnings = [_words(warning) for warning in file.warnings]
    if not file.entries:
        raise CannotRun("\n".join(warnings))
    print(json.dumps({"cards": [msgspec.to_builtins(one.card) for one in file.cards()], "warnings": warnings}))


def check_deck(path: Path) -> int:
    """The exit status."""
    listed = deck_lists.read(deck_lists.text_of(_bytes(path)))
    if not listed.names:
        raise CannotRun("The list names no cards.")
    for line in listed.skipped:
        print(f"Not taken as a card: {line}", file=sys.stderr)
    print(json.dumps({"names": listed.names}))
    return 0
