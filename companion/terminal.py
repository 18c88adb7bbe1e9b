"""Players' text on its way to a terminal, which would obey the control characters in it."""

import re

# C0 and C1 controls but for the line feed, and the marks that reorder text.
_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def plain(text: str) -> str:
    return _CONTROLS.sub(" ", text)


def plain_json(document: str) -> str:
    """Compact JSON with the same value. Its encoder escapes only the C0 controls."""
    return _CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", document)
