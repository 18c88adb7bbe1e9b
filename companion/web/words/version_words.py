"""This module lists the differences between two versions of a library card, and names what caused a change."""

from typing import NamedTuple

from companion.library.files.fields import with_face, without_looks
from companion.storage.records import KnownCard
from companion.web.common.language import _
from companion.web.words import card_words


class Difference(NamedTuple):
    label: str
    before: str
    after: str


def field_labels() -> dict[str, str]:
    return {
        "name": _("Name"),
        "cost": _("Cost"),
        "attack": _("Attack"),
        "health": _("Health"),
        "tribe": _("Tribe"),
        "text": _("Text"),
        "picture": _("Picture"),
        "figure": _("Emoji"),
    }


def cause_words() -> dict[str, str]:
    return {"import": _("An import"), "scan": _("A scan"), "merge": _("A merge"), "undo": _("An undoing")}


def _shown(known: KnownCard) -> dict[str, str]:
    card = known.card
    plain = {field: getattr(card, field) for field in ("name", "cost", "attack", "health")}
    plain |= {"tribe": ", ".join(card.tribes), "text": known.text or card_words.text(card), "figure": card.figure}
    return {field: "" if value is None else str(value) for field, value in plain.items()}


def differences(before: KnownCard, after: KnownCard) -> list[Difference]:
    labels, old, new = field_labels(), _shown(before), _shown(after)
    found = [Difference(labels[field], old[field], new[field]) for field in old if old[field] != new[field]]
    if old["text"] == new["text"] and before.card.kind == after.card.kind:
        was, now = with_face(without_looks(before.card), after.card), without_looks(after.card)
        if was != now and card_words.text(was) != card_words.text(now):
            found.append(Difference(_("Abilities"), card_words.text(was), card_words.text(now)))
    if before.card.picture != after.card.picture:
        later = _("another picture") if before.card.picture else _("a picture")
        found.append(
            Difference(labels["picture"], before.card.picture and _("a picture"), after.card.picture and later)
        )
    return found
