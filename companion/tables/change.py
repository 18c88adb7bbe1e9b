"""A `TableChange` collects what one command changes. It is written in a transaction and published afterwards."""

import time
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from companion.engine.facts import Fact, Kind
from companion.engine.rules import Rule
from companion.engine.state import SEATS, Seat, State
from companion.problems import OverLimit
from companion.storage import stored_games
from companion.storage.database import Database
from companion.storage.records import Challenge, Ending, Entry, Notice, Terms
from companion.tables import size_limits
from companion.tables.live_table import Table

MAX_ENTRIES = 5000
# A pause counts as thinking time up to this many seconds, and as a break after that.
LONGEST_COUNTED_PAUSE = 900.0
_NOTICES_KEPT = 8


class TableChange:
    def __init__(self, db: Database, table: Table) -> None:
        self.db = db.within(table.record.group)
        self.table = table
        self.record = table.record
        self.last = table.last
        self.head = table.head
        self.request: str | None = None
        self.command: object = None
        self.from_page = False
        # This is true when the seat that may close the open challenge has sent or agreed to the command.
        self.closer_agrees = False

    @property
    def state(self) -> State:
        return self.last.state

    def update(self, **fields: Any) -> None:
        self.record = replace(self.record, **fields)

    def update_player(self, seat: Seat, **fields: Any) -> None:
        self.update(players={**self.record.players, seat: replace(self.record.players[seat], **fields)})

    def notify(self, seat: Seat, ending: Ending, terms: Terms | None = None) -> None:
        notice = Notice(seat, ending, self.state.turn, terms)
        self.update(notices=(*self.record.notices, notice)[-_NOTICES_KEPT:])

    def add_move(self, seat: Seat, facts: list[Fact], state: State) -> None:
        """Log a move, which can be undone. The move closes an open challenge only if `closer_agrees` is set."""
        if not self._ends_game(state):
            size_limits.require_for_move(self.state, state, self.command)
        challenge = self.record.challenge
        if challenge and self.closer_agrees:
            self.update(challenge=None)
            with suppress(OverLimit):  # A full log must not block a move that ends the game.
                self.add_aside(seat, challenge_fact(Kind.CHALLENGE_ENDED, seat, challenge, "played_past"))
            if challenge.by != seat and not self.record.shared_by:
                self.notify(challenge.by, "played_past")
        self._append(seat, facts, state, self.last.seq + 1, self.head.seq, self.last.revisions)
        self.head = self.last

    def add_return(
        self, seat: Seat, facts: list[Fact], to: Entry, state: State, revisions: stored_games.Revisions
    ) -> None:
        """Log a return to the position after the move `to`, with `revisions` as the game's amendments."""
        if self.closer_agrees and (challenge := self.record.challenge):
            self.update(challenge=None)
            facts = [*facts, challenge_fact(Kind.CHALLENGE_ENDED, seat, challenge, "mended")]
        self._append(seat, facts, state, to.seq, None, revisions)
        self.head = to

    def add_note(self, seat: Seat, fact: Fact, state: State | None = None) -> None:
        """Log an entry that is not a move, so that no undo takes it back."""
        self._append(seat, [fact], state or self.state, self.head.seq, None, self.last.revisions)

    def add_aside(self, seat: Seat, fact: Fact) -> None:
        """Log a note that is a side effect of the command, and so carries neither the command nor its id."""
        request, command, self.request, self.command = self.request, self.command, None, None
        try:
            self.add_note(seat, fact)
        finally:
            self.request, self.command = request, command

    def _ends_game(self, state: State) -> bool:
        return state.phase == "over" and self.state.phase != "over"

    def _append(
        self,
        seat: Seat,
        facts: list[Fact],
        state: State,
        head: int,
        parent: int | None,
        revisions: stored_games.Revisions,
    ) -> None:
        before = self.last
        # A full log or group still takes the move that ends its game.
        ends_game = self._ends_game(state)
        if not ends_game:
            size_limits.require_room_in_log(self.db, self.table)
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
            revisions,
        )
        self.request = None
        stored_games.append(self.db, self.record.id, self.last)
        if before.state.phase == "setup" and state.phase != "setup":
            stored_games.mark_started(self.db, self.record.id)


def challenge_fact(kind: Kind, seat: Seat, challenge: Challenge, how: str = "") -> Fact:
    """Build a fact about a challenge. Its `amount` is the challenged entry, or -1 if a rule is challenged."""
    entry = -1 if challenge.entry is None else challenge.entry
    return Fact(kind, Rule(challenge.rule or Rule.AGREEMENTS), seat, amount=entry, text=how)


def thinking_time(entry: Entry, now: float) -> float:
    """Return the seconds since this entry that count on the active player's clock."""
    return min(max(0.0, now - entry.at), LONGEST_COUNTED_PAUSE) if entry.state.phase == "playing" else 0.0
