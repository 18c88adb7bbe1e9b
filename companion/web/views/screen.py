"""The screen is the part of the table page that is pushed after every change: lobby, set-up, board or result."""

from functools import partial
from typing import Any

from flask import current_app
from markupsafe import Markup, escape

from companion.engine.facts import Kind
from companion.storage import stored_decks
from companion.tables import new_table
from companion.tables.change import LONGEST_COUNTED_PAUSE
from companion.tables.disputes import final_results
from companion.tables.history import recap, rewinding
from companion.tables.live_table import Table
from companion.tables.seating import locked_seats, seats
from companion.web.common import render_cache
from companion.web.common.language import _
from companion.web.common.render_cache import board_part
from companion.web.common.site import site
from companion.web.views import chart
from companion.web.views.board import banners
from companion.web.views.board.layout import board
from companion.web.views.viewer import Viewer
from companion.web.words import fact_words


def render(table: Table, device_id: str) -> bytes:
    """Render the screen on one line, because it is sent as one data line of a server-sent event."""
    if table.state.phase == "over":
        # Building the recap lets other requests run, which must not happen halfway through a screen.
        recap.for_table(site().registry.db, table)
    # Before and after a game the screen also shows the library, whose changes the stamp doesn't follow.
    return (
        _just_rendered(table, device_id, table.stamp) if table.state.phase == "playing" else _one_line(table, device_id)
    )


@partial(render_cache.per_language, size=64)
def _just_rendered(table: Table, device_id: str, _stamp: int) -> bytes:
    """The screen is cached, because a move's reply and the same phone's stream ask for it a moment apart."""
    return _one_line(table, device_id)


def _one_line(table: Table, device_id: str) -> bytes:
    return render_uncached(Viewer.for_device(table, device_id)).encode().replace(b"\n", b" ").replace(b"\r", b" ")


def render_uncached(viewer: Viewer) -> str:
    table, seat = viewer.table, viewer.seat
    record, state = table.record, table.state
    if state.phase == "setup":
        name, context = ("setup", _setup(viewer)) if seats.both_held(record) else ("lobby", {})
    else:
        name, context = ("board", board(viewer)) if state.phase == "playing" else ("result", _result(viewer))
    my_turn = state.phase == "playing" and seat == state.active
    modes = " my-turn" * my_turn + " watching" * (seat is None) + " facing" * viewer.facing
    return current_app.jinja_env.get_template(f"screens/{name}.html").render(
        context,
        classes=f"{name} seat-{seat or state.active}{modes}",
        data=_data(viewer, name, my_turn=my_turn),
        links=board_part("links", table.id, state.phase != "setup"),
        v=viewer,
        seat=seat,
        path=viewer.path,
        names=viewer.names,
        record=record,
        state=state,
        last=table.last,
        undo=_undo(viewer),
        banner=banners.render(viewer),
    )


def _data(viewer: Viewer, name: str, *, my_turn: bool) -> Markup:
    """Build the data attributes that the page's scripts read."""
    table = viewer.table
    record, state, last = table.record, table.state, table.last
    data = {
        "kind": name,
        "stamp": table.stamp,
        "seq": last.seq,
        "seat": viewer.seat or "",
        "turn": state.turn,
        "clock": f"{last.at} {last.turn_used} {LONGEST_COUNTED_PAUSE}" if record.turn_limit else None,
        "to-move": escape(viewer.names.seat(state.active) if viewer.both else _("Your turn")) if my_turn else None,
        "blow": "" if last.is_move else None,  # Numbers that an undo restores aren't animated as damage or healing.
        "flipped": "" if viewer.facing and viewer.near != viewer.own else None,
        "rematch": record.rematch and f"/t/{record.rematch}",
        "challenge": record.challenge and record.challenge.id,
    }
    return Markup(" ".join([f'data-{key}="{value}"' for key, value in data.items() if value is not None]))


def _undo(viewer: Viewer) -> Markup:
    entry = rewinding.next_to_undo(site().db, viewer.table, rewinds_too=True) if viewer.seat else None
    if not (viewer.seat and entry and entry.seq):
        return board_part("undo", False, None)
    without_asking = viewer.both or rewinding.may_undo_alone(entry, viewer.seat)
    if viewer.own and viewer.table.state.phase == "over":
        without_asking = without_asking and final_results.may_reopen(viewer.table, viewer.own)
    return board_part("undo", True, None if without_asking else entry.seq)


def _setup(viewer: Viewer) -> dict[str, Any]:
    return {
        "decks": stored_decks.every(site().registry.db.within(viewer.table.record.group)) if viewer.own else [],
        "tossed": viewer.table.last.facts[0].kind == Kind.STARTER_TOSSED,
    }


def _result(viewer: Viewer) -> dict[str, Any]:
    table = viewer.table
    story = recap.for_table(site().db, table)
    return {
        "headline": fact_words.headline(table.last.facts, viewer.names),
        "recap": story,
        "chart": chart.health_chart(story),
        "sources": recap.SOURCES,
        "to_name": [
            seat for seat in viewer.seats if viewer.own and final_results.may_name(table.record, viewer.own, seat)
        ],
        "is_closed": any(locked_seats.is_locked(player.device_id) for player in table.record.players.values()),
        "score": new_table.score(table.record, table.state.winner),
    }
