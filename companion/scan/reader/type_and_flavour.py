"""These functions recognise the words on a card that aren't rules: its type line, tribe, rarity and flavour text."""

import re
from typing import NamedTuple

from companion.cardtext.tokens import Token, tokens
from companion.case_folding import fold
from companion.scan.reader import spelling

_KINDS = dict.fromkeys(("zaklecie", "czar", "spell", "sorcery", "instant"), "spell") | dict.fromkeys(
    ("poddany", "stronnik", "stwor", "istota", "jednostka", "minion", "creature", "unit"), "minion"
)
_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")
_BARE = re.compile(r"[^\W\d_]{3,}(?:(?:[ ·•,/]+|['’-])[^\W\d_]+){,2}")
_SEPARATOR = re.compile(r" ?[–—·•:|/] ?| -|- |-(?=[A-ZĆŁŚŹŻ])")
_RARITY = re.compile(
    r"(?:un)?common|rare|epic|legendary|mythic|(?:(?:nie)?pospolit|zwykl|legendarn|mityczn)[yae]|(?:rzadk|epick)(?:ie?|a)"
)
_MOST_TYPE_WORDS = 5
_ABILITIES = (
    "keyword",
    "entry",
    "deathrattle",
    "fuse",
    "combo",
    "overload",
    "spell_power",
    "inspire",
    "foreign",
    "elusive",
    "cannot_attack",
    "spares_heroes",
)
_GAME_WORDS = (
    *_ABILITIES, "damage", "health", "attack", "both_stats", "card", "spell", "crystal", "minion", "hero", "character",
    "foe", "ally", "opponent", "player", "players", "target", "summon", "destroy", "silence", "freeze", "draw",
    "discard", "heal", "transform", "cost", "this_turn", "next_turn", "own_turns", "enemy_turns", "any_turns",
)  # fmt: skip


class TypeLine(NamedTuple):
    kind: str
    tribe: str


def _words(text: str) -> list[Token]:
    return [token for token in tokens(text) if token.written[:1].isalnum()]


def is_known_tribe(text: str) -> bool:
    """Tell whether the text names a known tribe.

    The text is checked in lower case, because the text reader takes any capitalised word for a possible tribe.
    """
    words = _words(text.lower())
    return bool(words) and all(word.means("tribe") for word in words)


def _could_name_a_tribe(word: str) -> bool:
    return not spelling.known_share(word) or is_known_tribe(word)


def could_be_a_tribe(text: str) -> bool:
    if not _BARE.fullmatch(text) or not text[0].isupper() or spelling.is_keywords(text):
        return False
    return all(map(_could_name_a_tribe, _WORD.findall(text))) or not (" " in text or has_game_words(text))


def _without_rarity(text: str) -> str:
    return _WORD.sub(lambda word: "" if _RARITY.fullmatch(fold(word[0])) else word[0], text)


def is_a_rarity(text: str) -> bool:
    return bool(text) and not _without_rarity(text).strip()


def as_a_tribe(text: str) -> str:
    """Tidy a tribe's name. A rarity is removed, because it is printed in the same places as a tribe."""
    parts = re.split(r"[·•/,|–—]| - ", _without_rarity(text.title() if text.isupper() else text))
    return ", ".join(" ".join(part.split()) for part in parts if _WORD.search(part))


def type_line(text: str) -> TypeLine | None:
    """Parse a line such as "Forest Creature" or "Minion – Elf", which names a kind of card and gives no instruction."""
    head, *tail = _SEPARATOR.split(text, maxsplit=1)
    words = _WORD.findall(head)
    kinds = [word for word in words if fold(word) in _KINDS]
    others = [word for word in words if word not in kinds]
    if (
        not kinds
        or spelling.is_keywords(text)
        or re.search(r"[\d.!?]", text)
        or len(_WORD.findall(text)) > _MOST_TYPE_WORDS
    ):
        return None
    if (others and not text[0].isupper()) or any(map(has_game_words, (*others, *tail))):
        return None
    if any(word.islower() and not _could_name_a_tribe(word) for word in others):
        return None
    return TypeLine(_KINDS[fold(kinds[0])], as_a_tribe("".join(tail) or ", ".join(filter(is_known_tribe, others))))


def has_game_words(text: str) -> bool:
    return bool(re.search(r"\d", text)) or any(word.means(*_GAME_WORDS) for word in _words(text))


def is_plainly_rules(text: str) -> bool:
    """Tell rules from a story, which may mention a hero or a shield but has no digits and few known words."""
    words = _words(text)
    opens = bool(words) and words[0].means(*_ABILITIES)
    return opens or bool(re.search(r"\d|^\(", text)) or (has_game_words(text) and spelling.known_share(text) > 0.75)
