"""The library's pages list, edit, merge, remove and bring back cards."""

from contextlib import suppress
from typing import NamedTuple

from flask import Blueprint, redirect, render_template, request
from msgspec.structs import replace
from werkzeug.wrappers import Response

from companion.cardtext.ambiguities import Ambiguity
from companion.engine.cards import Card
from companion.library import (
    ambiguity_answers,
    card_editing,
    edit_conflicts,
    examples,
    figures,
    keyed_abilities,
    rereading,
    restoring,
)
from companion.library.files import exporting, fields
from companion.problems import Malformed, Problem
from companion.runtime.pacing import paced
from companion.storage import import_progress, stored_cards, stored_pictures, stored_versions
from companion.storage.records import KnownCard
from companion.web.common import errors, group_access, language
from companion.web.common.bodies import number_in
from companion.web.common.extensions import htmx
from companion.web.common.site import site
from companion.web.words import card_words

blueprint = Blueprint("library", __name__, url_prefix="/library")
blueprint.before_request(group_access.require_access)
blueprint.add_app_template_global(figures.emoji_of)
blueprint.add_app_template_global(figures.initials_of)
blueprint.add_app_template_global(paced)
ID = "<int(max=999999999999):card_id>"
_PAGE = 60
_FIELDS = ("name", "cost", "attack", "health", "tribe", "text", "picture", "figure")


class _Edited(NamedTuple):
    card: Card
    text: str
    asked: tuple[Ambiguity, ...]


@blueprint.app_template_global()
def card_text(card: Card, text: str | None = None) -> str:
    """Return the printed text, from the library unless it is given. A card without one gets a generated text."""
    return (card_editing.printed_text(site().db, card) if text is None else text) or card_words.text(card)


@blueprint.get("")
def index() -> str:
    db, query, removed, page = site().db, request.args.get("q", "")[:100], "removed" in request.args, number_in("page")
    rereading.catch_up(db, rereading.BEFORE_A_PAGE)
    found = stored_cards.matching(db, query, removed=removed, limit=_PAGE + 1, skip=page * _PAGE)
    gone = stored_cards.by_id(db, number_in("gone"))
    return render_template(
        "library/cards.html" if htmx else "library/index.html",
        found=found[:_PAGE],
        next_page=page + 1 if len(found) > _PAGE else None,
        query=query,
        removed=removed,
        total=stored_cards.count(db),
        removed_total=stored_cards.count(db, removed=True),
        just_removed=gone,
        merged_into=gone and stored_cards.current_card(db, gone.id),
        imported=number_in("imported") if "imported" in request.args else None,
        undone=number_in("undone") if "undone" in request.args else None,
        latest_change=next(iter(stored_versions.changes(db, 1)), None),
        cut_short=import_progress.unfinished(db),
        limit=card_editing.MAX_CARDS,
    )


def _stored_values(known: KnownCard | None) -> dict[str, str]:
    if known is None:
        return dict.fromkeys(_FIELDS, "")
    card = known.card
    plain = {field: "" if (value := getattr(card, field)) is None else str(value) for field in _FIELDS[:4]}
    text = exporting.text_of(known, card_words.text)
    return plain | {"tribe": ", ".join(card.tribes), "text": text, "picture": card.picture, "figure": card.figure}


def _sent_values(known: KnownCard | None) -> dict[str, str]:
    kept = {field: value for field, value in _stored_values(known).items() if field in ("tribe", "picture", "figure")}
    values = {field: request.form.get(field, kept.get(field, "")) for field in _FIELDS}
    return values | {field: request.form[f"seen:{field}"] for field in _FIELDS if _keeps_other_edit(field)}


def _keeps_other_edit(field: str) -> bool:
    return request.form.get(f"keep:{field}") == "theirs" and f"seen:{field}" in request.form


def _original_values() -> dict[str, str]:
    """Return the card's values as they were stored when the form was rendered."""
    return {name.removeprefix("seen:"): value for name, value in request.form.items() if name.startswith("seen:")}


def _keyed_abilities(known: KnownCard | None) -> Card | None:
    """Return the abilities that were entered with the pad's keys and are not in the card's text, if any."""
    if known is None:
        return None
    keyed = keyed_abilities.keyed_beside(
        known.card, known.text, card_editing.reader_for(site().db, known.card, known.id)
    )
    return keyed if keyed != fields.bare_of(keyed) else None


def _edited_card(known: KnownCard | None, values: dict[str, str]) -> _Edited:
    """Build the card from the form. Unchanged text keeps its abilities, since it may not describe them all."""
    bare, text = fields.parse_card(values)
    same_kind = known if known and bare.kind == known.card.kind else None
    untouched = same_kind if same_kind and text == exporting.text_of(same_kind, card_words.text) else None
    bare = replace(bare, answers=known.card.answers if known else ())
    bare = ambiguity_answers.with_answers(
        bare,
        {
            key: one
            for key, one in ambiguity_answers.from_form(request.form).items()
            if _original_values().get(key) != one
        },
    )
    asked: tuple[Ambiguity, ...] = ()
    if untouched and not untouched.text:
        card, text = fields.with_face(untouched.card, replace(bare, answers=())), ""
    else:
        text, was = (untouched.text, untouched.card) if untouched else (text, None)
        card, asked = card_editing.text_reading(site().db, bare, text, was, known.id if known else 0)
        if "drop_keyed" not in request.form and (keyed := _keyed_abilities(same_kind)):
            card = keyed_abilities.with_keyed(card, keyed)
    picture = values["picture"]
    if picture and not (known and picture == known.card.picture) and not stored_pictures.exists(site().db, picture):
        raise Malformed("That picture is no longer on the host. Take it again.")
    return _Edited(replace(card, picture=picture, figure=fields.one_emoji(values["figure"])), text, asked)


def _draft(known: KnownCard | None, values: dict[str, str]) -> dict[str, object]:
    """Return the editor's preview. Placeholders replace missing numbers, so that the card can always be drawn."""
    try:
        return _edited_card(known, values)._asdict()
    except Problem as problem:
        missing = errors.message_for(problem) if any(values.values()) else ""
    stand_ins = {"cost": "0"} | ({"attack": "0", "health": "1"} if values["attack"] or values["health"] else {})
    filled = values | {field: values[field] or value for field, value in stand_ins.items()}
    for attempt in (filled, filled | {"figure": ""}):
        with suppress(Problem):
            return _edited_card(known, attempt)._asdict() | {"missing": missing}
    return {"card": Card(kind="spell", cost=None), "text": "", "asked": (), "missing": missing}


def _stored_questions(known: KnownCard | None) -> tuple[Ambiguity, ...]:
    if known is None or not known.card.answers:
        return ()
    return card_editing.text_reading(
        site().db, keyed_abilities.bare_of(known.card), known.text, known.card, known.id
    ).questions


@blueprint.route("/new", methods=["GET", "POST"])
@blueprint.route(f"/{ID}", methods=["GET", "POST"])
def edit(card_id: int | None = None) -> Response | tuple[str, int]:
    db = site().db
    known = None if card_id is None else rereading.current(db, card_editing.require_card(db, card_id))
    card_id = known.id if known else None
    values, problem, rival = _stored_values(known), None, None
    clashes: list[edit_conflicts.FieldConflict] = []
    if request.method == "POST":
        group_access.switch_to_request_group()
        values = _sent_values(known)
        try:
            while True:  # Parsing a text lets other requests run, so another phone may save meanwhile.
                if card_id:
                    # If the card was merged after the form was rendered, the edit goes to the card that was kept.
                    if _original_values().get("merged") == "no":
                        card_id = stored_cards.merge_target(db, card_id)
                    known = card_editing.require_card(db, card_id)
                    values, clashes = edit_conflicts.merge_fields(
                        _original_values(), _sent_values(known), _stored_values(known)
                    )
                if clashes:
                    break
                card, text, _ = _edited_card(known, values)
                with group_access.transaction_in_group() as group_db:
                    if known is None or stored_cards.by_id(group_db, known.id) == known:
                        rival = card_editing.find_duplicate(group_db, card_id, card)
                        card_editing.save(group_db, card_id, card, text)
                        # A removed card's own page says that it is removed, and offers it back.
                        return redirect(f"/library/{card_id}" if known and known.removed else "/library", 303)
        except Problem as error:
            problem = error
    page = render_template(
        "library/editor.html",
        known=known,
        values=values,
        seen=_stored_values(known)
        | {"merged": "yes" if known and stored_cards.merged_into(db, known.id) else "no"}
        | {one.key: one.answer or "" for one in _stored_questions(known)},
        clashes=clashes,
        has_versions=known and any(restoring.earlier_versions(db, known, _PAGE, 0)),
        problem=problem and errors.message_for(problem),
        rival=rival,
        picture_url=f"/pictures?group={db.group}" if known else "/pictures",  # The card may not be in the chosen group.
        keyed_in=_keyed_abilities(known),
        **_draft(known, values),
    )
    return page, problem.status if problem else 409 if clashes else 200


@blueprint.post("/reading")
@blueprint.post(f"/{ID}/reading")
def reading(card_id: int = 0) -> str:
    known = stored_cards.by_id(site().db, card_id or number_in("id"))
    return render_template("library/editor-update.html", **_draft(known, _sent_values(known)))


@blueprint.post(f"/{ID}/remove")
def remove(card_id: int) -> Response:
    group_access.switch_to_request_group()
    card_editing.remove(site().db, card_id)
    return redirect(f"/library?gone={card_id}", 303)


@blueprint.post(f"/{ID}/restore")
def bring_back(card_id: int) -> Response:
    group_access.switch_to_request_group()
    db = site().db
    if rival := card_editing.find_duplicate(db, card_id, card_editing.require_card(db, card_id).card):
        return offer_merge(card_id, rival.id)
    card_editing.bring_back(db, card_id)
    return redirect("/library", 303)


def offer_merge(card_id: int, rival_id: int) -> Response:
    """Offer a merge when a card or a version can't come back, because another card has taken its name."""
    return redirect(f"/library/{card_id}/merge?into={rival_id}&taken", 303)


@blueprint.route(f"/{ID}/merge", methods=["GET", "POST"])
def merge(card_id: int) -> Response | str:
    db = site().db
    if request.method == "POST":
        group_access.switch_to_request_group()
        card_editing.merge(db, card_id, number_in("into"))
        return redirect(f"/library?gone={card_id}", 303)
    if "taken" in request.args:
        duplicate, kept = card_editing.require_card(db, card_id), card_editing.require_card(db, number_in("into"))
        return render_template("library/merging.html", duplicate=duplicate, kept=kept, taken=True)
    if "into" in request.args:
        duplicate, kept = card_editing.require_mergeable(db, card_id, number_in("into"))
        return render_template("library/merging.html", duplicate=duplicate, kept=kept)
    duplicate, query = card_editing.require_card(db, card_id), request.args.get("q", "")[:100]
    found = (
        stored_cards.matching(db, query, limit=_PAGE)
        if query
        else stored_cards.most_used(db, duplicate.card.cost, _PAGE)
    )
    found = [known for known in found if known.id != card_id and known.card.kind == duplicate.card.kind]
    found.sort(
        key=lambda known: (known.card.attack, known.card.health) != (duplicate.card.attack, duplicate.card.health)
    )
    return render_template("library/merge.html", duplicate=duplicate, query=query, found=found)


@blueprint.post("/example")
def load_example() -> Response:
    """Load both example decks, and show the first."""
    return redirect(f"/decks/{examples.load(group_access.ensure_group(), language.current())[0]}?examples", 303)


@blueprint.post("/imports/close")
def dismiss_import() -> Response:
    with site().db.writing():
        import_progress.close(site().db, number_in("total"))
    return redirect("/library", 303)
