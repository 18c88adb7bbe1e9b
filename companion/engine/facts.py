"""Facts record what a move did, as data. The log, a piece's history and the recap are all built from them."""

from collections.abc import Iterable, Sequence
from enum import StrEnum, auto

from companion.engine import stats
from companion.engine.cards import Card, Effect, Value
from companion.engine.refusals import Reason, Refusal, endless_chain
from companion.engine.rules import Rule
from companion.engine.selecting import Roller
from companion.engine.state import Bonus, Job, Minion, Part, Piece, Seat, State, hero

MAX_STEPS = 3000


class Kind(StrEnum):
    """A kind says what a fact records. The names are stored in games, so a kind may be added but never renamed."""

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
    ALL_ATTACKED = auto()
    ALL_STOPPED = auto()
    STAYED = auto()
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
    SKIPPED = auto()
    CHOSE = auto()
    ROLLED = auto()
    UNMET = auto()
    AFFECTED = auto()
    PREVENTED = auto()
    SHIELD_BROKEN = auto()
    REVEALED = auto()
    THAWED = auto()
    REBORN = auto()
    COPIED = auto()
    TRANSFORMED = auto()
    HEALTH_SET = auto()
    DISCARDED_FROM_HAND = auto()
    DISCARDED_AT_RANDOM = auto()
    OVERLOADED = auto()
    LOCKED = auto()
    # Markers
    PLACED = auto()
    COUNTED = auto()
    LAID_BESIDE = auto()
    TURNED_UP = auto()
    LAID_RETURNED = auto()
    LAID_TAKEN = auto()
    # Corrections
    CORRECTED = auto()
    REPAIRED = auto()
    OVERRIDDEN = auto()
    UNDONE = auto()
    REWOUND = auto()
    BROUGHT_BACK = auto()
    INFLUENCE_RESTORED = auto()
    INFLUENCE_MOVED = auto()
    AMENDED = auto()
    STRUCK_OUT = auto()
    RESTORED = auto()
    COUNT_TAKEN = auto()
    # Agreements and disputes
    HOUSE_RULE_ADDED = auto()
    HOUSE_RULE_DROPPED = auto()
    TURN_LIMIT_SET = auto()
    CHALLENGED = auto()
    CHALLENGE_REFUSED = auto()
    CHALLENGE_ENDED = auto()
    LEFT_STANDING = auto()
    COIN_TOSSED = auto()
    # The end
    CONCEDED = auto()
    WON = auto()
    DRAWN = auto()
    DRAW_AGREED = auto()
    REWIND_DECLINED = auto()


class Fact(Value, frozen=True):
    """`seat` is the player who acts, or whose paper cards move. `piece` is the hero or minion that is affected."""

    kind: Kind
    rule: Rule
    seat: Seat
    piece: Piece | None = None
    source: Piece | None = None
    amount: int = 0
    before: int = 0
    after: int = 0
    parts: tuple[Part, ...] = ()  # These terms were added to the printed number to make `amount`.
    bonus: Bonus | None = None
    card: Card | None = None
    text: str = ""
    effect: Effect | None = None


# A log entry that begins with one of these kinds replaces the current position with another.
POSITION_REPLACING_KINDS = frozenset({Kind.UNDONE, Kind.REWOUND, Kind.AMENDED, Kind.STRUCK_OUT, Kind.RESTORED})
# A log entry that begins with one of these kinds is a single effect. Every other move begins with a kind of its own.
_EFFECT_KINDS = frozenset(
    {
        Kind.DREW, Kind.DRAW_SKIPPED, Kind.DRAW_BURNED, Kind.DECK_EMPTY, Kind.DAMAGED, Kind.HEALED, Kind.DESTROYED,
        Kind.BONUS_GAINED, Kind.BONUS_ENDED, Kind.CRYSTALS_NOW, Kind.CRYSTALS_NEXT_TURN, Kind.CRYSTALS_OWNED,
        Kind.SUMMONED, Kind.NO_ROOM, Kind.SILENCED, Kind.REMOVED, Kind.SWITCHED_SIDES, Kind.PROMPTED, Kind.ROLLED,
        Kind.UNMET, Kind.AFFECTED, Kind.PREVENTED, Kind.SHIELD_BROKEN, Kind.COPIED, Kind.TRANSFORMED, Kind.HEALTH_SET,
        Kind.DISCARDED_FROM_HAND, Kind.DISCARDED_AT_RANDOM,
    }
)  # fmt: skip


def is_by_hand(facts: Sequence[Fact]) -> bool:
    """Return whether the move was an effect that no card is credited with."""
    return not facts or (facts[0].kind in _EFFECT_KINDS and facts[0].source is None)


def credited_card(facts: Sequence[Fact]) -> Piece | None:
    """Return the waiting card that an effect by hand was carried out for, if there was one."""
    return facts[0].source if facts and facts[0].kind in _EFFECT_KINDS else None


def refusal_as_fact(refusal: Refusal, kind: Kind, seat: Seat) -> Fact:
    """Make the fact that logs a refusal which was overridden, or which stopped an attack by all minions."""
    player = hero(refusal.seat) if refusal.seat else None
    return Fact(
        kind, refusal.rule, seat, refusal.piece, player, refusal.needed, refusal.held, text=refusal.reason.value
    )


def refusal_in(fact: Fact) -> Refusal | None:
    """Return the refusal that `refusal_as_fact` logged.

    An override's fact holds none if the move broke no rule, or if it was stored before format 3, which is when the
    reason was first recorded.
    """
    if not fact.text:
        return None
    player = fact.source.side if fact.source else None
    return Refusal(Reason(fact.text), fact.rule, fact.piece, player, fact.amount, fact.before)


def roll_results(facts: Iterable[Fact]) -> list[str]:
    return [fact.text for fact in facts if fact.kind == Kind.ROLLED]


class OverBudget(Exception):
    """A preview has taken more work than it was allowed."""


class Outcome:
    """An outcome holds the position after a move and the facts that led to it. The engine builds it up as it goes."""

    __slots__ = ("allowed", "facts", "log", "roll", "state", "steps", "triggered", "work")

    def __init__(self, state: State, roll: Roller | None = None, allowed: float = float("inf")) -> None:
        self.state = state
        self.roll = roll
        self.facts: list[Fact] = []
        self.log = self.facts.append
        self.triggered: list[Job] = []  # The running card or fight has triggered these jobs.
        self.allowed = allowed
        self.work = 0  # One unit is about the cost of one fact. The facts themselves are counted separately.
        self.steps = 0

    def spend(self, work: int) -> None:
        self.work += work
        if self.work + len(self.facts) > self.allowed:
            raise OverBudget

    def step(self) -> None:
        """Count one step of resolving. The limit on facts is not enough, because a loop may log nothing."""
        self.steps += 1
        if self.steps > MAX_STEPS:
            raise endless_chain()
        self.spend(3)

    def refresh(self, only: Iterable[Minion] | None = None) -> None:
        self.spend(stats.refresh(self.state, only))
