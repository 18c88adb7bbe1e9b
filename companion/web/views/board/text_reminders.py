"""A reminder repeats a card text that the app couldn't read, just after the event that the text mentions."""

from collections.abc import Iterator, Sequence

from companion.cardtext.pad import suggested_keys
from companion.engine.cards import Card, Event, Manual
from companion.engine.facts import Fact, Kind
from companion.engine.rules import Rule
from companion.engine.state import State
from companion.web.words.consequence_words import counted
from companion.web.words.names import Names

_EVENTS: dict[Kind, tuple[Event, ...]] = {
    Kind.PAID_FOR_CARD: ("played",),
    Kind.SUMMONED: ("summoned",),
    Kind.COPIED: ("summoned",),
    Kind.REBORN: ("summoned",),
    Kind.SHIELD_BROKEN: ("unshielded",),
    Kind.DIED: ("died",),
    Kind.ATTACKED: ("attacks", "attacked"),
    Kind.HERO_ATTACKED: ("hero_attack",),
    Kind.DREW: ("drew",),
    Kind.DISCARDED_FROM_HAND: ("discarded",),
    Kind.DISCARDED_AT_RANDOM: ("discarded",),
    Kind.TURN_BEGAN: ("turn_start",),
    Kind.TURN_ENDED: ("turn_end",),
}


def _events(fact: Fact) -> tuple[Event, ...]:
    if fact.kind is Kind.PLAYED and fact.card:
        return ("played", "summoned") if fact.card.kind == "minion" else ("played", "cast", "targeted")
    if fact.kind is Kind.LAID_BESIDE and fact.rule is Rule.SPELLS:
        return ("played", "cast")
    if fact.kind is Kind.DAMAGED and fact.amount:
        return ("damaged",)
    if fact.kind is Kind.HEALED and fact.after > fact.before:
        return ("healed",)
    return _EVENTS.get(fact.kind, ())


def _unread_in_spell(card: Card) -> list[str]:
    return [effect.text for effect in card.effects if isinstance(effect, Manual)] + ([card.note] if card.note else [])


def _unread(state: State, names: Names) -> Iterator[tuple[str, str, str]]:
    """Yield each unread text on the table as (its bearer's id, its bearer's name, the text)."""
    for minion in state.minions():
        if minion.card.note and not minion.silenced:
            yield minion.id, names.piece(minion.piece), minion.card.note
        for influence in minion.influence:
            yield from ((minion.id, names.piece(minion.piece), text) for text in _unread_in_spell(influence.card))
    for seat, side in state.sides.items():
        for laid in side.laid:
            texts = _unread_in_spell(laid.card) if laid.card else ()
            yield from ((seat, laid.name or names.seat(seat), text) for text in texts)


def due(state: State, facts: Sequence[Fact], names: Names) -> list[str]:
    bearers: dict[str, list[str]] = {}
    for piece_id, name, text in _unread(state, names):
        awaited = suggested_keys.events(text)
        # A minion's text applies only once it is on the table, so its own arrival doesn't count.
        heard = (fact for fact in facts if not (fact.card and fact.piece and fact.piece.id == piece_id))
        if awaited and any(event in awaited for fact in heard for event in _events(fact)):
            bearers.setdefault(text, []).append(name)
    return [f"{counted(named)}: {text}" for text, named in bearers.items()]
