"""After a game, this page lets a player name or photograph the cards that were entered without a name."""

import time

from flask import Blueprint, redirect, render_template, request
from werkzeug.wrappers import Response

from companion.library import card_editing
from companion.problems import Problem
from companion.storage import learned_plays, stored_cards
from companion.storage.records import KnownCard
from companion.web.common import errors, group_access
from companion.web.common.bodies import number_in
from companion.web.common.site import site
from companion.web.views.viewer import Viewer, viewer_at

blueprint = Blueprint("unnamed_cards", __name__, url_prefix="/t/<table_id>/unnamed")
blueprint.before_request(group_access.require_access)
_EVENING_SECONDS = 12 * 3600
_LISTED = 64


@blueprint.app_template_global()
def recent_unnamed_cards(viewer: Viewer) -> list[int]:
    """A stream calls this without a request, so the group is taken from the table."""
    db = site().registry.db.within(viewer.table.record.group)
    return learned_plays.unnamed_since(db, viewer.table.id, viewer.device_id, time.time() - _EVENING_SECONDS, _LISTED)


@blueprint.route("", methods=["GET", "POST"])
def page(table_id: str) -> Response | tuple[str, int]:
    db, viewer = site().db, viewer_at(table_id)
    problems: dict[int, str] = {}
    namesakes: dict[int, KnownCard] = {}
    if request.method == "POST":
        group_access.switch_to_request_group()
    if "become" in request.form:
        card_editing.merge(db, number_in("become"), number_in(f"into:{number_in('become')}"))
    for card_id in recent_unnamed_cards(viewer) if request.method == "POST" else ():
        if name := request.form.get(f"name:{card_id}", "").strip():
            try:
                if namesake := card_editing.give_name(db, card_id, name):
                    namesakes[card_id] = namesake
            except Problem as problem:
                problems[card_id] = errors.message_for(problem)
    if request.method == "POST" and not problems and not namesakes:
        return redirect(request.path, 303)
    unnamed = stored_cards.by_ids(db, recent_unnamed_cards(viewer)).values()
    shown = render_template("library/unnamed.html", v=viewer, unnamed=unnamed, problems=problems, namesakes=namesakes)
    return shown, 409 if problems or namesakes else 200
