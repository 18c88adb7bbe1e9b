"""These pages lay out a card, a deck or the library for printing, with nine cards on each A4 sheet."""

from flask import Blueprint, render_template

from companion.library import card_editing, decks
from companion.storage import stored_cards
from companion.web.common import group_access
from companion.web.common.bodies import number_in
from companion.web.common.language import _
from companion.web.common.site import site
from companion.web.words import card_words

blueprint = Blueprint("printing", __name__)
blueprint.before_request(group_access.require_access)
_AT_ONCE = 30 * 9


@blueprint.get("/library/<int(max=999999999999):card_id>/print")
def card(card_id: int) -> str:
    known = card_editing.require_card(site().db, card_id)
    printed = [known] * max(1, number_in("copies", 1, 9))
    title, back = card_words.title(known.card), f"/library/{card_id}"
    return render_template("library/print.html", printed=printed, title=title, back=back, single=True)


@blueprint.get("/decks/<int(max=999999999999):deck_id>/print")
def deck(deck_id: int) -> str:
    filled = decks.with_cards(site().db, deck_id)
    return render_template(
        "library/print.html",
        printed=decks.to_print(site().db, filled),
        title=filled.name,
        back=f"/decks/{deck_id}",
        missing=[line.name or _("A removed card") for line in filled.lines if not line.card],
    )


@blueprint.get("/library/print")
def library() -> str:
    db, page = site().db, number_in("page")
    return render_template(
        "library/print.html",
        printed=stored_cards.matching(db, limit=_AT_ONCE, skip=page * _AT_ONCE),
        title=_("Cards"),
        back="/library",
        next_page=page + 1 if stored_cards.count(db) > (page + 1) * _AT_ONCE else None,
    )
