"""A command is anything that a seat can send: one of the engine's moves, or one of the table's own commands below."""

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
    """The app tosses a coin during setup to decide who starts."""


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
    """The sender refuses the other player's challenge, which stays open."""


class TossCoin(Tagged, frozen=True, tag="toss_coin"):
    pass


class Rename(Tagged, frozen=True, tag="rename"):
    name: Annotated[str, Meta(max_length=200)]


class PickDeck(Tagged, frozen=True, tag="pick_deck"):
    deck: Seq | None


class StopSharing(Tagged, frozen=True, tag="stop_sharing"):
    pass


class HandOver(Tagged, frozen=True, tag="hand_over"):
    """A seated player accepts or declines a new device's seat request."""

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
    """A page sends these extra fields, because only pages add cards to the library or act for both seats."""

    seat: Seat | None = None
    # This is the printed text of the card that is played or repaired.
    text: Annotated[str, Meta(max_length=MAX_TEXT)] = ""
    repair_library: bool = False
    deadline: float | None = None  # After this time on the host's clock, the phone has given up on the tap.
    named: frozenset[Reason] | None = None  # The player was shown these refusals before choosing to override them.
