"""Sheets for a dispute: the log, one entry's arithmetic, a challenge, and "May I?"."""

from typing import Any

from flask import Blueprint, render_template, request

from companion.engine import offers
from companion.engine.cards import Card
from companion.engine.state import HEROES, MAX_CRYSTALS
from companion.library import shelf
from companion.tables import history
from companion.web.bodies import number_in
from companion.web.site import site
from companion.web.views import log, may_i, tiles
from companion.web.views.viewer import Viewer, viewer_at

blueprint = Blueprint("disputes", __name__, url_prefix="/t/<table_id>")
_PAGE = 40
_SPELLS_OFFERED = 12


@blueprint.get("/log")
def entries(table_id: str) -> str:
    viewer = viewer_at(table_id)
    table = viewer.table
    last = max(0, min(request.args.get("to", table.last.seq, type=int), table.last.seq))
    first = max(0, last - _PAGE + 1)
    rows = log.rows(viewer, first, last)
    return render_template("sheets/log.html", v=viewer, rows=rows[::-1], older=first - 1)


def _before_and_after(viewer: Viewer, seq: int) -> dict[str, Any]:
    db, table = site().db, viewer.table
    entry = history.entry(db, table, seq)
    return {
        "row": log.row(entry, viewer.names, set(history.standing(db, table))),
        "before": history.entry(db, table, max(0, seq - 1)).state,
        "tile": tiles.tile,
    }


@blueprint.get("/log/<int:seq>")
def entry(table_id: str, seq: int) -> str:
    viewer = viewer_at(table_id)
    return render_template("sheets/entry.html", v=viewer, **_before_and_after(viewer, seq))


@blueprint.get("/challenge")
def challenge(table_id: str) -> str:
    """A challenged rule is shown with the last move, which is what set the dispute off."""
    viewer = viewer_at(table_id)
    open_one = viewer.table.record.challenge
    seq = viewer.table.head.seq if open_one is None or open_one.entry is None else open_one.entry
    return render_template("sheets/challenge.html", v=viewer, challenge=open_one, **_before_and_after(viewer, seq))


@blueprint.get("/may-i")
def try_a_move(table_id: str) -> str:
    viewer = viewer_at(table_id)
    now = viewer.table.state
    seat = HEROES.get(request.args.get("seat", "")) or viewer.seat or now.active
    state = now if seat == now.active else offers.on_own_turn(now, seat)
    amount, cost = number_in("amount", 3, 10), number_in("cost", 0, MAX_CRYSTALS)
    chosen = request.args.get("what", "")
    options: dict[str, str | Card] = {
        "hero": "hero",
        **{minion.id: minion.id for minion in state.sides[seat].minions},
        **{kind: may_i.spell(kind, amount, cost) for kind in may_i.SPELLS},
        **(known := _known_spells(viewer)),
    }
    return render_template(
        "sheets/may-i.html",
        v=viewer,
        seat=seat,
        state=state,
        later=state is not now,
        chosen=chosen,
        amount=amount,
        cost=cost,
        spell_kinds=may_i.SPELLS,
        known=known,
        verdicts=may_i.try_out(viewer, state, seat, options[chosen]) if chosen in options else [],
    )


def _known_spells(viewer: Viewer) -> dict[str, Card]:
    if viewer.own is None:
        return {}
    deck, played = viewer.deck(viewer.own), viewer.table.state.sides[viewer.own].played
    by_cost = shelf.shelves(site().db, viewer.holder, deck, played).values()
    ranked = sorted(
        ((rank, card) for offered in by_cost for rank, card in enumerate(offered)), key=lambda pair: pair[0]
    )
    spells = [card for _, card in ranked if card.kind == "spell"]
    return {card.key: card for card in spells[:_SPELLS_OFFERED]}
