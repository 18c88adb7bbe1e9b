"""The parser runs the grammar in card.lark over a sentence's tokens, and returns each possible parse as a dictionary.

    drafts(tokens("Draw two cards"))  ->  [{"effects": [{"do": "draw", "amount": 2}]}]

Lark's Earley parser builds a forest that holds all the parses at once. `_ForestWalk` collects the fields of each parse,
and `_filled` puts the sentence's own numbers and names into them.
"""

import gc
import re
from collections.abc import Iterator
from copy import copy
from functools import cache, lru_cache
from itertools import count
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple

from companion.cardtext.tokens import Token
from companion.runtime.pacing import paced

Draft = dict[str, Any]
Fields = tuple[tuple[str, Any], ...]

LONGEST_SENTENCE = 160
_MAX_TRIES = 8000
_MAX_READINGS = 40
_MAX_STEPS = 2500
# These fields collect a list. Any other field may have only one value in a parse.
_LISTS = frozenset(
    {"effects", "modes", "to", "keywords", "quotes", "words", "keyword_items", "terms", "lets", "card", "without"}
)
_AGREEMENT = ("number", "mostly_many")
_NOUN_PHRASES = ("to", "by", "of", "like", "partner", "what", "chosen", "anchor", "who", "owner", "of__again", "dealer")
_CONSTANTS = {"": True, "false": False, "0": 0, "1": 1, "2": 2}


class _Word(NamedTuple):
    """A word holds only what the grammar sees of a token, so sentences that differ only in values share a parse."""

    classes: frozenset[str]
    # Each item pairs a word class with one field that the word sets in that class.
    fields: tuple[tuple[str, tuple[str, Any]], ...]


class _Slot(NamedTuple):
    """A slot stands for a token's number or name in a cached parse."""

    at: int
    word_class: str
    field: str


class _TooComplex(Exception):
    """The sentence needs more work than the limits allow, so it is left to the players."""


class _Grammar:
    def __init__(self) -> None:
        # Lark is imported here, because loading it and the grammar would double the server's start-up time.
        from lark import Lark
        from lark.common import ParserConf
        from lark.grammar import NonTerminal, Rule, Terminal
        from lark.parsers.earley import Parser

        loaded = Lark(Path(__file__).with_name("card.lark").read_text("utf-8"), parser=None, lexer="basic")
        patterns = {terminal.name: terminal.pattern for terminal in loaded.terminals}
        # card.lark writes fields as regular expressions. They match no text, so they move out of the rules into here.
        self.constants: dict[Any, list[Fields]] = {}
        for rule in loaded.rules:
            symbols: list[Any] = []
            fields = []
            for symbol in rule.expansion:
                if not symbol.is_term:
                    symbols.append(NonTerminal(str(symbol.name)))
                elif (pattern := patterns[symbol.name]).type == "str":
                    symbols.append(Terminal(pattern.value))
                else:
                    fields += [
                        (name, _CONSTANTS.get(to, to)) for name, to in re.findall(r"(\w+)=?(\w*)", pattern.value)
                    ]
            self.constants.setdefault(Rule(NonTerminal(str(rule.origin.name)), symbols), []).append(tuple(fields))
        rules = list(self.constants)
        self.earley: Any = Parser(
            loaded.lexer_conf, ParserConf(rules, {}, ["start"]), lambda _terminal, _word: False,
            tree_class=None, ordered_sets=False,
        )  # fmt: skip
        self.by_origin: dict[Any, list[tuple[Any, frozenset[str] | None, frozenset[str]]]] = {}
        for rule in rules:
            needs = frozenset(symbol.name for symbol in rule.expansion if symbol.is_term)
            self.by_origin.setdefault(rule.origin, []).append((rule, self._openers(rule), needs))

    def _openers(self, rule: Any) -> frozenset[str] | None:
        """Return the word classes that a rule can start with, or None if the rule can match zero words."""
        found: set[str] = set()
        for symbol in rule.expansion:
            found.update(terminal.name for terminal in self.earley.FIRST[symbol])
            if symbol not in self.earley.NULLABLE:
                return frozenset(found)
        return None

    def forest(self, words: tuple[_Word, ...]) -> Any:
        from lark.exceptions import UnexpectedInput

        # Each parse has its own copy, because other requests may parse while this one pauses.
        earley = copy(self.earley)

        def look_at(at: int) -> None:
            earley.predictions = _Predictions(self, words[at:])

        def lex(_expected: object) -> Iterator[_Word]:
            for at, word in paced(enumerate(words)):
                look_at(at)
                yield word
            look_at(len(words))

        def matches(terminal: Any, word: _Word) -> bool:
            if next(tries) > _MAX_TRIES:
                raise _TooComplex
            return terminal.name in word.classes

        tries, earley.term_matcher = count(), matches
        look_at(0)
        try:
            return earley.parse(SimpleNamespace(lex=lex), "start")
        except UnexpectedInput:
            return None


class _Predictions(dict[Any, list[Any]]):
    """This table offers the parser only the rules that the remaining words allow, which makes it many times faster."""

    def __init__(self, grammar: _Grammar, ahead: tuple[_Word, ...]) -> None:
        self.rules = grammar.by_origin
        self.next = ahead[0].classes if ahead else frozenset()
        self.ahead = frozenset().union(*(word.classes for word in ahead))

    def __missing__(self, origin: Any) -> list[Any]:
        # A second request for one symbol at one word would only predict the same items again.
        self[origin] = []
        return [
            rule
            for rule, openers, needs in self.rules[origin]
            if (openers is None or not self.next.isdisjoint(openers)) and needs <= self.ahead
        ]


@cache
def grammar() -> _Grammar:
    return _Grammar()


def _merged(first: Fields, second: Fields) -> Fields | None:
    """Combine two sets of fields, or return None if they give one field two values."""
    if not (first and second):
        return first or second
    known = dict(first)
    if any(name not in _LISTS and known.get(name, value) != value for name, value in second):
        return None
    return first + tuple(field for field in second if field[0] in _LISTS or field[0] not in known)


class _ForestWalk:
    def __init__(self) -> None:
        self.seen: dict[int, list[Fields]] = {}
        self.steps = 0

    def readings(self, node: Any, symbol: str = "") -> list[Fields]:
        if node is None:
            return [()]
        if hasattr(node, "token"):
            return [tuple(field for of, field in node.token.fields if of == symbol)]
        if id(node) not in self.seen:
            self.seen[id(node)] = []
            self.seen[id(node)] = list(dict.fromkeys(one for way in node.children for one in self._way(node, way)))
            if len(self.seen[id(node)]) > _MAX_READINGS:
                raise _TooComplex
        return self.seen[id(node)]

    def _way(self, node: Any, way: Any) -> Iterator[Fields]:
        rule = way.rule
        last = rule.expansion[node.s[1] - 1 if node.is_intermediate else -1].name if rule.expansion else ""
        for right in self.readings(way.right, last):
            for left in self.readings(way.left):
                self.steps += 1
                if self.steps > _MAX_STEPS:
                    raise _TooComplex
                if (fields := _merged(left, right)) is None:
                    continue
                if node.is_intermediate:
                    yield fields
                    continue
                for constants in grammar().constants[rule]:
                    if (whole := _merged(fields, constants)) is not None:
                        yield _gathered(rule.origin.name, whole)


def _gathered(name: str, fields: Fields) -> Fields:
    """Nest a rule's fields under the rule's name. A rule whose name starts with "_" passes them on as they are."""
    if name.startswith("_") or name == "start":
        return fields
    # A tribe's singular or plural applies to the whole noun phrase, so it is passed up.
    lifted = tuple(field for field in fields if field[0] in _AGREEMENT) if name == "tribe" else ()
    kept = [field for field in fields if field[0] not in _AGREEMENT or name in _NOUN_PHRASES]
    alone = len(kept) == 1 and kept[0][0] == "value"
    value = kept[0][1] if alone else tuple(sorted(kept, key=lambda field: field[0]))
    return ((name.partition("__")[0], value), *lifted)


@lru_cache(maxsize=4096)
def _parsed(words: tuple[_Word, ...]) -> list[Fields]:
    try:
        return _ForestWalk().readings(forest) if (forest := grammar().forest(words)) else []
    except (_TooComplex, RecursionError):
        return []
    finally:
        # A forest has many reference cycles. If they piled up, collecting them would cause one long pause.
        forest = None
        gc.collect(0)


def _filled(value: Any, run: list[Token]) -> Any:
    """Turn cached fields into a new draft, with each slot replaced by its token's value."""
    if isinstance(value, _Slot):
        return run[value.at].senses[value.word_class][value.field]
    if not isinstance(value, tuple):
        return value
    draft: Draft = {}
    for name, inner in value:
        if name in _LISTS:
            draft.setdefault(name, []).append(_filled(inner, run))
        else:
            draft[name] = _filled(inner, run)
    return draft


@lru_cache(maxsize=8192)
def _interned(word: _Word) -> _Word:
    """Return one object for all equal words, so that the garbage collector has fewer to visit in the parse cache."""
    return word


def _word(at: int, token: Token) -> _Word:
    fields = (
        (of, (name, value if name in (*_AGREEMENT, "third", "exact", "mana") else _Slot(at, of, name)))
        for of, sense in token.senses.items()
        for name, value in sense.items()
    )
    return _interned(_Word(frozenset(token.senses), tuple(fields)))


def drafts(run: list[Token]) -> list[Draft]:
    """Return every parse of the whole run. The drafts are new objects, which the caller may change."""
    if not 0 < len(run) <= LONGEST_SENTENCE or not all(token.senses for token in run):
        return []
    words = tuple(_word(at, token) for at, token in enumerate(run))
    return [_filled(fields, run) for fields in _parsed(words)]
