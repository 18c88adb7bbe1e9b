"""Everything that a seat can send: the engine's moves, and what concerns the table around them."""

from typing import Annotated

from msgspec import Meta, field

from companion.engine.cards import MAX_TEXT, Value
from companion.engine.moves import Move, Tagged
from companion.engine.refusals import Reason
from companion.engine.state import Seat
from companion.storage.records import Seq, Terms

Id = Annotated[str, Meta(min_length=1, max_length=200)]


class Undo(Tagged, frozen=True, tag="undo"):
    pass


class Toss(Tagged, frozen=True, tag="toss"):
    """Toss for the starter, in setup."""


class Propose(Tagged, frozen=True, tag="propose"):
    terms: Terms


class AnswerProposal(Tagged, frozen=True, tag="answer"):
    proposal: Id
    accept: bool


class OpenChallenge(Tagged, frozen=True, tag="challenge"):
    entry: Seq | None = None
    rule: Id | None = None

    def __post_init__(self) -> None:
        if (self.entry is None) == (self.rule is None):
            raise ValueError("a challenge names one `entry` or one `rule`")


class LetStand(Tagged, frozen=True, tag="let_stand"):
    pass


class StandBy(Tagged, frozen=True, tag="stand_by"):
    """Refuse the other player's challenge, which stays open."""


class TossCoin(Tagged, frozen=True, tag="toss_coin"):
    pass


class Rename(Tagged, frozen=True, tag="rename"):
    name: Annotated[str, Meta(max_length=200)]


class PickDeck(Tagged, frozen=True, tag="pick_deck"):
    deck: Seq | None


class StopSharing(Tagged, frozen=True, tag="stop_sharing"):
    pass


class HandOver(Tagged, frozen=True, tag="hand_over"):
    seat_request: Id = field(name="claim")
    accept: bool


class LeaveSeat(Tagged, frozen=True, tag="leave_seat"):
    pass


class Dismiss(Tagged, frozen=True, tag="dismiss"):
    """The sender has read its notices."""


Command = (
    Move | Undo | Toss | Propose | AnswerProposal | OpenChallenge | LetStand | TossCoin | Rename | PickDeck
    | StopSharing | HandOver | StandBy | LeaveSeat | Dismiss
)  # fmt: skip


class Submission(Value, frozen=True):
    id: Id
    move: Command
    seq: Seq | None = None


class PageSubmission(Submission, frozen=True):
    """Only the pages teach the library, and only a page can hold both seats."""

    seat: Seat | None = None
    text: Annotated[str, Meta(max_length=MAX_TEXT)] = ""  # printed on the card that is played or repaired
    repair_library: bool = False
    deadline: float | None = None  # by the host's clock; past it the phone has given the tap up
    named: frozenset[Reason] | None = None  # the refusals that the player was shown before an override
