"""The draft is the card being entered on the pad.

Its name and numbers come from the form, and its abilities from its text.
"""

from functools import partial
from typing import NamedTuple

import msgspec
from msgspec.structs import replace
from werkzeug.datastructures import MultiDict

from companion.cardtext import describing
from companion.cardtext.pad import key_effects
from companion.cardtext.pad.keys import BLANK, Keys
from companion.cardtext.pad.text_editing import Text
from companion.cardtext.reading import read_card
from companion.engine.cards import MAX_NAME, MAX_TEXT, Answer, Card
from companion.library import card_editing, keyed_abilities
from companion.problems import Malformed
from companion.runtime.pacing import paced
from companion.storage import stored_cards
from companion.storage.card_keys import fingerprint
from companion.storage.database import Database
from companion.web.common import language

Form = MultiDict[str, str]

_MOST_PRESSES = 40


class Draft(NamedTuple):
    card: Card  # The cost is not set yet, and a minion's missing numbers come from BLANK.
    complete: bool
    text: str


def keys_from_form(db: Database, form: Form) -> Keys:
    """Apply to the form's text the keys that were pressed since the server last sent that text."""
    bare = BLANK["minion" if form.get("kind", "minion") == "minion" else "spell"]
    read = partial(card_editing.read_text, db)
    text = Text(form.get("text", "")[:MAX_TEXT], bare, language.current(), read)
    keys = Keys(text, form.get("panel", ""), adding=bool(form.get("adding")))
    for key in paced(form.getlist("press")[:_MOST_PRESSES]):
        what, _, value = key.removeprefix("+").partition(":")
        if what == "kind" and value in BLANK:
            keys = Keys(keys.text.on(BLANK[value]))
        elif what == "known" and (known := stored_cards.by_key(db, value)):
            keys.summon(known.card)
        else:
            keys.press(key)
    return keys


def blank_keys() -> Keys:
    """Return the keys for a new minion. The page includes them, so that the pad opens without a request."""
    return Keys(Text("", BLANK["minion"], language.current(), read_card))


def summons(db: Database, keys: Keys, limit: int) -> list[Card]:
    """Return the named summon-only cards to offer when the effect being entered summons or transforms."""
    if not (keys.effect and key_effects.verb_of(keys.effect) in ("summon", "transform")):
        return []
    return [one.card for one in stored_cards.most_used(db, None, 5 * limit) if one.card.name][:limit]


def draft(db: Database, form: Form, keys: Keys, answers: tuple[Answer, ...] = ()) -> Draft:
    """Build the draft. If the library has this card with this text, its ambiguities aren't asked about again."""
    name, text = " ".join(form.get("name", "").split())[:MAX_NAME], keys.text.words.strip()
    attack, health = form.get("attack", type=int), form.get("health", type=int)
    bare = replace(keys.text.bare, name=name or None)
    if keys.on_minion:
        tribes = tuple(filter(None, (tribe.strip() for tribe in form.get("tribes", "").split(","))))
        bare = replace(bare, attack=attack or 0, health=health or 1, tribes=tribes)
    try:
        bare = msgspec.convert(msgspec.to_builtins(replace(bare, picture=form.get("picture", ""))), Card)
    except msgspec.ValidationError:
        raise Malformed("A card has at most four short tribes, and numbers up to 999.") from None
    complete = None not in (attack, health) if keys.on_minion else bool(name or text or bare.picture)
    if not text:
        return Draft(bare, complete, text)
    known = card_editing.find_with_text(db, replace(bare, cost=form.get("cost", 0, int) % 1000), text)
    answers = answers or (known.card.answers if known else ())
    return Draft(card_editing.read_text(db, replace(bare, answers=answers), text), complete, text)


def text_to_repair(db: Database, card: Card) -> str:
    """Return the printed text followed by whatever else the card does.

    If that reads as a different card, describe the card from scratch.
    """
    printed, spoken = card_editing.printed_text(db, card), language.current()
    bare = keyed_abilities.bare_of(card)
    said = describing.lines(card_editing.read_text(db, bare, printed), spoken)
    unsaid = [f"{line.words}." for line in describing.lines(card, spoken) if line not in said]
    joint = " " if printed.rstrip().endswith(".") else "\n"
    text = joint.join(filter(None, (printed, " ".join(unsaid))))
    if fingerprint(card_editing.read_text(db, bare, text)) == fingerprint(card):
        return text
    return describing.text(card, spoken)[:MAX_TEXT]
