"""These routes bring back a card's earlier version, and undo an import, a scan or a merge."""

from flask import Blueprint, redirect, render_template, request
from werkzeug.wrappers import Response

from companion.library import card_editing, restoring
from companion.runtime.pacing import paced
from companion.storage import stored_versions
from companion.web.common import group_access
from companion.web.common.bodies import number_in
from companion.web.common.site import site
from companion.web.routes.library import ID, offer_merge
from companion.web.words import version_words

blueprint = Blueprint("versions", __name__, url_prefix="/library")
blueprint.before_request(group_access.require_access)
blueprint.add_app_template_global(version_words.differences, "card_differences")
blueprint.add_app_template_global(version_words.cause_words)
blueprint.add_app_template_global(version_words.field_labels)
_PAGE = 30
_STEPS_SHOWN = 100


@blueprint.route(f"/{ID}/versions", methods=["GET", "POST"])
def of_card(card_id: int) -> Response | str:
    db, page = site().db, number_in("page")
    known = card_editing.require_card(db, card_id)
    if request.method == "POST":
        group_access.switch_to_request_group()
        was = restoring.require_version(db, card_id, number_in("version"))
        if rival := card_editing.find_duplicate(db, card_id, was.card):
            return offer_merge(card_id, rival.id)
        restoring.bring_back(db, card_id, number_in("version"))
        return redirect(f"/library/{card_id}", 303)
    earlier, more = restoring.earlier_versions(db, known, _PAGE, page * _PAGE)
    return render_template("library/versions.html", known=known, earlier=earlier, next_page=more and page + 1)


@blueprint.get("/changes")
def changes() -> str:
    db, page = site().db, number_in("page")
    found = stored_versions.changes(db, _PAGE + 1, page * _PAGE)
    return render_template(
        "library/changes.html",
        changes=[(change, stored_versions.cards_in(db, change.id)) for change in paced(found[:_PAGE])],
        next_page=len(found) > _PAGE and page + 1,
    )


@blueprint.route("/changes/<int(max=999999999999):change_id>", methods=["GET", "POST"])
def change(change_id: int) -> Response | str:
    db = site().db
    if request.method == "POST":
        return redirect(f"/library?undone={restoring.undo(db, change_id)}", 303)
    found, ids = restoring.require_change(db, change_id), stored_versions.ids_in(db, change_id)
    kept = (stored_versions.by_id(db, one) for one in paced(ids[:_STEPS_SHOWN]))
    steps = [restoring.card_change(db, version) for version in kept if version]
    return render_template("library/change.html", change=found, steps=steps, more=len(ids) - len(steps))
