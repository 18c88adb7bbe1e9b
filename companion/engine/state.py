"""These types describe a position. A position holds every current value, so showing it never runs the rules.

A move is applied to a copy, so a position never changes once it has been returned.
"""

from collections.abc import Iterator
from enum import IntEnum
from typing import Literal

import msgspec
from msgspec.structs import replace

from companion.engine.cards import Card, Effects, Event, Keyword, Moment, Price, Test, Trigger, Value
from companion.engine.rules import Rule

Seat = Literal["a", "b"]
SEATS: tuple[Seat, Seat] = ("a", "b")
OTHER: dict[Seat, Seat] = {"a": "b", "b": "a"}
HEROES: dict[str, Seat] = {"a": "a", "b": "b"}

DECK_SIZE = 32
HERO_HEALTH = 28
MAX_CRYSTALS = 7
MAX_MINIONS = 7
MAX_HAND = 10
STARTER_HAND = 3
SECOND_HAND = 4
HERO_ATTACK_COST = 2
HERO_ATTACK_DAMAGE = 2
MAX_MARKERS = 8  # This limits both the counters on one piece and the cards beside one hero.

Option = Literal[
    "free_order", "intercept_stops_spells", "intercept_stops_hero", "overdraw_burns", "empty_deck_locks_hand", "own_die"
]


class Options(Value, frozen=True, omit_defaults=False):
    free_order: bool = False
    intercept_stops_spells: bool = True
    intercept_stops_hero: bool = True
    overdraw_burns: bool = False
    empty_deck_locks_hand: bool = False
    own_die: bool = False

    def changed(self, changes: dict[Option, bool]) -> "Options":
        return replace(self, **{str(name): value for name, value in changes.items()})


class TurnStep(IntEnum):
    """The step says how far the active player has come in the printed order of actions."""

    CARDS = 0
    HERO_ATTACK = 1
    MINION_ATTACKS = 2


class TurnEndStage(IntEnum):
    """The stage says how far the end of a turn has come, because a prompt can pause it partway."""

    NOT_YET = 0
    TURN_EFFECTS = 1
    BONUSES = 2


class Piece(Value, frozen=True):
    """A piece identifies a hero, minion or spell by the name that it had at the time.

    `id` is a seat, a minion's id or "spell".
    """

    id: str
    side: Seat
    name: str | None = None
    stats: tuple[int, int] | None = None  # These are a nameless minion's printed Attack and Health.


class Bonus(Value, frozen=True):
    """A bonus is one change to a minion's or hero's numbers or abilities. It has no source if it was given by hand."""

    rule: Rule
    source: Piece | None = None
    attack: int = 0
    health: int = 0
    keywords: tuple[Keyword, ...] = ()
    set_attack: int | None = None
    set_health: int | None = None
    this_turn: bool = False
    until: Seat | None = None  # The bonus ends when this player's turn starts.
    spell_power: int = 0
    deathrattle: Effects = ()
    triggers: tuple[Trigger, ...] = ()
    laid: int = 0  # This is the mark of the influence card that gave the bonus, or 0 if none did.


class Influence(Value, frozen=True):
    """An influence card is a spell that stays on a minion, because it gave that minion a lasting bonus."""

    owner: Seat
    card: Card
    laid: int = 0  # This mark is unique on the minion, and the card's bonuses carry it too.


class Counter(Value, frozen=True):
    """A counter is a named number that only the players give a meaning to."""

    name: str
    value: int


class LaidCard(Value, frozen=True):
    """A laid card lies beside a hero. The app knows nothing about one that lies face down."""

    face_up: bool = False
    name: str | None = None
    card: Card | None = None


class Part(Value, frozen=True):
    """A part is one term of a sum, such as "+1 Spell Power from Shaman"."""

    rule: Rule
    source: Piece | None
    amount: int


class CardSummary(Value, frozen=True):
    """A summary holds only what a filter can ask about a card."""

    kind: Literal["card", "minion", "spell"] = "card"
    cost: int = 0
    tribes: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()


class PriceMark(Value, frozen=True):
    """A price mark is a change of costs that an effect has left on a player."""

    price: Price
    source: Piece | None = None
    turn: int | None = None  # If this is set, the mark applies only in that turn.
    once: bool = False
    key: str | None = None  # If this is set, the mark applies only to the card with that key.


class Minion(msgspec.Struct, omit_defaults=True):
    id: str
    card: Card
    side: Seat
    owner: Seat
    summoned: bool = False
    damage: int = 0
    bonuses: tuple[Bonus, ...] = ()
    influence: tuple[Influence, ...] = ()
    silenced: bool = False
    destroyed: bool = False
    just_arrived: bool = False
    attacks_made: int = 0
    attacks_granted: int | None = None  # A correction sets this, and it lasts until the side's next turn.
    # `stats.refresh` computes the next five fields. `passive` holds the bonuses from auras and the Fuse.
    attack: int = 0
    full_health: int = 0
    keywords: tuple[Keyword, ...] = ()
    passive: tuple[Bonus, ...] = ()
    attacks_left: int = 0

    lost: tuple[Keyword, ...] = ()  # The minion has lost these keywords, though its card or an aura gives them.
    paper: Card | None = None  # After a transformation, this is the card that really lies on the table.
    borrowed: bool = False  # A borrowed minion changes sides again when the turn ends.
    counters: tuple[Counter, ...] = ()
    # This is the cost paid. It is set only in the turn that the minion was played, and only for its printed cost.
    paid: int | None = None
    old_row: tuple[str, ...] = ()  # A minion that was brought back remembers its row from before its death.

    @property
    def health(self) -> int:
        return self.full_health - self.damage

    @property
    def dead(self) -> bool:
        return self.destroyed or self.damage >= self.full_health

    @property
    def rushing(self) -> bool:
        """Return whether the minion can attack in this turn only because it has Rush."""
        quick = "charge" in self.keywords or self.attacks_granted is not None
        return self.just_arrived and "rush" in self.keywords and not quick

    @property
    def spell_power(self) -> int:
        printed = 0 if self.silenced else self.card.spell_power
        return printed + sum([bonus.spell_power for bonus in self.bonuses + self.passive])

    @property
    def piece(self) -> Piece:
        return self.piece_as(self.card)

    def piece_as(self, card: Card) -> Piece:
        return Piece(self.id, self.side, card.name, None if card.name else (card.attack or 0, card.health or 0))

    def at(self, moment: Moment) -> Effects:
        return () if self.silenced else self.card.at(moment)


class Fallen(Value, frozen=True):
    """This records a minion that left the table in this turn, and the ids of its neighbours at that moment."""

    minion: Minion
    beside: tuple[str, ...] = ()


class Side(msgspec.Struct, omit_defaults=True):
    health: int
    hand: int
    deck: int
    minions: list[Minion]
    discard: int = 0
    crystals: int = 0
    ready: int = 0
    crystals_next_turn: int = 0
    hero_attacked: bool = False
    swapped: int | None = None
    played: tuple[str, ...] = ()  # These are the keys of the cards that left the hand and have not come back.
    bonuses: tuple[Bonus, ...] = ()
    passive: tuple[Bonus, ...] = ()  # `stats.refresh` computes this field and `keywords`.
    keywords: tuple[Keyword, ...] = ()
    counters: tuple[Counter, ...] = ()
    laid: tuple[LaidCard, ...] = ()
    overload: int = 0  # This many crystals will be locked in the player's next turn.
    locked: int = 0
    prices: tuple[PriceMark, ...] = ()
    plays: tuple[CardSummary, ...] = ()
    last_turn_plays: tuple[CardSummary, ...] = ()
    hurt_this_turn: int = 0
    healed_this_turn: int = 0
    spells_cast: int = 0
    cards_discarded: int = 0


class Hero:
    """A hero gives a side the same properties as a minion, so that a rule can treat the two alike."""

    __slots__ = ("id", "player", "side")

    def __init__(self, seat: Seat, player: Side) -> None:
        self.id: str = seat
        self.side: Seat = seat
        self.player = player

    @property
    def piece(self) -> Piece:
        return hero(self.side)

    @property
    def keywords(self) -> tuple[Keyword, ...]:
        return self.player.keywords

    @property
    def health(self) -> int:
        return self.player.health

    @property
    def damage(self) -> int:
        return max(0, HERO_HEALTH - self.player.health)

    @property
    def dead(self) -> bool:
        return self.player.health <= 0


Body = Minion | Hero  # A body is anything that can be targeted or damaged. A `Piece` only names one.


def minion_or_side(body: Body) -> Minion | Side:
    """Return the object that holds this minion's or hero's bonuses and counters."""
    return body.player if isinstance(body, Hero) else body


class GameEvent(Value, frozen=True):
    """An event is something that triggers can react to."""

    kind: Event = msgspec.field(name="event")
    who: Piece
    by: Piece | None = None
    amount: int = 0
    card: CardSummary | None = None
    arrivals: int | None = None  # Minions whose id number is above this arrived too late to react.


Ask = Literal["target", "instruction", "choice", "roll"]


class Job(msgspec.Struct, omit_defaults=True):
    """A job holds the effects of one card or ability that are still to run. It has no source if it was made by hand."""

    seat: Seat
    rule: Rule  # The job's facts cite this rule.
    effects: Effects = ()
    source: Piece | None = None
    moment: Literal[Moment, "triggers", "blows", "rebirth"] = "effects"
    target: str | None = None
    needs_target: bool = False
    instruction: str | None = None  # This is the text of the `manual` effect that the job has paused at.
    spell_power: tuple[Part, ...] = ()
    lays_influence: bool = False
    summoned: tuple["Job", ...] = ()  # These are the Entries of the minions that the job has summoned so far.
    newly_hurt: tuple[str, ...] = ()
    dying: tuple[str, ...] = ()  # These minions were dead when the job paused, and stay until it is done.
    spell: Card | None = None  # This is set while the spell could still be laid down instead of discarded.
    keywords: tuple[Keyword, ...] = ()  # These are a spell's own keywords, such as Lifesteal.
    from_hand: bool = False  # The job's card was played from hand, so it is the last of its player's `plays`.
    target_asked: bool = False
    choice: int | None = None
    needs_choice: bool = False  # The job waits for a choice among the modes of its first effect.
    candidates: tuple[str, ...] = ()  # A waiting roll picks one of these: piece ids, numbers, or modes such as "#1".
    rolls: tuple[str, ...] = ()  # These rolls have been made so far for the first effect.
    splitting: bool = False  # The first effect is the remainder of a split amount.
    event: GameEvent | None = msgspec.field(name="heard", default=None)
    test: Test | None = None  # A trigger's test must hold when the job reaches the front of the queue.
    affected: tuple[str, ...] = ()
    dealt: int = 0
    triggered: tuple["Job", ...] = ()  # These jobs were triggered before this one paused.
    afterwards: tuple[GameEvent, ...] = ()  # Triggers marked `after` get these events when the job is done.

    @property
    def asks(self) -> Ask | None:
        if self.needs_target:
            return "target"
        if self.instruction is not None:
            return "instruction"
        if self.needs_choice:
            return "choice"
        return "roll" if self.candidates else None

    @property
    def is_spell(self) -> bool:
        return self.source is not None and self.source.id == "spell"


class State(msgspec.Struct, omit_defaults=True):
    first: Seat
    active: Seat
    options: Options
    sides: dict[Seat, Side]
    phase: Literal["setup", "playing", "over"] = "setup"
    turn: int = 0
    winner: Literal["a", "b", "draw"] | None = None
    step: TurnStep = TurnStep.CARDS
    ending: TurnEndStage = TurnEndStage.NOT_YET
    last_attacker: str | None = None
    arrivals: int = 0
    prompt: Job | None = None
    queue: tuple[Job, ...] = ()
    fallen: tuple[Fallen, ...] = ()
    # `stats.refresh` sets these two flags, so that a board without triggers or dynamic auras skips the work for them.
    # An aura is dynamic if it depends on more than who is on which side.
    has_triggers: bool = msgspec.field(name="watchful", default=False)
    has_dynamic_auras: bool = msgspec.field(name="shifting", default=False)

    @property
    def next_id(self) -> str:
        return f"m{self.arrivals + 1}"

    def minions(self) -> list[Minion]:
        return self.sides["a"].minions + self.sides["b"].minions

    def minion(self, minion_id: str | None) -> Minion | None:
        for side in self.sides.values():
            for minion in side.minions:
                if minion.id == minion_id:
                    return minion
        return None

    def hero(self, seat: Seat) -> Hero:
        return Hero(seat, self.sides[seat])

    def body(self, piece_id: str | None) -> Body | None:
        return self.hero(HEROES[piece_id]) if piece_id in HEROES else self.minion(piece_id)

    def bodies(self) -> list[Body]:
        return [self.hero("a"), *self.sides["a"].minions, self.hero("b"), *self.sides["b"].minions]

    def recall(self, piece_id: str | None) -> Body | None:
        """Find a hero or minion on the table, or else a minion that left the table in this turn."""
        return self.body(piece_id) or next((one.minion for one in self.fallen if one.minion.id == piece_id), None)

    def neighbours(self, minion: Minion) -> list[Minion]:
        row = self.sides[minion.side].minions
        for place, other in enumerate(row):
            if other is minion:
                return row[max(0, place - 1) : place] + row[place + 1 : place + 2]
        beside = next((one.beside for one in self.fallen if one.minion is minion), ())
        return [other for other in row if other.id in beside]

    def piece(self, piece_id: str) -> Piece | None:
        body = self.body(piece_id)
        return body.piece if body else None

    def pieces(self) -> Iterator[Piece]:
        return (body.piece for body in self.bodies())

    def clone(self) -> "State":
        a, b = self.sides["a"], self.sides["b"]
        sides = {
            "a": replace(a, minions=list(map(replace, a.minions))),
            "b": replace(b, minions=list(map(replace, b.minions))),
        }
        return replace(self, sides=sides)


def hero(seat: Seat) -> Piece:
    return Piece(seat, seat)
