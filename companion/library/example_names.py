"""What an example card is called in the other language."""

import csv
from functools import cache
from pathlib import Path

_DECKS = Path(__file__).with_name("example_decks")


def _names(deck: Path) -> list[str]:
    with deck.open(encoding="utf-8", newline="") as rows:
        return [row[0] for row in csv.reader(rows)][1:]


@cache
def translations() -> dict[str, str]:
    pairs = [
        pair
        for english in _DECKS.glob("*.en.csv")
        for pair in zip(_names(english), _names(english.with_name(english.name.replace(".en.", ".pl."))), strict=True)
    ]
    return dict(pairs) | {polish: english for english, polish in pairs}
