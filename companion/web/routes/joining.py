"""Getting a seat: by QR code, by typed code, with the opponent's consent, or with a key from the host.

No GET changes anything, so a chat app's link preview takes no seat.
"""

import re
from contextlib import suppress

from flask import Blueprint, redirect, render_template, request
from werkzeug.wrappers import Response

from companion.engine.state import HEROES
from companion.problems import Forbidden, Malformed, Stale, Unknown
from companion.storage import games
from companion.tables import seats
from companion.tables.live import Table
from companion.web.plumbing import addresses, qr, visitor
from companion.web.plumbing.site import site
from companion.web.views.viewer import Viewer, viewer_at

blueprint = Blueprint("joining", __name__)


def _table_for(code: str) -> Table:
    table_id = visitor.guess(lambda: games.table_id_for_code(site().db, re.sub(r"[^A-Z0-9]", "", code.upper())))
    if table_id is None:
        raise Unknown("No table has that code. Check it against the other screen.")
    return seats.latest(site().hall, site().hall.table(table_id))


@blueprint.post("/join")
def join_by_typing() -> Response:
    return join(request.form.get("code", ""))


@blueprint.get("/j/<code>")
def offer_seat(code: str) -> Response | str:
    viewer = Viewer.of(_table_for(code), visitor.holder())
    seat = seats.free_seat(viewer.table.record)
    if viewer.own or seat is None:
        return redirect(viewer.path)
    return render_template("join.html", v=viewer, seat=seat, name=seats.last_name(site().db, viewer.holder))


@blueprint.post("/j/<code>")
def join(code: str) -> Response:
    table = _table_for(code)
    with suppress(Stale):  # whoever comes to a full table watches
        seats.sit_down(site().hall, table, visitor.holder(), seats.tidy_name(request.form.get("name", "")))
    return redirect(f"/t/{table.id}", 303)


@blueprint.get("/t/<table_id>/invite")
def invite(table_id: str) -> str:
    viewer = viewer_at(table_id)
    if not viewer.may_invite:
        raise Forbidden("You are only watching this table.")
    bases = addresses.reachable(site().settings, request.host_url.rstrip("/"))
    base = request.args["via"] if request.args.get("via") in bases else bases[0]
    url = addresses.join_url(base, viewer.table.record.code)
    return render_template(
        "table/invite.html", v=viewer, bases=bases, base=base, url=url, qr=qr.svg(url), local=addresses.is_local(base)
    )


@blueprint.post("/t/<table_id>/claim")
def claim(table_id: str) -> Response:
    viewer = viewer_at(table_id)
    seat = HEROES.get(request.form.get("seat", ""))
    if seat is None:
        raise Malformed("Choose one of the two seats.")
    # A request nags both players, so each counts like a wrong code.
    visitor.guess(lambda: seats.claim_seat(site().hall, viewer.table, viewer.holder, seat))
    return redirect(viewer.path, 303)


@blueprint.route("/k/<key>", methods=["GET", "POST"])
def seat_key(key: str) -> Response | str:
    place = visitor.guess(lambda: seats.place_for_key(site().db, key))
    if place is None:
        raise Unknown("This link has been used or has expired. Ask the host for a new one.")
    if request.method == "GET":
        return render_template("join.html", v=viewer_at(place.table_id), seat=place.seat, returning=True)
    seats.use_seat_key(site().hall, place, visitor.holder())
    return redirect(f"/t/{place.table_id}", 303)
