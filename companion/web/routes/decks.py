"""These routes list, build, check and delete decks."""

from urllib.parse import urlencode

from flask import Blueprint, redirect, render_template, request
from werkzeug.wrappers import Response

from companion.library import card_editing, decks
from companion.library.deck_lists import DeckList
from companion.library.files import cards_or_deck, uploaded
from companion.library.files.reading import CardFile
from companion.problems import Malformed, Problem
from companion.runtime.pacing import paced
from companion.storage import stored_cards, stored_decks
from companion.storage.records import DeckLine
from companion.web.common import errors, form_replies, group_access
from companion.web.common.bodies import number_in
from companion.web.common.extensions import htmx
from companion.web.common.site import site
from companion.web.routes import card_files

blueprint = Blueprint("decks", __name__, url_prefix="/decks")
blueprint.before_request(group_access.require_access)
ID = "<int(max=999999999999):deck_id>"
_MATCHES = 40
_SKIPPED_NAMED = 12


def _sent_file_and_text() -> tuple[bytes, str]:
    """Return the uploaded file and the pasted text. Either may be empty."""
    request.max_content_length = card_files.LARGEST_FORM
    upload = request.files.get("file")
    return upload.read() if upload and upload.filename else b"", request.form.get("names", "")


def _cards_in(data: bytes, encoding: str = "") -> CardFile | None:
    file = card_files.read_card_file(data, encoding) if data.strip() else None
    return file if file and cards_or_deck.holds_cards(file) else None


def _preview_of_cards(data: bytes, pasted: str, into: int = 0) -> Response | None:
    """Input with more than names goes through the import preview, so that its numbers and texts are kept."""
    filed, typed = _cards_in(data), _cards_in(pasted.encode(), "utf-8")
    if filed and typed:
        raise Malformed("Both the file and the pasted rows hold cards. Send one at a time.")
    wanted = card_files.TargetDeck(
        request.form.get("name", "").strip() or card_files.file_name(), into=into, asked=True
    )
    if typed:
        return card_files.preview(
            typed, pasted.encode(), wanted._replace(beside=uploaded.list_text(data) if data else "")
        )
    return card_files.preview(filed, data, wanted._replace(beside=pasted)) if filed else None


def _list_in(data: bytes, names: str) -> DeckList:
    from_file = uploaded.list_text(data) if data else ""
    filed, pasted = (decks.read_list(site().db, text) for text in (from_file, names))
    return DeckList(
        filed.names + pasted.names,
        filed.title or pasted.title,
        filed.skipped + pasted.skipped,
        filed.guess or pasted.guess,
        filed.divided or pasted.divided,
    )


def _go_to_deck(deck_id: int, listed: DeckList, already: list[DeckLine]) -> Response:
    """Redirect to the deck. The query says which lines were skipped or guessed, so that the page can report them."""
    named = [("skipped", line[:40]) for line in listed.skipped[:_SKIPPED_NAMED]]
    named += [("skipped", "…")] * (len(listed.skipped) > _SKIPPED_NAMED)
    named += [("guess", listed.guess)] * bool(listed.guess)
    named += [("divided", "1")] * listed.divided
    named += [("already", str(len(already)))] * bool(already)
    return form_replies.go_to(f"/decks/{deck_id}{'?' * bool(named)}{urlencode(named)}")


@blueprint.route("", methods=["GET", "POST"])
def index() -> Response | tuple[str, int]:
    db, problem = site().db, None
    if request.method == "POST":
        try:
            sent = _sent_file_and_text()
            if previewed := _preview_of_cards(*sent):
                return previewed
            listed = _list_in(*sent)
            name = request.form.get("name", "").strip() or listed.title
            lines = decks.lines_of(listed.names)
            with group_access.transaction_in_group() as group_db:
                deck_id = decks.create(group_db, name, lines)
            return _go_to_deck(deck_id, listed, [])
        except Problem as error:
            if htmx:  # An error notice leaves the form on the screen, with its chosen file.
                raise
            problem = error
    page = render_template(
        "decks/index.html",
        checked=[(deck, decks.check(decks.fill_in_cards(db, deck))) for deck in paced(stored_decks.every(db))],
        removed=stored_decks.removed(db),
        gone=number_in("gone"),
        problem=problem and errors.message_for(problem),
        limit=decks.MAX_DECKS,
        typed=request.form,
    )
    return page, problem.status if problem else 200


@blueprint.route(f"/{ID}", methods=["GET", "POST"])
def edit(deck_id: int) -> Response | tuple[str, int]:
    db, problem = site().db, None
    if request.method == "POST":
        group_access.switch_to_request_group()
        try:
            sent = _sent_file_and_text()
            if "one_of_each" in request.form:
                decks.keep_one_of_each(db, deck_id)
            if previewed := _preview_of_cards(*sent, into=deck_id):
                return previewed
            listed = _list_in(*sent)
            added = decks.lines_of(listed.names)
            if "add" in request.form:
                added.append(decks.line_for(card_editing.require_card(db, number_in("add")).card))
            already = decks.edit(db, deck_id, name=request.form.get("name"), add=added, drop=request.form.get("drop"))
            if not htmx or "names" in request.form:
                return _go_to_deck(deck_id, listed, already)
        except Problem as error:
            if htmx and "names" in request.form:
                raise
            problem = error
    deck, query = decks.with_cards(db, deck_id), request.values.get("q", "")[:100]
    held = {line.key for line in deck.lines}
    found = stored_cards.matching(db, query, limit=_MATCHES + len(held))
    page = render_template(
        "decks/builder.html" if htmx else "decks/deck.html",
        deck=deck,
        verdict=decks.check(deck),
        query=query,
        offered=[known for known in found if known.card.key not in held and known.card.cost is not None][:_MATCHES],
        problem=problem and errors.message_for(problem),
    )
    return page, problem.status if problem else 200


@blueprint.post(f"/{ID}/delete")
def delete(deck_id: int) -> Response:
    group_access.switch_to_request_group()
    decks.delete(site().db, deck_id)
    return redirect(f"/decks?gone={deck_id}", 303)


@blueprint.post(f"/{ID}/restore")
def bring_back(deck_id: int) -> Response:
    group_access.switch_to_request_group()
    decks.bring_back(site().db, deck_id)
    return redirect(f"/decks/{deck_id}", 303)
