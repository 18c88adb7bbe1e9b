"""These types are the moves that a player can send to the engine."""

from typing import Annotated, Literal

from msgspec import Meta

from companion.engine.cards import MAX_NAME, Amount, Card, Change, Effect, Text, Value
from companion.engine.state import HEROES, MAX_CRYSTALS, MAX_HAND, MAX_MINIONS, Minion, Option, Seat

Target = Annotated[str, Meta(pattern=r"\A(a|b|m[0-9]{1,9})\Z")]
MinionId = Annotated[str, Meta(pattern=r"\Am[0-9]{1,9}\Z")]
CrystalCount = Annotated[int, Meta(ge=0, le=MAX_CRYSTALS)]
Index = Annotated[int, Meta(ge=0, le=999)]
RowPlace = Annotated[int, Meta(ge=0, le=MAX_MINIONS)]  # Places are counted from the player's left.
Name = Annotated[str, Meta(max_length=MAX_NAME)]


class Tagged(Value, frozen=True, tag_field="type"):
    pass


class Mulligan(Tagged, frozen=True, tag="mulligan"):
    count: Amount


class Configure(Tagged, frozen=True, tag="configure"):
    first: Seat | None = None
    options: dict[Option, bool] | None = None


class Start(Tagged, frozen=True, tag="start"):
    pass


class Action(Tagged, frozen=True, kw_only=True):
    """A player can force an action that breaks a rule, because a card's text may allow it."""

    force: bool = False


class Play(Action, frozen=True, tag="play"):
    card: Card
    target: Target | None = None
    cost: Amount | None = None
    choice: Index | None = None  # This is the chosen mode of a choose-one, in the printed order.
    at: RowPlace | None = None


class Pay(Action, frozen=True, tag="pay"):
    amount: Amount
    card: bool = False


class HeroAttack(Action, frozen=True, tag="hero_attack"):
    target: Target


class Attack(Action, frozen=True, tag="attack"):
    attacker: MinionId
    target: Target


class AttackAll(Action, frozen=True, tag="attack_all"):
    target: Target


class EndTurn(Tagged, frozen=True, tag="end_turn"):
    pass


class TakeTurn(Tagged, frozen=True, tag="take_turn"):
    pass


class Resolve(Tagged, frozen=True, tag="resolve"):
    target: Target | None = None
    choice: Index | None = None  # This is the index of a mode, or of one of a roll's candidates.
    roll: bool = False  # The app picks at random.
    lay_on: Target | None = None  # The waiting spell stays on this minion, or beside its player's hero.
    covers: Text = ""  # Only these words, at the start of the waiting text, are skipped.


class ByHand(Tagged, frozen=True, tag="effect"):
    """A player applies one effect directly, such as for a card text that the app can't play."""

    effect: Effect
    target: Target | None = None
    for_card: bool = False  # The effect carries out the card text that is waiting.
    exact: bool = False  # The waiting card adds no Spell Power to the effect.
    covers: Text = ""  # The effect completes these words, at the start of the waiting text.


class Corrections(Value, frozen=True):
    health: Change | None = None
    crystals: CrystalCount | None = None
    ready: CrystalCount | None = None
    hand: Annotated[int, Meta(ge=0, le=MAX_HAND)] | None = None
    deck: Amount | None = None
    discard: Amount | None = None
    damage: Amount | None = None
    attacks_left: Amount | None = None
    card: Card | None = None
    swapped: Amount | None = None

    def named(self) -> list[str]:
        return [field for field in self.__struct_fields__ if getattr(self, field) is not None]


MINION_FIELDS = frozenset({"damage", "attacks_left", "card"})


class Correct(Tagged, frozen=True, tag="correct"):
    target: Target
    set: Corrections

    def __post_init__(self) -> None:
        named = self.set.named()
        if not named or any((field in MINION_FIELDS) == (self.target in HEROES) for field in named):
            raise ValueError("`set` must name something that this target has")
        if self.set.card and self.set.card.kind != "minion":
            raise ValueError("a minion's card must be a minion")


class Place(Tagged, frozen=True, tag="place"):
    target: MinionId
    at: RowPlace


class SetCounter(Tagged, frozen=True, tag="counter"):
    target: Target
    name: Annotated[str, Meta(pattern=r"\S", max_length=24)]
    value: Change  # A value of 0 removes the counter.


class Lay(Action, frozen=True, tag="lay"):
    """A card goes beside its player's hero. With a `cost` it is played from hand."""

    face_up: bool = False
    name: Name | None = None
    cost: Amount | None = None
    spell: bool = False  # The card counts as a spell that was cast.
    overload: Amount = 0
    printed: Amount | None = None  # Triggers and filters see this cost, if it differs from what was paid.

    def __post_init__(self) -> None:
        if self.spell and self.cost is None:
            raise ValueError("a `spell` is played from hand, so it needs a `cost`")
        if (self.overload or self.printed is not None) and self.cost is None:
            raise ValueError("`overload` and `printed` are for a card played from hand, so they need a `cost`")
        if self.name and not self.face_up:
            raise ValueError("a face-down card has no `name`")


class HandleLaid(Tagged, frozen=True, tag="laid"):
    target: Seat
    index: Index
    to: Literal["face_up", "discard", "hand", "away"]
    name: Name | None = None  # This names a card that is turned face up.


class MoveInfluence(Tagged, frozen=True, tag="influence"):
    """An influence card moves to another minion. Without `to`, it goes to its owner's discard pile."""

    target: MinionId
    index: Index
    to: MinionId | None = None


class BringBack(Tagged, frozen=True, tag="bring_back"):
    target: MinionId
    was: Minion | None = None  # The table fills in this field and `row` from its log.
    row: Annotated[tuple[MinionId, ...], Meta(max_length=MAX_MINIONS)] = ()  # The minion last stood in this row.


class Concede(Tagged, frozen=True, tag="concede"):
    pass


Move = (
    Mulligan | Configure | Start | Play | Pay | HeroAttack | Attack | AttackAll | EndTurn | TakeTurn
    | Resolve | ByHand | Correct | Concede | Place | SetCounter | Lay | HandleLaid | MoveInfluence | BringBack
)  # fmt: skip
