"""“May I?”: one move tried at every target, on a position that nobody changes."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from companion.engine import cards, moves, offers
from companion.engine.cards import Card
from companion.engine.refusals import Refusal
from companion.engine.state import Seat, State
from companion.tables import play
from companion.web.views import aims, log
from companion.web.views.viewer import Viewer
from companion.web.words import refusals

SPELLS: dict[str, Callable[[int], cards.Effect]] = {
    "damage": lambda amount: cards.Damage("any", amount),
    "heal": lambda amount: cards.Heal("any", amount),
    "area": lambda amount: cards.Damage("enemy_minions", amount),
    "face": lambda amount: cards.Damage("enemy_hero", amount),
    "buff": lambda amount: cards.Buff("minion", amount, amount),
    "destroy": lambda _: cards.Destroy("minion"),
}


class Verdict(NamedTuple):
    target: str  # empty when it holds whatever the target
    refusal: str
    rule: str
    outcome: list[log.Detail]


def spell(kind: str, amount: int, cost: int) -> Card:
    return Card(kind="spell", cost=cost, effects=(SPELLS[kind](amount),))


def try_out(viewer: Viewer, state: State, seat: Seat, what: str | Card) -> list[Verdict]:
    """`what` is a spell, "hero" or an attacker's id."""
    deck = play.named_cards(viewer.table.record, seat) if viewer.may_see_deck(seat) else frozenset()
    if isinstance(what, Card):
        if cards.aimed(what.effects):
            tried = offers.at_each(state, seat, partial(moves.Play, what), deck=deck)
        else:
            tried = {"": offers.attempt(state, seat, moves.Play(what), deck)}
    else:
        tried = offers.attacks(state, seat, what)
    first = next(iter(tried.values()))
    if aims.stops_every_target(first):
        tried = {"": first}
    verdicts = [_verdict(viewer, state, target, verdict) for target, verdict in tried.items()]
    return sorted(verdicts, key=lambda verdict: bool(verdict.refusal))


def _verdict(viewer: Viewer, state: State, target: str, verdict: offers.Preview) -> Verdict:
    name = viewer.names.piece(state.piece(target)) if target else ""
    if isinstance(verdict, Refusal):
        return Verdict(name, refusals.why(verdict, viewer.names), verdict.rule, [])
    facts = [] if isinstance(verdict, offers.Untried) else verdict.facts[1:12]
    return Verdict(name, "", "", [log.detail(fact, viewer.names) for fact in facts])
