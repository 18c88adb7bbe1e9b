"""Which reader this is. Stored cards bear it, so any change here has them read again, with no number to raise."""

import hashlib
from pathlib import Path

_SOURCES = sorted(path for path in Path(__file__).parent.rglob("*") if path.suffix in (".py", ".lark", ".toml"))
EDITION = hashlib.sha256(b"".join(path.read_bytes() for path in _SOURCES)).hexdigest()[:12]
# On cards of the releases that took any unknown first word for a tribe.
UNMARKED = ""
# On a card that waits to be read again for another reason, such as a new answer.
DUE = "due"
