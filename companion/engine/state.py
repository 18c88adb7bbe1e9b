"""A position. It holds every current value, so showing one never runs the rules.

Only `game.apply` changes a state, and only its own copy.
"""

from collections.abc import Iterator
from enum import IntEnum
from typing import Literal

import msgspec
from msgspec.structs import replace

from companion.engine.cards import Card, Effects, Keyword, Moment, Value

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

Option = Literal[
    "free_order", "intercept_stops_spells", "intercept_stops_hero", "overdraw_burns", "empty_deck_locks_hand"
]


class Options(Value, frozen=True, omit_defaults=False):
    free_order: bool = False
    intercept_stops_spells: bool = True
    intercept_stops_hero: bool = True
    overdraw_burns: bool = False
    empty_deck_locks_hand: bool = False

    def changed(self, changes: dict[Option, bool]) -> "Options":
        return replace(self, **{str(name): value for name, value in changes.items()})


class Step(IntEnum):
    """How far the active player has come in the printed order of actions."""

    CARDS = 0
    HERO_ATTACK = 1
    MINION_ATTACKS = 2


class Ending(IntEnum):
    """How far the end of a turn has come; a prompt can hold it at either stage."""

    NOT_YET = 0
    TURN_EFFECTS = 1
    BONUSES = 2


class Piece(Value, frozen=True):
    """A hero, minion or spell as it was called at the time. `id` is a seat, a minion's id or "spell"."""

    id: str
    side: Seat
    name: str | None = None


class Bonus(Value, frozen=True):
    """One line in a minion's ledger. With no source it was applied by hand."""

    rule: str
    source: Piece | None = None
    attack: int = 0
    health: int = 0
    keywords: tuple[Keyword, ...] = ()
    set_attack: int | None = None
    set_health: int | None = None
    this_turn: bool = False


class Influence(Value, frozen=True):
    owner: Seat
    card: Card


class Part(Value, frozen=True):
    """One term of a sum, such as "+1 Spell Power from Shaman"."""

    rule: str
    source: Piece | None
    amount: int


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
    attacks_granted: int | None = None  # set by a correction, until its side's next turn
    # Kept current by `stats.refresh`:
    attack: int = 0
    full_health: int = 0
    keywords: tuple[Keyword, ...] = ()
    passive: tuple[Bonus, ...] = ()
    attacks_left: int = 0

    @property
    def health(self) -> int:
        return self.full_health - self.damage

    @property
    def dead(self) -> bool:
        return self.destroyed or self.damage >= self.full_health

    @property
    def number(self) -> int:
        return int(self.id[1:])

    @property
    def spell_power(self) -> int:
        return 0 if self.silenced else self.card.spell_power

    @property
    def piece(self) -> Piece:
        return Piece(self.id, self.side, self.card.name)

    def at(self, moment: Moment) -> Effects:
        return () if self.silenced else self.card.at(moment)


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
    played: tuple[str, ...] = ()  # keys of the cards that left the hand and have not come back


class Job(msgspec.Struct, omit_defaults=True):
    """The effects of one card or ability that are still to run. With no source it was applied by hand."""

    seat: Seat
    rule: str
    effects: Effects = ()
    source: Piece | None = None
    moment: Moment = "effects"
    target: str | None = None
    needs_target: bool = False
    instruction: str | None = None  # the text of the `manual` effect that it has paused at
    spell_power: tuple[Part, ...] = ()
    lays_influence: bool = False
    summoned: tuple["Job", ...] = ()  # the Entries of the minions that it has summoned so far
    newly_hurt: tuple[str, ...] = ()
    dying: tuple[str, ...] = ()  # dead at its pause, but nothing dies until it is done


class State(msgspec.Struct, omit_defaults=True):
    first: Seat
    active: Seat
    options: Options
    sides: dict[Seat, Side]
    phase: Literal["setup", "playing", "over"] = "setup"
    turn: int = 0
    winner: Literal["a", "b", "draw"] | None = None
    step: Step = Step.CARDS
    ending: Ending = Ending.NOT_YET
    last_attacker: str | None = None
    arrivals: int = 0
    prompt: Job | None = None
    queue: tuple[Job, ...] = ()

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

    def piece(self, piece_id: str) -> Piece | None:
        if seat := HEROES.get(piece_id):
            return hero(seat)
        minion = self.minion(piece_id)
        return minion.piece if minion else None

    def pieces(self) -> Iterator[Piece]:
        for seat in SEATS:
            yield hero(seat)
            yield from (minion.piece for minion in self.sides[seat].minions)

    def clone(self) -> "State":
        a, b = self.sides["a"], self.sides["b"]
        sides = {
            "a": replace(a, minions=list(map(replace, a.minions))),
            "b": replace(b, minions=list(map(replace, b.minions))),
        }
        return replace(self, sides=sides)


def hero(seat: Seat) -> Piece:
    return Piece(seat, seat)
