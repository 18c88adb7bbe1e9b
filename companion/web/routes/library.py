"""The library's pages: listing, editing, merging, removing and bringing back cards."""

from flask import Blueprint, redirect, render_template, request
from werkzeug.wrappers import Response

from companion.engine.cards import Card
from companion.library import collection, example
from companion.library.files import exporting, fields
from companion.library.files.reading import with_face
from companion.problems import Problem
from companion.storage import cards
from companion.storage.records import KnownCard
from companion.web.plumbing import errors, visitor
from companion.web.plumbing.bodies import htmx, number_in
from companion.web.plumbing.language import _
from companion.web.plumbing.site import site
from companion.web.views.emblems import emblem
from companion.web.words import cards as card_words

blueprint = Blueprint("library", __name__, url_prefix="/library")
blueprint.before_request(visitor.require_pass)
blueprint.add_app_template_global(emblem)
ID = "<int(max=999999999999):card_id>"
_PAGE = 60
_FIELDS = ("name", "cost", "attack", "health", "text")


@blueprint.get("")
def index() -> str:
    db, query, removed, page = site().db, request.args.get("q", "")[:100], "removed" in request.args, number_in("page")
    found = cards.matching(db, query, removed=removed, limit=_PAGE + 1, skip=page * _PAGE)
    return render_template(
        "library/cards.html" if htmx else "library/index.html",
        found=found[:_PAGE],
        next_page=page + 1 if len(found) > _PAGE else None,
        query=query,
        removed=removed,
        total=cards.count(db),
        removed_total=cards.count(db, removed=True),
        just_removed=cards.by_id(db, number_in("gone")),
        imported=number_in("imported") if "imported" in request.args else None,
    )


def _from_form(known: KnownCard | None) -> tuple[Card, str]:
    """Untouched text leaves the abilities alone: those of a card that was tapped in may not be readable from it."""
    bare, text = fields.typed({field: request.form.get(field, "") for field in _FIELDS})
    if known and bare.kind == known.card.kind and text == exporting.text_of(known, card_words.text):
        return with_face(known.card, bare), known.text
    return collection.read_text(site().db, bare, text), text


def _editor(known: KnownCard | None, problem: Problem | None = None) -> str:
    if request.method == "POST" or known is None:
        values = {field: request.form.get(field, "") for field in _FIELDS}
    else:
        values = {field: "" if (value := getattr(known.card, field)) is None else str(value) for field in _FIELDS[:-1]}
        values["text"] = exporting.text_of(known, card_words.text)
    card = known.card if known and request.method == "GET" else None
    return render_template(
        "library/editor.html", known=known, values=values, card=card, problem=problem and errors.words(problem)
    )


@blueprint.route("/new", methods=["GET", "POST"])
@blueprint.route(f"/{ID}", methods=["GET", "POST"])
def edit(card_id: int | None = None) -> Response | str | tuple[str, int]:
    known = None if card_id is None else collection.known(site().db, card_id)
    if request.method == "GET":
        return _editor(known)
    try:
        collection.save(site().db, card_id, *_from_form(known))
    except Problem as problem:
        return _editor(known, problem), problem.status
    return redirect("/library", 303)


@blueprint.post("/reading")
def reading() -> str:
    try:
        card, _text = _from_form(cards.by_id(site().db, number_in("id")))
    except Problem as problem:
        # The numbers may simply not be typed yet.
        return render_template("library/reading.html", card=None, problem=errors.words(problem))
    return render_template("library/reading.html", card=card)


@blueprint.post(f"/{ID}/remove")
def remove(card_id: int) -> Response:
    collection.remove(site().db, card_id)
    return redirect(f"/library?gone={card_id}", 303)


@blueprint.post(f"/{ID}/restore")
def bring_back(card_id: int) -> Response:
    collection.bring_back(site().db, card_id)
    return redirect("/library", 303)


@blueprint.route(f"/{ID}/merge", methods=["GET", "POST"])
def merge(card_id: int) -> Response | str:
    if request.method == "POST":
        collection.merge(site().db, card_id, number_in("into"))
        return redirect(f"/library?gone={card_id}", 303)
    double, query = collection.known(site().db, card_id), request.args.get("q", "")[:100]
    found = (
        cards.matching(site().db, query, limit=_PAGE) if query else cards.most_used(site().db, double.card.cost, _PAGE)
    )
    found.sort(key=lambda known: (known.card.attack, known.card.health) != (double.card.attack, double.card.health))
    return render_template(
        "library/merge.html", double=double, query=query, found=[known for known in found if known.id != card_id]
    )


@blueprint.post("/example")
def load_example() -> Response:
    deck_id = example.load(site().db, _("Example deck (not official)"))
    return redirect(f"/decks/{deck_id}", 303)
