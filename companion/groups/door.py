"""Letting a guest in at a table. It takes a tap from the guest and one from a member, in either order."""

import time
from typing import NamedTuple

from companion.engine.state import SEATS
from companion.groups import membership
from companion.storage import groups
from companion.storage.database import Database
from companion.storage.groups import Admission, Step
from companion.storage.records import TableRecord
from companion.tables import removal

OPEN_HOURS = 24


class Guest(NamedTuple):
    holder: str
    name: str
    begun: Admission | None

    @property
    def id(self) -> str:
        """Names the phone and not the seat, which may change hands under a member's thumb."""
        return self.holder[:12]


def guests(db: Database, record: TableRecord) -> list[Guest]:
    since = time.time() - OPEN_HOURS * 3600
    return [
        Guest(player.holder, player.name, groups.admission(db, player.holder, since))
        for player in (record.players[seat] for seat in SEATS)
        if player.holder and not removal.is_locked(player.holder) and not groups.has_phone(db, player.holder)
    ]


def take_step(db: Database, guest: Guest, step: Step, device: str = "") -> None:
    with db.writing():
        if guest.begun and guest.begun.step != step:
            membership.join(db, membership.Newcomer(guest.holder, guest.name, device or guest.begun.device))
        else:
            groups.set_admission(db, guest.holder, Admission(step, device), time.time())
