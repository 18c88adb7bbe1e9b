"""These sheets open from the set-up screen and the menu. They show the players, the options and the decks."""

from flask import Blueprint, render_template, request

from companion.engine.facts import Kind
from companion.storage import stored_decks
from companion.web.common.site import site
from companion.web.views.viewer import viewer_at

blueprint = Blueprint("settings", __name__, url_prefix="/t/<table_id>")


@blueprint.get("/players")
def players(table_id: str) -> str:
    viewer = viewer_at(table_id)
    viewer.require_seat()
    table = viewer.table
    return render_template(
        "sheets/players.html",
        v=viewer,
        state=table.state,
        decks=stored_decks.every(site().db),
        tossed=table.last.facts[0].kind == Kind.STARTER_TOSSED,
    )


@blueprint.get("/options")
def options(table_id: str) -> str:
    viewer = viewer_at(table_id)
    viewer.require_seat()
    return render_template("sheets/options.html", v=viewer, record=viewer.table.record, state=viewer.table.state)


@blueprint.get("/pick-deck")
def pick_deck(table_id: str) -> str:
    viewer = viewer_at(table_id)
    viewer.require_seat()
    asked = (seat for seat in viewer.seats if seat == request.args.get("seat") and viewer.may_see_deck(seat))
    return render_template(
        "sheets/pick-deck.html", v=viewer, seat=next(asked, viewer.own), decks=stored_decks.every(site().db)
    )
