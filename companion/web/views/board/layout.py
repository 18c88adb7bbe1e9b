"""The board is assembled here from parts whose HTML is cached."""

import logging
from typing import Any, NamedTuple

from markupsafe import Markup

from companion.engine import pricing
from companion.engine.state import OTHER, Seat
from companion.web.common.render_cache import board_part
from companion.web.views.board import hero_marks, prompts, strip, target_previews, tiles
from companion.web.views.viewer import Viewer

_LAST_TURN_WITH_A_HINT = 4
_MINIONS_BESIDE_A_HINT = 2
_NOTHING = Markup()

logger = logging.getLogger(__name__)


class Half(NamedTuple):
    """A half of the board holds one player's hero and minions."""

    seat: Seat
    hero: Markup
    minions: Markup
    size: int
    beside_hero: Markup
    hint: Markup


def board(viewer: Viewer) -> dict[str, Any]:
    state, seat = viewer.table.state, viewer.seat
    offered = _target_previews(viewer, seat) if seat else None
    to_move = "" if seat == state.active and not viewer.both else viewer.names.seat(state.active)
    parts = {"status": board_part("status", state.turn, to_move)}
    far, near = _half(viewer, OTHER[viewer.near]), _half(viewer, viewer.near)
    if seat:
        side = state.sides[seat]
        unused = sum(bool(one.attack and tiles.is_ready(one, state)) for one in side.minions)
        hero_attack = board_part("hero_attack", side.hero_attacked, bool(offered and offered.allows("hero")))
        near = near._replace(beside_hero=hero_attack, hint=_hint(viewer, unused))
        parts |= _controls(viewer, seat, unused)
        if offered and offered.allows("all"):
            parts["all"] = board_part("attack_all")
    if viewer.facing:
        waiting = state.sides[far.seat]
        far = far._replace(beside_hero=board_part("far_hero_attack"))
        parts["far_controls"] = board_part("far_controls", far.seat, waiting.ready, waiting.crystals, waiting.locked)
    return {
        "parts": parts,
        "halves": (far, near),
        "strip": strip.render(viewer),
        "suggestions": seat and _known_cards_version(viewer, seat),
        "aims": offered and offered.as_json(),
        "for_card": prompts.credited_prompt(viewer) is not None,
    }


def _known_cards_version(viewer: Viewer, seat: Seat) -> str:
    """Return a version of the pad's known cards. The page fetches them again whenever it changes."""
    state, deck = viewer.table.state, viewer.table.record.players[seat].deck
    side = state.sides[seat]
    row = tuple(minion.card.key for minion in side.minions if minion.card.auras or minion.card.triggers)
    priced = pricing.in_force(state, seat) and viewer.table.last.seq
    return f"{seat} {hash((side.played, state.arrivals, state.turn, side.hand, deck and deck.id, priced, row))}"


def _hint(viewer: Viewer, unused_attacks: int) -> Markup:
    """In a game's first turns, the empty part of the row says how to make a move."""
    state = viewer.table.state
    row = state.sides[viewer.near].minions
    if state.active != viewer.near or state.prompt or state.turn > _LAST_TURN_WITH_A_HINT:
        return _NOTHING
    if not row or (unused_attacks and len(row) <= _MINIONS_BESIDE_A_HINT):
        return board_part("hint", bool(row))
    return _NOTHING


def _target_previews(viewer: Viewer, seat: Seat) -> target_previews.TargetPreviews | None:
    try:
        return target_previews.for_board(viewer, seat)
    except Exception:  # A fault in the rules must never stop a stored game from opening.
        logger.exception("Couldn't work out the previews")
        return None


def _half(viewer: Viewer, seat: Seat) -> Half:
    state = viewer.table.state
    side = state.sides[seat]
    elsewhere = viewer.table.record.players[seat].device_id is not None and seat not in viewer.seats
    crystals = None if seat == viewer.seat else f"{side.ready}/{side.crystals}"
    shown = (crystals, side.hand, side.health, hero_marks.marks_for(state, seat))
    hero = board_part("hero", seat, viewer.names.seat(seat), elsewhere, *shown, viewer.seat is not None)
    minions = _NOTHING.join([tiles.tile(minion, state, tappable=True) for minion in side.minions])
    return Half(seat, hero, minions, len(side.minions), _NOTHING, _NOTHING)


def _controls(viewer: Viewer, seat: Seat, unused_attacks: int) -> dict[str, Markup]:
    state, names = viewer.table.state, viewer.names
    if state.prompt:
        return prompts.controls(viewer, state.prompt)
    side, limit = state.sides[seat], viewer.table.record.turn_limit
    end = (
        board_part("end_turn", unused_attacks, limit)
        if seat == state.active
        else board_part("waiting", names.seat(state.active))
    )
    return {"pay": board_part("crystals", side.ready, side.crystals, side.locked), "end": end}
