"""One command's changes to a table, written inside a transaction and published after it."""

import time
from typing import Any

import msgspec
from msgspec.structs import replace

from companion.engine.facts import Fact
from companion.engine.state import SEATS, Seat, State
from companion.problems import OverLimit
from companion.storage import games
from companion.storage.database import Database
from companion.storage.records import Entry
from companion.tables.live import Table

MAX_ENTRIES = 5000
# A longer silence is a break, not thinking time.
LONGEST_COUNTED_PAUSE = 900.0


class Change:
    def __init__(self, db: Database, table: Table) -> None:
        self.db = db.within(table.record.group)
        self.table = table
        self.record = table.record
        self.last = table.last
        self.head = table.head
        self.request: str | None = None
        self.command: object = None

    @property
    def state(self) -> State:
        return self.last.state

    def amend(self, **fields: Any) -> None:
        self.record = replace(self.record, **fields)

    def amend_player(self, seat: Seat, **fields: Any) -> None:
        self.amend(players={**self.record.players, seat: replace(self.record.players[seat], **fields)})

    def add_move(self, seat: Seat, facts: list[Fact], state: State) -> None:
        """Log a move, which can be undone."""
        self._append(seat, facts, state, head=self.last.seq + 1, parent=self.head.seq)
        self.head = self.last
        self._position_changed()

    def add_return(self, seat: Seat, fact: Fact, to: Entry, state: State) -> None:
        """Log a return to the position after an earlier move."""
        self._append(seat, [fact], state, head=to.seq, parent=None)
        self.head = to
        self._position_changed()

    def add_note(self, seat: Seat, fact: Fact, state: State | None = None) -> None:
        """Log something that no undo takes back."""
        self._append(seat, [fact], state or self.state, head=self.head.seq, parent=None)

    def _position_changed(self) -> None:
        if self.record.proposal or self.record.challenge or self.record.declined:
            self.amend(proposal=None, challenge=None, declined=None)

    def _append(self, seat: Seat, facts: list[Fact], state: State, head: int, parent: int | None) -> None:
        before = self.last
        # A full log still takes the move that ends its game.
        ends_game = state.phase == "over" and before.state.phase != "over"
        if before.seq >= MAX_ENTRIES and not ends_game:
            raise OverLimit(
                "This game's log is full (%(limit)s entries). Concede, and open a new table.", limit=MAX_ENTRIES
            )
        now = time.time()
        spent = thinking_time(before, now)
        used_a, used_b = (
            round(used + spent * (player == before.state.active), 2)
            for player, used in zip(SEATS, before.used, strict=True)
        )
        turn_used = round(before.turn_used + spent, 2) if state.turn == before.state.turn else 0.0
        move = msgspec.Raw(msgspec.json.encode(self.command))
        self.last = Entry(
            before.seq + 1,
            self.request,
            seat,
            now,
            move,
            tuple(facts),
            state,
            head,
            parent,
            (used_a, used_b),
            turn_used,
        )
        self.request = None
        games.append(self.db, self.record.id, self.last)
        if before.state.phase == "setup" and state.phase != "setup":
            games.mark_started(self.db, self.record.id)


def thinking_time(entry: Entry, now: float) -> float:
    """The seconds since this entry that count on the active player's clock."""
    return min(max(0.0, now - entry.at), LONGEST_COUNTED_PAUSE) if entry.state.phase == "playing" else 0.0
