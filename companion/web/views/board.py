"""The board during play, put together from kept parts."""

import logging
from typing import Any, NamedTuple

from markupsafe import Markup

from companion.engine import pricing
from companion.engine.facts import Kind
from companion.engine.state import OTHER, Seat
from companion.web.plumbing.language import _
from companion.web.views import aims, chores, marks, prompts, reminders, tiles
from companion.web.views.parts import part
from companion.web.views.viewer import Viewer
from companion.web.words import aftermath

_ONE_ROW = 4
_TURNS_BEFORE_THE_LAST_HINT = 4
_NOTHING = Markup()

log = logging.getLogger(__name__)


class Half(NamedTuple):
    """One player's half of the board."""

    seat: Seat
    hero: Markup
    minions: Markup
    size: int
    beside_hero: Markup
    below_minions: Markup


def board(viewer: Viewer) -> dict[str, Any]:
    state, told, seat, names = viewer.table.state, viewer.table.last.facts, viewer.seat, viewer.names
    offered = _aims(viewer, seat) if seat else None
    unused = sum(bool(one.attack and tiles.is_ready(one, state)) for one in state.sides[state.active].minions)
    parts = {
        "status": part(
            "status", state.turn, "" if seat == state.active and not viewer.both else names.seat(state.active)
        )
    }
    beside = below = _NOTHING
    shelf = ""
    if seat:
        side = state.sides[seat]
        beside = part("hero_attack", seat, side.hero_attacked, bool(offered and offered.allows("hero")))
        if seat == state.active and not state.prompt and len(state.sides[viewer.near].minions) <= _ONE_ROW:
            below = part("hints", unused > 0, state.turn > _TURNS_BEFORE_THE_LAST_HINT)
        parts |= _controls(viewer, seat, unused)
        # The page fetches its known cards again whenever this changes.
        deck = viewer.table.record.players[seat].deck
        row = tuple(minion.card.key for minion in side.minions if minion.card.auras or minion.card.triggers)
        priced = pricing.in_force(state, seat) and viewer.table.last.seq
        shelf = f"{seat} {hash((side.played, state.arrivals, state.turn, side.hand, deck and deck.id, priced, row))}"
    card = prompts.credited(viewer)
    overridden = _("a card allows it") if told and told[-1].kind == Kind.OVERRIDDEN else ""
    return {
        "parts": parts,
        "halves": (_half(viewer, OTHER[viewer.near]), _half(viewer, viewer.near, beside, below)),
        "shelf": shelf,
        "aims": offered and offered.as_json(),
        "aftermath": "".join(f" · {words}" for words in (aftermath.aftermath(told, names), overridden) if words),
        "reminders": reminders.due(state, told, names),
        "rolls": aftermath.rolls(told, names),
        "for_card": sum(part.amount for part in card.spell_power) if card else None,
        "chores": chores.on_the_strip(viewer),
    }


def _aims(viewer: Viewer, seat: Seat) -> aims.Aims | None:
    try:
        return aims.on_the_board(viewer, seat)
    except Exception:  # a fault in the rules must never stop a stored game from opening
        log.exception("Couldn't work out the previews")
        return None


def _half(viewer: Viewer, seat: Seat, beside_hero: Markup = _NOTHING, below_minions: Markup = _NOTHING) -> Half:
    state = viewer.table.state
    side = state.sides[seat]
    elsewhere = viewer.table.record.players[seat].holder is not None and seat not in viewer.seats
    numbers = (side.ready, side.crystals, side.hand, side.deck, side.health)
    hero = part("hero", seat, viewer.names.seat(seat), elsewhere, *numbers, marks.of_a_hero(state, seat))
    minions = _NOTHING.join([tiles.tile(minion, state, tappable=True) for minion in side.minions])
    return Half(seat, hero, minions, len(side.minions), beside_hero, below_minions)


def _controls(viewer: Viewer, seat: Seat, unused_attacks: int) -> dict[str, Markup]:
    state, names = viewer.table.state, viewer.names
    if state.prompt:
        return prompts.controls(viewer, state.prompt)
    side, limit = state.sides[seat], viewer.table.record.turn_limit
    end = part("end_turn", unused_attacks, limit) if seat == state.active else part("waiting", names.seat(state.active))
    return {"pay": part("crystals", side.ready, side.crystals, side.locked), "end": end}
