"""The home page, opening a table, and this browser's settings."""

from flask import Blueprint, Response, make_response, redirect, render_template, request
from werkzeug.wrappers import Response as Reply

from companion.groups import lists, membership, standings
from companion.problems import OverLimit
from companion.runtime.pacing import pause
from companion.storage import groups
from companion.tables import opening, seats
from companion.web.plumbing import bodies, language, returning, visitor
from companion.web.plumbing.site import site

blueprint = Blueprint("home", __name__)
_SHOWN = 20
_A_PAGE = 60
_REFUSALS = {"password": 403, "tries": 429}


@blueprint.get("/")
def home() -> str:
    db, holder = site().db, visitor.holder()
    page = bodies.number_in("page", highest=10**6)
    limit = _A_PAGE if "all" in request.args else _SHOWN
    running, finished = (
        lists.games_of(db, holder, finished=over, limit=limit, skip=page * limit) for over in (False, True)
    )
    pause()
    by_opponent, by_deck = standings.of_holder(db, holder)
    return render_template(
        "home.html",
        name=seats.last_name(db, holder),
        running=running.games,
        finished=finished.games,
        damaged=running.damaged + finished.damaged,
        more=(running.more or finished.more) and (f"/?all&page={page + 1}" if "all" in request.args else "/?all"),
        by_opponent=by_opponent[:limit],
        by_deck=by_deck[:limit],
        removed=request.args.get("removed", "") if request.args.get("removed", "").isalnum() else "",
    )


@blueprint.post("/tables")
def new_table() -> Reply:
    visitor.require_cookies()
    visitor.require_pass()
    site().new_tables.require_room(request.remote_addr)
    holder, name = visitor.holder(), seats.tidy_name(request.form.get("name", ""))
    group = visitor.require_group()
    customs = groups.customs(site().db)
    table = opening.open_table(
        site().hall,
        holder,
        name=name,
        seated="display" not in request.form,
        group=group,
        options=customs.options,
        house_rules=customs.house_rules,
        turn_limit=customs.turn_limit,
    )
    if name and site().settings.groups:
        membership.name_phone(site().db, holder, name)
    site().new_tables.count(request.remote_addr)
    return redirect(f"/t/{table.id}", 303)


@blueprint.post("/language")
def choose_language() -> Response:
    response = make_response(redirect(returning.wanted(), 303))
    if (chosen := request.form.get("language", "")) in language.LANGUAGES:
        visitor.remember(response, language.COOKIE, chosen)
    return response


@blueprint.route("/login", methods=["GET", "POST"])
def login() -> Reply | tuple[str, int]:
    if request.method != "POST":
        refused = request.args.get("refused", "")
        return render_template("login.html", refused=refused, next=returning.wanted()), _REFUSALS.get(refused, 200)
    try:
        if not visitor.is_password(request.form.get("password", "")):
            return redirect(returning.login_again("password"), 303)
    except OverLimit:
        return redirect(returning.login_again("tries"), 303)
    visitor.give_pass()
    # The form carries what New table had sent, so that tap need not be made again.
    return new_table() if returning.wanted() == "/tables" else redirect(returning.wanted(), 303)
