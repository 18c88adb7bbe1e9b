"""The index ranks rules and help topics by how much a question resembles their sample questions.

A rule scores for its closest sample questions, for all of them taken together, and for concepts that name it. Off-topic
samples compete as one more rule, `UNCOVERED`. Unknown words in the question lower every score.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from companion.rulebook.concepts import OTHER_GAME, lexicon
from companion.runtime.pacing import paced

UNCOVERED = "none"
_MOST_RESULTS = 4
# These values were chosen by cross-validation on questions.tsv.
_PAIR_REACH = 4
_PAIR_WEIGHT = 0.7
_UNKNOWN_WORD_WEIGHT = 0.8
_NEAREST_WEIGHTS = (0.8, 0.2)
_NAME_WEIGHT = 0.8
_LEAST_SCORE = 0.35

Vector = dict[str, float]


class LabelledQuestion(NamedTuple):
    rule: str
    question: str
    suggestion: int | None = None  # This is the question's index in `judging.suggested_questions()`, if it is there.


def _features(concepts: list[str]) -> Vector:
    """Return a weight for each concept, and for each pair of concepts that are near one another."""
    near = ((one, other) for at, one in enumerate(concepts) for other in concepts[at + 1 : at + 1 + _PAIR_REACH])
    return {**{" ".join(sorted(pair)): _PAIR_WEIGHT for pair in near}, **dict.fromkeys(concepts, 1.0)}


def _unit(vector: Vector) -> Vector:
    length = math.hypot(*vector.values()) or 1
    return {feature: weight / length for feature, weight in vector.items()}


class RuleIndex:
    def __init__(self, examples: Iterable[LabelledQuestion]) -> None:
        self._examples = list(examples)
        features = [_features(lexicon().concepts(example.question)) for example in paced(self._examples)]
        self._weights = self._weigh(features)
        self._postings: dict[str, list[tuple[int, float]]] = defaultdict(list)
        sums: dict[str, Vector] = defaultdict(lambda: defaultdict(float))
        for number, (example, found) in paced(enumerate(zip(self._examples, features, strict=True))):
            for feature, weight in self._vector(found).items():
                self._postings[feature].append((number, weight))
                sums[example.rule][feature] += weight
        self._profiles = {
            rule: _unit({f: weight**0.7 for f, weight in total.items()}) for rule, total in paced(sums.items())
        }

    def _weigh(self, features: list[Vector]) -> Vector:
        """Weigh each feature. One that appears in the sample questions of few rules weighs more."""
        spread: dict[str, Counter[str]] = defaultdict(Counter)
        for example, found in paced(zip(self._examples, features, strict=True)):
            for feature in found:
                spread[feature][example.rule] += 1
        most = math.log(len({example.rule for example in self._examples}))
        weights = {}
        for feature, rules in paced(spread.items()):
            total = rules.total()
            entropy = -sum(count / total * math.log(count / total) for count in rules.values())
            weights[feature] = (1.15 - entropy / most) * (total + 0.5) / (total + 1.5)
        return weights

    def _vector(self, found: Vector) -> Vector:
        unknown = {feature: _UNKNOWN_WORD_WEIGHT for feature in found if feature[0] == "~" and " " not in feature}
        return _unit({f: share * self._weights.get(f, unknown.get(f, 0.0)) for f, share in found.items()})

    def _likeness(self, vector: Vector) -> dict[int, float]:
        likeness: dict[int, float] = defaultdict(float)
        for feature, weight in vector.items():
            for number, other in self._postings.get(feature, ()):
                likeness[number] += weight * other
        return likeness

    def alike(self, concepts: list[str]) -> list[LabelledQuestion]:
        """Return the sample questions that share a feature with these concepts, the closest first."""
        likeness = self._likeness(self._vector(_features(concepts)))
        return [self._examples[number] for number in sorted(likeness, key=likeness.__getitem__, reverse=True)]

    def rank(self, concepts: list[str]) -> list[str]:
        if OTHER_GAME in concepts:
            return []
        vector = self._vector(_features(concepts))
        nearest: dict[str, list[float]] = defaultdict(list)
        for number, alike in self._likeness(vector).items():
            nearest[self._examples[number].rule].append(alike)
        scores = {rule: self._score(rule, concepts, vector, near) for rule, near in nearest.items()}
        ranked = sorted(scores, key=scores.__getitem__, reverse=True)
        if not ranked or ranked[0] == UNCOVERED or scores[ranked[0]] < _LEAST_SCORE:
            return []
        close = [rule for rule in ranked if rule != UNCOVERED and scores[rule] > scores[ranked[0]] * 0.3]
        return close[:_MOST_RESULTS]

    def _score(self, rule: str, concepts: list[str], vector: Vector, near: list[float]) -> float:
        profile = self._profiles[rule]
        whole = sum(weight * profile.get(feature, 0.0) for feature, weight in vector.items())
        closest = sum(share * alike for share, alike in zip(_NEAREST_WEIGHTS, sorted(near, reverse=True), strict=False))
        signs = lexicon().names.get(rule, {}).items()
        named = max((weight for sign, weight in signs if set(sign.split()) <= set(concepts)), default=0.0)
        return closest + whole + _NAME_WEIGHT * named
