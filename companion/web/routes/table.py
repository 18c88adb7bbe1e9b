"""These routes serve the table page and its stream, and take the moves that the page sends."""

import time

from flask import Blueprint, Flask, Response, current_app, make_response, render_template, request
from markupsafe import Markup
from msgspec.structs import replace

from companion.engine import moves
from companion.engine.refusals import Refusal
from companion.runtime import tasks
from companion.storage import stored_decks
from companion.tables import commands, dispatch
from companion.tables.history.replaying import ReplayFailed
from companion.tables.live_table import Listener, Table
from companion.tables.seating import shared_phone
from companion.web.common import bodies, group_access, language, streams
from companion.web.common.site import site
from companion.web.views import screen
from companion.web.views.board.refusal_notices import refusal_notice
from companion.web.views.disputes import amendment
from companion.web.views.viewer import viewer_at

blueprint = Blueprint("table", __name__, url_prefix="/t/<table_id>")


@blueprint.get("")
def page(table_id: str) -> str:
    viewer = viewer_at(table_id)
    shown = Markup(screen.render(viewer.table, viewer.device_id).decode())
    return render_template("table/page.html", v=viewer, screen=shown, now=time.time())


@blueprint.post("/moves")
def move(table_id: str) -> Response:
    """Answer with the new screen, or with a notice that says why the move was refused."""
    viewer = viewer_at(table_id)
    seat = viewer.require_seat()
    sent = bodies.read_json(commands.PageSubmission)
    if sent.repair_library and not group_access.has_access():
        sent = replace(sent, repair_library=False)
    # Only a rematch needs the access check, so ordinary moves skip it and stay fast.
    has_access = not isinstance(sent.move, commands.Propose | commands.AnswerProposal) or group_access.has_access()
    try:
        dispatch.submit(
            site().registry,
            viewer.table,
            viewer.device_id,
            sent,
            has_access=has_access,
            everyone_is_member=not site().settings.groups,
        )
    except Refusal as refusal:
        forceable = isinstance(sent.move, moves.Action)
        notice = refusal_notice(refusal, viewer, sent.seat or seat, forceable=forceable, aimed=True)
        return make_response(notice, 409 if refusal.stale else 422)
    except ReplayFailed as failure:
        return make_response(
            render_template("parts/problem.html", message=amendment.why_not(failure, viewer.names)), 422
        )
    tasks.let_others_run()  # The other phone is served first, because the mover already sees the move as pending.
    return make_response(screen.render(viewer.table, viewer.device_id))


class _PageEvents:
    """This callable returns the events that one page hasn't been sent yet. It keeps no request in memory."""

    def __init__(self, app: Flask, table: Table, device_id: str, stamp: int | None) -> None:
        self._app, self._table, self._stamp = app, table, stamp
        self._language = language.current()
        self._connected: str | None = None
        self._asked = shared_phone.requests_to(table.record, device_id)

    def __call__(self, listener: Listener) -> bytes:
        listener.unsent.clear()
        events = streams.time_event() if self._connected is None else b""
        if self._stamp != self._table.stamp:
            self._stamp = self._table.stamp
            with self._app.app_context(), language.using(self._language):
                events += streams.event("screen", screen.render(self._table, listener.device_id))
        if self._connected != (connected := "".join(self._table.connected())):
            self._connected = connected
            events += streams.event("connected", f"[{connected}]".encode())
        if shared_phone.requests_to(self._table.record, listener.device_id) - self._asked:
            # A lost phone's stream stays open for minutes, so the phone must reconnect to show that it is there.
            listener.hang_up()
            events += streams.event("reconnect", b"now")
        return events


@blueprint.get("/stream")
def stream(table_id: str) -> Response:
    """`stamp` identifies the screen that the page already shows. If the table has a newer one, it is sent at once."""
    viewer = viewer_at(table_id)
    if reload := streams.reload_if_upgraded():
        return reload
    app: Flask = current_app._get_current_object()  # type: ignore[attr-defined]
    events = _PageEvents(app, viewer.table, viewer.device_id, request.args.get("stamp", type=int))
    return streams.stream(viewer.table, viewer.device_id, events, streams.time_event)


@blueprint.get("/menu")
def menu(table_id: str) -> str:
    viewer = viewer_at(table_id)
    table = viewer.table
    return render_template(
        "sheets/menu.html", v=viewer, record=table.record, state=table.state, decks=stored_decks.every(site().db)
    )


@blueprint.get("/seats")
def seats(table_id: str) -> str:
    viewer = viewer_at(table_id)
    return render_template("sheets/seats.html", v=viewer, record=viewer.table.record)
