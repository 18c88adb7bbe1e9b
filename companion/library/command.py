"""What the command line does with card files and deck lists."""

import json
from pathlib import Path

import msgspec

from companion.library.files.faults import MAX_BYTES, Faults
from companion.library.files.reading import read_file
from companion.problems import CannotRun


def check_cards(path: Path) -> None:
    try:
        with path.open("rb") as file:
            found = read_file(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise CannotRun(f"Can't read {path} ({error.strerror}).") from None
    except Faults as error:
        raise CannotRun(
            "\n".join(f"Row {fault.row}: {fault}" if fault.row else str(fault) for fault in error.faults)
        ) from None
    # Escaped to ASCII, so that no terminal's code page can garble it.
    print(json.dumps({"cards": [msgspec.to_builtins(card) for card, _ in found]}))
