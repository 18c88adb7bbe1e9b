"""A way back to a group's cards for a member whose seat has moved to a new phone."""

import tempfile
from contextlib import suppress

from companion.groups import exporting, importing, membership
from companion.problems import OverLimit
from companion.storage import games, groups
from companion.storage.database import Database
from companion.tables import seats
from companion.tables.hall import Hall


def use_seat_key(hall: Hall, place: games.SeatKey, newcomer: membership.Newcomer) -> None:
    """The host vouches for whoever has the key, so a member's seat brings the membership with it."""
    record = hall.table(place.table_id).record
    db, former = hall.db.within(record.group), record.players[place.seat]
    seats.use_seat_key(hall, place, newcomer.holder)
    if former.holder and groups.has_phone(db, former.holder):
        with suppress(OverLimit):  # the seat is still rescued
            membership.join(db, newcomer._replace(name=former.name))


def copy_library(old: Database, new: Database) -> None:
    """Nobody vouches for a seat that was handed over or taken, so only what any guest can see is copied."""
    with tempfile.TemporaryFile() as file:
        file.writelines(exporting.library_file_of(old))
        importing.store(new, importing.check(file))
