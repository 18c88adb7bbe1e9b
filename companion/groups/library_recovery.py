"""A member whose seat has moved to a new phone gets back into the group, or gets a copy of its cards."""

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
    """Give the newcomer the seat, and membership too if the seat was a member's, since the host issued the key."""
    record = registry.table(place.table_id).record
    db, former = registry.db.within(record.group), record.players[place.seat]
    seats.use_seat_key(registry, place, newcomer.device_id)
    if former.device_id and stored_groups.has_phone(db, former.device_id):
        with suppress(OverLimit):  # The newcomer keeps the seat even if a limit stops them from joining.
            membership.join(db, newcomer._replace(name=former.name))


def copy_library(old: Database, new: Database) -> None:
    """Copy only what any guest can see, because nobody has confirmed who the seat's new phone belongs to."""
    with tempfile.TemporaryFile() as file:
        file.writelines(exporting.library_file_of(old))
        importing.store(new, importing.check(file))
