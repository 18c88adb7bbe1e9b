"""A question as a row of language-free terms, with its small words kept and its idioms brought to one form."""

import re
from functools import cache
from typing import NamedTuple

import msgspec

from companion.folding import fold
from companion.pacing import paced
from companion.rulebook import ideas
from companion.rulebook.entries import TEXT

Terms = tuple[str, ...]
_WORD = re.compile(r"[+-]\d+(?:/[+-]?\d+)?|\d+/\d+|[^\W_]+|[,.;:?!(]|\s[-–—]\s")
_PATTERN_PART = re.compile(r"~?\w+|[.~#%]|\s+")
_ANY = {".": r"(?:\S+ )", "~": r"(?:(?!, |if |but )\S+ )", "#": r"(?:\d+ )", "%": r"(?:\d+/\d+ )"}
# “Atak bohatera” is the Hero Attack, but “atakuję bohatera” is an attack on the hero.
_ATTACK_AS_NOUN = frozenset({"atak", "ataku", "atakiem", "atakowi"})


_ASKING = frozenset({"q", "can", "must", "isnt"})


class Idioms(NamedTuple):
    classes: dict[str, str]
    rewrites: list[tuple[re.Pattern[str], str]]


@cache
def _vocabulary() -> dict[str, dict[str, str]]:
    return msgspec.toml.decode((TEXT / "reading" / "words.toml").read_bytes(), type=dict[str, dict[str, str]])


@cache
def lexicon(language: str) -> ideas.Lexicon:
    return ideas.Lexicon(ideas.source(), _vocabulary()["both"], _vocabulary()[language])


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


def says(terms: Terms, pattern: str) -> bool:
    return _pattern(pattern).search(" ".join(terms) + " ") is not None


@cache
def _small_words(language: str) -> frozenset[str]:
    return frozenset(" ".join(_vocabulary()[language].values()).split())


def _language(words: list[str]) -> str:
    """Only the small words need it: “do”, “i”, “to” and “on” are in both languages."""

    def evidence(language: str, other: str) -> int:
        return sum(word in _small_words(language) and word not in _small_words(other) for word in words)

    polish_spelling = sum(bool(re.search("cz|sz|rz|ow$|[aeiy]c$|[^aeiou]ie$|uje|[^e]a$|ego$", word)) for word in words)
    return "pl" if evidence("pl", "en") + polish_spelling / 2 > evidence("en", "pl") + (words[:1] == ["do"]) else "en"


def _term(previous: str, word: str, following: str, language: str) -> str:
    if word[0] in "+-" and word[-1].isdigit():
        return "buff" if word[0] == "+" else "debuff"
    if not word[0].isalnum():
        return ","
    if word.startswith("0/"):
        return "zeroattack"
    if word[0].isascii() and word.replace("/", "").isdecimal():
        return word
    if previous.startswith("szalon") and word.startswith("atak"):
        return ""
    if word in _ATTACK_AS_NOUN and following.startswith("boh"):
        return "attack_of"
    return lexicon(language).idea(word)


def read(question: str) -> Terms:
    """A statement that ends in a question mark asks whether it is so."""
    words = _WORD.findall(fold(question).replace("'", "").replace("’", ""))
    language = _language(words)
    row = " ".join(_term(*run, language) for run in paced(zip(["", *words], words, [*words[1:], ""], strict=False)))
    row = _tidy(row.strip(", "))
    for pattern, replacement in paced(idioms().rewrites):
        row, changes = pattern.subn(replacement, row)
        if changes:
            row = _tidy(row)
    terms = tuple(row.split())
    is_a_statement = len(terms) > 2 and not _ASKING.intersection(terms) and question.rstrip().endswith("?")
    return ("q", *terms) if is_a_statement and terms[0] != "wh" else terms


def _tidy(row: str) -> str:
    return "".join(f"{term} " for term in row.replace("no_ ", "no_").split())


def wants_yes_or_no(terms: Terms) -> bool:
    """Not one that opens a clause with “what” or “how”, offers a choice, or names a bare topic."""
    return not says(terms, "(^|,) (q)? (and|on|with|for|from)? wh|or") and bool(_ASKING.intersection(terms))
