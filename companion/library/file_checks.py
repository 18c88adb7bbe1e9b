"""The commands `cards check` and `decks check` read a file and print what they find, without storing it.

They print JSON as ASCII, so that no terminal's code page can garble it.
"""

import json
import sys
from pathlib import Path

import msgspec

from companion import terminal
from companion.library import deck_lists
from companion.library.files.faults import MAX_BYTES, Fault
from companion.library.files.reading import read_file
from companion.library.files.sheet import ColumnQuestion
from companion.problems import CannotRun


def _read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise CannotRun(f"Can't read {path} ({error.strerror}).") from None


def _describe_fault(fault: Fault) -> str:
    sheet = f"Sheet “{fault.sheet}”: " if fault.sheet else ""
    row = f"Row {fault.row}: " if fault.row else ""
    return f"{sheet}{row}{fault}{' The row was skipped.' if fault.skips_row else ''}"


def _describe_question(question: ColumnQuestion) -> str:
    fitting = " and ".join(f"“{column.label}”" for column in question.columns)
    taken = " and ".join(f"“{column.label}”" for column in question.columns if column.meaning)
    return f"The columns {fitting} fit the {question.meaning} equally. An import will ask; this check took {taken}."


def check_cards(path: Path) -> None:
    file = read_file(_read_bytes(path))
    warnings = [_describe_question(question) for question in file.questions]
    for listed, total in file.warnings_by_kind():
        warnings += map(_describe_fault, listed)
        warnings += [f"And {total - len(listed)} more like that."] * (total > len(listed))
    if not file.entries:
        raise CannotRun("\n".join(warnings))
    print(json.dumps({"cards": [msgspec.to_builtins(one.card) for one in file.cards()], "warnings": warnings}))


def check_deck(path: Path) -> int:
    """Print the list's names and return the exit status."""
    listed = deck_lists.read(deck_lists.text_of(_read_bytes(path)))
    if not listed.names:
        raise CannotRun("The list names no cards.")
    for line in listed.skipped:
        print(f"Not taken as a card: {terminal.plain(line)}", file=sys.stderr)
    if listed.guess:
        print(f"The numbers in brackets may be costs or copies. They were taken as {listed.guess}.", file=sys.stderr)
    if listed.divided:
        print("A comma or an “and” was taken to separate two cards. It may be part of a name.", file=sys.stderr)
    print(json.dumps({"names": listed.names}))
    return 0
