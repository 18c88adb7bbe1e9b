"""These rules derive the forms of each word in words.toml. Matching whole forms is safer than stemming a name, because
a stem may fit an unrelated word.
"""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple


class FormKind(IntEnum):
    """Where two words share a form, the lower kind wins. So "królik" is a rabbit, not a diminutive of "król"."""

    LISTED = 0
    ADJECTIVE = 1
    INFLECTED = 2
    DERIVED = 3
    DERIVED_ADJECTIVE = 4


class Forms(NamedTuple):
    stem: str
    endings: frozenset[str]  # The endings are written without diacritics.
    use: FormKind


def _endings(listed: str) -> frozenset[str]:
    return frozenset(ending.strip("-") for ending in listed.split())


_BARE = _endings("-")
_MASCULINE = _endings("a u owi em iem y i e owie ow om ami ach")
_SOFT = _MASCULINE | _BARE | _endings("mi")
_FEMININE = _endings("- a y i e o om ami ach")
_NEUTER = _endings("- o e a u em iem y i om ami ach")
_HARD = _MASCULINE | _BARE
_AFTER_K = _MASCULINE | _endings("o")
_AFTER_C = _FEMININE - _BARE
_YOUNG = _endings("e ecia eciu eciem eta at etom etami etach atko atka atek atku atkiem")
_SOFTENED = _endings("e i y")
_YOUNG_DERIVED = _YOUNG - _SOFTENED
_ADJECTIVE = _endings("y i a e ego emu ej ym im ych ich ymi imi ia ie iego iemu iej")
# Shorter stems would derive too many unrelated words, such as "pasek" from "pas".
_SHORTEST_TO_DERIVE = 4

_BEFORE_A_VOWEL = {"dź": "dzi", "ń": "ni", "ś": "si", "ć": "ci", "ź": "zi"}
_BEFORE_E = {
    "ch": "sz", "st": "ści", "zd": "ździ", "sł": "śl", "k": "c", "g": "dz", "r": "rz", "t": "ci", "d": "dzi", "ł": "l",
    **{letter: letter + "i" for letter in "bfmnpswz"},
}  # fmt: skip
_BEFORE_A_SUFFIX = {"ch": "sz", "k": "cz", "c": "cz", "g": "ż", "ń": "n", "ź": "z", "ś": "s"}


def _change_ending(stem: str, changes: dict[str, str]) -> str:
    old = stem[-2:] if stem[-2:] in changes else stem[-1]
    return stem.removesuffix(old) + changes.get(old, old)


def english(word: str) -> Iterator[Forms]:
    if word.startswith("~"):
        yield Forms(word[1:], _BARE, FormKind.ADJECTIVE)
        return
    yield Forms(word, _BARE, FormKind.LISTED)
    plural = re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"(s|x|sh|ch)$", r"\1e", word)) + "s"
    for form in (plural, re.sub("man$", "men", word), re.sub("o$", "oes", word), re.sub("(?<=l)f$", "ves", word)):
        yield Forms(form, _BARE, FormKind.INFLECTED)
    if len(word) >= _SHORTEST_TO_DERIVE:
        yield Forms(word, _endings("ling lings"), FormKind.DERIVED)


def polish(entry: str) -> Iterator[Forms]:
    if entry.startswith("~"):
        yield Forms(entry[1:-1], _ADJECTIVE, FormKind.ADJECTIVE)
        return
    word, _, irregular = entry.partition("/")
    yield Forms(word, _BARE, FormKind.LISTED)
    yield from _cases(word, FormKind.INFLECTED)
    if irregular:
        yield from _masculine(irregular, FormKind.INFLECTED)
    stem = re.sub("i?[aeoęyi]$", "", word)
    if len(stem) >= _SHORTEST_TO_DERIVE:
        yield from _derived(stem)
        if (short := irregular or _without_fleeting_e(stem)) != stem and len(short) >= _SHORTEST_TO_DERIVE - 1:
            yield from _adjectives(short.removesuffix("i"))


def _without_fleeting_e(word: str) -> str:
    return re.sub(r"(?<=\w\w)i?e([kcłlńnr])$", r"\1", re.sub("niec$", "ńc", word))


def _cases(word: str, use: FormKind) -> Iterator[Forms]:
    stem, last = word[:-1], word[-1]
    if last == "ę":
        yield Forms(stem, _YOUNG, use)
    elif last in "yi":
        yield Forms(stem, _ADJECTIVE | _FEMININE, use)
    elif last in "aoe":
        yield Forms(stem, _FEMININE if last == "a" else _NEUTER, use)
        yield Forms(_change_ending(stem, _BEFORE_E), _SOFTENED, use)
        if word.endswith(("ca", "ta")):  # Most of these nouns are masculine: łowca, łowców.
            yield Forms(stem, _endings("ow"), use)
            yield Forms(stem + "zyn", _endings("i ie ia"), FormKind.DERIVED)
        if word.endswith("owa"):
            yield Forms(stem, _ADJECTIVE, use)
        # The genitive plural has no ending: owiec, mrówek, świń.
        yield Forms(re.sub(r"(?<=[^aeiouyąęó])([kcłn])$", r"e\1", stem), _BARE, use)
        yield Forms(re.sub(r"(?<=[wg])([cł])$", r"ie\1", re.sub("ni$", "ń", stem)), _BARE, use)
    else:
        yield Forms(word, _BARE, use)
        for stem in {word, _without_fleeting_e(word), re.sub("ą(?=[^aeiouy]+$)", "ę", word)}:
            yield from _masculine(stem, use)
        if word.endswith("ąb"):
            yield from _masculine(word[:-2] + "ębi", use)


def _masculine(stem: str, use: FormKind) -> Iterator[Forms]:
    stem = _change_ending(stem, _BEFORE_A_VOWEL)
    yield Forms(stem, _SOFT if stem.endswith("i") else _MASCULINE, use)
    if (softened := _change_ending(stem, _BEFORE_E)) != stem:
        yield Forms(softened, _SOFTENED | _BARE if softened.endswith("i") else _SOFTENED, use)


def _derived(stem: str) -> Iterator[Forms]:
    """Yield diminutives, augmentatives, the young and the female, such as smoczek, smoczysko, smoczę and smoczyca."""
    soft = _change_ending(stem, _BEFORE_A_SUFFIX)
    for base in {soft, re.sub("ą(?=[^aeiouy]+$)", "ę", soft), re.sub("(?<=[^aeiouyąęó])cz$", "ecz", soft)}:
        vowel = "y" if base.endswith(("cz", "sz", "rz", "ż", "r")) else "i"
        before_i = _change_ending(base, {"r": "rz", "ł": "l", "t": "c", "d": "dz"})
        yield Forms(base + "ek", _BARE, FormKind.DERIVED)
        yield Forms(base + "k", _AFTER_K, FormKind.DERIVED)
        yield Forms(base + "c", _SOFTENED, FormKind.DERIVED)
        yield Forms(before_i + vowel + "k", _HARD, FormKind.DERIVED)
        yield Forms(before_i + vowel + "c", _AFTER_C, FormKind.DERIVED)
        yield Forms(before_i + vowel + "sk", _NEUTER, FormKind.DERIVED)
        yield Forms(before_i + vowel.strip("y"), _YOUNG_DERIVED, FormKind.DERIVED)
        yield Forms(before_i, _ADJECTIVE, FormKind.DERIVED_ADJECTIVE)
    yield from _adjectives(stem)


def _adjectives(stem: str) -> Iterator[Forms]:
    plain, soft = _change_ending(stem, {"ń": "ni", "ś": "si"}), _change_ending(stem, _BEFORE_A_SUFFIX)
    noble = re.sub("(?:t|k|c)$", "ck", re.sub("rz$", "r", re.sub("n$", "ń", stem)))
    if len(stem) > _SHORTEST_TO_DERIVE:  # Short stems are skipped, since "czarny" is unrelated to "czar".
        yield Forms(soft + "n", _ADJECTIVE, FormKind.DERIVED_ADJECTIVE)
    for adjective in (plain + "ow", soft + "ist", plain + "ast", noble if "ck" in noble else noble + "sk"):
        yield Forms(adjective, _ADJECTIVE, FormKind.DERIVED_ADJECTIVE)
