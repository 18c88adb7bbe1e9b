"""A guest at a table joins the group after one tap of their own and one from a member, in either order."""

import time
from typing import NamedTuple

from companion.engine.state import SEATS
from companion.groups import membership
from companion.storage import stored_groups
from companion.storage.database import Database
from companion.storage.records import TableRecord
from companion.storage.stored_groups import Admission, Step
from companion.tables.seating import locked_seats

OPEN_HOURS = 24


class Guest(NamedTuple):
    device_id: str
    name: str
    begun: Admission | None

    @property
    def id(self) -> str:
        """The id names the phone and not the seat, because the seat may change hands just before a member taps."""
        return self.device_id[:12]


def guests(db: Database, record: TableRecord) -> list[Guest]:
    since = time.time() - OPEN_HOURS * 3600
    return [
        Guest(player.device_id, player.name, stored_groups.admission(db, player.device_id, since))
        for player in (record.players[seat] for seat in SEATS)
        if player.device_id
        and not locked_seats.is_locked(player.device_id)
        and not stored_groups.has_phone(db, player.device_id)
    ]


def take_step(db: Database, guest: Guest, step: Step, device: str = "") -> None:
    with db.writing():
        if guest.begun and guest.begun.step != step:
            membership.join(db, membership.Newcomer(guest.device_id, guest.name, device or guest.begun.device))
        else:
            stored_groups.set_admission(db, guest.device_id, Admission(step, device), time.time())
