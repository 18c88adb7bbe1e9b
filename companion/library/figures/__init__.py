"""A card that has no picture is shown by a figure, which is an emoji or else its initials."""

import csv
from functools import lru_cache
from pathlib import Path

from companion.case_folding import loose
from companion.engine.cards import Card
from companion.library.figures.guessing import guess

# Example cards get their figures by name, so a stored copy that has no figure still shows one.
_EXAMPLES_FILE = Path(__file__).parents[1] / "example_decks" / "figures.csv"
_EXAMPLES = {
    loose(row[language]): row["figure"]
    for row in csv.DictReader(_EXAMPLES_FILE.read_text(encoding="utf-8").splitlines())
    for language in ("en", "pl")
}


def emoji_of(card: Card) -> str:
    """Return the emoji chosen for the card, or else one that its name or tribe suggests, or else ""."""
    return card.figure or _default_emoji(card.name or "", card.tribes)


@lru_cache(maxsize=4096)
def _default_emoji(name: str, tribes: tuple[str, ...]) -> str:
    return _EXAMPLES.get(loose(name)) or guess(name, tribes)


def initials_of(card: Card) -> str:
    """Return the first two letters of the name, or of the tribe if there is no name."""
    name = (card.name or "").strip().removeprefix("The ") or "".join(card.tribes)
    return "".join(filter(str.isalnum, name))[:2].capitalize()
