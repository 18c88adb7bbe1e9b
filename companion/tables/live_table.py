"""A `Table` holds a game's current state in memory, and wakes the streams that listen to it."""

import itertools
import time
from collections import deque

from companion.engine.state import SEATS, Seat, State
from companion.problems import OverLimit
from companion.runtime.tasks import Event, RLock
from companion.storage.records import Entry, TableRecord

MAX_STREAMS_A_SEAT = 16
MAX_WATCHERS = 48

# Stamps order the boards that a page receives. They start from the clock, so they keep growing after a restart.
_stamps = itertools.count(time.time_ns() // 1000)


class Listener:
    """A listener is one open stream. Publishing never waits for it, so a stalled one misses older positions."""

    def __init__(self, device_id: str) -> None:
        self.device_id = device_id
        self.wake = Event()
        self.unsent: deque[Entry] = deque(maxlen=32)
        self.hung_up = False

    def hang_up(self) -> None:
        self.hung_up = True
        self.wake.set()


class Table:
    def __init__(self, record: TableRecord, last: Entry, head: Entry) -> None:
        self.record = record
        self.last = last
        self.head = head
        self.stamp = next(_stamps)
        # This caches the `seq` up to which the log has been measured, and the log's bytes up to there.
        self.counted_log_size = (-1, 0)
        self.listeners: list[Listener] = []
        # Other requests run while an amendment is replayed and stored, so amendments take turns under this lock.
        self.amendment_lock = RLock()

    @property
    def id(self) -> str:
        return self.record.id

    @property
    def state(self) -> State:
        return self.last.state

    def publish(self, record: TableRecord, last: Entry, head: Entry) -> None:
        """Make a committed change current and wake the listeners. Never call this before the commit."""
        self.record, self.last, self.head, self.stamp = record, last, head, next(_stamps)
        for listener in self.listeners:
            listener.unsent.append(last)
        # The player to move is woken last. That screen is the slowest to draw, because of its previews, and it already
        # shows the outcome as pending.
        to_move = record.players[last.state.active].device_id
        for listener in sorted(self.listeners, key=lambda one: one.device_id == to_move):
            listener.wake.set()

    def require_room_for(self, device_id: str) -> None:
        seated = {player.device_id for player in self.record.players.values()}
        if device_id in seated:
            if sum(listener.device_id == device_id for listener in self.listeners) >= MAX_STREAMS_A_SEAT:
                raise OverLimit("Too many screens are open at this table. Close one and try again.")
        elif sum(listener.device_id not in seated for listener in self.listeners) >= MAX_WATCHERS:
            raise OverLimit("This table already has %(limit)s watchers, which is its limit.", limit=MAX_WATCHERS)

    def listen(self, device_id: str) -> Listener:
        listener = Listener(device_id)
        self.listeners.append(listener)
        self._wake_all()
        return listener

    def forget(self, listener: Listener) -> None:
        self.listeners.remove(listener)
        self._wake_all()

    def connected(self) -> list[Seat]:
        device_ids = {listener.device_id for listener in self.listeners}
        return [seat for seat in SEATS if self.record.players[seat].device_id in device_ids]

    def _wake_all(self) -> None:
        for listener in self.listeners:
            listener.wake.set()
