"""Putting a phone out of a group, and what it gets back if it is let in again."""

import time
from collections.abc import Callable
from contextlib import suppress

from companion.groups import membership
from companion.problems import Stale, Unknown
from companion.runtime.pacing import paced
from companion.storage import games, groups
from companion.storage.database import Database
from companion.tables import removal
from companion.tables.change import TableChange
from companion.tables.hall import Hall


def remove_phone(hall: Hall, db: Database, phone_id: int, asker: str) -> None:
    """A phone that is put out has seen the link, so that is replaced. One that leaves may come back by it."""
    holder = _removable(db, phone_id)
    if holder != asker:  # seats go first, so that a removal that is cut short can be repeated
        _at_its_tables(hall, db, holder, removal.lock)
    with db.writing():
        _removable(db, phone_id)
        groups.delete_phone(db, phone_id)
        if holder != asker:
            groups.add_removal(db, holder, time.time())
            membership.replace_link(db)
    if holder != asker:  # it may have opened a table meanwhile
        _at_its_tables(hall, db, holder, removal.lock)


def give_seats_back(hall: Hall, db: Database, holder: str) -> None:
    if groups.has_phone(db, holder):
        _at_its_tables(hall, db, holder, removal.unlock)


def _removable(db: Database, phone_id: int) -> str:
    phones = groups.phones(db)
    phone = next((phone for phone in phones if phone.id == phone_id), None)
    if phone is None:
        raise Unknown("That phone is not in the group.")
    if len(phones) == 1:
        raise Stale("This is the group's only phone. Add another first, or delete the group.")
    return phone.holder


def _at_its_tables(hall: Hall, db: Database, holder: str, step: Callable[[TableChange, str], None]) -> None:
    for table_id in paced(groups.tables_naming(db, holder)):
        with suppress(games.Damaged, Unknown), hall.changing(hall.table(table_id)) as change:
            step(change, holder)
