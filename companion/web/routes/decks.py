"""Building and checking decks."""

from flask import Blueprint, redirect, render_template, request
from werkzeug.wrappers import Response

from companion.library import collection, decks
from companion.problems import Problem
from companion.storage import cards
from companion.storage import decks as stored_decks
from companion.web.plumbing import errors, visitor
from companion.web.plumbing.bodies import htmx, number_in
from companion.web.plumbing.site import site

blueprint = Blueprint("decks", __name__, url_prefix="/decks")
blueprint.before_request(visitor.require_pass)
ID = "<int(max=999999999999):deck_id>"
_MATCHES = 40


@blueprint.route("", methods=["GET", "POST"])
def index() -> Response | tuple[str, int]:
    db, problem = site().db, None
    if request.method == "POST":
        try:
            deck_id = decks.create(db, request.form.get("name", ""), decks.read_list(db, request.form.get("names", "")))
            return redirect(f"/decks/{deck_id}", 303)
        except Problem as error:
            problem = error
    checked = [(deck, decks.check(decks.with_cards(db, deck.id))) for deck in stored_decks.every(db)]
    page = render_template("decks/index.html", checked=checked, problem=problem and errors.words(problem))
    return page, problem.status if problem else 200


@blueprint.route(f"/{ID}", methods=["GET", "POST"])
def edit(deck_id: int) -> Response | str:
    db = site().db
    if request.method == "POST":
        added = decks.read_list(db, request.form.get("names", ""))
        if "add" in request.form:
            added.append(decks.line_for(collection.known(db, number_in("add")).card))
        decks.edit(db, deck_id, name=request.form.get("name"), add=added, drop=request.form.get("drop"))
        if not htmx:
            return redirect(f"/decks/{deck_id}", 303)
    deck, query = decks.with_cards(db, deck_id), request.values.get("q", "")[:100]
    held = {line.key for line in deck.lines}
    found = cards.matching(db, query, limit=_MATCHES + len(held))
    offered = [known for known in found if known.card.key not in held and known.card.cost is not None][:_MATCHES]
    template = "decks/builder.html" if htmx else "decks/deck.html"
    return render_template(template, deck=deck, verdict=decks.check(deck), query=query, offered=offered)


@blueprint.post(f"/{ID}/delete")
def delete(deck_id: int) -> Response:
    decks.delete(site().db, deck_id)
    return redirect("/decks", 303)
