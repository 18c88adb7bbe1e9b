"""This module turns a question into terms, which are like concepts but keep the small words that say who does what.

The rewrites in `reading/idioms.txt` then bring different ways of saying the same thing to one form.
"""

import re
from functools import cache
from typing import NamedTuple

import msgspec

from companion.case_folding import fold
from companion.rulebook import concepts
from companion.rulebook.entries import TEXT
from companion.rulebook.verdicts import question_start
from companion.runtime.pacing import paced

Terms = tuple[str, ...]
_WORD = re.compile(r"[+-]\d+(?:/[+-]?\d+)?|\d+/\d+|[^\W_]+")
_PATTERN_PART = re.compile(r"~?\w+|[.~#%]|\s+")
_ANY = {".": r"(?:\S+ )", "~": r"(?:(?!, |if |but )\S+ )", "#": r"(?:\d+ )", "%": r"(?:\d+/\d+ )"}
# “Atak bohatera” is the Hero Attack, but “atakuję bohatera” is an attack on the hero.
_ATTACK_AS_NOUN = frozenset({"atak", "ataku", "atakiem", "atakowi"})


_LONGEST_NUMBER = 4
_ASKING = frozenset({"q", "can", "must", "isnt"})


class Idioms(NamedTuple):
    classes: dict[str, str]
    rewrites: list[tuple[re.Pattern[str], str]]


@cache
def _vocabulary() -> dict[str, dict[str, str]]:
    return msgspec.toml.decode((TEXT / "reading" / "words.toml").read_bytes(), type=dict[str, dict[str, str]])


@cache
def lexicon(language: str) -> concepts.Lexicon:
    return concepts.Lexicon(concepts.source(), _vocabulary()["both"], _vocabulary()[language])


def _expression(pattern: str, classes: dict[str, str]) -> str:
    def part(found: re.Match[str]) -> str:
        name = found[0]
        if name in classes:
            return f"(?:{_expression(classes[name], classes)})"
        return "" if name.isspace() else _ANY.get(name, f"(?:{name} )")

    return _PATTERN_PART.sub(part, pattern)


def _compiled(pattern: str, classes: dict[str, str]) -> re.Pattern[str]:
    grouped = _expression(pattern.replace(",", "comma").replace("(", "(?:"), classes).replace("comma", ",")
    return re.compile(rf"(?<!\S)(?:{grouped.replace('<', '(').replace('>', ')')})")


@cache
def idioms() -> Idioms:
    found = Idioms({}, [])
    for line in paced((TEXT / "reading" / "idioms.txt").read_text("utf-8").splitlines()):
        if line.startswith("#") or not line:
            continue
        name, defines, members = line.partition(" := ")
        if defines:
            found.classes[name] = members
        else:
            pattern, _, replacement = line.partition(" ->")
            found.rewrites.append((_compiled(pattern, found.classes), replacement + " "))
    return found


@cache
def _pattern(pattern: str) -> re.Pattern[str]:
    return _compiled(pattern, idioms().classes)


def matches_pattern(terms: Terms, pattern: str) -> bool:
    return _pattern(pattern).search(" ".join(terms) + " ") is not None


@cache
def _small_words(language: str) -> frozenset[str]:
    return frozenset(" ".join(_vocabulary()[language].values()).split())


def _language(words: list[str]) -> str:
    """Guess the language. It matters for small words, since “do”, “i”, “to” and “on” exist in both languages."""

    def evidence(language: str, other: str) -> int:
        return sum(word in _small_words(language) and word not in _small_words(other) for word in words)

    polish_spelling = sum(bool(re.search("cz|sz|rz|ow$|[aeiy]c$|[^aeiou]ie$|uje|[^e]a$|ego$", word)) for word in words)
    return "pl" if evidence("pl", "en") + polish_spelling / 2 > evidence("en", "pl") + (words[:1] == ["do"]) else "en"


def _term(previous: str, word: str, following: str, language: str) -> str:
    if word[0] in "+-" and word[-1].isdigit():
        return "buff" if word[0] == "+" else "debuff"
    if word.startswith("0/"):
        return "zeroattack"
    if word[0].isascii() and word.replace("/", "").isdecimal():
        return word
    if previous.startswith("szalon") and word.startswith("atak"):
        return ""
    if word in _ATTACK_AS_NOUN and following.startswith("boh"):
        return "attack_of"
    return lexicon(language).concept(word)


def _rewritten(row: str) -> Terms:
    for pattern, replacement in paced(idioms().rewrites):
        row, changes = pattern.subn(replacement, row)
        if changes:
            row = _tidy(row)
    return tuple(row.split())


def _compare_price_with_crystals(terms: Terms) -> Terms:
    """Replace “I have 3 crystals” and “a card that costs 4” with one term, which is `short` or `affordable`."""
    row = " ".join(terms) + " "
    crystal_counts = list(
        _pattern("i (only)? (have|get|gain) (only|still|exactly)? <#> crystal (left|upright)?").finditer(row)
    )
    prices = list(_pattern("price <#>").finditer(row))
    if (
        len(crystal_counts) != 1
        or len(prices) != 1
        or max(len(crystal_counts[0][1]), len(prices[0][1])) > _LONGEST_NUMBER
    ):
        return terms
    if not matches_pattern(terms, "can i (still)? (play|cast|put)") or matches_pattern(
        terms, "different|again|twice|both|more|2 price"
    ):
        return terms
    is_short = int(prices[0][1]) > int(crystal_counts[0][1])
    card = "" if {"card", "spell", "minion", "bolt"} & set(terms) else "card "
    row = row.replace(crystal_counts[0][0], "short " if is_short else "affordable ", 1).replace(prices[0][0], card, 1)
    return tuple(row.split())


def readings(question: str) -> list[Terms]:
    """Return the terms once for each place where the question may begin. A statement with “?” counts as a question."""
    words = _WORD.findall(fold(question).replace("'", "").replace("’", ""))
    language = _language(words)
    single = [_term(*run, language) for run in paced(zip(["", *words], words, [*words[1:], ""], strict=False))]
    found = []
    for row in question_start.rows(words, single, language):
        terms = _compare_price_with_crystals(_rewritten(_tidy(" ".join(row))))
        is_a_statement = len(terms) > 2 and not _ASKING.intersection(terms) and question.rstrip().endswith("?")
        found.append(("q", *terms) if is_a_statement and terms[0] != "wh" else terms)
    return list(dict.fromkeys(found))


def read(question: str) -> Terms:
    return readings(question)[0]


def _tidy(row: str) -> str:
    return "".join(f"{term} " for term in row.replace("no_ ", "no_").split())


def wants_yes_or_no(terms: Terms) -> bool:
    """Return False for a question that opens a clause with “what” or “how”, offers a choice, or only names a topic."""
    return not matches_pattern(terms, "(^|,) (q)? (and|on|with|for|from)? wh|or") and bool(_ASKING.intersection(terms))
