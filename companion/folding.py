"""Text as people thumb it in: no case and no diacritics."""

import unicodedata


def fold(text: str) -> str:
    # Unicode gives ł no decomposition.
    decomposed = unicodedata.normalize("NFKD", text.casefold().replace("ł", "l"))
    return "".join(char for char in decomposed if not unicodedata.combining(char))
