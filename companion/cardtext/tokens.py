"""The tokenizer splits a text into tokens, and gives each token every word class that it may belong to.

For example:

    "Draw two cards"  ->  tokens with the senses {"draw": {}}, {"n": {"value": 2}} and {"card": {}}
"""

import html
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from companion.cardtext import lexicon
from companion.cardtext.lexicon import LANGUAGES, Senses
from companion.case_folding import fold
from companion.stems import singular


class Token(NamedTuple):
    """A token is a word, a fixed phrase or a punctuation mark. `start` and `end` give its place in the text."""

    senses: Senses
    written: str
    start: int
    end: int

    def means(self, *classes: str) -> bool:
        return any(name in self.senses for name in classes)


_N = r"(?:[0-9]{1,3}|[xyz])"
_SPAN = re.compile(
    rf"«[^«»]{{1,80}}»|(?:[+-] ?)?{_N} ?/ ?(?:[+-] ?)?{_N}(?!\w)|[0-9]+-[0-9]+|[0-9]+%|[0-9]+(?=-[a-z])"
    rf"|(?:\+ ?|-){_N}(?!\w)|non(?=-)|(?:pkt|obr)\.|\w+(?:['-]\w+)*'?|\S"
)
_BRACKETED_NUMBER = re.compile(rf"\(({_N}(?:/{_N})?)\)")
_PLAIN = str.maketrans("−–—’‘„”“\n", '---\'\'"""\n')
_MARKUP = re.compile(r"</?(?:b|i|em|strong)>|^\[x\]|\*\*", re.IGNORECASE)
_BREAK = re.compile(r"<br ?/?>|\\n|\r\n?", re.IGNORECASE)
_PLURAL_TEMPLATE = re.compile(r"\|4\(([^,()]{1,20}),[^()]{1,40}\)")
_NEVER_IN_A_NAME = (
    "keyword", "minion", "opponent", "someone", "random", "copy", "n", "foreign", "other", "another", "all", "with",
    "a", "for", "own", "enemy", "and", "or", "it", "them", "this", "twice", "again", "deathrattle", "entry",
    "spell_power", "instead",
)  # fmt: skip


# The subject of these verbs may go unsaid, so their tokens record whether they are in the third person.
_CONJUGATED = (
    "deal", "take", "heal", "regain", "destroy", "return", "give", "gain", "lose", "draw", "discard", "summon",
    "become",
)  # fmt: skip


def tidy(text: str) -> str:
    """Remove the markup that card lists carry. Line breaks stay, because a line break may end an ability."""
    text = _PLURAL_TEMPLATE.sub(r"\1", _MARKUP.sub(" ", _BREAK.sub("\n", html.unescape(text))))
    lines = re.sub(r"[$#](?=\d)", "", text).replace("_", " ").splitlines()
    return re.sub(r"[ \n]([.,:;])", r"\1", "\n".join(filter(None, (" ".join(line.split()) for line in lines))))


@lru_cache(maxsize=1024)
def _folded_letter(letter: str) -> str:
    # Each letter folds to exactly one letter, so that positions are the same in the folded and the written text.
    folded = fold(letter.translate(_PLAIN))
    return folded if len(folded) == 1 else "\N{REPLACEMENT CHARACTER}"


def folded(text: str) -> str:
    return "".join(map(_folded_letter, text))


def _value(said: str) -> Any:
    """Return a number, or a letter that stands for a number, such as "x" or "-x"."""
    return int(said) if said[-1].isdigit() else said.lstrip("+")


def _numeric(word: str) -> Senses | None:
    if found := re.fullmatch(rf"([+-]?{_N})/([+-]?{_N})", word):
        attack, health = found.groups()
        if attack[0] == "-" and health[0] not in "+-0":
            return {}
        return {"bonus" if attack[0] in "+-" else "stats": {"attack": _value(attack), "health": _value(health)}}
    if found := re.fullmatch(r"([0-9]{1,3})-([0-9]{1,3})", word):
        return {"range": {"low": int(found[1]), "high": int(found[2])}}
    if re.fullmatch(rf"[+-]?{_N}", word):
        return {"signed" if word[0] in "+-" else "n": {"value": _value(word)}} | ({"n1": {}} if word == "1" else {})
    return None


class _Span(NamedTuple):
    word: str
    start: int
    end: int


def _spans(plain: str) -> Iterator[_Span]:
    at = 0
    while found := _SPAN.search(plain, at):
        start, at = found.span()
        word = found[0]
        if number := _BRACKETED_NUMBER.match(plain, start):
            word, at = number[1], number.end()
        elif word == '"':
            at = _closing_quote(plain, at)
        elif word == "non":
            at += 1
        yield _Span(word.replace(" ", ""), start, at)


def _closing_quote(plain: str, at: int) -> int:
    depth = 1
    for mark in re.compile('"').finditer(plain, at):
        depth += 1 if plain[mark.start() - 1] in " \n(" and plain[mark.end() : mark.end() + 1].isalnum() else -1
        if not depth:
            return mark.end()
    return len(plain)


def _phrase(words: list[str], at: int, language: str) -> tuple[int, list[Senses]] | None:
    """Find the longest lexicon entry that starts at word `at`. Return its end and its senses."""
    known, openings, found = lexicon.entries(language), lexicon.prefixes(language), None
    for end in range(at + 1, len(words) + 1):
        if (phrase := tuple(words[at:end])) not in openings:
            break
        if phrase in known:
            found = end, known[phrase]
    return found


def _name(written: str, word: str, *, proper: bool, language: str) -> Senses:
    """Classify a word that no lexicon has. It may be part of a summoned card's name or, with a capital, a tribe."""
    if not written[0].isalpha() or lexicon.cue("not_a_name").fullmatch(word):
        return {}
    senses: Senses = {"word": {"value": written}}
    if not proper or lexicon.cue("not_a_tribe").fullmatch(word):
        return senses
    many = bool(re.search(lexicon.source(language)["plural_ending"], word))
    name = singular(written) if many and language == "en" else written
    return senses | {"tribe": {"value": name, "written": written} | ({"number": "many"} if many else {})}


def _is_third_person(verb: str) -> bool:
    language = next((one for one in LANGUAGES if (verb,) in lexicon.prefixes(one)), LANGUAGES[0])
    return bool(re.search(lexicon.source(language)["third_person_ending"], verb))


def tokens(text: str) -> list[Token]:
    plain = folded(text)
    spans = list(_spans(plain))
    words = [span.word for span in spans]
    languages = sorted(LANGUAGES, key=lambda one: -sum((word,) in lexicon.prefixes(one) for word in words))
    # The grammar recognises a possessive by word order, so "a minion's Attack" becomes "a minion Attack".
    words = [word if (word,) in lexicon.prefixes("en") else re.sub(r"(?<=\w)'s?$", "", word) for word in words]
    found: list[Token] = []
    at = 0
    while at < len(spans):
        word, (_, start, end) = words[at], spans[at]
        written = text[start:end]
        opens = not found or (found[-1].means(".", ":", "!") and not (found[1:] and found[-2].means("tribe_label")))
        proper = written[0].isupper() and not written.isupper()
        is_letter = word in ("x", "y", "z")
        stands_for_a_number = is_letter and written.isupper() and "=" in words
        phrase = None if stands_for_a_number else _phrase(words, at, languages[0]) or _phrase(words, at, languages[1])
        numeric = None if is_letter and not stands_for_a_number else _numeric(word)
        if phrase:
            at, entry = phrase
            end = spans[at - 1].end
            for senses in entry:
                if "tribe" in senses:
                    senses = senses | {"tribe": {**senses["tribe"], "written": written}}
                if len(entry) == 1 and _is_third_person(word):
                    senses = senses | {verb: {"third": True} for verb in _CONJUGATED if verb in senses}
                may_name = "state" in senses or senses.keys().isdisjoint(_NEVER_IN_A_NAME)
                named = "tribe" in senses or (proper and not opens and may_name)
                if named and len(entry) == 1:
                    senses = senses | {"word": {"value": text[start:end]}}
                found.append(Token(senses, text[start:end], start, end))
            continue
        at += 1
        if numeric is not None:
            senses = numeric
        elif word == '"':
            senses = {"quote": {"value": written[1:-1]}} if len(written) > 2 and plain[end - 1] == '"' else {}
        elif word[0] == "«" and len(word) > 1:
            name = written[1:-1]
            senses = {"word": {"value": f"«{name}»"}, "tribe": {"value": name, "written": name, "exact": True}}
        elif word in ",.:;!()[]-=×":
            senses = {word: {}}
        else:
            stripped = written[: len(word)]
            # Any first word has a capital, so it counts as a tribe only before a plural verb, as in "Goblins have".
            subject = opens and bool(lexicon.cue("plural_verb").fullmatch(" ".join(words[at : at + 1])))
            senses = _name(stripped, word, proper=proper and (subject or not opens), language=languages[0])
            if subject and "tribe" in senses:
                senses["tribe"]["number"] = "many"
        found.append(Token(senses, written, start, end))
    return found


def tribe_named(token: Token) -> str | None:
    """Return the tribe that a text's first word would name.

    Capitals prove nothing there, so any unknown word may be one.
    """
    if token.means("tribe"):
        return str(token.senses["tribe"]["value"])
    is_free = token.senses.keys() == {"word"} and not lexicon.cue("not_a_tribe").fullmatch(folded(token.written))
    return token.written.capitalize() if is_free and len(token.written) <= 40 else None
