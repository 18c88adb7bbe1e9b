"""What a player can ask the rules to do."""

from typing import Annotated

from msgspec import Meta

from companion.engine.cards import Amount, Card, Change, Effect, Value
from companion.engine.state import HEROES, MAX_CRYSTALS, MAX_HAND, Option, Seat

Target = Annotated[str, Meta(pattern=r"\A(a|b|m[0-9]{1,9})\Z")]
MinionId = Annotated[str, Meta(pattern=r"\Am[0-9]{1,9}\Z")]
CrystalCount = Annotated[int, Meta(ge=0, le=MAX_CRYSTALS)]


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

    @property
    def price(self) -> int:
        """The printed cost, unless the card is played at another."""
        return (self.card.cost or 0) if self.cost is None else self.cost


class Pay(Action, frozen=True, tag="pay"):
    amount: Amount
    card: bool = False


class HeroAttack(Action, frozen=True, tag="hero_attack"):
    target: Target


class Attack(Action, frozen=True, tag="attack"):
    attacker: MinionId
    target: Target


class EndTurn(Tagged, frozen=True, tag="end_turn"):
    pass


class TakeTurn(Tagged, frozen=True, tag="take_turn"):
    pass


class Resolve(Tagged, frozen=True, tag="resolve"):
    target: Target | None = None


class ByHand(Tagged, frozen=True, tag="effect"):
    effect: Effect
    target: Target | None = None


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


class Concede(Tagged, frozen=True, tag="concede"):
    pass


Move = (
    Mulligan | Configure | Start | Play | Pay | HeroAttack | Attack | EndTurn | TakeTurn
    | Resolve | ByHand | Correct | Concede
)  # fmt: skip
