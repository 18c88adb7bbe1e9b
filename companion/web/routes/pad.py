"""What the card pad asks the server: known cards, its keys filled in, its draft, and where a card may be aimed."""

from typing import Any

from flask import Blueprint, Response, render_template, request

from companion.engine.state import MAX_CRYSTALS
from companion.library import collection, shelf
from companion.problems import Stale
from companion.storage import cards
from companion.web.plumbing import bodies
from companion.web.plumbing.site import site
from companion.web.views import aims, draft, orders
from companion.web.views.composer import composer
from companion.web.views.pad import pad
from companion.web.views.viewer import viewer_at

blueprint = Blueprint("pad", __name__, url_prefix="/t/<table_id>")
_MATCHES = 12


@blueprint.get("/shelf")
def known_cards(table_id: str) -> str:
    viewer = viewer_at(table_id)
    seat, state = viewer.require_seat(), viewer.table.state
    if "q" in request.args:
        query = request.args["q"].strip()[:100]
        found = cards.matching(site().db, query, limit=_MATCHES) if query else []
        offers = [orders.offer(state, seat, known.card) for known in found]
        return render_template("pad/matches.html", found=offers, query=query)
    deck, played = viewer.deck(seat), state.sides[seat].played
    known = [card for same_cost in shelf.shelves(site().db, viewer.holder, deck, played).values() for card in same_cost]
    # A card that is dearer than any crystal is offered once its price has come down.
    for cost in range(MAX_CRYSTALS + 1, orders.DEAREST_PRINTED_COST + 1):
        known += [dear.card for dear in cards.most_used(site().db, cost, shelf.OFFERED_A_COST)]
    return render_template(
        "pad/shelf.html",
        offered=orders.by_price(state, seat, known),
        volatile=any(map(orders.depends_on_the_table, known)),
        row_matters=orders.row_matters(state, seat),
    )


@blueprint.get("/keys")
def filled_keys(table_id: str) -> str:
    """For a repair, an effect by hand, or what was read from a photo."""
    viewer, asked = viewer_at(table_id), request.args
    viewer.require_seat()
    mode, unsure = asked.get("mode"), asked.get("unsure", "").split(",")
    keys: dict[str, Any] = {
        name: asked.get(name, "") for name in ("target", "for_card", "picture", "known", "name", "text", "tribes")
    }
    inherited = []
    if mode == "repair":
        minion = viewer.table.state.minion(asked.get("target"))
        if minion is None:
            raise Stale("That minion is no longer on the table.")
        card, inherited = minion.card, list(draft.parts_of(minion.card))
        keys |= {name: getattr(card, name) for name in ("attack", "health", "keywords", "spell_power", "picture")}
        keys |= {"name": card.name or "", "tribes": ", ".join(card.tribes), "printed": card.cost}
    elif mode == "effect":
        keys |= {"fixed_do": asked.get("do", ""), "fixed_to": asked.get("to", "")}
    else:
        mode = "play"
        keys |= {name: asked.get(name, type=int) for name in ("attack", "health")}
        numbered = any(keys[name] is not None or name in unsure for name in ("attack", "health"))
        keys["tab"] = "other" if keys["text"] and not numbered else "minion"
    return render_template("pad/card-keys.html", mode=mode, keys=keys, unsure=unsure, inherited=inherited)


@blueprint.post("/draft")
def drafted(table_id: str) -> str:
    viewer = viewer_at(table_id)
    seat, keyed = viewer.require_seat(), composer(site().db, request.form)
    shown = pad(viewer, seat, request.form, keyed)
    return render_template("pad/draft.html", pad=shown, keyed=keyed, mode=request.form.get("mode"))


@blueprint.post("/reading")
def reading(table_id: str) -> str:
    """What a text means, on a bare card of the given `kind`."""
    viewer_at(table_id).require_seat()
    bare = draft.BLANK["minion" if request.form.get("kind") == "minion" else "spell"]
    return render_template("pad/reading.html", card=collection.read_text(site().db, bare, request.form.get("text", "")))


@blueprint.post("/aims")
def card_aims(table_id: str) -> Response:
    viewer = viewer_at(table_id)
    seat = viewer.require_seat()
    move: aims.Aimable = bodies.read(aims.Aimable)  # type: ignore[arg-type]
    return bodies.reply(aims.of_a_move(viewer, seat, move).as_json())
