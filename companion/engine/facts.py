"""What happened, as data. The log, the ledgers and the recap are all read from facts."""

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
    # Putting things right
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
    # Between the players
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
    """`seat` is the player who acts, or whose paper moves; `piece` is what it happened to."""

    kind: Kind
    rule: Rule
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
    effect: Effect | None = None


# What begins an entry that puts another position in the current one's place.
POSITION_REPLACING_KINDS = frozenset({Kind.UNDONE, Kind.REWOUND, Kind.AMENDED, Kind.STRUCK_OUT, Kind.RESTORED})
# What an effect can begin a log entry with. Every other move begins with a fact of its own.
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
    """Whether a move was an effect that no card is credited with."""
    return not facts or (facts[0].kind in _EFFECT_KINDS and facts[0].source is None)


def credited_card(facts: Sequence[Fact]) -> Piece | None:
    """The waiting card that an effect by hand was carried out for."""
    return facts[0].source if facts and facts[0].kind in _EFFECT_KINDS else None


def refusal_as_fact(refusal: Refusal, kind: Kind, seat: Seat) -> Fact:
    """Keeps a refusal in the log: one that was overridden, or that stopped an attack by all."""
    player = hero(refusal.seat) if refusal.seat else None
    return Fact(
        kind, refusal.rule, seat, refusal.piece, player, refusal.needed, refusal.held, text=refusal.reason.value
    )


def refusal_in(fact: Fact) -> Refusal | None:
    """The reverse of `refusal_as_fact`. An override keeps none if it broke no rule, or was stored before format 3."""
    if not fact.text:
        return None
    player = fact.source.side if fact.source else None
    return Refusal(Reason(fact.text), fact.rule, fact.piece, player, fact.amount, fact.before)


def roll_results(facts: Iterable[Fact]) -> list[str]:
    return [fact.text for fact in facts if fact.kind == Kind.ROLLED]


class OverBudget(Exception):
    """A preview has taken more work than it was allowed."""


class Outcome:
    """A position, and the facts that led to it from the one before."""

    __slots__ = ("allowed", "facts", "log", "roll", "state", "steps", "triggered", "work")

    def __init__(self, state: State, roll: Roller | None = None, allowed: float = float("inf")) -> None:
        self.state = state
        self.roll = roll
        self.facts: list[Fact] = []
        self.log = self.facts.append
        self.triggered: list[Job] = []  # by the running card or fight
        self.allowed = allowed
        self.work = 0  # in units of about one fact, the facts themselves aside
        self.steps = 0

    def spend(self, work: int) -> None:
        self.work += work
        if self.work + len(self.facts) > self.allowed:
            raise OverBudget

    def step(self) -> None:
        """A loop may go round without a fact to show for it."""
        self.steps += 1
        if self.steps > MAX_STEPS:
            raise endless_chain()
        self.spend(3)

    def refresh(self, only: Iterable[Minion] | None = None) -> None:
        self.spend(stats.refresh(self.state, only))
