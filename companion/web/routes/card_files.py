"""These routes import a card file after showing a preview, and export the library as CSV."""

import base64
import binascii
from collections.abc import Mapping
from functools import partial
from pathlib import PurePath
from typing import NamedTuple
from urllib.parse import urlencode

from flask import Blueprint, Response, make_response, render_template, request
from werkzeug.exceptions import RequestEntityTooLarge

from companion.engine.cards import name_key
from companion.library import ambiguity_answers, card_editing, deck_lists, decks, rereading
from companion.library.files import cards_or_deck, decoding, exporting, importing, uploaded
from companion.library.files.faults import MAX_BYTES, MAX_CARDS, MAX_MEGABYTES, Fault, too_large
from companion.library.files.reading import CardFile, FileCard
from companion.problems import Malformed, Problem
from companion.runtime.pacing import paced
from companion.storage import stored_cards
from companion.storage.database import NO_GROUP, Database
from companion.web.common import errors, form_replies, group_access, language
from companion.web.common.bodies import number_in
from companion.web.common.extensions import htmx
from companion.web.common.site import site
from companion.web.words import card_words
from companion.web.words.file_warning_words import column_meanings, fault_words

blueprint = Blueprint("card_files", __name__, url_prefix="/library")
blueprint.before_request(group_access.require_access)
_PREVIEWED = 100
# The confirming form carries the file again, in base 64, so nothing is stored before the player agrees.
LARGEST_FORM = MAX_BYTES * 3 // 2


class TargetDeck(NamedTuple):
    """A file's cards may go into this deck."""

    name: str
    beside: str = ""  # These card names were typed or sent beside the file.
    into: int = 0  # This is the id of an existing deck, or 0 for a new one.
    asked: bool = False  # This is true if the file was sent from a deck page.


def _sent_file() -> tuple[bytes, str]:
    """Return the uploaded, pasted or confirmed file, and its encoding if that is known."""
    request.max_content_length = request.max_form_memory_size = LARGEST_FORM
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
    """Read the player's answers to "which column is this?".

    A question's field name holds a meaning and the keys of the candidate columns. Its value lists the picked keys.
    """
    chosen: dict[str, str] = {}
    for question, picked in _fields("which:").items():
        meaning, *keys = question.split("|")
        chosen |= {key: meaning if key in picked.split("|") else "" for key in keys if picked}
    return chosen


def _upload_page(problem: str = "", rows: str = "") -> str:
    return render_template("library/import.html", problem=problem, rows=rows, megabytes=MAX_MEGABYTES, limit=MAX_CARDS)


def read_card_file(data: bytes, encoding: str, chosen: Mapping[str, str] = {}) -> CardFile:
    db = site().db
    keys = {name_key(name) for _, name in paced(stored_cards.names(db))}
    file = uploaded.card_file(data, encoding, chosen, keys, partial(importing.find_card, db))
    file.learn_names(card_editing.summonable_cards(db), card_editing.tribes(db))
    importing.complete_from_library(db, file, ambiguity_answers.from_form(request.form))
    return file


def _is_preview_refresh() -> bool:
    """The preview page asks for its contents again whenever the player changes a column or an answer."""
    return bool(htmx) and "confirmed" in request.form and "submitted" not in request.form


def file_name() -> str:
    upload = request.files.get("file")
    return PurePath(upload.filename or "").stem[:80] if upload else ""


@blueprint.route("/import", methods=["GET", "POST"])
def import_file() -> Response | str:
    if request.method == "GET":
        return _upload_page()
    group_access.switch_to_request_group()
    data = b""
    try:
        data, encoding = _sent_file()
        # Only columns that the player changed are fixed, so the others are detected again if the encoding changes.
        found = _fields("found:")
        chosen = {key: meaning for key, meaning in _fields("column:").items() if meaning != found.get(key)}
        chosen |= _answered_columns()
        file = read_card_file(data, encoding, chosen)
    except Problem as error:
        message, status = fault_words(error) if isinstance(error, Fault) else errors.message_for(error), error.status
        if htmx:
            return form_replies.fragment(render_template("parts/problem.html", message=message), status, "#outcome")
        rows = request.form.get("rows", "")[:100_000] if data else ""
        return form_replies.page(_upload_page(message, rows), status)
    if "confirmed" not in request.form and cards_or_deck.is_only_a_list(file) and (page := _list_page(data)):
        return form_replies.page(page)
    problem = None
    agreed = "confirmed" in request.form and "again" not in request.form and not _is_preview_refresh()
    wanted = TargetDeck(request.form.get("deck", file_name()), request.form.get("beside", ""), number_in("into"))
    if agreed and file.entries and not file.questions:
        try:
            return _store(file, wanted)
        except Problem as error:
            problem = error
    return preview(file, data, wanted._replace(asked="for_deck" in request.form), chosen, problem)


def _list_page(data: bytes) -> str:
    """Render the offer to make a deck from a list of names, or return "" if the file is no such list."""
    try:
        text = uploaded.list_text(data)
        listed = decks.read_list(site().db, text)
    except Problem:
        return ""
    typed = {"name": listed.title or file_name(), "names": text}
    return render_template("decks/from-list.html", typed=typed, limit=decks.MAX_DECKS) if listed.names else ""


def _group_for(found: list[FileCard], deck: str = "") -> Database:
    """Return the database to import into. The limits are checked first, so that a refused file creates no group."""
    if site().db.group == NO_GROUP:
        importing.require_room(site().db, found, deck)
    return group_access.ensure_group()


def _store(file: CardFile, wanted: TargetDeck) -> Response:
    db, found = site().db, file.cards()
    absorbed = {int(card_id): key for card_id, key in _fields("twin:").items() if key and _is_id(card_id)}
    if "as_deck" not in request.form:
        stored = importing.store(_group_for(found), found, "", absorbed)
        return form_replies.go_to(f"/library?imported={stored.changed}")
    listed = cards_or_deck.deck_in(file, wanted.beside)
    held = len(decks.with_cards(db, wanted.into).lines) if wanted.into else 0
    deck_lists.require_size(held + sum(listed.copies) + len(listed.others))
    found = [one._replace(copies=copies) for one, copies in zip(found, listed.copies, strict=True)]
    new_deck = "" if wanted.into else decks.tidy_name(wanted.name)
    db = _group_for(found, new_deck)
    deck_id = importing.store(db, found, new_deck, absorbed).deck_id
    added = [] if deck_id else [decks.line_for(one.card) for one in found for _ in range(one.copies)]
    if added := added + decks.lines_of(listed.others):
        decks.edit(db, deck_id or wanted.into, name=None, add=added, drop=None)
    skipped = urlencode([("skipped", line[:40]) for line in listed.skipped[:12]])
    return form_replies.go_to(f"/decks/{deck_id or wanted.into}?{skipped}".removesuffix("?"))


def _is_id(text: str) -> bool:
    return text.isdecimal() and len(text) < 13


def preview(
    file: CardFile, data: bytes, wanted: TargetDeck, chosen: Mapping[str, str] = {}, problem: Problem | None = None
) -> Response:
    try:
        listed = cards_or_deck.deck_in(file, wanted.beside)
        in_deck, unfit = sum(listed.copies) + len(listed.others), ""
        if wanted.asked:
            deck_lists.require_size(in_deck)
    except Problem as error:
        in_deck, unfit = 0, errors.message_for(error)
    inside = _is_preview_refresh()
    markup = render_template(
        "library/previewed.html" if inside else "library/preview.html",
        # The address names the group, because the browser may switch groups before the player confirms.
        address=f"/library/import?group={site().db.group}" if site().db.group != NO_GROUP else "/library/import",
        file=file,
        preview=importing.preview(site().db, file, _PREVIEWED),
        twins=importing.unnamed_matches(site().db, file),
        warnings=[([fault_words(one) for one in listed], total) for listed, total in file.warnings_by_kind()],
        problem=problem and errors.message_for(problem),
        meanings=column_meanings(),
        chosen=chosen,
        encodings=decoding.ENCODINGS,
        deck=wanted.name,
        wanted=wanted,
        deck_size=in_deck if wanted.asked or file.list_table or file.list_rows else 0,
        unfit=unfit,
        fits_a_deck=bool(file.entries) and 0 < in_deck <= decks.MAX_LINES,
        rows=request.form.get("rows", "")[:100_000],
        data="" if inside else base64.b64encode(data).decode(),
    )
    status = problem.status if problem else 200 if file.entries else 400
    return make_response(markup, status) if inside else form_replies.page(markup, status)


@blueprint.get("/export.csv")
def export() -> Response:
    # Where the comma is the decimal mark, Excel splits at semicolons.
    separator = ";" if language.current() == "pl" else ","
    rereading.catch_up(site().db)
    body = exporting.export(stored_cards.every(site().db), card_words.text, separator)
    return Response(
        body, mimetype="text/csv", headers={"Content-Disposition": 'attachment; filename="herdstone-cards.csv"'}
    )
