"""This step stores with each card the edition of the text reader that read it, and the tribes that it declares.

No text is read here, so that the server starts at once. `library.rereading` reads the texts afterwards.
"""

from contextlib import suppress

import msgspec
from sqlite_utils import Database

from companion.engine.cards import Card
from companion.storage import card_keys

_STATEMENTS = (
    "alter table cards add column read_by text not null default ''",
    "alter table cards add column tribes text not null default ''",
    "create index cards_read_by on cards (group_id, read_by) where text != ''",
    "create index cards_tribes on cards (group_id, tribes) where tribes != '' and not removed",
)


def migrate(db: Database) -> None:
    for statement in _STATEMENTS:
        db.execute(statement)
    query = """select id, cast(card as blob), cast(text as blob) from cards where instr(card, 'tribe')"""
    for card_id, stored, text in db.execute(query).fetchall():
        with suppress(msgspec.DecodeError, ValueError):  # A damaged card stays as it is.
            card = msgspec.json.decode(stored, type=Card)
            own = card_keys.tribes_without_guess(card, text.decode(errors="replace"))
            tribes = card_keys.declared_tribes(msgspec.structs.replace(card, tribes=own))
            db.execute("update cards set tribes = ? where id = ?", ("\n".join(tribes), card_id))
