"""These functions make players' text safe to print, because a terminal would obey the control characters in it."""

import re

# The pattern matches the C0 and C1 controls except the line feed, and the marks that separate or reorder text.
_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def plain(text: str) -> str:
    return _CONTROLS.sub(" ", text)


def plain_json(document: str) -> str:
    """Escape the remaining controls in compact JSON, whose encoder escapes only C0. The value stays the same."""
    return _CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", document)
