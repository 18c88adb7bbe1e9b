"""These routes step through a played game, download it, save its cards as a deck, and remove it from the list."""

import datetime

import msgspec
from flask import Blueprint, Response, redirect, render_template, request
from werkzeug.wrappers import Response as Reply

from companion import terminal
from companion.engine.state import HEROES, SEATS
from companion.library import decks
from companion.problems import Forbidden, Malformed
from companion.storage import stored_games
from companion.storage.records import Entry
from companion.storage.stored_results import cards_of
from companion.tables import results
from companion.tables.history import game_log, recap
from companion.web.common import bodies, device, group_access, templating
from companion.web.common.site import site
from companion.web.views.board import tiles
from companion.web.views.disputes import log_rows
from companion.web.views.state_json import state_json
from companion.web.views.viewer import Viewer, viewer_at

blueprint = Blueprint("games", __name__, url_prefix="/t/<table_id>")


@blueprint.get("/replay")
def replay(table_id: str) -> str:
    viewer = viewer_at(table_id)
    game = log_rows.LogView(viewer)
    last = len(game.standing) - 1
    step = max(0, min(request.args.get("step", 0, type=int), last))
    row = game.row(game_log.entry(site().db, viewer.table, game.standing[step]))
    return render_template("replay.html", v=viewer, row=row, step=step, last=last, tile=tiles.tile)


def _download(response: Response, viewer: Viewer, extension: str) -> Response:
    day = datetime.date.fromtimestamp(viewer.table.record.created)
    response.headers["Content-Disposition"] = (
        f'attachment; filename="herdstone-{day}-{viewer.table.id[:4]}.{extension}"'
    )
    return response


@blueprint.get("/game.txt")
def as_text(table_id: str) -> Response:
    viewer = viewer_at(table_id)
    rows = log_rows.LogView(viewer).rows(0, viewer.table.last.seq)
    return _download(
        Response(terminal.plain(log_rows.as_text(rows, viewer.names)), mimetype="text/plain"), viewer, "txt"
    )


def _encoded(value: object) -> msgspec.Raw:
    return msgspec.Raw(terminal.plain_json(msgspec.json.encode(value).decode()))


@blueprint.get("/game.json")
def as_json(table_id: str) -> Response:
    viewer = viewer_at(table_id)
    db, table, record, game = site().db, viewer.table, viewer.table.record, log_rows.LogView(viewer)

    def described(entry: Entry) -> dict[str, object]:
        earlier = (
            stored_games.entry(db, table_id, entry.seq, was) for was in game.amendments.earlier.get(entry.seq, ())
        )
        return {
            "seq": entry.seq,
            "seat": entry.seat,
            "at": entry.at,
            "move": entry.move,
            "undone": game.is_undone(entry),
            "struck_out": entry.seq in game.amendments.struck,
            "was": [version.move for version in earlier],
            "facts": entry.facts,
            "state": {key: value for key, value in state_json(record, entry).items() if key in _POSITION},
        }

    # Each entry is encoded as it is read, so that no single step holds up other requests.
    entries = game_log.entries(db, table, range(table.last.seq + 1))
    document = {
        "format": 1,
        "created": record.created,
        "players": {seat: viewer.names.seat(seat) for seat in SEATS},
        "house_rules": _encoded(record.house_rules),
        "entries": [_encoded(described(entry)) for entry in entries],
    }
    return _download(bodies.json_reply(document), viewer, "json")


_POSITION = frozenset({"phase", "turn", "active", "winner", "prompt", "seats", "options"})


@blueprint.post("/remove")
def remove(table_id: str) -> Reply:
    """This route doesn't load the game, so a damaged game can be removed too."""
    hidden = "undo" not in request.form
    results.set_hidden(site().registry.db, device.device_id(), table_id, hidden)
    return redirect(f"/?removed={table_id}" if hidden else "/", 303)


@blueprint.post("/deck")
def save_deck(table_id: str) -> Reply:
    group_access.require_access()
    group_access.switch_to_request_group()
    viewer = viewer_at(table_id)
    seat = HEROES.get(request.form.get("seat", ""))
    if seat is None or seat not in viewer.seats:
        raise Forbidden("You don't hold that seat at this table.")
    played = recap.cards_played(game_log.standing_facts(site().db, viewer.table), seat)
    if not played:
        raise Malformed("No cards were logged for that seat, so there is nothing to save.")
    day = templating.day(viewer.table.record.created)
    pins = cards_of(site().db, table_id, seat)
    deck_id = decks.create_from_cards(site().db, f"{viewer.names.seat(seat)}, {day}", played, pins)
    return redirect(f"/decks/{deck_id}", 303)
