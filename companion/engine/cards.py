"""These types describe what a card does, in the shape that the JSON interface and the database share.

Fields may only be widened or appended, because a nameless card's key is a hash of its JSON.
"""

import hashlib
import unicodedata
from collections.abc import Callable, Iterator
from typing import Annotated, ClassVar, Literal, TypeVar, get_args

import msgspec
from msgspec import Meta
from msgspec.structs import astuple, force_setattr, replace

MAX_NUMBER = 999
MAX_NAME = 80
MAX_TEXT = 1000
MAX_FIGURE = 16
MAX_EFFECTS = 40
MAX_NESTING = 5
MAX_ANSWERS = 12

Amount = Annotated[int, Meta(ge=0, le=MAX_NUMBER)]
Change = Annotated[int, Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)]
Text = Annotated[str, Meta(max_length=MAX_TEXT)]
Tribe = Annotated[str, Meta(min_length=1, max_length=40)]
Tribes = Annotated[tuple[Tribe, ...], Meta(max_length=4)]
# The pattern takes a keycap, or any characters from the Unicode blocks that hold emoji. A list of known emoji would
# change between releases, and stored cards must stay valid.
_EMOJI = r"\A(?:[#*0-9]\ufe0f?\u20e3|[©®\u200d\u203c-\u3299\ufe0f\U0001f000-\U0001faff\U000e0020-\U000e007f]*)\Z"
Figure = Annotated[str, Meta(max_length=MAX_FIGURE, pattern=_EMOJI)]

# A status is a keyword that a hero can have too. The other three keywords belong to minions alone.
Status = Literal[
    "shield", "frozen", "stealth", "cannot_attack", "elusive", "immune", "poisonous", "lifesteal", "rush",
    "spares_heroes", "reborn",
]  # fmt: skip
Keyword = Literal["charge", "intercept", "frenzy", Status]
Keywords = Annotated[tuple[Keyword, ...], Meta(max_length=20)]
KEYWORDS: tuple[Keyword, ...] = get_args(Keyword)
STATUSES: tuple[Keyword, ...] = get_args(Status)
SPELL_KEYWORDS: tuple[Keyword, ...] = ("poisonous", "lifesteal")

Moment = Literal["effects", "entry", "deathrattle", "fuse", "turn_start", "turn_end"]
MOMENTS: tuple[Moment, ...] = get_args(Moment)


class Value(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A value is immutable and decoded strictly, so a misspelt field is an error and never a silent default."""


# Whom an effect reaches


Whose = Literal["any", "own", "enemy"]
Trait = Literal[Keyword, "entry", "deathrattle", "fuse", "spell_power", "overload"]
Extreme = Literal["highest_attack", "lowest_attack", "highest_health", "lowest_health", "leftmost", "rightmost"]
Reference = Literal[
    "self",  # "self" is the minion that has the ability.
    "target",  # "target" is the ability's one chosen target.
    "that",  # "that" is the hero or minion that a trigger's event happened to.
    "opposite",  # "opposite" is the event's other party, such as the defender or the source of the damage.
    "affected",  # "affected" means the heroes and minions that the previous effect reached or summoned.
    "each",  # In an amount, "each" is the hero or minion that the effect is being applied to.
    "fallen",  # "fallen" means the minions that died this turn.
]


class Range(Value, frozen=True):
    least: Change | None = None
    most: Change | None = None

    def holds(self, number: int) -> bool:
        return (self.least is None or number >= self.least) and (self.most is None or number <= self.most)


class Filter(Value, frozen=True):
    """A hero, minion or card passes a filter if it meets every condition that is set."""

    other: bool = False  # This excludes the minion that has the ability.
    not_target: bool = False
    damaged: bool | None = None
    dead: bool | None = None  # A minion is dead from its lethal damage on, as in "if that kills it".
    tribe: Tribe | None = None  # A minion's name also counts as its tribe.
    not_tribe: Tribe | None = None
    has: Trait | None = None
    lacks: Trait | None = None
    attack: Range | None = None
    health: Range | None = None
    cost: Range | None = None
    extreme: Extreme | None = None


NO_FILTER = Filter()
OTHERS = Filter(other=True)


class Pick(Value, frozen=True):
    """A pick selects heroes and minions. `beside` replaces them with their neighbours, or adds the neighbours."""

    side: Whose = "any"
    kind: Literal["character", "minion", "hero"] = "character"
    how: Literal["all", "chosen", "random"] = "all"
    count: Annotated[int, Meta(ge=1, le=16)] = 1  # A random pick takes this many different pieces.
    where: Filter = NO_FILTER
    ref: Reference | None = None
    beside: Literal["only", "too"] | None = None

    def __post_init__(self) -> None:
        if self.how == "chosen" and self.ref:
            raise ValueError("a chosen pick has no `ref`")


Aim = Literal["any", "minion", "own_minion", "enemy_minion"]
Group = Literal["own_minions", "enemy_minions", "all_minions", "other_own_minions", "other_minions"]
Hero = Literal["own_hero", "enemy_hero"]
WithHeroes = Literal["allies", "enemies", "everyone", "other_allies", "everyone_else"]
To = Literal[Aim, Group, Hero, WithHeroes, "self"]
Whom = To | Pick
AIMS: frozenset[str] = frozenset(get_args(Aim))

PICKS: dict[To, Pick] = {
    "any": Pick(how="chosen"),
    "minion": Pick("any", "minion", "chosen"),
    "own_minion": Pick("own", "minion", "chosen"),
    "enemy_minion": Pick("enemy", "minion", "chosen"),
    "own_minions": Pick("own", "minion"),
    "enemy_minions": Pick("enemy", "minion"),
    "all_minions": Pick("any", "minion"),
    "other_own_minions": Pick("own", "minion", where=OTHERS),
    "other_minions": Pick("any", "minion", where=OTHERS),
    "own_hero": Pick("own", "hero"),
    "enemy_hero": Pick("enemy", "hero"),
    "allies": Pick("own"),
    "enemies": Pick("enemy"),
    "everyone": Pick(),
    "other_allies": Pick("own", where=OTHERS),
    "everyone_else": Pick(where=OTHERS),
    "self": Pick(kind="minion", ref="self"),
}
_SHORT_NAMES: dict[Pick, To] = {Pick(ref="self"): "self", **{pick: name for name, pick in PICKS.items()}}


def pick_of(whom: Whom) -> Pick:
    return PICKS[whom] if isinstance(whom, str) else whom


class HasPicks(Value, frozen=True):
    """The fields named in `picks` use a pick's short name if it has one, so that one card can't have two keys."""

    picks: ClassVar[tuple[str, ...]] = ()

    def __post_init__(self) -> None:
        for field in self.picks:
            if isinstance(whom := getattr(self, field), Pick):
                force_setattr(self, field, _SHORT_NAMES.get(whom, whom))


# Amounts and conditions


class Count(HasPicks, frozen=True, tag_field="is", tag="count"):
    of: Whom
    each: Change = 1
    picks: ClassVar[tuple[str, ...]] = ("of",)


MinionStat = Literal["attack", "health", "damage", "cost"]
PlayerStat = Literal[
    "hand", "deck", "crystals", "ready", "overloaded", "spell_power", "room", "on_turn", "hero_attacked",
    "hurt_this_turn", "healed_this_turn", "spells_cast", "cards_discarded",
]  # fmt: skip


class Stat(HasPicks, frozen=True, tag_field="is", tag="stat"):
    """The stat is summed over the pick. A hero has `health`, `damage` and its player's numbers."""

    of: Whom
    stat: Literal[MinionStat, PlayerStat]
    each: Change = 1
    picks: ClassVar[tuple[str, ...]] = ("of",)


class Played(Value, frozen=True, tag_field="is", tag="played"):
    """This counts the other cards that the player has played. `where` sees only what a `CardSummary` holds."""

    kind: Literal["card", "minion", "spell"] = "card"
    last_turn: bool = False
    where: Filter = NO_FILTER
    each: Change = 1


class Roll(Value, frozen=True, tag_field="is", tag="roll"):
    low: Amount
    high: Amount

    def __post_init__(self) -> None:
        if not 0 <= self.high - self.low < 100:
            raise ValueError("a roll has 1 to 100 faces")


class Recalled(Value, frozen=True, tag_field="is", tag="recalled"):
    """This is a card's "that much": the amount in a trigger's event, or the damage that the last effect dealt."""

    what: Literal["event", "dealt"] = "event"
    each: Change = 1


class Sum(Value, frozen=True, tag_field="is", tag="sum"):
    terms: Annotated[tuple[Change | Count | Stat | Played | Roll | Recalled, ...], Meta(max_length=4)]


Formula = Count | Stat | Played | Roll | Recalled | Sum
Number = Amount | Formula  # A result below 0 counts as 0.
SignedNumber = Change | Formula


class Test(Value, frozen=True):
    """A test holds when its number is within the range. "You control a Beast" is a count of at least 1."""

    __test__: ClassVar[bool] = False  # This stops pytest from collecting the class.

    number: Formula
    within: Range = Range(least=1)


# Effects


class Step(HasPicks, frozen=True, tag_field="do"):
    """Every effect derives from this class. An effect's tag is the `do` of its JSON."""

    def inner(self) -> "Effects":
        """Return the effects that are nested in this one."""
        return ()


class Directed(Step, frozen=True):
    """A directed effect applies to the heroes or minions that `to` picks."""

    to: Whom
    picks: ClassVar[tuple[str, ...]] = ("to",)
    on_minions: ClassVar[bool] = True

    @property
    def on_heroes(self) -> bool:
        return False

    def __post_init__(self) -> None:
        super().__post_init__()
        kind = pick_of(self.to).kind
        if (kind == "hero" and not self.on_heroes) or (kind == "minion" and not self.on_minions):
            raise ValueError(f"this effect can't go to `{self.to if isinstance(self.to, str) else kind}`")


class ForAnyone(Directed, frozen=True):
    @property
    def on_heroes(self) -> bool:
        return True


class Damage(ForAnyone, frozen=True, tag="damage"):
    amount: Number
    split: bool = False  # Split damage is dealt 1 point at a time, each to a random one of `to`.


class Heal(ForAnyone, frozen=True, tag="heal"):
    amount: Number
    split: bool = False


class Destroy(Directed, frozen=True, tag="destroy"):
    pass


class Buff(Directed, frozen=True, tag="buff"):
    attack: SignedNumber = 0
    health: SignedNumber = 0
    keywords: Keywords = ()
    this_turn: bool = False
    until_next_turn: bool = False  # The buff ends when its giver's next turn starts.
    spell_power: Amount = 0
    deathrattle: "Effects" = ()
    triggers: "Triggers" = ()

    @property
    def on_heroes(self) -> bool:
        """A hero can take statuses. It takes triggers and Spell Power only if the buff picks heroes alone."""
        if self.attack or self.health or self.deathrattle or not set(self.keywords) <= set(STATUSES):
            return False
        return pick_of(self.to).kind == "hero" if self.triggers or self.spell_power else bool(self.keywords)

    def inner(self) -> "Effects":
        return self.deathrattle + tuple(effect for trigger in self.triggers for effect in trigger.effects)


class Lose(ForAnyone, frozen=True, tag="lose"):
    keywords: Keywords


class SetStats(Directed, frozen=True, tag="set"):
    attack: Number | None = None
    health: Number | None = None
    this_turn: bool = False
    until_next_turn: bool = False

    @property
    def on_heroes(self) -> bool:
        return pick_of(self.to).kind == "hero" and self.attack is None and not (self.this_turn or self.until_next_turn)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.attack is None and self.health is None:
            raise ValueError("`set` needs `attack` or `health`")


class Double(Directed, frozen=True, tag="double"):
    stat: Literal["attack", "health", "both"]


class Swap(Directed, frozen=True, tag="swap"):
    """This swaps a minion's Attack with its Health. With a `partner`, it swaps `stat` between the two minions."""

    partner: Whom | None = None
    stat: Literal["attack", "health", "both"] = "both"
    picks: ClassVar[tuple[str, ...]] = ("to", "partner")


class Silence(Directed, frozen=True, tag="silence"):
    pass


class ReturnToHand(Directed, frozen=True, tag="return_to_hand"):
    price: Change = 0  # This is added to the card's cost when it is next played.


class SwitchSides(Directed, frozen=True, tag="switch_sides"):
    this_turn: bool = False


class Remove(Directed, frozen=True, tag="remove"):
    """This takes a minion off the table without defeating it, so no Deathrattle fires."""


class Transform(Directed, frozen=True, tag="transform"):
    """The minion becomes `card`, or a copy of `like`. `attack` and `health` replace the new minion's numbers."""

    card: "Card | None" = None
    like: Whom | None = None
    attack: Amount | None = None
    health: Amount | None = None
    picks: ClassVar[tuple[str, ...]] = ("to", "like")

    def __post_init__(self) -> None:
        super().__post_init__()
        if (self.card is None) == (self.like is None) or (self.card and self.card.kind != "minion"):
            raise ValueError("`transform` needs a minion's `card`, or `like`")


class Ready(ForAnyone, frozen=True, tag="ready"):
    """This lets a minion attack again, or gives a hero its Hero Attack back."""


class Fight(ForAnyone, frozen=True, tag="fight"):
    """`by` attacks `to`, without using up an attack."""

    by: Whom = "self"
    picks: ClassVar[tuple[str, ...]] = ("to", "by")


class TriggerDeathrattle(Directed, frozen=True, tag="rattle"):
    """This sets off a living minion's Deathrattle."""


class ForPlayer(ForAnyone, frozen=True):
    to: Whom = "own_hero"
    on_minions: ClassVar[bool] = False


class Draw(ForPlayer, frozen=True, kw_only=True, tag="draw"):
    amount: Number


class Discard(ForPlayer, frozen=True, kw_only=True, tag="discard"):
    amount: Number
    random: bool = False


class Crystals(ForPlayer, frozen=True, kw_only=True, tag="crystals"):
    amount: SignedNumber
    lasting: bool = False
    filled: bool = False  # A filled lasting crystal can be spent at once.


class Unlock(ForPlayer, frozen=True, tag="unlock"):
    """This frees the crystals that Overload has locked, both in this turn and in the next."""


class Summon(Step, frozen=True, tag="summon"):
    card: "Card"
    count: Number = 1
    to: Hero = "own_hero"

    def __post_init__(self) -> None:
        if self.card.kind != "minion":
            raise ValueError("only a minion can be summoned")


class Copy(Step, frozen=True, tag="copy"):
    """This summons copies of minions with their damage and bonuses, and fires no Entry.

    A `fresh` copy, or a copy of a dead minion, is as its card is printed.
    """

    of: Whom
    count: Number = 1
    to: Hero = "own_hero"
    fresh: bool = False
    attack: Amount | None = None
    health: Amount | None = None
    health_left: Amount | None = None
    without: Keywords = ()
    picks: ClassVar[tuple[str, ...]] = ("of",)


class Price(Value, frozen=True):
    """A price changes what cards cost. The kind `self` means the card that has this price, while it is in hand."""

    kind: Literal["card", "minion", "spell", "self"] = "card"
    side: Whose = "own"
    where: Filter = NO_FILTER
    change: SignedNumber = 0
    exactly: Amount | None = None
    floor: Amount = 0
    test: Test | None = None
    first: bool = False  # The price applies only to the first matching card in each turn.


class Reprice(Step, frozen=True, tag="price"):
    """This puts a price in force. `next_turn` is the next turn of the player who pays."""

    price: Price
    during: Literal["this_turn", "next_turn", "game"] = "this_turn"
    once: bool = False


class If(Step, frozen=True, tag="if"):
    test: Test
    then: "Effects"
    otherwise: "Effects" = ()

    def inner(self) -> "Effects":
        return self.then + self.otherwise


class Choose(Step, frozen=True, tag="choose"):
    modes: "Annotated[tuple[Effects, ...], Meta(min_length=2, max_length=6)]"
    random: bool = False

    def inner(self) -> "Effects":
        return tuple(effect for mode in self.modes for effect in mode)


class Repeat(Step, frozen=True, tag="repeat"):
    times: Number
    effects: "Effects"

    def inner(self) -> "Effects":
        return self.effects


class Manual(Step, frozen=True, tag="manual"):
    """The players carry this text out themselves, and the game waits until they confirm it."""

    text: Text


DirectedEffect = (
    Damage | Heal | Destroy | Buff | Lose | SetStats | Double | Swap | Silence | ReturnToHand | SwitchSides | Remove
    | Transform | Ready | Fight | TriggerDeathrattle | Draw | Discard | Crystals | Unlock
)  # fmt: skip
SimpleEffect = DirectedEffect | Summon | Copy | Reprice
Effect = SimpleEffect | If | Choose | Repeat | Manual
Effects = tuple[Effect, ...]


# Triggers


Event = Literal[
    "played",  # Any card is played. A `who` that picks minions narrows the event to them.
    "cast",
    "targeted",  # A spell is aimed at `who`, and `by` is the caster's hero.
    "summoned",  # A minion arrives, whether or not it was played from hand.
    "damaged",
    "healed",
    "unshielded",
    "died",
    "attacks",
    "attacked",
    "hero_attack",
    "drew",
    "discarded",
    "turn_start",
    "turn_end",
]


class Trigger(HasPicks, frozen=True):
    """A trigger runs its effects when an event happens to `who`.

    `by` is the event's other party, and a hero stands for its player.
    """

    on: Event
    who: Whom
    effects: Effects
    by: Whom | None = None
    test: Test | None = None
    during: Whose = "any"  # The trigger fires only in this player's turns.
    after: bool = False  # The card or the fight that caused the event resolves first.
    for_giver: bool = False  # In a granted trigger, "you" still means the player who gave it.
    picks: ClassVar[tuple[str, ...]] = ("who", "by")


Triggers = Annotated[tuple[Trigger, ...], Meta(max_length=6)]


class Fuse(Value, frozen=True):
    """A minion has its Fuse's Attack and keywords while it is damaged. The effects run when it becomes damaged."""

    attack: Change = 0
    keywords: Keywords = ()
    effects: Effects = ()


class Aura(HasPicks, frozen=True):
    """An aura applies while its minion is in play and `test` holds.

    Its filters and amounts ignore other auras and never roll. Only `set_attack` sees other auras.
    """

    to: Whom
    attack: SignedNumber = 0
    health: SignedNumber = 0
    keywords: Keywords = ()
    test: Test | None = None
    spell_power: Amount = 0
    set_attack: Number | None = None
    picks: ClassVar[tuple[str, ...]] = ("to",)

    def __post_init__(self) -> None:
        super().__post_init__()
        if pick_of(self.to).how != "all":
            raise ValueError("an aura can't be aimed or random")


class Answer(Value, frozen=True):
    """An answer records which reading the players chose, where the card's text allows two."""

    question: Annotated[str, Meta(max_length=20)]
    choice: Annotated[str, Meta(max_length=20)]


class Card(Value, frozen=True, kw_only=True):
    name: Annotated[str, Meta(max_length=MAX_NAME)] | None = None
    kind: Literal["minion", "spell"]
    cost: Amount | None
    attack: Amount | None = None
    health: Annotated[int, Meta(ge=1, le=MAX_NUMBER)] | None = None
    keywords: Keywords = ()
    spell_power: Amount = 0
    entry: Effects = ()
    deathrattle: Effects = ()
    fuse: Fuse | None = None
    auras: Annotated[tuple[Aura, ...], Meta(max_length=4)] = ()
    turn_start: Effects = ()
    turn_end: Effects = ()
    effects: Effects = ()
    note: Text | None = None
    tribes: Tribes = ()
    # This is a stored picture's id, which the rules ignore.
    picture: Annotated[str, Meta(pattern=r"\A[0-9a-f]{0,32}\Z")] = ""
    triggers: Triggers = ()
    prices: Annotated[tuple[Price, ...], Meta(max_length=4)] = ()
    overload: Amount = 0
    figure: Figure = ""  # This emoji stands for the card, and the rules ignore it.
    answers: Annotated[tuple[Answer, ...], Meta(max_length=MAX_ANSWERS)] = ()  # Only the text reader uses the answers.

    def __post_init__(self) -> None:
        if self.kind == "minion":
            if self.attack is None or self.health is None:
                raise ValueError("a minion needs `attack` and `health`")
            if self.effects:
                raise ValueError("a minion's effects go under `entry` or another moment")
        elif self.attack or self.health or not set(self.abilities()) <= set(SPELL_KEYWORDS):
            raise ValueError("a spell has only `effects`")
        if effects := self.all_effects():
            depths = list(_depths(effects, 1))
            if len(depths) > MAX_EFFECTS or max(depths) > MAX_NESTING:
                raise ValueError(f"a card holds at most {MAX_EFFECTS} effects, nested {MAX_NESTING} deep")

    def all_effects(self) -> Effects:
        """Return the outermost effects of every moment and trigger."""
        printed = self.effects + self.entry + self.deathrattle + self.at("fuse") + self.turn_start + self.turn_end
        return printed + tuple(effect for trigger in self.triggers for effect in trigger.effects)

    def at(self, moment: Moment) -> Effects:
        if moment == "fuse":
            return self.fuse.effects if self.fuse else ()
        effects: Effects = getattr(self, moment)
        return effects

    def abilities(self) -> list[str]:
        """Return the names of the abilities that a minion has while it is in play."""
        fields = ("spell_power", "entry", "deathrattle", "auras", "turn_start", "turn_end", "triggers")
        found = [*self.keywords, *(field for field in fields if getattr(self, field))]
        if any(price.kind != "self" for price in self.prices):
            found.append("prices")
        return [*found, "fuse"] if self.fuse and self.fuse != Fuse() else found

    @property
    def key(self) -> str:
        """Two cards with one key are the same card. The key is the name, or a hash of a nameless card's definition."""
        if self.name and self.name.strip():
            return name_key(self.name)
        plain = replace(without_figures(self), name=None, picture="", answers=(), keywords=ordered(self.keywords))
        return "#" + hashlib.sha256(msgspec.json.encode(plain)).hexdigest()[:16]


def _depths(effects: Effects, depth: int) -> Iterator[int]:
    for effect in effects:
        yield depth
        yield from _depths(effect.inner(), depth)
        if isinstance(effect, Summon | Transform) and effect.card:
            yield from _depths(effect.card.all_effects(), depth + 1)


def name_key(name: str) -> str:
    return "@" + " ".join(unicodedata.normalize("NFC", name).casefold().split())


def ordered(keywords: tuple[Keyword, ...]) -> tuple[Keyword, ...]:
    return tuple(keyword for keyword in KEYWORDS if keyword in keywords)


def every_effect(effects: Effects) -> Iterator[Effect]:
    """Yield these effects and all that are nested in them, but not the effects of the cards that they summon."""
    for effect in effects:
        yield effect
        yield from every_effect(effect.inner())


def summoned_by(effects: Effects) -> list[Card]:
    """Return the cards that these effects summon, or transform a minion into."""
    return [one.card for one in every_effect(effects) if isinstance(one, Summon | Transform) and one.card]


CardPart = TypeVar("CardPart", bound=Value)


def with_summons(card_part: CardPart, rewritten: Callable[[Card], Card]) -> CardPart:
    """Return the card or effect with each card that it summons put through `rewritten`.

    This raises ValueError if the result is past a card's limits.
    """

    def visit(value: object) -> object:
        if isinstance(value, Card):
            return rewritten(value)
        if isinstance(value, tuple):
            return tuple(map(visit, value))
        return with_summons(value, rewritten) if isinstance(value, Step | Trigger | Fuse) else value

    return type(card_part)(**dict(zip(card_part.__struct_fields__, map(visit, astuple(card_part)), strict=True)))


def without_figures(card: Card) -> Card:
    return replace(with_summons(card, without_figures) if summoned_by(card.all_effects()) else card, figure="")


def picks_in(value: object) -> Iterator[Pick]:
    """Yield the picks in a number, a test or one effect's own fields."""
    if isinstance(value, HasPicks):
        yield from (pick_of(whom) for field in value.picks if (whom := getattr(value, field)))
    if isinstance(value, Step | Test | Sum):
        for field in value.terms if isinstance(value, Sum) else astuple(value):
            if isinstance(field, Count | Stat | Sum | Test):
                yield from picks_in(field)


def aimed(effects: Effects) -> list[Effect]:
    """Return the effects, in any branch, that need the ability's one chosen target."""
    found = []
    for effect in effects:
        if any(pick.how == "chosen" for pick in picks_in(effect)):
            found.append(effect)
        if not isinstance(effect, Buff):
            found += aimed(effect.inner())
    return found
