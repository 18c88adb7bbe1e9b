"""Text as people thumb it in: no case and no diacritics."""

import unicodedata


def fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    # Unicode gives ł no decomposition.
    decomposed = unicodedata.normalize("NFKD", text.casefold().replace("ł", "l"))
    return "".join(char for char in decomposed if not unicodedata.combining(char))


_PLAIN_SPELLING = str.maketrans(
    {"ø": "o", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i"}
    | dict.fromkeys("'’‘ʼ`´′\"“”„«»")
    | dict.fromkeys("-‐‑‒–—―,.:;!?", " ")
)


def loose(text: str) -> str:
    """Folded, and also without apostrophes, punctuation and invisible characters: how names are compared."""
    plain = fold(text.casefold().translate(_PLAIN_SPELLING))
    return " ".join("".join(char for char in plain if char.isprintable() or char.isspace()).split())
