"""These functions use the card text reader's vocabulary to tell whether a cell holds keywords, rules or neither."""

import re
from functools import lru_cache
from itertools import takewhile

from companion.cardtext.tokens import Token, tidy, tokens
from companion.case_folding import fold, loose
from companion.library.files import fields

MOMENTS = ("entry", "deathrattle", "fuse", "combo", "inspire")
AMOUNTS = ("spell_power", "overload")
_KEYWORD_CLASSES = ("keyword", "foreign", *AMOUNTS)
_EFFECT_VERBS = (
    "deal", "heal", "regain", "destroy", "silence", "freeze", "return", "give", "gain", "draw", "discard", "summon",
    "resummon", "transform", "take_control", "copy_verb", "cost", "choose_one", "double", "swap",
)  # fmt: skip
_GAME_NOUNS = (
    "damage",
    "health",
    "attack",
    "card",
    "spell",
    "crystal",
    "minion",
    "hero",
    "character",
    "foe",
    "opponent",
)
_NUMBERS = ("n", "signed", "bonus", "stats")
_TERMS = (*MOMENTS, *_KEYWORD_CLASSES, *_EFFECT_VERBS, *_GAME_NOUNS)
_YES = re.compile(r"x|y|yes|true|tak|t|prawda|1([.,]0)?|\+|[✓✔✅☑]\ufe0f?")
_NO = re.compile(r"n|no|false|nie|f|falsz|0([.,]0)?|[✗✘❌☐]")
_AROUND_ABILITY = re.compile(
    r"^(has|is|ma|czy|keywords?|effects?|abilit(y|ies)|triggers?|efekty?|zdolno[sś][cć]i?) "
    r"| (text|effect|tekst|efekt)$",
    re.I,
)
_LONGEST = 300


def is_yes(cell: str) -> bool:
    return bool(_YES.fullmatch(fold(cell[:20]).strip()))


def is_no(cell: str) -> bool:
    return bool(_NO.fullmatch(fold(cell[:20]).strip()))


@lru_cache(maxsize=512)
def _tokens(cell: str) -> list[Token]:
    return tokens(tidy(fields.clean_text(cell[:_LONGEST])))


def _words(cell: str) -> list[Token]:
    return [token for token in _tokens(cell) if any(map(str.isalnum, token.written))]


def split_parts(cell: str) -> list[str]:
    """Split a cell into its items. Underscores become spaces, because programs write DIVINE_SHIELD."""
    written = re.split(r"[,;|\n]|(?<!\d)/", fields.clean_text(cell).replace("_", " "))
    return [part.strip() for part in written if part.strip()]


def terms(cell: str) -> set[str]:
    """Return the game terms in the cell, under names that are the same in both languages."""
    return {
        str(token.senses[name].get("value", name)) for token in _tokens(cell) for name in _TERMS if token.means(name)
    }


def keywords(cell: str) -> set[str]:
    return {str(token.senses["keyword"]["value"]) for token in _tokens(cell) if token.means("keyword")}


def single_word_class(cell: str, *classes: str) -> str:
    """If the cell is a single word of one of these classes, return that class. Otherwise return ""."""
    words = _words(cell)
    return next((name for name in classes if len(words) == 1 and words[0].means(name)), "")


def is_keywords(cell: str) -> bool:
    words = _words(cell)
    return any(word.means(*_KEYWORD_CLASSES) for word in words) and all(
        word.means(*_KEYWORD_CLASSES, "signed", "n", "and", "tribe") for word in words
    )


def is_ability_names(cell: str) -> bool:
    """Tell whether the cell only lists keywords, or names of moments such as Deathrattle."""
    listed = split_parts(cell[:_LONGEST])
    return is_keywords(cell) or (
        bool(listed) and all(is_keywords(one) or single_word_class(one, *MOMENTS) for one in listed)
    )


def starts_with_effect(cell: str) -> bool:
    return any(word.means(*_EFFECT_VERBS) for word in _words(cell)[:1])


def is_trigger(cell: str) -> bool:
    """Tell whether the cell says when something happens, without saying what happens."""
    words = _words(cell)
    opens = any(word.means("at_turn_end", "at_turn_start", "at_end", "at_start", "whenever") for word in words[:1])
    return bool(single_word_class(cell, *MOMENTS)) or (opens and not any(word.means(*_EFFECT_VERBS) for word in words))


def significant_words(cell: str) -> set[str]:
    """Return the cell's game terms, its numbers and the words that the text reader doesn't know."""
    unknown = {fold(word.written) for word in _words(cell) if word.senses.keys() <= {"word"}}
    return terms(cell) | unknown | set(re.findall(r"\d+", cell))


def is_rules(cell: str) -> bool:
    """Tell rules from flavour text, which may have a game term or two, but among many unknown words."""
    words = _words(cell)
    if is_keywords(cell) or (len(words) > 1 and words[0].means(*MOMENTS) and ":" in cell):
        return True
    known = sum(bool(word.senses.keys() - {"word"}) for word in words)
    said = sum(word.means(*_TERMS) for word in words)
    numbers = sum(word.means(*_NUMBERS) for word in words)
    return said > 0 and said + numbers > 1 and known >= 0.6 * len(words)


def ability_named(heading: str) -> str:
    """Return the keyword or moment that a heading such as "hasDivineShield" names, as a card would print it."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[_?:]", " ", heading).strip()
    name = _AROUND_ABILITY.sub("", spaced).strip()
    moment = {"on play": "Entry", "on death": "Deathrattle"}.get(name.lower())
    return moment or (name[0].upper() + name[1:] if single_word_class(name, *_KEYWORD_CLASSES, *MOMENTS) else "")


def text_states(text: str, keyword: str, *, on_minion: bool) -> bool:
    """Tell whether the text gives the card itself this keyword. "Your minions have Charge" doesn't give it Charge."""
    if not text:
        return False
    said = terms(keyword)
    sentences = re.split(r"[.;\n]", text)
    if on_minion and keywords(keyword):
        # A keyword that follows other words may be the end of their sentence, even on a line of its own.
        openings = (takewhile(is_keywords, filter(str.strip, re.split(r"[;\n]", one))) for one in text.split("."))
        return any(said <= terms(part) for opening in openings for part in opening)
    if is_keywords(keyword) and any(map(str.isdigit, keyword)):
        return any(_holds_amount(sentence, said) for sentence in sentences)
    if said and len(_words(keyword)) == 1:
        return any(said <= terms(sentence) for sentence in sentences)
    return f" {loose(keyword)} " in f" {loose(text)} "


def _holds_amount(sentence: str, said: set[str]) -> bool:
    for token in _tokens(sentence):
        if token.means("have", "give", "gain", "with"):
            return False
        if token.means(*said):
            return True
    return False
