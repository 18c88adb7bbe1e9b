"""An export leaves out former names, but its texts may still use one for a renamed token. The import recovers such
names from the texts.
"""

import re

from msgspec.structs import replace

from companion.cardtext.clauses.summons import same_numbers, summonable
from companion.cardtext.reading import read
from companion.case_folding import loose
from companion.engine.cards import MAX_NAME, Card, summoned_by
from companion.library import card_editing, keyed_abilities, summons
from companion.runtime.pacing import paced
from companion.storage import stored_cards
from companion.storage.database import Database

_TRIED = 8  # At most this many names are tried in one text.


def _as_named_in_text(card: Card, text: str, token: Card) -> Card:
    """Find what the text calls the token, by trying each run of capitalised words as its name.

    Trying is needed because the text reader recognises a summon with no numbers only if it knows the name.
    """
    marked = "".join(word if word[0].isupper() or word == " " else "|" for word in re.findall(r"\w+|\W", text))
    names = [run.strip() for run in marked.split("|") if 0 < len(run.strip()) <= MAX_NAME]
    for name in paced(names[:_TRIED]):
        called = replace(token, name=name)
        if called in summoned_by(read(keyed_abilities.bare_of(card), text, summonable([called])).card.all_effects()):
            return called
    return token


def recover(db: Database, card: Card, text: str) -> None:
    """Store the name that the text uses as a former name of the token that the card summons.

    This function lets other requests run, so it must not be called inside a transaction.
    """
    held = summoned_by(card.all_effects())
    if not text or all(loose(one.name or "") in loose(text) for one in held):
        return
    said = summoned_by(card_editing.read_text(db, keyed_abilities.bare_of(card), text).all_effects())
    if len(said) < len(held):
        said = [one if one in said else _as_named_in_text(card, text, one) for one in held]
    if len(said) != len(held):
        return
    for old, now in zip(said, held, strict=True):
        token = stored_cards.by_key(db, now.key)
        is_free = old.name and not (summons.token_for(db, old) or stored_cards.by_alias(db, old.key))
        if token and token.card.cost is None and old.key != now.key and is_free and same_numbers(old, now):
            with db.writing():
                stored_cards.add_alias(db, token.id, old.key)
