"""A lexicon lists one language's words and sentence patterns. This module loads en.toml and pl.toml.

    entries("en")[("two",)]   ->  [{"n": {"value": 2}}]
    entries("pl")[("masz",)]  ->  [{"you": {}}, {"have": {}}]

docs/card-text.md explains the notation of those files.
"""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from companion.case_folding import fold

LANGUAGES = ("en", "pl")
# A word's senses map each word class that it may belong to onto the fields that it then sets.
Senses = dict[str, dict[str, Any]]

_GROUP = re.compile(r"\(([^()]*)\)")
# A mark after a form, as in "minions:2", sets these fields.
_MARKS: dict[str, dict[str, Any]] = {
    "1": {"number": "one"}, "2": {"number": "many"}, "?": {"mostly_many": True},
    "y": {"zone_owner": "you"}, "t": {"zone_owner": "them"}, "m": {"mana": True},
}  # fmt: skip


@cache
def source(language: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{language}.toml").read_text("utf-8"))


def _expanded(form: str) -> Iterator[str]:
    if group := _GROUP.search(form):
        for choice in group[1].split(","):
            yield from _expanded(form[: group.start()] + choice + form[group.end() :])
    else:
        yield form


def _forms(listed: str, language: str) -> Iterator[tuple[str, dict[str, Any]]]:
    for pattern in listed.format_map(source(language).get("endings", {})).split("|"):
        for form in _expanded(pattern):
            marks = re.findall(r":([12?ytm])", form)
            yield " ".join(re.sub(r":[12?ytm]", "", form).replace(";", ",").split()), _MARKS[marks[-1]] if marks else {}


def _listed(language: str) -> Iterator[tuple[list[Senses], str]]:
    tables = source(language)
    for classes, forms in tables["words"].items():
        yield [{name: {}} for name in classes.split()], forms
    for name, values in tables["values"].items():
        for value, forms in values.items():
            yield [{name: {"ref" if name == "referent" else "value": int(value) if name == "n" else value}}], forms


@cache
def entries(language: str) -> dict[tuple[str, ...], list[Senses]]:
    """Map each folded phrase to the senses of its tokens. One word may be several tokens, as Polish "masz" is."""
    found: dict[tuple[str, ...], list[Senses]] = {}
    for tokens, listed in _listed(language):
        for form, number in _forms(listed, language):
            words = tuple(fold(form).split())
            if len(tokens) > 1 or len(found.setdefault(words, [{}])) > 1:
                found[words] = max(found.get(words, []), tokens, key=len)
                continue
            for name, fields in tokens[0].items():
                # Without its diacritics a word may be both singular and plural, and then it gets no number.
                clash = found[words][0].get(name, fields | number) != fields | number
                found[words][0][name] = fields if clash else fields | number
    return found


@cache
def prefixes(language: str) -> frozenset[tuple[str, ...]]:
    """Return every sequence of words that some entry starts with."""
    return frozenset(words[:end] for words in entries(language) for end in range(1, len(words) + 1))


@cache
def known_words() -> frozenset[str]:
    """Return every word form of both languages, in lower case and with its diacritics."""
    forms = (form for one in LANGUAGES for _, listed in _listed(one) for form, _ in _forms(listed, one))
    return frozenset(word for form in forms for word in form.lower().split() if word.isalpha())


@cache
def cue(name: str) -> re.Pattern[str]:
    """Return a pattern that finds a `[cues]` entry of either language in folded text."""
    return re.compile("|".join(rf"(?<!\w)(?:{source(one)['cues'][name]})(?!\w)" for one in LANGUAGES))
