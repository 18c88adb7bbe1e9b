"""A viewer is one browser at one table. It knows which seats the browser plays and what it may see."""

from dataclasses import dataclass

from companion.engine.legality import NamedCards
from companion.engine.state import SEATS, Seat
from companion.library import decks
from companion.problems import Forbidden
from companion.storage.records import Deck
from companion.tables.live_table import Table
from companion.tables.seating import seats
from companion.web.common import device
from companion.web.common.site import site
from companion.web.words.names import Names


@dataclass(slots=True)
class Viewer:
    table: Table
    device_id: str
    own: Seat | None  # A watcher has no seat of their own.
    both: bool
    names: Names

    @classmethod
    def for_device(cls, table: Table, device_id: str) -> "Viewer":
        record = table.record
        return cls(
            table, device_id, seats.own_seat(record, device_id), seats.logs_for_both(record, device_id), Names(record)
        )

    @property
    def path(self) -> str:
        return f"/t/{self.table.id}"

    @property
    def seat(self) -> Seat | None:
        """Return the seat that this browser's taps move for. On a shared phone it follows the turn."""
        return self.table.state.active if self.both and self.table.state.phase != "setup" else self.own

    @property
    def seats(self) -> tuple[Seat, ...]:
        return SEATS if self.both else (self.own,) if self.own else ()

    @property
    def facing(self) -> bool:
        return self.both and self.table.record.layout == "facing" and self.table.state.phase == "playing"

    @property
    def near(self) -> Seat:
        """Return the side that is drawn next to the controls."""
        return self.table.state.active if self.facing else self.own or "a"

    @property
    def may_invite(self) -> bool:
        return self.own is not None or self.device_id == self.table.record.display

    def may_see_deck(self, seat: Seat) -> bool:
        record = self.table.record
        return (
            seat == self.own
            or (self.both and record.players[seat].device_id is None)
            or self.table.state.phase == "over"
        )

    def deck(self, seat: Seat) -> Deck | None:
        """Return the seat's deck as the library has it, if the seat has picked one and this browser may see it."""
        record = self.table.record
        deck = record.players[seat].deck if self.may_see_deck(seat) else None
        return decks.current_version(site().registry.db.within(record.group), deck)

    def named_cards(self, seat: Seat) -> NamedCards:
        return seats.named_cards(site().registry.db, self.table.record, seat)

    def require_seat(self) -> Seat:
        if self.seat is None:
            raise Forbidden("You are only watching this table.")
        return self.seat


def viewer_at(table_id: str) -> Viewer:
    return Viewer.for_device(site().registry.table(table_id), device.device_id())
