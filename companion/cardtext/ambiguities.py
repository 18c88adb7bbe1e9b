"""What the reader asks when a text's words fit two readings."""

import hashlib
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from companion.cardtext import lexicon
from companion.cardtext.tokens import Token, folded
from companion.engine.cards import MAX_ANSWERS, Answer, Card

BY_HAND = "by_hand"  # always a choice: the sentence stays with the players, and nobody is asked again


class Ambiguity(NamedTuple):
    key: str
    sentence: str  # as it is written
    choices: tuple[str, ...]
    answer: str | None = None

    def asked(self, language: str) -> str:
        return str(lexicon.source(language)["questions"]["who"]).format(self.sentence.rstrip(".;"))

    def labels(self, language: str) -> dict[str, str]:
        return {choice: lexicon.source(language)["questions"][choice] for choice in self.choices}


def _key(sentence: str, nth: int) -> str:
    """For a sentence's `nth` doubt. It outlives edits to other sentences, and to this one's numbers and marks."""
    letters = "".join(filter(str.isalpha, folded(sentence)))
    return hashlib.sha256(f"{nth} {letters}".encode()).hexdigest()[:12]


def build_question(run: list[Token], nth: int, choices: tuple[str, ...], answers: dict[str, str]) -> Ambiguity:
    # One word may be several tokens, and a token that the reader supplied has none.
    words = {token.start: token for token in run if token.written}.values()
    spaced = (" " * (before.end < token.start) + token.written for before, token in pairwise(words))
    sentence = " ".join((next(iter(words)).written + "".join(spaced)).split())
    key, choices = _key(sentence, nth), (*choices, BY_HAND)
    return Ambiguity(key, sentence, choices, answers[key] if answers.get(key) in choices else None)


def with_answer(card: Card, key: str, choice: str) -> Card:
    """The card with this answer in place of any earlier one. Its text must then be read again."""
    others = tuple(one for one in card.answers if one.question != key)
    return replace(card, answers=(*others, Answer(key, choice))[-MAX_ANSWERS:])
