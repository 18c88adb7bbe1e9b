"""Cards and their effects, in the shape that the JSON interface and the stored format share."""

import hashlib
import unicodedata
from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal, get_args

import msgspec
from msgspec import Meta

MAX_NUMBER = 999
MAX_NAME = 80
MAX_TEXT = 1000
MAX_EFFECTS = 40
MAX_NESTING = 5

Amount = Annotated[int, Meta(ge=0, le=MAX_NUMBER)]
Change = Annotated[int, Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)]
Text = Annotated[str, Meta(max_length=MAX_TEXT)]
Tribe = Annotated[str, Meta(min_length=1, max_length=40)]
Tribes = Annotated[tuple[Tribe, ...], Meta(max_length=4)]
Keyword = Literal["charge", "intercept", "frenzy"]
Keywords = Annotated[tuple[Keyword, ...], Meta(max_length=9)]
KEYWORDS: tuple[Keyword, ...] = get_args(Keyword)

Aim = Literal["any", "minion", "own_minion", "enemy_minion"]
Group = Literal["own_minions", "enemy_minions", "all_minions", "other_own_minions", "other_minions"]
Hero = Literal["own_hero", "enemy_hero"]
Crowd = Literal["allies", "enemies", "everyone", "other_allies", "everyone_else"]
To = Literal[Aim, Group, Hero, Crowd, "self"]
AIMS: frozenset[str] = frozenset(get_args(Aim))
HEROES_ONLY = frozenset(get_args(Hero))
MINIONS_ONLY = frozenset({"minion", "own_minion", "enemy_minion", "self", *get_args(Group)})

Moment = Literal["effects", "entry", "deathrattle", "fuse", "turn_start", "turn_end"]
MOMENTS: tuple[Moment, ...] = get_args(Moment)


class Value(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Immutable and strictly read: a misspelt field is an error, never a silent default."""


class Directed(Value, frozen=True, tag_field="do"):
    """An effect that lands on heroes, minions or both."""

    to: To
    on_heroes: ClassVar[bool] = False
    on_minions: ClassVar[bool] = True

    def __post_init__(self) -> None:
        if (self.to in HEROES_ONLY and not self.on_heroes) or (self.to in MINIONS_ONLY and not self.on_minions):
            raise ValueError(f"this effect can't go to `{self.to}`")


class Damage(Directed, frozen=True, tag="damage"):
    amount: Amount
    on_heroes: ClassVar[bool] = True


class Heal(Directed, frozen=True, tag="heal"):
    amount: Amount
    on_heroes: ClassVar[bool] = True


class Destroy(Directed, frozen=True, tag="destroy"):
    pass


class Buff(Directed, frozen=True, tag="buff"):
    attack: Change = 0
    health: Change = 0
    keywords: Keywords = ()
    this_turn: bool = False


class SetStats(Directed, frozen=True, tag="set"):
    attack: Amount | None = None
    health: Amount | None = None
    this_turn: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.attack is None and self.health is None:
            raise ValueError("`set` needs `attack` or `health`")


class Silence(Directed, frozen=True, tag="silence"):
    pass


class ReturnToHand(Directed, frozen=True, tag="return_to_hand"):
    pass


class SwitchSides(Directed, frozen=True, tag="switch_sides"):
    pass


class Remove(Directed, frozen=True, tag="remove"):
    """Takes a minion off the table without defeating it, so no Deathrattle fires."""


class ForPlayer(Directed, frozen=True):
    to: To = "own_hero"
    on_heroes: ClassVar[bool] = True
    on_minions: ClassVar[bool] = False


class Draw(ForPlayer, frozen=True, kw_only=True, tag="draw"):
    amount: Amount


class Crystals(ForPlayer, frozen=True, kw_only=True, tag="crystals"):
    amount: Change
    lasting: bool = False


class Summon(Value, frozen=True, tag_field="do", tag="summon"):
    card: "Card"
    count: Amount = 1
    to: Hero = "own_hero"

    def __post_init__(self) -> None:
        if self.card.kind != "minion":
            raise ValueError("only a minion can be summoned")


class Manual(Value, frozen=True, tag_field="do", tag="manual"):
    text: Text


Effect = (
    Damage | Heal | Destroy | Buff | SetStats | Silence | ReturnToHand | SwitchSides | Remove
    | Draw | Crystals | Summon | Manual
)  # fmt: skip
Effects = tuple[Effect, ...]


class Fuse(Value, frozen=True):
    attack: Change = 0
    keywords: Keywords = ()
    effects: Effects = ()


class Aura(Value, frozen=True):
    to: Group
    attack: Change = 0
    health: Change = 0
    keywords: Keywords = ()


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
    picture: Annotated[str, Meta(pattern=r"\A[0-9a-f]{0,32}\Z")] = ""  # a stored picture's id; the rules ignore it

    def __post_init__(self) -> None:
        if self.kind == "minion":
            if self.attack is None or self.health is None:
                raise ValueError("a minion needs `attack` and `health`")
            if self.effects:
                raise ValueError("a minion's effects go under `entry` or another moment")
        elif self.attack or self.health or self.abilities():
            raise ValueError("a spell has only `effects`")
        depths = list(self._effect_depths())
        if len(depths) > MAX_EFFECTS or max(depths, default=0) > MAX_NESTING:
            raise ValueError(f"a card holds at most {MAX_EFFECTS} effects, nested {MAX_NESTING} deep")

    def _effect_depths(self, depth: int = 1) -> Iterator[int]:
        for moment in MOMENTS:
            for effect in self.at(moment):
                yield depth
                if isinstance(effect, Summon):
                    yield from effect.card._effect_depths(depth + 1)

    def at(self, moment: Moment) -> Effects:
        if moment == "fuse":
            return self.fuse.effects if self.fuse else ()
        effects: Effects = getattr(self, moment)
        return effects

    def abilities(self) -> list[str]:
        """The names of the abilities printed on a minion."""
        fields = ("spell_power", "entry", "deathrattle", "auras", "turn_start", "turn_end")
        found = [*self.keywords, *(field for field in fields if getattr(self, field))]
        return [*found, "fuse"] if self.fuse and self.fuse != Fuse() else found

    @property
    def key(self) -> str:
        """What makes two cards the same card: the name, or without one the whole definition."""
        if self.name and self.name.strip():
            return name_key(self.name)
        plain = msgspec.structs.replace(self, name=None, picture="", keywords=ordered(self.keywords))
        return "#" + hashlib.sha256(msgspec.json.encode(plain)).hexdigest()[:16]


def name_key(name: str) -> str:
    return "@" + " ".join(unicodedata.normalize("NFC", name).casefold().split())


def ordered(keywords: tuple[Keyword, ...]) -> tuple[Keyword, ...]:
    return tuple(keyword for keyword in KEYWORDS if keyword in keywords)


def aimed(effects: Effects) -> list[Directed]:
    return [effect for effect in effects if isinstance(effect, Directed) and effect.to in AIMS]


def is_influence(card: Card) -> bool:
    return any(isinstance(effect, Buff | SetStats) and not effect.this_turn for effect in aimed(card.effects))
