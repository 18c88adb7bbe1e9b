"""The card on the pad, built from its keys, the parts added to it and its typed text.

A part is a card with one ability and nothing else, so it is worded and checked as any card is.
"""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec.structs import fields, replace

from companion.engine.cards import MAX_NAME, MAX_TEXT, Aura, Buff, Card, Fuse, ordered
from companion.library import collection
from companion.problems import Malformed
from companion.storage.database import Database
from companion.web.views.composer import Composer, Keys

BLANK = {"minion": Card(kind="minion", cost=0, attack=0, health=1), "spell": Card(kind="spell", cost=0)}
_LISTS = tuple(field.name for field in fields(Card) if field.default == () and field.name not in ("keywords", "tribes"))
_MOST_PARTS = 60


class Overfull(Exception):
    """The keys and the text make a card that is past one of the limits."""


class Part(NamedTuple):
    card: Card
    sent: str = ""  # as the page holds it; "" for the effect that is still on the keys
    replaced: bool = False  # by the text, which says the same kind of thing


class Draft(NamedTuple):
    card: Card  # a minion's missing numbers are BLANK's
    complete: bool
    text: str
    read: Card  # what the keywords, Spell Power and text give
    parts: list[Part]


def parts_of(card: Card) -> Iterator[Card]:
    blank = BLANK[card.kind]
    for name in _LISTS:
        yield from (replace(blank, **{name: (item,)}) for item in getattr(card, name))
    if card.fuse:
        if (bonus := replace(card.fuse, effects=())) != Fuse():
            yield replace(blank, fuse=bonus)
        yield from (replace(blank, fuse=Fuse(effects=(effect,))) for effect in card.fuse.effects)
    if card.overload:
        yield replace(blank, overload=card.overload)
    if card.note:
        yield replace(blank, note=card.note)


def keyed_part(keyed: Composer | None) -> Card | None:
    if keyed is None or (effect := keyed.effect) is None:
        return None
    abilities: dict[str, Any] = {keyed.adding or "effects": (effect,)}
    if keyed.adding == "fuse":
        abilities = {"fuse": Fuse(effects=(effect,))}
    elif keyed.adding == "fuse_bonus" and isinstance(effect, Buff) and isinstance(effect.attack, int):
        abilities = {"fuse": Fuse(attack=effect.attack, keywords=effect.keywords)}
    elif keyed.adding == "auras" and isinstance(effect, Buff):
        bonus = {"to": keyed.to, "attack": effect.attack, "health": effect.health, "keywords": effect.keywords}
        abilities = {"auras": (msgspec.convert(bonus, Aura),)}
    return replace(BLANK["minion" if keyed.adding else "spell"], **abilities)


def _joined(card: Card, part: Card) -> Card:
    fuse = card.fuse or part.fuse
    if card.fuse and part.fuse:
        one, other = card.fuse, part.fuse
        fuse = Fuse(one.attack + other.attack, ordered(one.keywords + other.keywords), one.effects + other.effects)
    lists = {name: getattr(card, name) + getattr(part, name) for name in _LISTS}
    note = " ".join(filter(None, (card.note, part.note))) or None
    return replace(card, **lists, fuse=fuse, note=note, overload=card.overload or part.overload)


def _kinds(value: object) -> Iterator[object]:
    """The kinds of effect in an ability's JSON, however deep."""
    if isinstance(value, dict):
        yield value.get("do")
        value = [inner for name, inner in value.items() if name != "card"]
    if isinstance(value, list | tuple):
        for inner in value:
            yield from _kinds(inner)


def _says_the_same(read: Card, part: Card) -> bool:
    for name in (*_LISTS, "fuse"):
        if (keyed := getattr(part, name)) and (typed := getattr(read, name)):
            wanted = set(_kinds(msgspec.to_builtins(keyed))) - {None}
            return wanted <= set(_kinds(msgspec.to_builtins(typed)))
    return False


def sent_parts(form: Keys, name: str) -> list[tuple[str, Card]]:
    try:
        return [(sent, msgspec.json.decode(sent, type=Card)) for sent in form.getlist(name)[:_MOST_PARTS]]
    except (msgspec.DecodeError, RecursionError):
        raise Malformed("That request can't be understood.") from None


def _parts(form: Keys, kind: str, read: Card, text: str, on_the_keys: Card | None) -> list[Part]:
    parts = []
    # What a repaired minion came with was read from its old text, so a new text replaces all of it.
    for name in ("inherited", "part"):
        for sent, card in sent_parts(form, name):
            if card.kind == kind and not (text and name == "inherited"):
                parts.append(Part(card, sent, _says_the_same(read, card)))
    return parts + ([Part(on_the_keys, "", _says_the_same(read, on_the_keys))] if on_the_keys else [])


def _draft(db: Database, form: Keys, on_the_keys: Card | None) -> Draft:
    kind: Literal["minion", "spell"] = "minion" if form.get("tab") == "minion" else "spell"
    name, text = " ".join(form.get("name", "").split())[:MAX_NAME], form.get("text", "").strip()[:MAX_TEXT]
    attack, health = form.get("attack", type=int), form.get("health", type=int)
    read = replace(BLANK[kind], name=name or None)
    if kind == "minion":
        read = replace(read, attack=attack or 0, health=health or 1)
    if text:
        read = collection.read_text(db, read, text)
    if kind == "minion":
        keywords: Any = (*form.getlist("keywords"), *read.keywords)
        tribes = tuple(filter(None, (tribe.strip() for tribe in form.get("tribes", "").split(","))))
        power = read.spell_power or form.get("spell_power", 0, int)
        read = replace(read, keywords=ordered(keywords), spell_power=power, tribes=tribes or read.tribes)
    parts = _parts(form, kind, read, text, on_the_keys)
    card = replace(read, picture=form.get("picture", ""))
    for part in parts:
        card = card if part.replaced else _joined(card, part.card)
    complete = None not in (attack, health) if kind == "minion" else bool(name or text or parts or card.picture)
    return Draft(msgspec.convert(msgspec.to_builtins(card), Card), complete, text, read, parts)


def draft(db: Database, form: Keys, on_the_keys: Card | None) -> Draft:
    """Its cost is still to be set."""
    try:
        return _draft(db, form, on_the_keys)
    except (msgspec.ValidationError, ValueError) as fault:
        raise Overfull from fault
