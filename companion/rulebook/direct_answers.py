"""Once the rule is known: which of its direct answers the question asks for."""

import math
from collections import Counter
from functools import cache

import msgspec

from companion.engine.cards import Value
from companion.engine.state import Option, Options
from companion.rulebook.entries import LANGUAGES, TEXT, book, is_switched
from companion.rulebook.search_terms import lexicon
from companion.rulebook.verdicts import explanations
from companion.runtime.pacing import paced

_LEAST_LIKENESS = 0.3
_OWN_WORDS_WEIGHT = 0.35
# Ideas that may stand in any question without changing what it asks.
_SLIGHT = frozenset({"minion", "card", "player", "game", "my", "rules", "ability", "use", "still"})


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
def every() -> list[DirectAnswer]:
    listed = msgspec.toml.decode((TEXT / "answers.toml").read_bytes(), type=dict[str, list[DirectAnswer]])["answer"]
    return [msgspec.structs.replace(one, **explanations.every()[one.why]) if one.why else one for one in listed]


@cache
def _of_rule(rule: str) -> list[tuple[DirectAnswer, list[set[str]], set[str]]]:
    """Each answer, the ideas in each way of asking for it, and those in its own words."""
    ideas = lexicon().ideas
    return [
        (answer, [set(ideas(question)) for question in answer.ask], {*ideas(answer.en), *ideas(answer.pl)})
        for answer in paced(every())
        if answer.rule == rule
    ]


def closest(rule: str, ideas: list[str]) -> DirectAnswer | None:
    """An answer that speaks of everything in the question, and of nothing much else. None for a bare topic."""
    candidates = _of_rule(rule)
    # Within one rule, an idea tells most when few of its answers share it.
    shared_by = Counter(idea for _, asks, _ in candidates for idea in set().union(*asks))
    asked = {idea for idea in ideas if idea in shared_by or any(idea in own for *_, own in candidates)}

    def size(some: set[str]) -> float:
        return sum(1 / max(1, shared_by[idea]) ** 1.5 for idea in some)

    def likeness(asks: list[set[str]], own: set[str]) -> float:
        nearest = max(size(asked & ask) / math.sqrt(size(asked) * size(ask)) for ask in asks if ask)
        return nearest + _OWN_WORDS_WEIGHT * size(asked & own.union(*asks)) / size(asked)

    wanted = set(ideas) - _SLIGHT - _topic(rule)
    is_bare = len(ideas) < 2 or set(ideas) <= _topic(rule)
    fitting = [
        (likeness(asks, own), answer)
        for answer, asks, own in candidates
        if not is_bare and asked and wanted <= own.union(*asks)
    ]
    score, answer = max(fitting, key=lambda pair: pair[0], default=(0, None))
    return answer if score >= _LEAST_LIKENESS + _OWN_WORDS_WEIGHT else None


@cache
def _topic(rule: str) -> frozenset[str]:
    return frozenset(idea for one in LANGUAGES for idea in lexicon().ideas(book(one).rules[rule].title))


def is_the_topic(rule: str, ideas: list[str]) -> bool:
    """Whether the rule's own one line speaks of everything in the question."""
    said = {idea for one in LANGUAGES for idea in lexicon().ideas(book(one).rules[rule].answer)}
    return len(ideas) == 1 or set(ideas) <= _SLIGHT | _topic(rule) | said
