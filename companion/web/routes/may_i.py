"""The "May I?" sheet: a move tried on every target, with nothing logged."""

from flask import Blueprint, render_template, request

from companion.engine import offers
from companion.engine.cards import Card
from companion.engine.state import HEROES, MAX_CRYSTALS
from companion.library import shelf
from companion.web.plumbing.bodies import number_in
from companion.web.plumbing.site import site
from companion.web.views import may_i
from companion.web.views.viewer import Viewer, viewer_at

blueprint = Blueprint("may_i", __name__, url_prefix="/t/<table_id>")
_SPELLS_OFFERED = 12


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
