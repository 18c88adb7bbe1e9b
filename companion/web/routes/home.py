"""These routes show the home page, open a table, set the language and log a browser in."""

from flask import Blueprint, Response, make_response, redirect, render_template, request
from werkzeug.wrappers import Response as Reply

from companion.groups import game_lists, membership, standings
from companion.problems import OverLimit
from companion.runtime.pacing import pause
from companion.storage import stored_groups
from companion.tables import new_table
from companion.tables.seating import seats
from companion.web.common import bodies, device, group_access, language, next_url, password
from companion.web.common.site import site

blueprint = Blueprint("home", __name__)
_SHOWN = 20
_A_PAGE = 60
_REFUSALS = {"password": 403, "tries": 429}


@blueprint.get("/")
def home() -> str:
    db, device_id = site().db, device.device_id()
    page = bodies.number_in("page", highest=10**6)
    limit = _A_PAGE if "all" in request.args else _SHOWN
    running, finished = (
        game_lists.games_of(db, device_id, finished=over, limit=limit, skip=page * limit) for over in (False, True)
    )
    pause()
    by_opponent, by_deck = standings.of_device(db, device_id)
    return render_template(
        "home.html",
        name=seats.last_used_name(db, device_id),
        running=running.games,
        finished=finished.games,
        damaged=running.damaged + finished.damaged,
        more=(running.more or finished.more) and (f"/?all&page={page + 1}" if "all" in request.args else "/?all"),
        by_opponent=by_opponent[:limit],
        by_deck=by_deck[:limit],
        removed=request.args.get("removed", "") if request.args.get("removed", "").isalnum() else "",
    )


@blueprint.post("/tables")
def create_table() -> Reply:
    device.require_cookies()
    group_access.require_access()
    site().new_tables.require_room(request.remote_addr)
    device_id, name = device.device_id(), seats.tidy_name(request.form.get("name", ""))
    group = group_access.ensure_group().group
    defaults = stored_groups.table_defaults(site().db)
    table = new_table.open_table(
        site().registry,
        device_id,
        name=name,
        seated="display" not in request.form,
        group=group,
        options=defaults.options,
        house_rules=defaults.house_rules,
        turn_limit=defaults.turn_limit,
    )
    if name and site().settings.groups:
        membership.name_phone(site().db, device_id, name)
    site().new_tables.count(request.remote_addr)
    return redirect(f"/t/{table.id}", 303)


@blueprint.post("/language")
def choose_language() -> Response:
    response = make_response(redirect(next_url.requested_page(), 303))
    if (chosen := request.form.get("language", "")) in language.LANGUAGES:
        device.set_lasting_cookie(response, language.COOKIE, chosen)
    return response


@blueprint.route("/login", methods=["GET", "POST"])
def login() -> Reply | tuple[str, int]:
    if request.method != "POST":
        refused = request.args.get("refused", "")
        return render_template("login.html", refused=refused, next=next_url.requested_page()), _REFUSALS.get(
            refused, 200
        )
    try:
        if not password.is_correct(request.form.get("password", "")):
            return redirect(next_url.refused_login_page("password"), 303)
    except OverLimit:
        return redirect(next_url.refused_login_page("tries"), 303)
    password.log_in()
    # The login form carries the New table form's fields, so the player need not tap New table again.
    return create_table() if next_url.requested_page() == "/tables" else redirect(next_url.requested_page(), 303)
