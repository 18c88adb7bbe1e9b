"""The phrases that name a target. One with a restriction that the engine can't hold is not read."""

from dataclasses import dataclass, field
from typing import cast

from companion.engine.cards import AIMS, Card, Effect, To, aimed

_WORD = (
    "a|1|the|all|other|own|enemy|opponent|foe|this|of|target|minion|minions|minion/s|hero|heroes|character|characters"
    "|character/s|enemies|allies|everyone|it|them|itself|yourself"
)
_PHRASE = rf"(?:(?:{_WORD}) ){{1,6}}"
TARGET = rf"(?P<to>{_PHRASE}(?:and (?:to )?{_PHRASE})?)"

_SELF = (["itself"], ["this", "minion"])
_SAME_AGAIN = (["it"], ["this", "minion"], ["them"])
# Keyed by a phrase's words in alphabetical order. "every" stands for a plural, "all" or both.
_TARGETS: dict[str, str] = {
    "minion": "minion",
    "minion own": "own_minion",
    "enemy minion": "enemy_minion",
    "character": "any",
    "target": "any",
    "hero own": "own_hero",
    "yourself": "own_hero",
    "enemy hero": "enemy_hero",
    "opponent": "enemy_hero",
    "foe": "enemy_hero",
    "every hero": "own_hero enemy_hero",
    "every minion": "all_minions",
    "every minion own": "own_minions",
    "enemy every minion": "enemy_minions",
    "every minion other": "other_minions",
    "every minion other own": "other_own_minions",
    "character every": "everyone",
    "everyone": "everyone",
    "character every other": "everyone_else",
    "character every own": "allies",
    "allies every": "allies",
    "allies every own": "allies",
    "character every other own": "other_allies",
    "character enemy every": "enemies",
    "enemy every": "enemies",
    "enemy every own": "enemies",
}
_PLURALS = {
    "minions": "minion",
    "minion/s": "minion",
    "heroes": "hero",
    "characters": "character",
    "enemies": "enemy",
    "allies": "allies",
}
_BUT_THE_SOURCE = ("other_minions", "other_own_minions", "everyone_else", "other_allies")


class Unread(Exception):
    """These words are left to the players."""


@dataclass
class Context:
    """What a clause may refer to: its card, and what the same ability has said so far."""

    on_minion: bool
    moment: str
    summonable: dict[str, Card]
    effects: list[Effect] = field(default_factory=list)
    after_unread: bool = False

    @property
    def has_self(self) -> bool:
        return self.on_minion and self.moment != "deathrattle"


def aim(to: To, context: Context) -> To:
    """An ability's aimed effects share one target, so a second one can't be read as a choice of its own."""
    if context.after_unread or aimed(tuple(context.effects)):
        raise Unread
    return to


def read_targets(phrase: str, context: Context) -> list[To]:
    parts = [part.split() for part in phrase.replace("and to ", "and ").split("and ")]
    found = [to for part in parts for to in _read(part, context)]
    # "Your hero and minions": the second part leans on the first, so it must name its own side.
    leaning = len(parts) > 1 and not {"own", "enemy", "opponent"} & set(parts[1]) and found[-1] != "all_minions"
    if leaning or sum(to in AIMS for to in found) > 1 or (len(parts) > 1 and {*found} & {*_BUT_THE_SOURCE}):
        raise Unread
    return found


def _read(words: list[str], context: Context) -> list[To]:
    if words in _SAME_AGAIN and context.effects:
        return [_same_again(words, context)]
    if words in _SELF and context.has_self and not context.after_unread:
        return ["self"]
    found = cast(list[To], _TARGETS.get(_key(words), "").split())
    if not found:
        raise Unread
    # After another target has been named, "other" means other than that one.
    if found[0] in _BUT_THE_SOURCE and (not context.on_minion or context.after_unread or _names_minions(context)):
        raise Unread
    return [aim(to, context) if to in AIMS else to for to in found]


def _names_minions(context: Context) -> bool:
    return any(hasattr(effect, "card") for effect in context.effects) or bool(aimed(tuple(context.effects)))


def _key(words: list[str]) -> str:
    plural = any(word in _PLURALS for word in words)
    single = "1" in words or "a" in words
    if ("minion/s" in words and words[0] == "a") or (plural and single and "of" not in words):
        raise Unread
    bag = {_PLURALS.get(word, word) for word in words} - {"a", "1", "the", "of", "all"}
    if "character/s" in bag:
        bag = bag - {"character/s"} | {"character"}
    if len(bag) > 1:
        bag = {"enemy" if word == "opponent" else word for word in bag} - {"target"}
    if "all" in words or (plural and not single):
        # A bare "minions" doesn't say whose.
        if single or ("all" not in words and bag <= {"minion", "character", "hero"}):
            raise Unread
        bag.add("every")
    elif "the" in words and bag & {"minion", "character", "target"} and words[-1] not in ("opponent", "enemy"):
        raise Unread
    return " ".join(sorted(bag))


def _same_again(words: list[str], context: Context) -> To:
    last = context.effects[-1]
    to: To | None = getattr(last, "to", None)
    if to is None or context.after_unread or hasattr(last, "card") or to in ("own_hero", "enemy_hero"):
        raise Unread
    is_one = to in AIMS or to == "self"
    # On a minion, "this minion" after a chosen target could be either of them.
    if is_one == (words == ["them"]) or (words[0] == "this" and context.on_minion and to != "self"):
        raise Unread
    return to
