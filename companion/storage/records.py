"""The stored format of tables, log entries, cards and decks, as JSON documents.

Stored documents must open for ever: add fields with defaults, and migrate for anything else.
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
    """One card of a deck. `card` is a table's own copy; the library's decks hold only the key and name."""

    key: str
    name: str = ""
    card: Card | None = None
    id: int = 0  # the library card's; 0 while only its name is known
    former: tuple[str, ...] = ()  # keys that the card has had, by which a game may have marked it as played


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
    """Something that one player proposes and the other accepts or declines."""


class Rewind(Term, frozen=True, tag="rewind"):
    """Go back to before a move, or take one rewind or amendment back."""

    before: Seq
    drop: Dropped = ()  # these two are as in `Amend`, for a taking back that is replayed
    rewind_to: Seq | None = None


class Amend(Term, frozen=True, tag="amend"):
    """Put `move` in an entry's place, or strike the entry out, and replay the later moves."""

    entry: Seq
    move: Move | None
    drop: Dropped = ()  # later moves to leave out
    rewind_to: Seq | None = None  # a later move to leave out with all that follows it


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
    """Take over the numbers that were counted without the host."""

    since: Seq  # the log's last entry on the board that the count began from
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
    """How a proposal or a challenge ended, or how the seats changed, kept for a player who didn't do it."""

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
    on_one_phone: bool = False  # raised on a phone that logged for both
    earlier_proposals: tuple[str, ...] = ()  # those that were already waiting, and so are no remedy for it

    @property
    def closer(self) -> Seat:
        """The one seat that may end it alone."""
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
    """A seat taken from a phone, the `owner`, that held it or logged for it. It is kept until that phone answers."""

    seat: Seat
    owner: str
    owners_seat: Seat
    taker: str | None = None
    shared: bool = True  # the owner was logging for both
    shared_unasked: bool = False
    reversible: bool = True  # nobody agreed to it


class Player(Value, frozen=True):
    device_id: str | None = msgspec.field(name="holder", default=None)  # the hash of a browser's or a script's secret
    name: str = ""
    deck: Deck | None = None


class TableRecord(Value, frozen=True):
    id: str
    code: str
    created: float
    players: dict[Seat, Player]
    display: str | None = None  # the holder of a screen that opened the table without sitting down
    shared_by: Seat | None = None  # this seat's phone logs for both
    shared_unasked: bool = False  # the other seat's phone was away, and never agreed to that
    layout: Layout = "upright"
    house_rules: tuple[str, ...] = ()
    turn_limit: int = 0
    proposals: tuple[Proposal, ...] = ()  # oldest first
    notices: tuple[Notice, ...] = ()
    challenge: Challenge | None = None
    seat_requests: tuple[SeatRequest, ...] = msgspec.field(name="claims", default=())  # oldest first
    takeover: Takeover | None = None  # the latest
    earlier_takeovers: tuple[Takeover, ...] = ()  # oldest first
    recent_requests: tuple[str, ...] = ()  # of commands that left no log entry
    earlier_wins: tuple[int, int] = (0, 0)
    earlier_pair: dict[Seat, Player] | None = None  # who won those, without their decks
    rematch: str | None = None
    group: int = 1
    absent_at_end: tuple[str, ...] = ()  # the phones that another phone stood in for, unasked, when the game ended
    swapped_after: tuple[int, ...] = ()  # the log's last entry at each swap of seats; two at one entry cancel out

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
    """One row of a game's log.

    `head` is the move whose position is current after this entry: its own `seq` for a move, an earlier one for an
    undo or a note. A move's `parent` is the head before it, so the moves that stand form a chain down to entry 0.

    Rows never change. An amendment stores new versions of the moves that it replays, and `revisions` lists the
    entries that have stored such versions, by their `seq`. A move stands as the latest of those has it.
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
    used: tuple[float, float]  # seconds on each seat's clock
    turn_used: float
    revisions: tuple[int, ...] = ()

    @property
    def is_move(self) -> bool:
        return self.parent is not None
