"""The pad's camera button sends a photo of one card, and gets back the values to fill the pad with."""

from flask import Blueprint, Response, abort, request

from companion.scan import pictures, reader_process
from companion.scan.library_match import LibraryMatcher, disagreements
from companion.scan.queue import picture_only
from companion.scan.reader_messages import Reading
from companion.scan.unsaved_scans import Scan
from companion.web.common import bodies, device, rate_limits
from companion.web.common.site import site
from companion.web.routes.pictures import sent_file
from companion.web.views.viewer import viewer_at
from companion.web.words.scan_words import progress_words, table_notice

blueprint = Blueprint("camera", __name__, url_prefix="/t/<table_id>/camera")


def _scan_reply(table_id: str, scan: Scan) -> Response:
    paid = request.args.get("cost", type=int)
    if scan.unread_files:
        ask = f"/t/{table_id}/camera/{scan.id}?cost={'' if paid is None else paid}"
        return bodies.json_reply({"ask": ask, "progress": progress_words(scan)}, 202)
    card = min(scan.readings, key=lambda card: card.cost != paid, default=scan.unread or Reading())
    known = LibraryMatcher(site().db)(card)
    if known and disagreements(card, known):
        known = None  # The pad offers the library's card of that name, and the player decides.
    if card.picture:
        pictures.store(site().db, card.picture)
    shown = {name: "" if (value := getattr(card, name)) is None else str(value) for name in ("attack", "health")}
    return bodies.json_reply(
        {
            **shown,
            "name": card.name,
            "text": card.text,
            "tribes": card.tribe,
            "picture": card.picture.id if card.picture else "",
            "known": known and known.id,
            "unsure": [] if known else [name for name in card.unsure if name != "cost"],
            "notice": table_notice(scan, card, paid, known=known is not None),
        }
    )


@blueprint.post("")
def photograph(table_id: str) -> Response:
    viewer_at(table_id).require_seat()
    data = sent_file()
    scan = Scan(device.device_id(), site().db.group, at_table=True, unread=picture_only(data))
    if reader_process.is_installed():
        site().scan_queue.add(site().db, scan, data, rate_limits.network(request.remote_addr))
    return _scan_reply(table_id, scan)


@blueprint.get("/<scan_id>")
def poll(table_id: str, scan_id: str) -> Response:
    viewer_at(table_id).require_seat()
    scan = site().scan_queue.find(site().db, scan_id, device.device_id())
    if not scan.at_table or scan.group != site().db.group:
        abort(404)
    return _scan_reply(table_id, scan)
