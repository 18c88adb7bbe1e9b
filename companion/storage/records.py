"""These structs define the JSON in which tables, log entries, cards and decks are stored.

Stored documents must always open. A new field therefore needs a default, and any other change needs a migration.
"""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from companion.engine.cards import Card, Value
from companion.engine.facts import Fact
from companion.engine.moves import Move
from companion.engine.state import Option, Seat, State
from companion.engine.taking_a_count import Counted, Turn

MAX_HOUSE_RULE = 300
HouseRuleText = Annotated[str, Meta(min_length=1, max_length=MAX_HOUSE_RULE)]
Seq = Annotated[int, Meta(ge=0, le=10**12)]
Dropped = Annotated[tuple[Seq, ...], Meta(max_length=100)]
Layout = Literal["upright", "facing"]


class DeckLine(Value, frozen=True):
    """A line is one card of a deck. Only a table's copy of a deck fills in `card`; the library's decks don't."""

    key: str
    name: str = ""
    card: Card | None = None
    id: int = 0  # This is the library card's id, or 0 while only its name is known.
    former: tuple[str, ...] = ()  # A game may have marked the card as played under one of these former keys.


class Deck(Value, frozen=True):
    id: int
    name: str
    lines: tuple[DeckLine, ...] = ()


class KnownCard(Value, frozen=True):
    id: int
    card: Card
    text: str = ""
    removed: bool = False


class Term(Value, frozen=True, tag_field="to"):
    """A term is something that one player proposes and the other accepts or declines."""


class Rewind(Term, frozen=True, tag="rewind"):
    """Go back to before a move, or take back one rewind or amendment."""

    before: Seq
    drop: Dropped = ()  # `drop` and `rewind_to` work as in `Amend`, when taking something back replays later moves.
    rewind_to: Seq | None = None


class Amend(Term, frozen=True, tag="amend"):
    """Put `move` in an entry's place, or strike the entry out, and replay the later moves."""

    entry: Seq
    move: Move | None
    drop: Dropped = ()  # These later moves are left out.
    rewind_to: Seq | None = None  # This later move is left out, with all that follow it.


class SetOption(Term, frozen=True, tag="set_option"):
    option: Option
    value: bool


class AddHouseRule(Term, frozen=True, tag="add_house_rule"):
    text: HouseRuleText


class DropHouseRule(Term, frozen=True, tag="drop_house_rule"):
    text: HouseRuleText


class LimitTurns(Term, frozen=True, tag="limit_turns"):
    seconds: Annotated[int, Meta(ge=0, le=900)]


class CallDraw(Term, frozen=True, tag="draw"):
    pass


class Rematch(Term, frozen=True, tag="rematch"):
    pass


class SharePhone(Term, frozen=True, tag="share_phone"):
    layout: Layout


class SwapSeats(Term, frozen=True, tag="swap_seats"):
    pass


class TakeCount(Term, frozen=True, tag="take_count"):
    """Accept the numbers that the players counted on a phone while the host was unreachable."""

    since: Seq  # This was the log's last entry when the count began.
    turn: Turn
    a: Counted
    b: Counted

    @property
    def sides(self) -> dict[Seat, Counted]:
        return {"a": self.a, "b": self.b}


Terms = (
    Rewind | Amend | SetOption | AddHouseRule | DropHouseRule | LimitTurns | CallDraw | Rematch | SharePhone | SwapSeats
    | TakeCount
)  # fmt: skip
SeatNews = Literal["seats_swapped", "seat_taken", "seat_left"]
Ending = Literal[SeatNews, "declined", "withdrawn", "overtaken", "challenge_closed", "played_past"]


class Proposal(Value, frozen=True):
    id: str
    by: Seat
    terms: Terms


class Notice(Value, frozen=True):
    """A notice tells a player that somebody else ended a proposal or a challenge, or changed the seats."""

    to: Seat
    ending: Ending
    turn: int = 0
    terms: Terms | None = None


class Challenge(Value, frozen=True):
    id: str
    by: Seat
    entry: int | None = None
    rule: str | None = None
    toss: Seat | None = None
    refused: bool = False
    on_one_phone: bool = False  # The challenge was raised on a phone that logged for both seats.
    earlier_proposals: tuple[str, ...] = ()  # These were already waiting, so they don't settle the challenge.

    @property
    def closer(self) -> Seat:
        """This is the only seat that may close the challenge alone."""
        return self.toss or self.by


class SeatRequest(Value, frozen=True):
    """A new device asks for a seat. Both screens show `number`, so the opponent knows who is asking."""

    id: str
    seat: Seat
    device_id: str = msgspec.field(name="holder")
    number: int
    at: float
    name: str = ""
    ended: Literal["declined", "overtaken"] | None = None


class Takeover(Value, frozen=True):
    """A seat was taken from the device `owner`, which held it or logged for it.

    The record is kept until that device answers.
    """

    seat: Seat
    owner: str
    owners_seat: Seat
    taker: str | None = None
    shared: bool = True  # The owner was logging for both seats.
    shared_unasked: bool = False
    # The owner may take the seat back, unless the seat went by a link from the host or by another reversal.
    reversible: bool = True


class Player(Value, frozen=True):
    # This is the hash of a browser's or a script's secret.
    device_id: str | None = msgspec.field(name="holder", default=None)
    name: str = ""
    deck: Deck | None = None


class TableRecord(Value, frozen=True):
    """A record holds all of a table but its log. Proposals, seat requests and takeovers are listed oldest first."""

    id: str
    code: str
    created: float
    players: dict[Seat, Player]
    display: str | None = None  # This device opened the table without taking a seat.
    shared_by: Seat | None = None  # This seat's phone logs for both seats.
    shared_unasked: bool = False  # The other seat's phone was away, and never agreed to the sharing.
    layout: Layout = "upright"
    house_rules: tuple[str, ...] = ()
    turn_limit: int = 0
    proposals: tuple[Proposal, ...] = ()
    notices: tuple[Notice, ...] = ()
    challenge: Challenge | None = None
    seat_requests: tuple[SeatRequest, ...] = msgspec.field(name="claims", default=())
    takeover: Takeover | None = None
    earlier_takeovers: tuple[Takeover, ...] = ()
    recent_requests: tuple[str, ...] = ()  # These are the request ids of commands that left no log entry.
    earlier_wins: tuple[int, int] = (0, 0)
    # `earlier_wins` belongs to these players, stored without their decks.
    earlier_pair: dict[Seat, Player] | None = None
    rematch: str | None = None
    group: int = 1
    # When the game ended, another phone was logging for these devices without their consent.
    absent_at_end: tuple[str, ...] = ()
    # Each swap of seats adds the number of the log's last entry. Two swaps at one entry cancel out.
    swapped_after: tuple[int, ...] = ()

    @property
    def proposal(self) -> Proposal | None:
        return self.proposals[-1] if self.proposals else None

    @property
    def takeovers(self) -> tuple[Takeover, ...]:
        return (*self.earlier_takeovers, self.takeover) if self.takeover else ()

    @property
    def seat_request(self) -> SeatRequest | None:
        return next((request for request in reversed(self.seat_requests) if not request.ended), None)


class Entry(Value, frozen=True):
    """An entry is one row of a game's log, and `seq` is its number.

    `head` is the move whose position is current after this entry: the entry's own `seq` for a move, and an earlier one
    for an undo or a note. A move's `parent` is the head before it, so the moves in force form a chain down to entry 0.

    Rows never change. An amendment stores new versions of the moves that it replays. `revisions` lists the `seq` of
    each entry that has stored such versions, and a move's version in force is the one from the latest of them.
    """

    seq: int
    request: str | None
    seat: Seat
    at: float
    move: msgspec.Raw
    facts: tuple[Fact, ...]
    state: State
    head: int
    parent: int | None
    used: tuple[float, float]  # These are the seconds on each seat's clock.
    turn_used: float
    revisions: tuple[int, ...] = ()

    @property
    def is_move(self) -> bool:
        return self.parent is not None
