"""These functions normalise text, so that it matches what people type on a phone without capitals or diacritics."""

import unicodedata


def fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    # The letter ł is replaced separately, because Unicode gives it no decomposition.
    decomposed = unicodedata.normalize("NFKD", text.casefold().replace("ł", "l"))
    return "".join(char for char in decomposed if not unicodedata.combining(char))


_PLAIN_SPELLING = str.maketrans(
    {"ø": "o", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i"}
    | dict.fromkeys("'’‘ʼ`´′\"“”„«»")
    | dict.fromkeys("-‐‑‒–—―,.:;!?", " ")
)


def loose(text: str) -> str:
    """Return the form in which names are compared: folded, and without punctuation or invisible characters."""
    plain = fold(text.casefold().translate(_PLAIN_SPELLING))
    return " ".join("".join(char for char in plain if char.isprintable() or char.isspace()).split())
