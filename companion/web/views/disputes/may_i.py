"""“May I?” tries one move at every target and reports the outcomes, without changing the game."""

from collections.abc import Callable
from functools import partial
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

from companion.engine import cards, moves, previews, targeting
from companion.engine.cards import Card
from companion.engine.legality import NO_DECK, NamedCards
from companion.engine.refusals import Refusal
from companion.engine.state import Seat, State
from companion.library import suggestions
from companion.runtime.pacing import paced
from companion.storage import stored_cards
from companion.web.common.language import _
from companion.web.common.site import site
from companion.web.views.board import target_previews
from companion.web.views.disputes import log_rows
from companion.web.views.viewer import Viewer
from companion.web.words import refusal_words

MOST_LISTED = 150
_MOST_LINES = 12
SPELLS: dict[str, Callable[[int], cards.Effect]] = {
    "damage": lambda amount: cards.Damage("any", amount),
    "heal": lambda amount: cards.Heal("any", amount),
    "area": lambda amount: cards.Damage("enemy_minions", amount),
    "face": lambda amount: cards.Damage("enemy_hero", amount),
    "buff": lambda amount: cards.Buff("minion", amount, amount),
    "destroy": lambda _amount: cards.Destroy("minion"),
}


class TargetOutcome(NamedTuple):
    target: str  # The target is empty when the outcome is the same for every target.
    refusal: str
    rule: str
    outcome: list[log_rows.Detail]
    remark: str = ""


def spell(kind: str, amount: int, cost: int) -> Card:
    return Card(kind="spell", cost=cost, effects=(SPELLS[kind](amount),))


def known_spells(viewer: Viewer, query: str) -> tuple[dict[str, Card], bool]:
    """Return the known spells, and whether more match than a sheet can hold.

    Spells from the player's deck and those played most come first.
    """
    if viewer.own is None:
        return {}, False
    db, played = site().db, viewer.table.state.sides[viewer.own].played
    likely = {} if query else suggestions.suggest_by_cost(db, viewer.device_id, viewer.deck(viewer.own), played)
    ranked = sorted(((rank, card) for row in likely.values() for rank, card in enumerate(row)), key=itemgetter(0))
    rest = (known.card for known in paced(stored_cards.each(db, stored_cards.matching_ids(db, query))))
    spells: dict[str, Card] = {}
    for card in chain((card for _rank, card in ranked), rest):
        if card.kind == "spell" and card.key not in spells:
            if len(spells) == MOST_LISTED:
                return spells, True
            spells[card.key] = card
    return spells, False


def modes(card: Card) -> tuple[cards.Effects, ...]:
    choice = targeting.first_choice(card.effects)
    return choice.modes if choice else ()


def _cast(state: State, seat: Seat, card: Card, mode: int, deck: NamedCards) -> dict[str, previews.Preview]:
    choice, budget = mode if modes(card) else None, previews.Budget()
    if targeting.aimed_effects(state, targeting.card_job(state, seat, card, choice)):
        # Every piece is tried, so that each gets its own reason even if none is legal.
        targets = [body.id for body in state.bodies()]
        return previews.at_each(state, seat, partial(moves.Play, card, choice=choice), targets, deck, budget)
    return {"": budget.attempt(state, seat, moves.Play(card, choice=choice), deck)}


def try_every_target(
    viewer: Viewer, state: State, seat: Seat, what: str | Card, mode: int = 0
) -> dict[str, previews.Preview]:
    """Preview `what`, which is a spell, "hero" or an attacker's id. The previews share one budget of work."""
    deck = viewer.named_cards(seat) if viewer.may_see_deck(seat) else NO_DECK
    return _cast(state, seat, what, mode, deck) if isinstance(what, Card) else previews.attacks(state, seat, what)


def outcomes(viewer: Viewer, state: State, seat: Seat, what: str | Card, mode: int = 0) -> list[TargetOutcome]:
    tried = try_every_target(viewer, state, seat, what, mode)
    first = next(iter(tried.values()))
    if target_previews.stops_every_target(first):
        tried = {"": first}
    described = [describe_preview(viewer, state, target, preview) for target, preview in paced(tried.items())]
    return sorted(described, key=lambda preview: bool(preview.refusal))


def describe_preview(viewer: Viewer, state: State, target: str, preview: previews.Preview) -> TargetOutcome:
    name = viewer.names.piece(state.piece(target)) if target else ""
    if isinstance(preview, Refusal):
        return TargetOutcome(name, refusal_words.why(preview, viewer.names), preview.rule, [])
    if isinstance(preview, previews.Untried):
        return TargetOutcome(name, "", "", [], _("Too much would happen to show it here."))
    lines = [log_rows.detail(fact, viewer.names) for fact in preview.facts[1:_MOST_LINES]]
    goes_on = preview.state.prompt or len(preview.facts) > _MOST_LINES
    rolls = preview.state.prompt and preview.state.prompt.asks == "roll"
    return TargetOutcome(
        name, "", "", lines, _("Then comes a roll.") if rolls else _("More follows.") if goes_on else ""
    )
