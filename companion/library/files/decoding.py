"""The decoder turns a file's bytes into text, and guesses the encoding unless the player has chosen one."""

from functools import partial

import chardet

from companion.library.files.faults import Fault

ENCODINGS = {
    "utf-8": "UTF-8",
    "cp1250": "Windows-1250",
    "cp1252": "Windows-1252",
    "iso8859-2": "ISO-8859-2",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
    "utf-32": "UTF-32",
    "cp852": "DOS 852",
    "mac-latin2": "Mac CE",
    "mac-roman": "Mac Roman",
}
# The other encodings are rare, and on short files a guess of one would be wrong more often than right.
_DETECTED = ("utf-8-sig", *list(ENCODINGS)[:8])
_detect = partial(chardet.detect, include_encodings=_DETECTED, compat_names=False)


def decode(data: bytes, encoding: str = "") -> tuple[str, str]:
    """Return the text and the encoding that was used, which is the given one or else the likeliest."""
    name = encoding or _detect(data)["encoding"]
    text = data.decode(name, "replace").rstrip("\x1a\x00").lstrip("\ufeff") if name else "\x00"
    if not name or "\x00" in text:
        raise Fault("This file is not text or a spreadsheet that can be read. Save it as CSV (UTF-8) or XLSX.")
    return text, name.removesuffix("-sig")


def encoding_warnings(text: str, encoding: str, *, guessed: bool) -> list[Fault]:
    name = ENCODINGS.get(encoding, encoding)
    if "\ufffd" in text:
        return [Fault("Some letters can't be read as %(encoding)s, and show as �.", encoding=name)]
    if guessed and not encoding.startswith("utf") and not text.isascii():
        return [Fault("The encoding was taken to be %(encoding)s. Check the accented letters.", encoding=name)]
    return []
