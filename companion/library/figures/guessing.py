"""The guesser picks the emoji that an English or Polish name or tribe suggests, or none if no word clearly fits."""

import re
import tomllib
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from companion.case_folding import fold
from companion.library.figures import inflection
from companion.library.figures.inflection import FormKind, Forms

WORDS = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
_WORD = re.compile(r"[^\W\d_]+|[,:(]")
_POSSESSIVE = re.compile(r"['’]s\b")
_ENGLISH_SPELLING = re.compile(r"th|sh|wh|ee|oo|ea|ou|gh|[qvx]|ing$|ed$|ss")
_POLISH_SPELLING = re.compile(r"cz|sz|rz|dz|zd|cj|[^\x00-\x7f]|(?:ow[yae]|[^aeioun]ny|[sc]k[ia]|ego|ych|nik|ko|j)$")
# Many short English words, such as "law", "dare" and "wire", are also forms of Polish nouns.
_MAY_BE_ENGLISH = re.compile(r"[a-z]{1,4}[^aiouy](?<!..ow)(?<!..[eo]m)(?<!ie|ek|ec|je)(?<!wce)")
_LONGEST_ENDING = 6
_SHORTEST_PART = 3
# In shorter words, a different diacritic makes a different word, as in "łaska" and "laska".
_SHORTEST_MISSPELT = 6


class FigureSense(NamedTuple):
    use: FormKind
    emoji: str
    general: bool

    @property
    def is_adjective(self) -> bool:
        return self.use in (FormKind.ADJECTIVE, FormKind.DERIVED_ADJECTIVE)


_Stems = dict[str, list[tuple[frozenset[str], FigureSense]]]


class _Language:
    def __init__(self, name: str, column: int, inflect: Callable[[str], Iterator[Forms]]) -> None:
        self.links, self.parts, self.prefixes, self.suffixes, self.unrelated = (
            frozenset(WORDS[name].get(key, "").replace("_", "").split())
            for key in ("links", "parts", "prefixes", "suffixes", "unrelated")
        )
        self._inflect = inflect
        self._listed: dict[str, list[tuple[str, str, bool]]] = defaultdict(list)
        self._derived: dict[str, tuple[_Stems, _Stems]] = {}
        for table in ("figures", "general"):
            for emoji, columns in WORDS[table].items():
                for word in columns[column].replace("_", "").split():
                    self._listed[fold(word.lstrip("~")[0])].append((word, emoji, table == "general"))

    def _stems(self, initial: str) -> tuple[_Stems, _Stems]:
        """Return the stems that start with this letter, both as spelt and without diacritics.

        Stems are derived one initial at a time, because deriving them all at once would stall every table.
        """
        if initial not in self._derived:
            spelt: _Stems = defaultdict(list)
            folded: _Stems = defaultdict(list)
            for word, emoji, general in self._listed[initial]:
                for stem, endings, use in set(self._inflect(word)):
                    entry = endings, FigureSense(use, emoji, general)
                    spelt[stem.replace("ó", "o")].append(entry)
                    folded[fold(stem)].append(entry)
            self._derived[initial] = spelt, folded
        return self._derived[initial]

    def sense(self, word: str, *, plainly_typed: bool = False) -> FigureSense | None:
        if word in self.unrelated or (initial := fold(word[0])) not in self._listed:
            return None
        spelt, folded = self._stems(initial)
        found = list(self._senses(spelt, word.replace("ó", "o")))
        if plainly_typed or (not found and len(word) >= _SHORTEST_MISSPELT):
            found += self._senses(folded, fold(word))
        return min(found, key=lambda sense: sense.use, default=None)

    @staticmethod
    def _senses(stems: _Stems, word: str) -> Iterator[FigureSense]:
        for cut in range(max(1, len(word) - _LONGEST_ENDING), len(word) + 1):
            yield from (sense for endings, sense in stems.get(word[:cut], ()) if fold(word[cut:]) in endings)

    def compound(self, word: str) -> list[FigureSense]:
        """Return the senses of a compound's last half, which is its main noun, and then of its first half.

        Both halves must be words, or "rebellion" would be taken for a lion.
        """
        for cut in range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1):
            start, end = word[:cut], word[cut:]
            first, last = self.sense(start), self.sense(end)
            if end in self.suffixes or not (last or end in self.parts):
                continue
            if self.prefixes:  # Polish joins two nouns with an "o", as in "szczuroczłowiek".
                first = self.sense(start[:-1]) or self.sense(start[:-1] + "a") if start.endswith("o") else None
            if first or start in self.parts or start in self.prefixes:
                return [sense for sense in (last, first) if sense]
        return []

    def read(self, words: list[str]) -> list[list[FigureSense]]:
        """Return the senses of each word. Neighbours that are listed as one phrase all get that phrase's sense."""
        plain = all(map(str.isascii, words))
        senses = []
        for word in words:
            sense = self.sense(word, plainly_typed=plain)
            senses.append([sense] if sense else [] if word in self.unrelated else self.compound(word))
        for length in (2, 3):
            for at in range(len(words) - length + 1):
                run = words[at : at + length]
                sense = self.sense("".join(run), plainly_typed=plain) if min(len(run[0]), len(run[-1])) > 2 else None
                if (sense and sense.use <= FormKind.INFLECTED) or "".join(run) in self.unrelated:
                    senses[at : at + length] = [[sense] if sense else []] * length
        return senses


_ENGLISH = _Language("english", 0, inflection.english)
_POLISH = _Language("polish", 1, inflection.polish)


def _evidence(language: _Language, spelling: re.Pattern[str], words: list[str], senses: list[list[FigureSense]]) -> int:
    """Score how much the name looks like this language, to tell the Polish "Sum" (a catfish) from "Sum of Fears"."""
    evidence = 0
    for word, found in zip(words, senses, strict=True):
        if found and found[0].use == FormKind.LISTED:
            evidence += 4
        elif word in language.links or word in language.parts:
            evidence += 3
        elif found:
            evidence += 0 if language is _POLISH and _MAY_BE_ENGLISH.fullmatch(word) else 3
        evidence += 2 * bool(spelling.search(word))
    return evidence


def _english_order(words: list[str], senses: list[list[FigureSense]]) -> list[FigureSense]:
    """Put the main noun first. It is the last word before any "of" or comma, as in Wolf Rider or King of Rats."""
    phrases: list[list[FigureSense]] = [[]]
    for word, found in zip(words, senses, strict=True):
        if word in _ENGLISH.links or not word.isalpha():
            phrases.append([])
        phrases[-1][:0] = found
    return [sense for phrase in phrases for sense in phrase]


def _polish_order(senses: list[list[FigureSense]]) -> list[FigureSense]:
    """Put the main noun first. In Polish it is the first noun, as in Król Szczurów.

    A first word that looks like an inflected noun is really an adjective if an uninflected noun follows it.
    """
    if (
        len(senses) > 1
        and all(senses[:2])
        and (senses[0][0].use, senses[1][0].use) == (FormKind.INFLECTED, FormKind.LISTED)
    ):
        senses = [*senses[1:], senses[0]]
    return [sense for found in senses for sense in found]


def _senses_in(text: str) -> list[FigureSense]:
    """Return the senses of the text's words, with the main noun first and adjectives last."""
    words = _WORD.findall(_POSSESSIVE.sub("", unicodedata.normalize("NFC", text).lower()))
    english, polish = _ENGLISH.read(words), _POLISH.read(words)
    if _evidence(_POLISH, _POLISH_SPELLING, words, polish) > _evidence(_ENGLISH, _ENGLISH_SPELLING, words, english):
        ordered = _polish_order(polish)
    else:
        ordered = _english_order(words, english)
    return sorted(ordered, key=lambda sense: sense.is_adjective)


def guess(name: str, tribes: Iterable[str] = ()) -> str:
    senses = [sense for text in (name, *tribes) for sense in _senses_in(text)]
    return min(senses, key=lambda sense: sense.general).emoji if senses else ""
