"""The pad is the panel on which a player enters a card. These routes give it suggestions, drafts and targets."""

from typing import Any

from flask import Blueprint, Response, render_template, request
from werkzeug.datastructures import MultiDict

from companion.cardtext.pad import key_effects
from companion.engine.cards import Card
from companion.engine.state import MAX_CRYSTALS
from companion.library import card_editing, rereading, suggestions
from companion.problems import Stale
from companion.runtime.pacing import paced
from companion.storage import stored_cards
from companion.web.common import bodies
from companion.web.common.site import site
from companion.web.views.board import face_down_cards, target_previews
from companion.web.views.pad import ambiguity_buttons, card_draft, move_buttons
from companion.web.views.pad.pad_panel import pad
from companion.web.views.viewer import Viewer, viewer_at
from companion.web.words import key_labels

blueprint = Blueprint("pad", __name__, url_prefix="/t/<table_id>")
_MATCHES = 12
_SUMMONS = 4

blueprint.add_app_template_global(card_draft.blank_keys, "unpressed_keys")
blueprint.record_once(lambda setup: setup.app.jinja_env.globals.update(key_effects=key_effects, key_labels=key_labels))


def _often_played(viewer: Viewer, played: tuple[str, ...]) -> list[Card]:
    known = [
        card
        for same_cost in suggestions.suggest_by_cost(site().db, viewer.device_id, None, played).values()
        for card in same_cost
    ]
    # A card that costs more than the most crystals is included, because a discount may make it playable.
    for cost in range(MAX_CRYSTALS + 1, move_buttons.DEAREST_PRINTED_COST + 1):
        known += [dear.card for dear in stored_cards.most_used(site().db, cost, suggestions.SUGGESTIONS_PER_COST)]
    return [card for card in known if card.cost is not None]


def _current_card_and_text(card: Card) -> tuple[Card, str]:
    """Return the card as the current grammar reads it, and its printed text."""
    db = site().db
    entry = stored_cards.by_key(db, card.key)
    if entry is None or entry.card != card:
        return card, card_editing.printed_text(db, card)
    entry = rereading.current(db, entry)
    return entry.card, entry.text


@blueprint.get("/suggestions")
def suggested_cards(table_id: str) -> str:
    viewer, db = viewer_at(table_id), site().db
    seat, state = viewer.require_seat(), viewer.table.state
    if "q" in request.args:
        query = request.args["q"].strip()[:100]
        found = stored_cards.matching(db, query, limit=_MATCHES) if query else []
        found = [rereading.current(db, known) for known in paced(found)]
        offers = [ambiguity_buttons.card_button(state, seat, known.card, known.text) for known in paced(found)]
        return render_template("pad/matches.html", found=offers, query=query)
    deck, side = viewer.deck(seat), state.sides[seat]
    left = suggestions.remaining(deck, face_down_cards.played_keys(viewer, seat)) if deck else []
    known = left or _often_played(viewer, side.played)
    return render_template(
        "pad/suggestions.html",
        offered=move_buttons.by_price(
            ambiguity_buttons.card_button(state, seat, *_current_card_and_text(card)) for card in paced(known)
        ),
        of_deck=bool(left),
        plays=len(side.plays),
        volatile=any(map(move_buttons.depends_on_the_table, known)),
        row_matters=move_buttons.row_matters(state, seat),
    )


@blueprint.get("/keys")
def filled_keys(table_id: str) -> str:
    """Render the pad already filled in, for repairing a minion, for an effect by hand, or from a photo."""
    viewer, asked = viewer_at(table_id), request.args
    viewer.require_seat()
    mode, unsure = asked.get("mode"), asked.get("unsure", "").split(",")
    filled: dict[str, Any] = {
        name: asked.get(name, "") for name in ("target", "for_card", "picture", "known", "name", "text", "tribes")
    }
    presses = []
    if mode == "repair":
        minion = viewer.table.state.minion(asked.get("target"))
        if minion is None:
            raise Stale("That minion is no longer on the table.")
        card = minion.card
        filled |= {name: getattr(card, name) for name in ("kind", "attack", "health", "picture")}
        filled |= {"name": card.name or "", "tribes": ", ".join(card.tribes), "printed": card.cost}
        filled["text"] = card_draft.text_to_repair(site().db, card)
    elif mode == "effect":
        filled["kind"], presses = "spell", [f"{name}:{asked[name]}" for name in ("do", "to") if name in asked]
    else:
        mode = "play"
        filled |= {name: asked.get(name, type=int) for name in ("attack", "health")}
        numbered = any(filled[name] is not None or name in unsure for name in ("attack", "health"))
        filled["kind"] = asked.get("kind") or ("spell" if filled["text"] and not numbered else "minion")
    keys = card_draft.keys_from_form(
        site().db, MultiDict({"kind": filled["kind"], "text": filled["text"], "press": presses})
    )
    return render_template("pad/card.html", mode=mode, filled=filled, keys=keys, unsure=unsure)


@blueprint.post("/draft")
def draft(table_id: str) -> str:
    viewer = viewer_at(table_id)
    seat, keys = viewer.require_seat(), card_draft.keys_from_form(site().db, request.form)
    return render_template(
        "pad/draft.html",
        pad=pad(viewer, seat, request.form, keys),
        keys=keys,
        summons=card_draft.summons(site().db, keys, _SUMMONS),
        mode=request.form.get("mode"),
        filled={"target": request.form.get("target")},
    )


@blueprint.post("/aims")
def card_aims(table_id: str) -> Response:
    viewer = viewer_at(table_id)
    seat = viewer.require_seat()
    move: target_previews.Aimable = bodies.read_json(target_previews.Aimable)  # type: ignore[arg-type]
    return bodies.json_reply(target_previews.for_move(viewer, seat, move).as_json())
