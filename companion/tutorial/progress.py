"""This module tracks how far each browser has come in the tutorial.

Tutorial games are kept in memory and outside the table registry, so the routes of real tables can't reach them.
"""

import time
from collections import OrderedDict

import msgspec

from companion.storage.database import NO_GROUP
from companion.storage.records import Entry, Player, TableRecord
from companion.tables.live_table import Table
from companion.tutorial.positions import Position, positions

MAX_LEARNERS = 5000
IDLE_HOURS = 24


def table_at(position: Position, device_id: str, seq: int) -> Table:
    """Make a table with no id, no code and no earlier moves, which is enough to draw a board."""
    record = TableRecord("", "", 0, {"a": Player(device_id), "b": Player()}, group=NO_GROUP)
    entry = Entry(seq, None, "a", 0, msgspec.Raw(b"null"), position.facts, position.state, seq, None, (0, 0), 0)
    return Table(record, entry, entry)


class LearnerProgress:
    """This is one browser's tutorial game. Its `table` holds the open event streams and numbers the changes."""

    def __init__(self, device_id: str) -> None:
        self.device_id = device_id
        self.step = 0
        self.used = time.monotonic()
        # Numbering starts from the clock, because an open page remembers the numbers that it has sent, and a later game
        # must not repeat them.
        self.table = table_at(positions("en")[0], device_id, int(time.time() * 100) % 10**11)

    @property
    def seq(self) -> int:
        return self.table.last.seq

    def go_to(self, step: int) -> None:
        moved = table_at(positions("en")[step], self.device_id, self.seq + 1)
        self.step = step
        self.table.publish(moved.record, moved.last, moved.head)


class Learners:
    def __init__(self) -> None:
        self._by_device: OrderedDict[str, LearnerProgress] = OrderedDict()  # The longest unused game is first.

    def __len__(self) -> int:
        return len(self._by_device)

    def find(self, device_id: str) -> LearnerProgress | None:
        self._drop_unused()
        if found := self._by_device.get(device_id):
            found.used = time.monotonic()
            self._by_device.move_to_end(device_id)
        return found

    def start(self, device_id: str) -> None:
        if found := self.find(device_id):
            found.go_to(0)
        else:
            self._by_device[device_id] = LearnerProgress(device_id)
            self._drop_unused()

    def _drop_unused(self) -> None:
        since = time.monotonic() - IDLE_HOURS * 3600
        while self._by_device and (len(self) > MAX_LEARNERS or next(iter(self._by_device.values())).used < since):
            for listener in self._by_device.popitem(last=False)[1].table.listeners:
                listener.hang_up()
