"""What the reader asks when a text's words fit two readings."""

import hashlib
from typing import NamedTuple

from msgspec.structs import replace

from companion.cardtext import lexicon
from companion.cardtext.tokens import folded
from companion.engine.cards import MAX_ANSWERS, Answer, Card

BY_HAND = "by_hand"  # always a choice: the sentence stays with the players, and nobody is asked again


class Question(NamedTuple):
    key: str
    sentence: str  # as it is written
    choices: tuple[str, ...]
    answer: str | None = None

    def asked(self, language: str) -> str:
        return str(lexicon.source(language)["questions"]["who"]).format(self.sentence.rstrip(".;"))

    def labels(self, language: str) -> dict[str, str]:
        return {choice: lexicon.source(language)["questions"][choice] for choice in self.choices}


def key_of(sentence: str, nth: int) -> str:
    """For a sentence's `nth` doubt. It outlives edits to other sentences, and to this one's numbers and marks."""
    letters = "".join(filter(str.isalpha, folded(sentence)))
    return hashlib.sha256(f"{nth} {letters}".encode()).hexdigest()[:12]


def answered(card: Card, key: str, choice: str) -> Card:
    """The card with this answer in place of any earlier one. Its text must then be read again."""
    others = tuple(one for one in card.answers if one.question != key)
    return replace(card, answers=(*others, Answer(key, choice))[-MAX_ANSWERS:])
