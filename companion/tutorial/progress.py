"""How far each browser has come. It is kept in memory only, and outside the hall, so no real table's route finds it."""

import time
from collections import OrderedDict

import msgspec

from companion.storage.groups import NO_GROUP
from companion.storage.records import Entry, Player, TableRecord
from companion.tables.live import Table
from companion.tutorial.positions import Position, positions

MOST_KEPT = 5000
IDLE_HOURS = 24


def table_at(position: Position, holder: str, seq: int) -> Table:
    """A table with no id, no code and no earlier moves, which is enough to draw a board."""
    record = TableRecord("", "", 0, {"a": Player(holder), "b": Player()}, group=NO_GROUP)
    entry = Entry(seq, None, "a", 0, msgspec.Raw(b"null"), position.facts, position.state, seq, None, (0, 0), 0)
    return Table(record, entry, entry)


class Progress:
    """One browser's game. Its `table` holds the streams, and counts the changes."""

    def __init__(self, holder: str) -> None:
        self.holder = holder
        self.step = 0
        self.used = time.monotonic()
        # An open page remembers the numbers that it has sent, so a later game must not repeat them.
        self.table = table_at(positions("en")[0], holder, int(time.time() * 100) % 10**11)

    @property
    def seq(self) -> int:
        return self.table.last.seq

    def go_to(self, step: int) -> None:
        moved = table_at(positions("en")[step], self.holder, self.seq + 1)
        self.step = step
        self.table.publish(moved.record, moved.last, moved.head)


class Learners:
    def __init__(self) -> None:
        self._by_holder: OrderedDict[str, Progress] = OrderedDict()  # the longest unused first

    def __len__(self) -> int:
        return len(self._by_holder)

    def find(self, holder: str) -> Progress | None:
        self._clear()
        if found := self._by_holder.get(holder):
            found.used = time.monotonic()
            self._by_holder.move_to_end(holder)
        return found

    def start(self, holder: str) -> None:
        if found := self.find(holder):
            found.go_to(0)
        else:
            self._by_holder[holder] = Progress(holder)
            self._clear()

    def _clear(self) -> None:
        since = time.monotonic() - IDLE_HOURS * 3600
        while self._by_holder and (len(self) > MOST_KEPT or next(iter(self._by_holder.values())).used < since):
            for listener in self._by_holder.popitem(last=False)[1].table.listeners:
                listener.hang_up()
