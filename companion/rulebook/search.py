"""Finding the rule, and the direct answer, for a question in the player's own words.

A rule scores by its closest known questions, by its questions as a whole, and by ideas that name it. Questions
that the rules don't cover compete as a rule of their own, and words that we have never met lower every score.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import msgspec

from companion.engine.cards import Value
from companion.problems import Malformed
from companion.rulebook import entries
from companion.rulebook.ideas import FOREIGN, lexicon

MAX_QUESTION = 500
UNCOVERED = "none"
_MOST_RESULTS = 4
_PAIR_WEIGHT = 0.45
_STRANGE_WORD_WEIGHT = 0.9
_WHOLE_RULE_WEIGHT = 0.9
_NEAREST_WEIGHTS = (0.55, 0.25, 0.15)
_LEAST_SCORE = 0.36
_LEAST_FOR_DIRECT_ANSWER = 0.3

Vector = dict[str, float]


class Answer(Value, frozen=True):
    rule: str
    en: str
    pl: str
    ask: tuple[str, ...]
    ruling: bool = False


class Example(NamedTuple):
    rule: str
    question: str
    answer: Answer | None = None


class Result(NamedTuple):
    rule: str
    answer: str
    ruling: bool


def _features(ideas: list[str]) -> Vector:
    return {**{" ".join(sorted(pair)): _PAIR_WEIGHT for pair in pairwise(ideas)}, **dict.fromkeys(ideas, 1.0)}


def _unit(vector: Vector) -> Vector:
    length = math.hypot(*vector.values()) or 1
    return {feature: weight / length for feature, weight in vector.items()}


class Index:
    def __init__(self, examples: Iterable[Example]) -> None:
        self._examples = list(examples)
        lexicon().trust(example.question for example in self._examples)
        features = [_features(lexicon().ideas(example.question)) for example in self._examples]
        self._weights = self._weigh(features)
        self._postings: dict[str, list[tuple[int, float]]] = defaultdict(list)
        sums: dict[str, Vector] = defaultdict(lambda: defaultdict(float))
        for number, (example, found) in enumerate(zip(self._examples, features, strict=True)):
            for feature, weight in self._vector(found).items():
                self._postings[feature].append((number, weight))
                sums[example.rule][feature] += weight
        self._profiles = {rule: _unit({f: weight**0.7 for f, weight in total.items()}) for rule, total in sums.items()}

    def _weigh(self, features: list[Vector]) -> Vector:
        """A feature weighs more the fewer rules its questions are spread over."""
        spread: dict[str, Counter[str]] = defaultdict(Counter)
        for example, found in zip(self._examples, features, strict=True):
            for feature in found:
                spread[feature][example.rule] += 1
        most = math.log(len(entries.rules()))
        weights = {}
        for feature, rules in spread.items():
            total = rules.total()
            entropy = -sum(count / total * math.log(count / total) for count in rules.values())
            weights[feature] = (1.15 - entropy / most) * (total + 0.5) / (total + 1.5)
        return weights

    def _vector(self, found: Vector) -> Vector:
        strange = {feature: _STRANGE_WORD_WEIGHT for feature in found if feature[0] == "~" and " " not in feature}
        return _unit({f: share * self._weights.get(f, strange.get(f, 0.0)) for f, share in found.items()})

    def rank(self, question: str) -> list[tuple[str, Answer | None]]:
        ideas = lexicon().ideas(question)
        if FOREIGN in ideas:
            return []
        vector = self._vector(_features(ideas))
        likeness: Counter[int] = Counter()
        for feature, weight in vector.items():
            for number, other in self._postings.get(feature, ()):
                likeness[number] += weight * other  # type: ignore[assignment]
        nearest: dict[str, list[tuple[float, Example]]] = defaultdict(list)
        for number, alike in likeness.most_common():
            nearest[self._examples[number].rule].append((alike, self._examples[number]))
        scores = {rule: self._score(rule, ideas, vector, near) for rule, near in nearest.items()}
        ranked = sorted(scores, key=scores.__getitem__, reverse=True)
        if not ranked or ranked[0] == UNCOVERED or scores[ranked[0]] < _LEAST_SCORE:
            return []
        close = [rule for rule in ranked if rule != UNCOVERED and scores[rule] > scores[ranked[0]] * 0.3]
        return [(rule, self._direct_answer(nearest[rule], ideas)) for rule in close[:_MOST_RESULTS]]

    def _score(self, rule: str, ideas: list[str], vector: Vector, near: list[tuple[float, Example]]) -> float:
        profile = self._profiles[rule]
        whole = sum(weight * profile.get(feature, 0.0) for feature, weight in vector.items())
        closest = sum(share * alike for share, (alike, _) in zip(_NEAREST_WEIGHTS, near, strict=False))
        named = max((lexicon().names.get(rule, {}).get(idea, 0.0) for idea in ideas), default=0.0)
        return closest + _WHOLE_RULE_WEIGHT * whole + named

    def _direct_answer(self, near: list[tuple[float, Example]], ideas: list[str]) -> Answer | None:
        """A bare topic, or a question unlike any that we know, gets the rule's own one-line answer."""
        answers = (example.answer for alike, example in near if example.answer and alike >= _LEAST_FOR_DIRECT_ANSWER)
        return next(answers, None) if len(ideas) > 1 else None


def answers() -> list[Answer]:
    return msgspec.toml.decode((entries.TEXT / "answers.toml").read_bytes(), type=dict[str, list[Answer]])["answer"]


def examples() -> list[Example]:
    known = [Example(answer.rule, question, answer) for answer in answers() for question in answer.ask]
    for language in ("en", "pl"):
        known += [Example(rule, words.title) for rule, words in entries.book(language).rules.items()]
    rows = (line.split("\t") for line in (entries.TEXT / "questions.tsv").read_text("utf-8").splitlines())
    return known + [Example(row[0], row[1]) for row in rows if not row[0].startswith("#")]


@cache
def _index() -> Index:
    return Index(examples())


def search(question: str, language: str) -> list[Result]:
    """Best first; empty when the rules don't cover the question."""
    if len(question) > MAX_QUESTION:
        raise Malformed("That question is too long. Keep it under %(limit)s characters.", limit=MAX_QUESTION)
    book = entries.book(language).rules
    return [
        Result(rule, getattr(answer, language), answer.ruling)
        if answer
        else Result(rule, book[rule].answer, book[rule].answer_is_ruling)
        for rule, answer in _index().rank(question)
    ]
