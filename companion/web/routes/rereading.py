"""These routes parse the library's card texts again with the current grammar, after showing what would change."""

from itertools import islice

from flask import Blueprint, redirect, render_template, request
from werkzeug.wrappers import Response

from companion.library import rereading
from companion.storage import stored_cards
from companion.web.common import group_access
from companion.web.common.bodies import number_in
from companion.web.common.site import site

blueprint = Blueprint("rereading", __name__, url_prefix="/library/reread")
blueprint.before_request(group_access.require_access)
_PAGE = 40


def _ids_after(card_id: int) -> list[int]:
    return sorted(later for later in stored_cards.matching_ids(site().db) if later > card_id)


@blueprint.get("")
def preview() -> str:
    found = list(islice(rereading.changes(site().db, _ids_after(number_in("after"))), _PAGE + 1))
    return render_template("library/reread.html", found=found[:_PAGE], more=len(found) > _PAGE, done=number_in("done"))


@blueprint.post("")
def accept() -> Response:
    db, last, done = site().db, number_in("last"), 0
    ticked = [card_id for card_id in request.form.getlist("card", type=int)[:_PAGE] if 0 < card_id < 10**12]
    rest = _ids_after(last) if "rest" in request.form else []
    for change in rereading.changes(db, ticked + rest):
        rereading.accept(db, [change])
        done += 1
    return redirect(f"/library/reread?after={last}&done={done}", 303)
