"""These routes take photos and PDFs of cards, show the progress of reading them, and let the player review them."""

import re

from flask import Blueprint, Response, abort, redirect, render_template, request
from markupsafe import Markup
from werkzeug.wrappers import Response as Reply

from companion.engine.cards import MAX_NAME, MAX_TEXT
from companion.library import card_editing
from companion.library.files import fields
from companion.problems import Malformed, Problem, Stale
from companion.runtime.pacing import paced
from companion.scan import reader_process, review, unsaved_scans
from companion.scan.unsaved_scans import Scan
from companion.storage import stored_cards, stored_scans
from companion.storage.database import Database
from companion.web.common import bodies, device, errors, group_access, rate_limits, request_group
from companion.web.common.extensions import htmx
from companion.web.common.site import site
from companion.web.routes.pictures import sent_file
from companion.web.words.scan_words import progress_words

blueprint = Blueprint("scan", __name__, url_prefix="/scan")
blueprint.before_request(group_access.require_access)
_LARGEST_FORM = reader_process.MAX_CARDS * MAX_TEXT * 8


@blueprint.context_processor
def _for_templates() -> dict[str, object]:
    return {
        "can_read": reader_process.is_installed(),
        "INSTALL": reader_process.INSTALL,
        "problem_words": errors.message_for,
    }


def _own_scan(scan_id: str) -> tuple[Scan, Database]:
    """Return this browser's scan and its group's database. The browser may have switched groups since."""
    scan = site().scan_queue.find(site().registry.db, scan_id, device.device_id())
    if scan.at_table or scan.group not in request_group.own_groups():
        abort(404)
    db = site().registry.db.within(scan.group)
    if scan.card_id and ((played := stored_cards.by_id(db, scan.card_id)) is None or played.removed):
        scan.card_id = 0  # The card has been removed since, so its photo is reviewed like any other.
    return scan, db


def _queue_file(scan: Scan, data: bytes) -> Response:
    site().scan_queue.add(site().registry.db, scan, data, rate_limits.network(request.remote_addr))
    return bodies.json_reply({"review": f"/scan/{scan.id}"}, 202)


@blueprint.get("")
def start() -> str:
    own = request_group.own_groups()
    unsaved = [scan for scan in site().scan_queue.unsaved(site().registry.db, device.device_id()) if scan.group in own]
    return render_template("scan/start.html", unsaved=unsaved)


@blueprint.post("")
@blueprint.post("/for/<int(max=999999999999):card_id>")
def begin(card_id: int = 0) -> Response:
    group_access.switch_to_request_group()
    if card_id:
        card_editing.require_card(site().db, card_id)
    reader_process.check(data := sent_file())
    back = request.args.get("next", "")
    back = back if re.fullmatch(r"(/[\w-]+)+(\?[\w=&-]*)?", back, re.ASCII) else "/library"
    name = fields.clean(request.args.get("name", "")[:MAX_NAME]).strip()
    scan = Scan(device.device_id(), group_access.ensure_group().group, card_id=card_id, typed_name=name, back=back)
    return _queue_file(scan, data)


@blueprint.post("/<scan_id>/files")
def add_file(scan_id: str) -> Response:
    scan, data = _own_scan(scan_id)[0], sent_file()
    with scan.lock:
        if scan.saved_to or scan.card_id:
            raise Stale("That review is closed. Start a new one.")
        return _queue_file(scan, data)


def _page(scan: Scan, db: Database, problem: Problem | None = None) -> str:
    if scan.unread_files:
        shown = {"progress": progress_words(scan), "share": scan.progress.share if scan.progress else 0}
        return render_template("scan/reading.html" if htmx else "scan/review.html", scan=scan, **shown)
    rows = review.rows_of(db, scan)
    drawn = Markup().join(Markup(render_template("scan/card.html", scan=scan, row=row)) for row in paced(rows))
    template = "scan/cards.html" if htmx else "scan/review.html"
    return render_template(template, scan=scan, rows=rows, cards=drawn, problem=problem)


@blueprint.get("/<scan_id>")
def show(scan_id: str) -> Reply | str:
    scan, db = _own_scan(scan_id)
    return redirect(scan.saved_to, 303) if scan.saved_to and not htmx else _page(scan, db)


@blueprint.get("/<scan_id>/cards/<int:number>")
def crop(scan_id: str, number: int) -> Response:
    scan, db = _own_scan(scan_id)
    if number >= len(scan.readings):
        abort(404)
    headers = {"Cache-Control": "private, max-age=7200"}
    return Response(stored_scans.crop(db, scan.id, number), mimetype="image/webp", headers=headers)


def _store_edits(db: Database, scan: Scan) -> None:
    """Corrections are stored on the host, so that another photo, a reload or a restart loses none."""
    request.max_content_length = request.max_form_memory_size = _LARGEST_FORM
    for number in range(len(scan.readings)):
        if f"{number}-name" in request.form:
            names = (*review.TYPED, *review.TICKED)
            scan.edits[number] = {name: request.form.get(f"{number}-{name}", "")[: 2 * MAX_TEXT] for name in names}
    scan.deck = request.form.get("deck", scan.deck).strip()[:200]
    unsaved_scans.store(db, scan)


@blueprint.post("/<scan_id>/cards/<int:number>")
def correct(scan_id: str, number: int) -> str:
    scan, db = _own_scan(scan_id)
    _store_edits(db, scan)
    rows = review.rows_of(db, scan)
    if number >= len(rows):
        abort(404)
    return render_template("scan/verdict.html", scan=scan, row=rows[number])


def _save_cards(scan: Scan, db: Database) -> str:
    rows = review.rows_of(db, scan)
    wanted = [row for row in rows if row.is_included]
    if scan.card_id and len(wanted) > 1:
        raise Malformed("The photo shows several cards. Leave out all but the one you meant.")
    if any(row.blocks_saving for row in rows):
        raise Malformed("Nothing is saved yet. Some cards need your answer first.")
    if not wanted:
        raise Malformed("Every card is left out, so there is nothing to save.")
    if scan.card_id:
        review.save_over_played(db, scan, wanted[0])
        return scan.back
    stored = review.save(db, scan, rows)
    return f"/decks/{stored.deck_id}" if stored.deck_id else f"/library?imported={stored.changed}"


@blueprint.post("/<scan_id>")
def save(scan_id: str) -> Reply | tuple[str, int]:
    scan, db = _own_scan(scan_id)
    with scan.lock:
        if not scan.saved_to:  # A second tap saves nothing, and is redirected like the first.
            _store_edits(db, scan)
            if scan.unread_files:
                return redirect(f"/scan/{scan.id}", 303)
            try:
                unsaved_scans.close(db, scan, _save_cards(scan, db))
            except Problem as problem:
                return _page(scan, db, problem), problem.status
    return redirect(scan.saved_to, 303)


@blueprint.post("/<scan_id>/discard")
def discard(scan_id: str) -> Reply:
    scan, db = _own_scan(scan_id)
    with scan.lock:
        site().scan_queue.discard(db, scan)
    return redirect(scan.back if scan.card_id else "/scan", 303)
