"""Each rule has several one-sentence answers, and this module picks the one that fits a question."""

import math
from collections import Counter
from functools import cache

import msgspec

from companion.engine.cards import Value
from companion.engine.state import Option, Options
from companion.rulebook.concepts import lexicon
from companion.rulebook.entries import LANGUAGES, TEXT, book, is_switched
from companion.rulebook.verdicts import explanations
from companion.runtime.pacing import paced

_LEAST_LIKENESS = 0.3
_OWN_WORDS_WEIGHT = 0.35
# These concepts may appear in any question without changing what it asks.
_NEUTRAL_CONCEPTS = frozenset({"minion", "card", "player", "game", "my", "rules", "ability", "use", "still"})


class DirectAnswer(Value, frozen=True):
    rule: str
    ask: tuple[str, ...]
    en: str = ""
    pl: str = ""
    why: str = ""
    ruling: bool = False
    option: Option | None = None
    switched: dict[str, str] = msgspec.field(default_factory=dict)

    def at(self, options: Options, language: str) -> str:
        if self.option and is_switched(options, self.option):
            return self.switched[language]
        return str(getattr(self, language))


@cache
def all_answers() -> list[DirectAnswer]:
    listed = msgspec.toml.decode((TEXT / "answers.toml").read_bytes(), type=dict[str, list[DirectAnswer]])["answer"]
    return [msgspec.structs.replace(one, **explanations.by_id()[one.why]) if one.why else one for one in listed]


@cache
def _answers_for(rule: str) -> list[tuple[DirectAnswer, list[set[str]], set[str]]]:
    """Return each answer of the rule, with the concepts of each of its sample questions and of its own text."""
    concepts = lexicon().concepts
    return [
        (answer, [set(concepts(question)) for question in answer.ask], {*concepts(answer.en), *concepts(answer.pl)})
        for answer in paced(all_answers())
        if answer.rule == rule
    ]


def closest(rule: str, concepts: list[str]) -> DirectAnswer | None:
    """Return the closest answer that covers everything in the question, or None if the question only names a topic."""
    candidates = _answers_for(rule)
    # A concept weighs more when fewer of the rule's answers share it, because it then tells them apart.
    shared_by = Counter(concept for _, asks, _ in candidates for concept in set().union(*asks))
    asked = {concept for concept in concepts if concept in shared_by or any(concept in own for *_, own in candidates)}

    def size(some: set[str]) -> float:
        return sum(1 / max(1, shared_by[concept]) ** 1.5 for concept in some)

    def likeness(asks: list[set[str]], own: set[str]) -> float:
        nearest = max(size(asked & ask) / math.sqrt(size(asked) * size(ask)) for ask in asks if ask)
        return nearest + _OWN_WORDS_WEIGHT * size(asked & own.union(*asks)) / size(asked)

    wanted = set(concepts) - _NEUTRAL_CONCEPTS - _title_concepts(rule)
    is_bare = len(concepts) < 2 or set(concepts) <= _title_concepts(rule)
    fitting = [
        (likeness(asks, own), answer)
        for answer, asks, own in candidates
        if not is_bare and asked and wanted <= own.union(*asks)
    ]
    score, answer = max(fitting, key=lambda pair: pair[0], default=(0, None))
    return answer if score >= _LEAST_LIKENESS + _OWN_WORDS_WEIGHT else None


@cache
def _title_concepts(rule: str) -> frozenset[str]:
    return frozenset(concept for one in LANGUAGES for concept in lexicon().concepts(book(one).rules[rule].title))


def is_answered_by_summary(rule: str, concepts: list[str]) -> bool:
    """Return whether the rule's one-line summary covers everything in the question."""
    said = {concept for one in LANGUAGES for concept in lexicon().concepts(book(one).rules[rule].answer)}
    return len(concepts) == 1 or set(concepts) <= _NEUTRAL_CONCEPTS | _title_concepts(rule) | said
