"""When a sentence fits two readings, the reader asks the players which is meant and stores the answer on the card.

For example:

    "Deal 3 damage to the enemy"  ->  Ambiguity(choices=("enemy_hero", "any_enemy", "by_hand"), ...)
"""

import hashlib
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from companion.cardtext import lexicon
from companion.cardtext.tokens import Token, folded
from companion.engine.cards import MAX_ANSWERS, Answer, Card

# Every question offers this choice. It leaves the sentence to the players, and nobody is asked again.
BY_HAND = "by_hand"


class Ambiguity(NamedTuple):
    key: str
    sentence: str
    choices: tuple[str, ...]
    answer: str | None = None

    def asked(self, language: str) -> str:
        return str(lexicon.source(language)["questions"]["who"]).format(self.sentence.rstrip(".;"))

    def labels(self, language: str) -> dict[str, str]:
        return {choice: lexicon.source(language)["questions"][choice] for choice in self.choices}


def _key(sentence: str, nth: int) -> str:
    """Identify a sentence's `nth` question.

    Only letters count, so an answer survives a change of digits or punctuation.
    """
    letters = "".join(filter(str.isalpha, folded(sentence)))
    return hashlib.sha256(f"{nth} {letters}".encode()).hexdigest()[:12]


def build_question(run: list[Token], nth: int, choices: tuple[str, ...], answers: dict[str, str]) -> Ambiguity:
    # One word may be several tokens, and a token that the reader inserted has no written word.
    words = {token.start: token for token in run if token.written}.values()
    spaced = (" " * (before.end < token.start) + token.written for before, token in pairwise(words))
    sentence = " ".join((next(iter(words)).written + "".join(spaced)).split())
    key, choices = _key(sentence, nth), (*choices, BY_HAND)
    return Ambiguity(key, sentence, choices, answers[key] if answers.get(key) in choices else None)


def with_answer(card: Card, key: str, choice: str) -> Card:
    """Return the card with this answer in place of any earlier one. The caller must then read its text again."""
    others = tuple(one for one in card.answers if one.question != key)
    return replace(card, answers=(*others, Answer(key, choice))[-MAX_ANSWERS:])
