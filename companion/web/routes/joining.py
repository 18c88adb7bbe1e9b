"""A phone gets a seat by QR code, by typed code, with the opponent's consent, or with a key from the host.

No GET request changes anything, so a chat app's link preview takes no seat.
"""

import re
from contextlib import suppress

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug.wrappers import Response

from companion.engine.state import HEROES
from companion.groups import library_recovery
from companion.problems import Forbidden, Malformed, OverLimit, Stale, Unknown
from companion.storage import stored_games
from companion.tables.live_table import Table
from companion.tables.seating import seat_requests, seats, takeovers
from companion.web.common import addresses, device, errors, group_access, guards, next_url, qr
from companion.web.common.extensions import htmx
from companion.web.common.site import site
from companion.web.views.viewer import Viewer, viewer_at

blueprint = Blueprint("joining", __name__)


def _tidy_code(code: str) -> str:
    return re.sub(r"[^A-Z0-9]", "", code.upper())


def _table_for(code: str) -> Table:
    table_id = guards.limit_guesses(lambda: stored_games.table_id_for_code(site().db, _tidy_code(code)))
    if table_id is None:
        raise Unknown("No table has that code. Check it against the other screen.")
    return seats.latest_rematch(site().registry, site().registry.table(table_id))


@blueprint.before_request
def _seat_only_a_browser_that_keeps_cookies() -> None:
    if request.method == "POST" and request.endpoint != "joining.join_by_typing":
        device.require_cookies()


def _typed_name() -> str:
    return seats.tidy_name(request.form.get("name", request.args.get("name", "")))


def _go_to_seat_offer(code: str) -> Response:
    """Every page on the way to a seat answers a GET, so Back never has a form to send again."""
    return redirect(url_for(".offer_seat", code=_tidy_code(code)[:12] or "-", name=_typed_name() or None), 303)


@blueprint.post("/join")
def join_by_typing() -> Response:
    """A code doesn't tell which player has typed it, so this route only leads to the offer of a seat."""
    return _go_to_seat_offer(request.form.get("code", ""))


def _must_choose_seat(viewer: Viewer) -> bool:
    """A new phone must choose its seat if one phone logs for both players, or if both have left a started game."""
    record = viewer.table.record
    deserted = viewer.table.state.phase != "setup" and not any(player.device_id for player in record.players.values())
    return not viewer.own and (deserted or record.shared_by is not None)


@blueprint.get("/j/<code>")
def offer_seat(code: str) -> Response | str | tuple[str, int]:
    try:
        viewer = Viewer.for_device(_table_for(code), device.device_id())
    except (Unknown, OverLimit) as problem:
        typed = {"code": _tidy_code(code)[:12], "name": _typed_name()}
        return render_template("join-again.html", message=errors.message_for(problem), **typed), problem.status
    name = _typed_name() or seats.last_used_name(site().db, viewer.device_id)
    if _must_choose_seat(viewer):
        return render_template("join-who.html", v=viewer, name=name)
    if viewer.own and stored_games.is_hidden(site().db, viewer.device_id, viewer.table.id):
        return render_template("join.html", v=viewer, seat=viewer.own, hidden=True)
    seat = seats.free_seat(viewer.table.record)
    if viewer.own or seat is None:
        return redirect(viewer.path)
    return render_template("join.html", v=viewer, seat=seat, name=name)


@blueprint.post("/j/<code>")
def join(code: str) -> Response:
    viewer = Viewer.for_device(_table_for(code), device.device_id())
    offered = HEROES.get(request.form.get("offered", ""))
    if _must_choose_seat(viewer) or offered not in (None, seats.free_seat(viewer.table.record)):
        return _go_to_seat_offer(code)
    with suppress(Stale):  # A phone that comes to a full table watches the game.
        seats.sit_down(site().registry, viewer.table, viewer.device_id, _typed_name())
    return redirect(viewer.path, 303)


@blueprint.get("/no-cookies")
def no_cookies() -> str:
    path = next_url.requested_page()
    base = addresses.reachable(site().settings, request.host_url.rstrip("/"))[0]
    return render_template("no-cookies.html", path=path, link=base + path)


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


@blueprint.post("/t/<table_id>/seat-request")
def request_seat(table_id: str) -> Response:
    viewer = viewer_at(table_id)
    registry, table, device_id = site().registry, viewer.table, viewer.device_id
    if "withdraw" in request.args:
        seat_requests.withdraw(registry, table, device_id)
    elif (seat := HEROES.get(request.form.get("seat", ""))) is None:
        raise Malformed("Choose one of the two seats.")
    elif seats.is_open(table.record, seat):
        seats.sit_down(registry, table, device_id, _typed_name() or seats.last_used_name(site().db, device_id), seat)
    else:
        # A seat request interrupts both players, so each request counts against the limit on wrong codes.
        guards.limit_guesses(lambda: seat_requests.ask(registry, table, device_id, seat, _typed_name()))
    return _back_to_table(viewer)


@blueprint.post("/t/<table_id>/takeover")
def take_over_seat(table_id: str) -> Response:
    """The new phone's "It is lost" button posts here, after nobody has answered its seat request."""
    viewer = viewer_at(table_id)
    takeovers.take_over_seat(site().registry, viewer.table, viewer.device_id)
    return _back_to_table(viewer)


@blueprint.post("/t/<table_id>/takeover/answer")
def answer_takeover(table_id: str) -> Response:
    """The phone that lost its seat posts here, to accept that or, with `?reverse`, to take the seat back."""
    viewer = viewer_at(table_id)
    takeovers.acknowledge_or_reverse(site().registry, viewer.table, viewer.device_id, reverse="reverse" in request.args)
    return _back_to_table(viewer)


def _back_to_table(viewer: Viewer) -> Response:
    """A page that is already at the table gets its new screen from the stream, so htmx gets an empty reply."""
    return Response(status=204) if htmx else redirect(viewer.path, 303)


@blueprint.route("/k/<key>", methods=["GET", "POST"])
def seat_key(key: str) -> Response | str:
    place = guards.limit_guesses(lambda: seats.place_for_key(site().db, key))
    if place is None:
        raise Unknown("This link has been used or has expired. Ask the host for a new one.")
    if request.method == "GET":
        return render_template("join.html", v=viewer_at(place.table_id), seat=place.seat, returning=True)
    library_recovery.use_seat_key(site().registry, place, group_access.newcomer())
    return redirect(f"/t/{place.table_id}", 303)
