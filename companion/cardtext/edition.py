"""The edition is a hash of this package's source files, such as "3fa41c09be72".

Each stored card records the edition that read it, so any change in this package has the stored cards read again.
"""

import hashlib
from pathlib import Path

_SOURCES = sorted(path for path in Path(__file__).parent.rglob("*") if path.suffix in (".py", ".lark", ".toml"))
EDITION = hashlib.sha256(b"".join(path.read_bytes() for path in _SOURCES)).hexdigest()[:12]
# A card that was stored without an edition has this value. Its reader took any unknown first word for a tribe.
UNMARKED = ""
# This value marks a card to be read again for another reason, such as a new answer.
DUE = "due"
