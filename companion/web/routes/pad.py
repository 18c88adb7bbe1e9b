"""What the card pad asks the server: known cards, a text's meaning, and where a card may be aimed."""

from functools import partial

from flask import Blueprint, Response, render_template, request

from companion.engine import moves, offers
from companion.engine.cards import Card
from companion.library import collection, shelf
from companion.storage import cards
from companion.tables import play
from companion.web.plumbing import bodies
from companion.web.plumbing.site import site
from companion.web.views.aims import Aims
from companion.web.views.viewer import viewer_at

blueprint = Blueprint("pad", __name__, url_prefix="/t/<table_id>")
_MATCHES = 12


@blueprint.get("/shelf")
def known_cards(table_id: str) -> str:
    viewer = viewer_at(table_id)
    seat = viewer.require_seat()
    if query := request.args.get("q", "").strip()[:100]:
        found = [known.card for known in cards.matching(site().db, query, limit=_MATCHES)]
        return render_template("pad/matches.html", found=found)
    offered = shelf.shelves(site().db, viewer.holder, viewer.deck(seat), viewer.table.state.sides[seat].played)
    return render_template("pad/shelf.html", offered=offered)


@blueprint.post("/reading")
def reading(table_id: str) -> str:
    viewer_at(table_id).require_seat()
    minion = request.form.get("kind") == "minion"
    bare = Card(kind="minion", cost=0, attack=1, health=1) if minion else Card(kind="spell", cost=0)
    card = collection.read_text(site().db, bare, request.form.get("text", ""))
    return render_template("pad/reading.html", card=card)


@blueprint.post("/aims")
def card_aims(table_id: str) -> Response:
    viewer = viewer_at(table_id)
    seat = viewer.require_seat()
    move = bodies.read(moves.Play)
    aimed_at = partial(moves.Play, move.card, cost=move.cost, force=move.force)
    aims = Aims(viewer, seat)
    aims.add(
        "card", offers.at_each(viewer.table.state, seat, aimed_at, deck=play.named_cards(viewer.table.record, seat))
    )
    return bodies.reply(aims.as_json())
