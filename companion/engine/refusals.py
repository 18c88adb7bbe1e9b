"""A refusal says why a move is not allowed, as a reason, its details and a rule. The web layer puts it into words."""

from dataclasses import dataclass
from enum import StrEnum, auto

from companion.engine.rules import Rule
from companion.engine.state import Option, Piece, Seat


class Reason(StrEnum):
    """A reason says why a move is refused.

    The names are stored in facts, so a reason may be added but never renamed.
    """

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
    option: Option | None = None  # Switching this table option would allow the move.
    also: tuple["Refusal", ...] = ()  # An override would have to pass these rules too.

    @property
    def binding(self) -> bool:
        """Return whether the refusal stands even if the player forces the move."""
        return self.reason in _CANNOT_OVERRIDE

    @property
    def depends_on_target(self) -> bool:
        """Return whether another target might avoid this refusal."""
        return self.reason in _TARGET_REASONS

    @property
    def stale(self) -> bool:
        """Return whether the move breaks no rule, but refers to something that has gone."""
        return self.reason in (Reason.MINION_GONE, Reason.NO_PROMPT, Reason.CARD_GONE)


def endless_chain() -> Refusal:
    return Refusal(Reason.ENDLESS, Rule.CARD_ANATOMY)
