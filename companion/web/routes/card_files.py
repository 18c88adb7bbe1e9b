"""Importing a card file after a preview, and exporting the library."""

import base64
import binascii
from pathlib import PurePath

from flask import Blueprint, Response, make_response, redirect, render_template, request
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.wrappers import Response as Reply

from companion.library import answering, collection, decks, rereading
from companion.library.files import decoding, exporting, importing
from companion.library.files.faults import MAX_BYTES, MAX_CARDS, MAX_MEGABYTES, Fault, too_large
from companion.library.files.reading import CardFile, read_file
from companion.problems import Malformed, Problem
from companion.storage import cards
from companion.storage.groups import NO_GROUP
from companion.web.plumbing import errors, language, visitor
from companion.web.plumbing.bodies import htmx
from companion.web.plumbing.site import site
from companion.web.words import cards as card_words
from companion.web.words.faults import column_meanings, fault_words

blueprint = Blueprint("card_files", __name__, url_prefix="/library")
blueprint.before_request(visitor.require_pass)
_PREVIEWED = 100
_INTO_OUTCOME = {"HX-Retarget": "#outcome", "HX-Reswap": "innerHTML"}
# The confirming form carries the file again, in base 64, so nothing is stored before the player agrees.
_LARGEST_FORM = MAX_BYTES * 3 // 2


def _sent_file() -> tuple[bytes, str]:
    """With its encoding, where that is known."""
    request.max_content_length = request.max_form_memory_size = _LARGEST_FORM
    try:
        if "confirmed" in request.form:
            encoding = request.form.get("encoding", "")
            return base64.b64decode(request.form["confirmed"]), encoding if encoding in decoding.ENCODINGS else ""
        upload = request.files.get("file")
        return (upload.read(), "") if upload and upload.filename else (request.form.get("rows", "").encode(), "utf-8")
    except RequestEntityTooLarge:
        raise too_large() from None
    except (binascii.Error, ValueError):
        raise Malformed("That request can't be understood.") from None


def _fields(prefix: str) -> dict[str, str]:
    return {field.removeprefix(prefix): value for field, value in request.form.items() if field.startswith(prefix)}


def _answered_columns() -> dict[str, str]:
    """A question's field is named by its meaning and its columns' keys, and its value lists those that were picked."""
    chosen: dict[str, str] = {}
    for question, picked in _fields("which:").items():
        meaning, *keys = question.split("|")
        chosen |= {key: meaning if key in picked.split("|") else "" for key in keys if picked}
    return chosen


def _upload_page(problem: str = "", rows: str = "") -> str:
    return render_template("library/import.html", problem=problem, rows=rows, megabytes=MAX_MEGABYTES, limit=MAX_CARDS)


@blueprint.route("/import", methods=["GET", "POST"])
def import_file() -> Reply | str | tuple[str, int]:
    if request.method == "GET":
        return _upload_page()
    data, db = b"", site().db
    try:
        data, encoding = _sent_file()
        # Only what the player changed is a choice, so that the rest follows a change of encoding.
        found = _fields("found:")
        chosen = {key: meaning for key, meaning in _fields("column:").items() if meaning != found.get(key)}
        chosen |= _answered_columns()
        file = read_file(data, collection.summon_only(db), encoding, chosen, collection.tribes(db))
    except Fault as fault:
        if htmx:
            return make_response(render_template("parts/problem.html", message=fault_words(fault)), 400, _INTO_OUTCOME)
        return _upload_page(fault_words(fault), request.form.get("rows", "")[:100_000] if data else ""), 400
    importing.give_answers(db, file, answering.sent(request.form))
    problem = None
    agreed = "confirmed" in request.form and "again" not in request.form and not htmx
    if agreed and file.entries and not file.questions:
        try:
            return _store(file)
        except Problem as error:
            problem = error
    return _preview(file, data, chosen, problem), problem.status if problem else 200 if file.entries else 400


def _store(file: CardFile) -> Reply:
    deck = decks.tidy_name(request.form.get("deck", "")) if "as_deck" in request.form else ""
    absorbed = {int(card_id): key for card_id, key in _fields("twin:").items() if key and _is_id(card_id)}
    stored = importing.store(site().db, file.cards(), deck, absorbed)
    return redirect(f"/decks/{stored.deck_id}" if stored.deck_id else f"/library?imported={stored.changed}", 303)


def _is_id(text: str) -> bool:
    return text.isdecimal() and len(text) < 13


def _preview(file: CardFile, data: bytes, chosen: dict[str, str], problem: Problem | None) -> str:
    upload = request.files.get("file")
    in_deck = sum(entry.copies for entry in file.entries if entry.bare.cost is not None)
    return render_template(
        "library/previewed.html" if htmx else "library/preview.html",
        # The browser may turn to another group before it confirms.
        address=f"/library/import?group={site().db.group}" if site().db.group != NO_GROUP else "/library/import",
        file=file,
        preview=importing.preview(site().db, file, _PREVIEWED),
        twins=importing.twins(site().db, file),
        warnings=[([fault_words(one) for one in listed], total) for listed, total in file.warnings_by_kind()],
        problem=problem and errors.words(problem),
        meanings=column_meanings(),
        chosen=chosen,
        encodings=decoding.ENCODINGS,
        deck=request.form.get("deck", PurePath(upload.filename or "").stem[:80] if upload else ""),
        fits_a_deck=0 < in_deck <= decks.MAX_LINES,
        rows=request.form.get("rows", "")[:100_000],
        data="" if htmx else base64.b64encode(data).decode(),
    )


@blueprint.get("/export.csv")
def export() -> Response:
    # Where the comma is the decimal mark, Excel splits at semicolons.
    separator = ";" if language.current() == "pl" else ","
    rereading.catch_up(site().db)
    body = exporting.export(cards.every(site().db), card_words.text, separator)
    return Response(
        body, mimetype="text/csv", headers={"Content-Disposition": 'attachment; filename="herdstone-cards.csv"'}
    )
