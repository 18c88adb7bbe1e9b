"""The command `herdstone cards scan` prints the cards in photos and PDFs as CSV."""

import csv
import io
import sys
from collections.abc import Iterable
from pathlib import Path

from companion.problems import CannotRun, Problem
from companion.scan import photos, reader_process
from companion.scan.reader_messages import NUMBERS, BlankPage, Reading, StrayText


def _escape_formula(words: str) -> str:
    """Put an apostrophe before words that a spreadsheet would run as a formula. The import removes it again."""
    return f"'{words}" if words.startswith(("=", "+", "-", "@")) else words


def _row(card: Reading) -> tuple[object, ...]:
    numbers = ("?" if field in card.unsure else getattr(card, field) for field in NUMBERS)
    return _escape_formula(card.name), *numbers, _escape_formula(card.text)


def scan_files(paths: Iterable[Path]) -> int:
    """Print each file's cards. Return the exit status, which is 1 if any file failed; the others are still read."""
    if not reader_process.is_installed():
        raise CannotRun(f"Reading cards needs the extra “scan”. Run `make scan`, or: {reader_process.INSTALL}")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    out, status = csv.writer(sys.stdout, lineterminator="\n"), 0
    out.writerow(("name", *NUMBERS, "text"))
    for path in paths:
        try:
            with path.open("rb") as file:
                data = file.read(photos.MAX_BYTES + 1)
            reader_process.check(data)
            for report in reader_process.read(data):
                if isinstance(report, Reading):
                    out.writerow(_row(report))
                elif isinstance(report, StrayText):
                    print(f"{path}: {reader_process.card_may_be_missed([report.words])}", file=sys.stderr)
                elif isinstance(report, BlankPage) and photos.is_pdf(data):
                    print(f"{path}: no card on page {report.page}.", file=sys.stderr)
        except (OSError, Problem) as error:
            print(f"{path}: {error.strerror if isinstance(error, OSError) else error}", file=sys.stderr)
            status = 1
    return status
