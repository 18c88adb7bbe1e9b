"""Why a move is refused: a reason, its particulars and a rule id. Words are added at the edge."""

from dataclasses import dataclass
from enum import StrEnum, auto

from companion.engine.rules import Rule
from companion.engine.state import Option, Piece, Seat


class Reason(StrEnum):
    """Stored by name in facts: add reasons freely, never rename one."""

    NOT_STARTED = auto()
    ALREADY_STARTED = auto()
    SEAT_EMPTY = auto()
    GAME_OVER = auto()
    SWAP_TOO_LATE = auto()
    SWAPPED_ALREADY = auto()
    SWAP_TOO_MANY = auto()
    PROMPT_WAITING = auto()
    NOT_YOUR_TURN = auto()
    ALREADY_YOUR_TURN = auto()
    CARD_AFTER_HERO_ATTACK = auto()
    CARD_AFTER_ATTACK = auto()
    HERO_ATTACK_AFTER_ATTACK = auto()
    SUMMON_ONLY = auto()
    HAND_EMPTY = auto()
    HAND_LOCKED = auto()
    SECOND_COPY = auto()
    HERO_ATTACK_USED = auto()
    NOT_YOUR_MINION = auto()
    JUST_ARRIVED = auto()
    ALREADY_ATTACKED = auto()
    FRENZY_SPENT = auto()
    FRENZY_INTERRUPTED = auto()
    TOO_FEW_CRYSTALS = auto()
    BOARD_FULL = auto()
    TARGET_NEEDED = auto()
    WRONG_TARGET = auto()
    ENTRY_ON_ITSELF = auto()
    NOT_AN_ENEMY = auto()
    INTERCEPTED = auto()
    ENDLESS = auto()
    MINION_GONE = auto()
    NO_PROMPT = auto()
    FROZEN = auto()
    CANNOT_ATTACK = auto()
    SPARES_HEROES = auto()
    RUSHING = auto()
    STEALTHY = auto()
    IMMUNE = auto()
    ELUSIVE = auto()
    WRONG_CHOICE = auto()
    NOTHING_TO_LAY = auto()
    TOO_MANY_MARKERS = auto()
    CARD_GONE = auto()
    NOT_DEAD = auto()
    NOBODY_READY = auto()
    NO_LEGAL_TARGET = auto()


_CANNOT_OVERRIDE = frozenset(
    {
        Reason.NOT_STARTED,
        Reason.GAME_OVER,
        Reason.PROMPT_WAITING,
        Reason.BOARD_FULL,
        Reason.MINION_GONE,
        Reason.ENDLESS,
        Reason.WRONG_CHOICE,
        Reason.TOO_MANY_MARKERS,
        Reason.NOBODY_READY,
    }
)
_TARGET_REASONS = frozenset(
    {
        Reason.TARGET_NEEDED, Reason.WRONG_TARGET, Reason.ENTRY_ON_ITSELF, Reason.NOT_AN_ENEMY, Reason.INTERCEPTED,
        Reason.SPARES_HEROES, Reason.RUSHING, Reason.STEALTHY, Reason.IMMUNE, Reason.ELUSIVE,
    }
)  # fmt: skip


@dataclass
class Refusal(Exception):
    reason: Reason
    rule: Rule
    piece: Piece | None = None
    seat: Seat | None = None
    needed: int = 0
    held: int = 0
    option: Option | None = None  # the table option that would allow the move if switched
    also: tuple["Refusal", ...] = ()  # the other rules that an override would have to pass

    @property
    def binding(self) -> bool:
        """No card overrides this one."""
        return self.reason in _CANNOT_OVERRIDE

    @property
    def depends_on_target(self) -> bool:
        """Another target might not meet it."""
        return self.reason in _TARGET_REASONS

    @property
    def stale(self) -> bool:
        """The move breaks no rule: it speaks of something that is no longer there."""
        return self.reason in (Reason.MINION_GONE, Reason.NO_PROMPT, Reason.CARD_GONE)


def endless_chain() -> Refusal:
    return Refusal(Reason.ENDLESS, Rule.CARD_ANATOMY)
