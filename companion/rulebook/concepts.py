"""The lexicon turns typed words into concepts, which are names for meanings that both languages share.

“Taunt” and “przechwycenie” both become `intercept`. Inflection, slang, typos and missing diacritics are tolerated.
"""

import re
from collections.abc import Iterable
from functools import cache

import msgspec
from rapidfuzz import process
from rapidfuzz.distance import OSA

from companion.case_folding import fold
from companion.engine.cards import Value
from companion.rulebook.entries import TEXT
from companion.runtime.pacing import paced

FILLER = ""
OTHER_GAME = "foreign"
_WORD = re.compile(r"[^\W_]+")
_STATS = re.compile(r"([+-]?)\d+\s*/\s*[+-]?\d+")
_STEM_LENGTH = 5


class _Source(Value, frozen=True):
    filler: str
    concepts: dict[str, str]
    phrases: dict[str, list[str]]
    names: dict[str, dict[str, float]]


class Lexicon:
    def __init__(self, source: _Source, *finer: dict[str, str]) -> None:
        """Each of the `finer` word tables overrides the source and the tables before it."""
        self.names = source.names
        self._words: dict[str, str] = {}
        self._stems: dict[str, str] = {}
        for table in ({FILLER: source.filler}, source.concepts, *finer):
            for concept, forms in table.items():
                for form in forms.split():
                    (self._stems if form.endswith("*") else self._words)[form.rstrip("*")] = concept
        # We assume that a typo keeps the first letter, so that a word isn't compared with the whole lexicon.
        self._words_by_letter = _by_first_letter(self._words)
        self._stems_by_letter = _by_first_letter(stem for stem in self._stems if len(stem) >= 5)
        self._ordinary: set[str] = set()
        self._phrases: dict[str, list[tuple[int, list[str], str]]] = {}
        listed = [(phrase.split(), concept) for concept, phrases in source.phrases.items() for phrase in phrases]
        for rank, (parts, concept) in enumerate(listed):
            self._phrases.setdefault(parts[0], []).append((rank, parts, concept))
            self._ordinary.update(parts)

    def add_known_words(self, texts: Iterable[str]) -> None:
        """Treat the words of these texts as correctly spelt, so that none is taken for a typo of another word."""
        self._ordinary.update(word for text in texts for word in _words(text))

    def concepts(self, text: str) -> list[str]:
        """Return the text's concepts in order. An unknown word becomes `~` followed by its first letters."""
        words = _words(text)
        single = [self.concept(word) for word in paced(words)]
        found, at = [], 0
        while at < len(words):
            length, concept = self._phrase_at(at, words, single) or (1, single[at])
            found.append(concept)
            if concept == "fresh" and length > 1:
                found.append(single[at + 1])
            at += length
        return [concept for concept in found if concept != FILLER]

    def _phrase_at(self, at: int, words: list[str], single: list[str]) -> tuple[int, str] | None:
        for _, parts, concept in sorted(self._phrases.get(words[at], []) + self._phrases.get(single[at], [])):
            ahead = list(zip(parts, words[at:], single[at:], strict=False))
            if len(ahead) == len(parts) and all(
                part in ("_", word, f"={word}", meaning) for part, word, meaning in ahead
            ):
                return len(parts), concept
        return None

    def concept(self, word: str) -> str:
        concept = self._exact(word)
        if concept is None and word not in self._ordinary and not word.isdigit():
            concept = self._misspelt(word)
        return f"~{word[:_STEM_LENGTH]}" if concept is None else concept

    def _exact(self, word: str) -> str | None:
        if word in self._words:
            return self._words[word]
        return next((self._stems[word[:end]] for end in range(len(word), 2, -1) if word[:end] in self._stems), None)

    def _misspelt(self, word: str) -> str | None:
        if len(word) < 4:
            return None
        typos = 1 if len(word) < 9 else 2
        forms = self._words_by_letter.get(word[0], [])
        near = [
            (distance, -len(form), self._words[form])
            for form, distance, _ in process.extract(word, forms, scorer=OSA.distance, score_cutoff=typos)
            # A short word counts as a typo only if letters are swapped or missing. Otherwise it is probably another
            # word.
            if len(word) > 5 or sorted(form) == sorted(word) or len(form) > len(word)
        ]
        for stem in self._stems_by_letter.get(word[0], []):
            distance = min(OSA.distance(stem, word[:end]) for end in range(len(stem) - 1, len(stem) + 2))
            if distance <= (1 if len(stem) < 8 else 2) and (len(stem) > 5 or len(word) <= len(stem) + 3):
                near.append((distance, -len(stem), self._stems[stem]))
        # A short word is never corrected to another game's term, because a wrong guess would decline the question.
        return min((guess for guess in near if guess[2] != OTHER_GAME or len(word) > 6), default=(0, 0, None))[2]


def _by_first_letter(words: Iterable[str]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for word in words:
        found.setdefault(word[0], []).append(word)
    return found


def _words(text: str) -> list[str]:
    plain = fold(text).replace("'", "").replace("’", "")
    return _WORD.findall(_STATS.sub(lambda stats: " buff " if stats[1] else " minion ", plain))


@cache
def source() -> _Source:
    return msgspec.toml.decode((TEXT / "lexicon.toml").read_bytes(), type=_Source)


@cache
def lexicon() -> Lexicon:
    return Lexicon(source())
