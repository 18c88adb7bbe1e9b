"""A phone that is removed from a group has its seats locked, and gets them back if it is let in again."""

import time
from collections.abc import Callable
from contextlib import suppress

from companion.groups import membership
from companion.problems import Stale, Unknown
from companion.runtime.pacing import paced
from companion.storage import stored_games, stored_groups
from companion.storage.database import Database
from companion.tables.change import TableChange
from companion.tables.registry import TableRegistry
from companion.tables.seating import locked_seats


def remove_phone(registry: TableRegistry, db: Database, phone_id: int, asker: str) -> None:
    """Take a phone out of the group.

    If another member removes it, the link is replaced, because the phone has seen that link. A phone that leaves by
    itself may come back by the same link.
    """
    device_id = _removable(db, phone_id)
    if device_id != asker:  # Seats are locked first, so that a removal that is cut short can be repeated.
        _at_its_tables(registry, db, device_id, locked_seats.lock)
    with db.writing():
        _removable(db, phone_id)
        stored_groups.delete_phone(db, phone_id)
        if device_id != asker:
            stored_groups.add_removal(db, device_id, time.time())
            membership.replace_link(db)
    if device_id != asker:  # The phone may have opened a table meanwhile.
        _at_its_tables(registry, db, device_id, locked_seats.lock)


def give_seats_back(registry: TableRegistry, db: Database, device_id: str) -> None:
    if stored_groups.has_phone(db, device_id):
        _at_its_tables(registry, db, device_id, locked_seats.unlock)


def _removable(db: Database, phone_id: int) -> str:
    phones = stored_groups.phones(db)
    phone = next((phone for phone in phones if phone.id == phone_id), None)
    if phone is None:
        raise Unknown("That phone is not in the group.")
    if len(phones) == 1:
        raise Stale("This is the group's only phone. Add another first, or delete the group.")
    return phone.device_id


def _at_its_tables(
    registry: TableRegistry, db: Database, device_id: str, step: Callable[[TableChange, str], None]
) -> None:
    for table_id in paced(stored_groups.tables_naming(db, device_id)):
        with suppress(stored_games.Damaged, Unknown), registry.changing(registry.table(table_id)) as change:
            step(change, device_id)
