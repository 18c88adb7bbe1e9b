"""The home page, opening a table, and this browser's settings."""

import re

from flask import Blueprint, Response, make_response, redirect, render_template, request
from werkzeug.wrappers import Response as Reply

from companion.engine.state import OTHER, Seat
from companion.storage.records import TableRecord
from companion.tables import opening, results, seats
from companion.web.plumbing import language, visitor
from companion.web.plumbing.language import _
from companion.web.plumbing.site import site

blueprint = Blueprint("home", __name__)
_FINISHED_SHOWN = 20


@blueprint.get("/")
def home() -> str:
    played = results.games_of(site().db, visitor.holder())
    running = [game for game in played if game.last.state.phase != "over"]
    finished = [game for game in played if game.last.state.phase == "over"]
    return render_template(
        "home.html",
        name=seats.last_name(site().db, visitor.holder()),
        running=sorted(running, key=lambda game: -game.last.at),
        finished=finished if "all" in request.args else finished[:_FINISHED_SHOWN],
        more=len(finished) > _FINISHED_SHOWN and "all" not in request.args,
        by_opponent=results.tally(finished, _opponent),
        by_deck=results.tally(finished, _deck),
        removed=request.args.get("removed", "") if request.args.get("removed", "").isalnum() else "",
    )


def _opponent(record: TableRecord, seat: Seat) -> str:
    return record.players[OTHER[seat]].name or _("Unnamed opponents")


def _deck(record: TableRecord, seat: Seat) -> str | None:
    deck = record.players[seat].deck
    return deck.name if deck else None


@blueprint.post("/tables")
def new_table() -> Reply:
    visitor.require_pass()
    site().new_tables.require_room(request.remote_addr)
    name = seats.tidy_name(request.form.get("name", ""))
    seated = "display" not in request.form
    table = opening.open_table(site().hall, visitor.holder(), name=name, seated=seated, group=visitor.require_group())
    site().new_tables.count(request.remote_addr)
    return redirect(f"/t/{table.id}", 303)


def _back() -> Reply:
    """Only ever to a path on this site."""
    path = request.values.get("next", "")
    return redirect(path if re.fullmatch(r"(/[\w-]+)+", path, re.ASCII) else "/", 303)


@blueprint.post("/language")
def choose_language() -> Response:
    response = make_response(_back())
    if (chosen := request.form.get("language", "")) in language.LANGUAGES:
        visitor.remember(response, language.COOKIE, chosen)
    return response


@blueprint.route("/login", methods=["GET", "POST"])
def login() -> Response:
    if request.method == "POST" and visitor.is_password(request.form.get("password", "")):
        response = make_response(_back())
        visitor.give_pass()
        return response
    wrong = request.method == "POST"
    return make_response(render_template("login.html", wrong=wrong), 403 if wrong else 200)
