"""What a player can ask the rules to do."""

from typing import Annotated, Literal

from msgspec import Meta

from companion.engine.cards import MAX_NAME, Amount, Card, Change, Effect, Text, Value
from companion.engine.state import HEROES, MAX_CRYSTALS, MAX_HAND, MAX_MINIONS, Minion, Option, Seat

Target = Annotated[str, Meta(pattern=r"\A(a|b|m[0-9]{1,9})\Z")]
MinionId = Annotated[str, Meta(pattern=r"\Am[0-9]{1,9}\Z")]
CrystalCount = Annotated[int, Meta(ge=0, le=MAX_CRYSTALS)]
Index = Annotated[int, Meta(ge=0, le=999)]
RowPlace = Annotated[int, Meta(ge=0, le=MAX_MINIONS)]  # from its player's left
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
    """A move that a card's text may allow against the rules."""

    force: bool = False


class Play(Action, frozen=True, tag="play"):
    card: Card
    target: Target | None = None
    cost: Amount | None = None
    choice: Index | None = None  # of a choose-one, in the printed order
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
    choice: Index | None = None  # a mode, or one of a roll's candidates
    roll: bool = False  # the app picks
    lay_on: Target | None = None  # the waiting spell stays on this minion, or beside its player's hero
    covers: Text = ""  # only these words, at the start of the waiting text, are skipped


class ByHand(Tagged, frozen=True, tag="effect"):
    effect: Effect
    target: Target | None = None
    for_card: bool = False  # it carries out the text that is waiting
    exact: bool = False  # the waiting card adds no Spell Power to it
    covers: Text = ""  # the words at the start of the waiting text that are done with it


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
    value: Change  # 0 takes it off


class Lay(Action, frozen=True, tag="lay"):
    """A card goes beside its player's hero. With a `cost` it is played from hand."""

    face_up: bool = False
    name: Name | None = None
    cost: Amount | None = None
    spell: bool = False  # it counts as a spell cast
    overload: Amount = 0
    printed: Amount | None = None  # the cost that triggers and filters see, where it isn't what was paid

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
    name: Name | None = None  # of a card that is turned up


class MoveInfluence(Tagged, frozen=True, tag="influence"):
    """To another minion, or with no `to` to its owner's discard pile."""

    target: MinionId
    index: Index
    to: MinionId | None = None


class BringBack(Tagged, frozen=True, tag="bring_back"):
    target: MinionId
    was: Minion | None = None  # the table fills this in from its log
    row: Annotated[tuple[MinionId, ...], Meta(max_length=MAX_MINIONS)] = ()  # and this: the row that it last stood in


class Concede(Tagged, frozen=True, tag="concede"):
    pass


Move = (
    Mulligan | Configure | Start | Play | Pay | HeroAttack | Attack | AttackAll | EndTurn | TakeTurn
    | Resolve | ByHand | Correct | Concede | Place | SetCounter | Lay | HandleLaid | MoveInfluence | BringBack
)  # fmt: skip
