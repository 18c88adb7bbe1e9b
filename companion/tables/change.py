"""One command's changes to a table, written inside a transaction and published after it."""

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
# A longer silence is a break, not thinking time.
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
        self.closer_agrees = False  # the command has the word of the seat that may close the open challenge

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
        """Log a move, which can be undone. It ends a challenge only if its player may end that alone."""
        if not self._ends_game(state):
            size_limits.require_for_move(self.state, state, self.command)
        challenge = self.record.challenge
        if challenge and self.closer_agrees:
            self.update(challenge=None)
            with suppress(OverLimit):  # the move may be the one that ends the game
                self.add_aside(seat, challenge_fact(Kind.CHALLENGE_ENDED, seat, challenge, "played_past"))
            if challenge.by != seat and not self.record.shared_by:
                self.notify(challenge.by, "played_past")
        self._append(seat, facts, state, self.last.seq + 1, self.head.seq, self.last.revisions)
        self.head = self.last

    def add_return(
        self, seat: Seat, facts: list[Fact], to: Entry, state: State, revisions: stored_games.Revisions
    ) -> None:
        """Log a return to the position after an earlier move, as these amendments have it."""
        if self.closer_agrees and (challenge := self.record.challenge):
            self.update(challenge=None)
            facts = [*facts, challenge_fact(Kind.CHALLENGE_ENDED, seat, challenge, "mended")]
        self._append(seat, facts, state, to.seq, None, revisions)
        self.head = to

    def add_note(self, seat: Seat, fact: Fact, state: State | None = None) -> None:
        """Log something that no undo takes back."""
        self._append(seat, [fact], state or self.state, self.head.seq, None, self.last.revisions)

    def add_aside(self, seat: Seat, fact: Fact) -> None:
        """A note that the command brings about on its way, and that is not the command's own entry."""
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
    """`amount` is the entry challenged, and -1 for a rule."""
    entry = -1 if challenge.entry is None else challenge.entry
    return Fact(kind, Rule(challenge.rule or Rule.AGREEMENTS), seat, amount=entry, text=how)


def thinking_time(entry: Entry, now: float) -> float:
    """The seconds since this entry that count on the active player's clock."""
    return min(max(0.0, now - entry.at), LONGEST_COUNTED_PAUSE) if entry.state.phase == "playing" else 0.0
