"""What happened, as data. The log, the ledgers and the recap are all read from facts."""

from enum import StrEnum, auto

from companion.engine.cards import Card, Value
from companion.engine.state import Bonus, Part, Piece, Seat, State


class Kind(StrEnum):
    """Stored by name: add kinds freely, never rename one."""

    # Setting up, and turns
    STARTER_TOSSED = auto()
    STARTER_CHOSEN = auto()
    OPTION_SET = auto()
    SWAPPED = auto()
    STARTED = auto()
    TURN_ENDED = auto()
    TURN_TAKEN = auto()
    TURN_BEGAN = auto()
    # Cards
    DREW = auto()
    DRAW_SKIPPED = auto()
    DRAW_BURNED = auto()
    DECK_EMPTY = auto()
    PLAYED = auto()
    PAID = auto()
    PAID_FOR_CARD = auto()
    SPELL_DISCARDED = auto()
    INFLUENCE_LAID = auto()
    INFLUENCE_DISCARDED = auto()
    # Fights and effects
    ATTACKED = auto()
    HERO_ATTACKED = auto()
    FRENZY_FORFEITED = auto()
    DAMAGED = auto()
    HEALED = auto()
    DESTROYED = auto()
    DIED = auto()
    DISCARDED = auto()
    SET_ASIDE = auto()
    BONUS_GAINED = auto()
    BONUS_ENDED = auto()
    CRYSTALS_NOW = auto()
    CRYSTALS_NEXT_TURN = auto()
    CRYSTALS_OWNED = auto()
    SUMMONED = auto()
    NO_ROOM = auto()
    SILENCED = auto()
    RETURNED = auto()
    REMOVED = auto()
    SWITCHED_SIDES = auto()
    TRIGGERED = auto()
    NO_TARGET = auto()
    PROMPTED = auto()
    ANSWERED = auto()
    # Putting things right
    CORRECTED = auto()
    REPAIRED = auto()
    OVERRIDDEN = auto()
    UNDONE = auto()
    REWOUND = auto()
    # Between the players
    HOUSE_RULE_ADDED = auto()
    HOUSE_RULE_DROPPED = auto()
    TURN_LIMIT_SET = auto()
    LEFT_STANDING = auto()
    COIN_TOSSED = auto()
    # The end
    CONCEDED = auto()
    WON = auto()
    DRAWN = auto()
    DRAW_AGREED = auto()


class Fact(Value, frozen=True):
    """`seat` is the player who acts, or whose paper moves; `piece` is what it happened to."""

    kind: Kind
    rule: str
    seat: Seat
    piece: Piece | None = None
    source: Piece | None = None
    amount: int = 0
    before: int = 0
    after: int = 0
    parts: tuple[Part, ...] = ()  # what was added to the printed number to make `amount`
    bonus: Bonus | None = None
    card: Card | None = None
    text: str = ""


class Outcome:
    """A position, and the facts that led to it from the one before."""

    __slots__ = ("facts", "state", "tell")

    def __init__(self, state: State) -> None:
        self.state = state
        self.facts: list[Fact] = []
        self.tell = self.facts.append
