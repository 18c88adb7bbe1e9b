"""A way back to a group's cards for a member whose seat has moved to a new phone."""

import tempfile
from contextlib import suppress

from companion.groups import membership
from companion.groups.files import exporting, importing
from companion.problems import OverLimit
from companion.storage import stored_games, stored_groups
from companion.storage.database import Database
from companion.tables.registry import TableRegistry
from companion.tables.seating import seats


def use_seat_key(registry: TableRegistry, place: stored_games.SeatKey, newcomer: membership.Newcomer) -> None:
    """The host vouches for whoever has the key, so a member's seat brings the membership with it."""
    record = registry.table(place.table_id).record
    db, former = registry.db.within(record.group), record.players[place.seat]
    seats.use_seat_key(registry, place, newcomer.device_id)
    if former.device_id and stored_groups.has_phone(db, former.device_id):
        with suppress(OverLimit):  # the seat is still rescued
            membership.join(db, newcomer._replace(name=former.name))


def copy_library(old: Database, new: Database) -> None:
    """Nobody vouches for a seat that was handed over or taken, so only what any guest can see is copied."""
    with tempfile.TemporaryFile() as file:
        file.writelines(exporting.library_file_of(old))
        importing.store(new, importing.check(file))
