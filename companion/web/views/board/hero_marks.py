"""Marks are the icons beside a hero's numbers: statuses, counters, cards laid beside it and changed costs."""

from typing import NamedTuple

from companion.engine import pricing
from companion.engine.cards import Reprice
from companion.engine.state import Seat, State, minion_or_side
from companion.web.common.language import _
from companion.web.words import card_words
from companion.web.words.names import Names

_COUNTERS_OFFERED = 4


class Mark(NamedTuple):
    icon: str
    meaning: str
    shown: str = ""


def marks_for(state: State, seat: Seat) -> tuple[Mark, ...]:
    side = state.sides[seat]
    marks = [Mark(keyword, card_words.ability(keyword)) for keyword in side.keywords]
    marks += [Mark("counter", one.name, f"{one.name} {one.value}") for one in side.counters]
    if side.laid:
        face_up = sum(laid.face_up for laid in side.laid)
        held = (("face_up", _("Face up"), face_up), ("face_down", _("Face down"), len(side.laid) - face_up))
        marks += [Mark(icon, meaning, str(count)) for icon, meaning, count in held if count]
    if side.overload:
        marks.append(Mark("overload", _("Locked next turn"), str(side.overload)))
    if any(bonus.triggers for bonus in side.bonuses):
        marks.append(Mark("triggers", card_words.ability("triggers")))
    if pricing.in_force(state, seat):
        marks.append(Mark("prices", _("Costs are changed")))
    return tuple(marks)


def lasting_effects(state: State, seat: Seat, names: Names) -> list[str]:
    """Describe in words the lasting effects on a hero, which an icon alone can't explain."""
    side = state.sides[seat]
    lines = [f"{names.piece(bonus.source)}: {card_words.bonus(bonus)}" for bonus in side.bonuses + side.passive]
    for mark in side.prices:
        if mark.turn is None or mark.turn >= state.turn:
            effect = Reprice(
                mark.price,
                "game" if mark.turn is None else "this_turn" if mark.turn == state.turn else "next_turn",
                mark.once,
            )
            lines.append(f"{names.piece(mark.source)}: {card_words.effect(effect)}")
    crystals = ((_("Locked this turn"), side.locked), (_("Locked next turn"), side.overload))
    return lines + [f"{meaning}: {count}" for meaning, count in crystals if count]


def counters_to_offer(state: State, piece_id: str) -> list[str]:
    """Suggest counter names. Those already on the table come first, so that a name is typed only once."""
    body = state.body(piece_id)
    held = {counter.name.casefold() for counter in minion_or_side(body).counters} if body else set()
    in_use = [counter.name for one in state.bodies() for counter in minion_or_side(one).counters]
    names = dict.fromkeys([*in_use, _("Counter")])
    return [name for name in names if name.casefold() not in held][:_COUNTERS_OFFERED]
