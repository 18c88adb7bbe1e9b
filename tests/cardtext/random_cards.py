"""This module makes random cards that use every part of the card language, each in the form that the reader returns."""

from typing import get_args

from msgspec.structs import replace

from companion.engine import cards
from companion.engine.cards import KEYWORDS, STATUSES, Card, Filter, Pick, Range

NAMES = (None, "Lamb", "Jagnię", "Spirit Wolf", "stary baran", "Attack Dog", "Nr 7")
TRIBES = ("Beast", "Owca", "Goblin", "Leśny Duch", "Shield")
SIDES = ("any", "own", "enemy")
HEROES = ("own_hero", "enemy_hero")


class CardMaker:
    def __init__(self, rng):
        self.rng = rng
        self.refs, self.aim, self.may_aim, self.alive = [], None, False, True

    def one(self, *options):
        return self.rng.choice(options)

    def sometimes(self, make, otherwise=None, odds=0.2):
        return make() if self.rng.random() < odds else otherwise

    def flag(self):
        return self.rng.random() < 0.3

    def small(self, least=1):
        return self.rng.randint(least, 5) if self.rng.random() < 0.9 else self.one(12, 22, 90)

    def keywords(self, among=KEYWORDS, least=0):
        return cards.ordered(tuple(self.rng.sample(among, self.one(least, least, 1, 2))))

    def within(self):
        return self.one(Range(self.small()), Range(None, self.small(0)), Range(2, 2 + self.small(0)))

    def where(self, *names):
        made = {
            "other": lambda: True, "damaged": self.flag, "dead": self.flag, "not_target": lambda: True,
            "tribe": lambda: self.one(*TRIBES), "not_tribe": lambda: self.one(*TRIBES),
            "has": lambda: self.one(*KEYWORDS, "entry", "deathrattle", "fuse", "spell_power", "overload"),
            "lacks": lambda: self.one(*KEYWORDS, "deathrattle"), "extreme": lambda: self.one(*get_args(cards.Extreme)),
            "attack": self.within, "health": self.within, "cost": self.within,
        }  # fmt: skip
        names = names or [name for name in made if name != "other" or "self" in self.refs]
        return Filter(**{name: made[name]() for name in self.rng.sample(names, self.one(0, 0, 0, 1, 1, 2))})

    def group(self, kind=None):
        return Pick(self.one(*SIDES), kind or self.one("minion", "character"), where=self.where())

    def whom(self, kind=None):
        refs = [ref for ref in self.refs if ref != "self" or self.alive] + ["affected"]
        way = self.one("all", "random", "ref", "chosen", "chosen", "hero")
        if way == "hero" and not kind:
            return self.one(*HEROES)
        if way == "chosen" and self.may_aim:
            self.aim = self.aim or replace(self.group("minion" if kind else None), how="chosen")
            if not kind or self.aim.kind == kind:
                return self.sometimes(lambda: replace(self.aim, beside=self.one("only", "too")), self.aim)
        if way == "ref":
            ref = self.one(*refs)
            found = cards.PICKS["self"] if ref == "self" else Pick(ref=ref, where=self.where("damaged", "tribe"))
            return self.sometimes(lambda: replace(found, beside=self.one("only", "too")), found)
        found = self.group(kind)
        return replace(found, how="random", count=self.one(1, 1, 2)) if way == "random" else found

    def formula(self):
        each = self.one(1, 1, 2, -1)
        return self.one(
            lambda: cards.Count(self.group(), each),
            lambda: cards.Count(Pick(self.one(*SIDES), "minion", ref="fallen"), each),
            lambda: cards.Stat(self.one(*HEROES), self.one(*get_args(cards.PlayerStat), "health", "damage"), each),
            lambda: cards.Stat(Pick(ref=self.one(*self.refs, "each")), self.one(*get_args(cards.MinionStat)), each),
            lambda: cards.Played(self.one("card", "minion", "spell"), self.flag(), self.where("tribe", "cost"), each),
            lambda: cards.Roll(1, 1 + self.small()),
            lambda: cards.Recalled(self.one("event", "dealt"), each),
            lambda: cards.Sum((self.small(), cards.Count(self.group(), each))),
        )()

    def number(self):
        return self.sometimes(self.formula, self.small())

    def shift(self):
        return self.sometimes(self.formula, self.one(0, 1, 2, -2))

    def test(self):
        quality = Pick(ref=self.one(*self.refs, "affected"), where=self.where("damaged", "tribe", "has", "attack"))
        quality = replace(quality, kind="minion") if quality.ref == "self" else quality
        return self.one(
            cards.Test(self.formula(), self.within()),
            cards.Test(cards.Count(quality)),
            cards.Test(cards.Count(self.group())),
        )

    def timed(self):
        return self.one({}, {}, {"this_turn": True}, {"until_next_turn": True})

    def granted(self, depth):
        if depth or not self.flag():
            return {}
        inner = CardMaker(self.rng)
        return self.one({"deathrattle": inner.ability(1, alive=False)}, {"triggers": (inner.trigger(1),)})

    def token(self, depth):
        bare = Card(name=self.one(*NAMES), kind="minion", cost=None, attack=self.small(0), health=self.small())
        if depth or not self.flag():
            return replace(bare, keywords=self.keywords())
        return replace(bare, tribes=(self.one(*TRIBES),), deathrattle=CardMaker(self.rng).ability(1, alive=False))

    def price(self, **more):
        cost = self.one({"change": self.shift() or 1, "floor": self.one(0, 0, 1)}, {"exactly": self.small(0)})
        kind, where = self.one("card", "minion", "spell"), self.where("tribe", "has", "cost")
        return cards.Price(**{"kind": kind, "side": self.one("own", "enemy"), "where": where} | cost | more)

    def action(self, depth):
        minion, player, stat = (lambda: self.whom("minion")), self.one(*HEROES), self.one("attack", "health", "both")
        resized = self.one({}, {}, {"attack": self.small(0), "health": self.small()})
        lasting = self.flag()
        return self.one(
            lambda: cards.Damage(self.whom(), self.number(), self.flag()),
            lambda: cards.Heal(self.whom(), self.number(), self.flag()),
            lambda: self.one(cards.Destroy, cards.Silence, cards.Remove, cards.TriggerDeathrattle)(minion()),
            lambda: cards.Buff(minion(), self.shift(), self.shift(), self.keywords(), **self.timed(), **self.granted(depth)),
            lambda: cards.Buff(minion(), spell_power=self.small()),
            lambda: cards.Buff(self.whom(), keywords=self.keywords(STATUSES, 1), **self.timed()),
            lambda: cards.Lose(self.whom(), self.keywords(least=1)),
            lambda: cards.SetStats(minion(), *self.one((self.number(), None), (None, 3), (0, self.number())), **self.timed()),
            lambda: cards.Double(minion(), stat),
            lambda: self.one(lambda: cards.Swap(minion()), lambda: cards.Swap(minion(), minion(), stat))(),
            lambda: cards.ReturnToHand(minion(), self.one(0, 0, -2, 1)),
            lambda: cards.SwitchSides(minion(), self.flag()),
            lambda: cards.Transform(minion(), self.token(depth)),
            lambda: cards.Transform(minion(), like=minion(), **resized),
            lambda: cards.Ready(self.whom()),
            lambda: cards.Fight(self.whom(), Pick("own", "minion", "random")),
            lambda: cards.Draw(player, amount=self.number()),
            lambda: cards.Discard(player, amount=self.number(), random=self.flag()),
            lambda: cards.Crystals(player, amount=self.shift() or 1, lasting=lasting),
            lambda: cards.Crystals(player, amount=self.small(), lasting=True, filled=True),
            lambda: cards.Unlock(player),
            lambda: cards.Summon(self.token(depth), self.number(), player),
            lambda: cards.Copy(minion(), self.number(), player, self.flag(), without=self.keywords(), **resized),
            lambda: cards.Copy(minion(), health_left=self.small()),
            lambda: cards.Reprice(self.price(), self.one("this_turn", "next_turn", "game"), self.flag()),
        )()  # fmt: skip

    def effect(self, depth):
        if depth > 1 or self.rng.random() < 0.75:
            return self.action(depth)

        def some():
            return tuple(self.effect(depth + 1) for _ in range(self.one(1, 1, 1, 2)))

        return self.one(
            lambda: cards.If(self.test(), some(), self.sometimes(some, ())),
            lambda: cards.Choose((some(), some()), self.flag()),
            lambda: cards.Repeat(self.number(), some()),
        )()

    def ability(self, depth=0, *, refs=("self",), alive=True):
        self.refs, self.aim, self.may_aim, self.alive = list(refs), None, True, alive
        return tuple(self.effect(depth) for _ in range(1 if depth else self.one(1, 1, 2, 3)))

    def trigger(self, depth=0):
        self.refs = ["self"]
        on, more = self.one(*get_args(cards.Event)), {}
        if on in ("turn_start", "turn_end"):
            who = self.one("enemy_hero", Pick(kind="hero"))
        elif on in ("cast", "drew", "discarded", "hero_attack") or (on == "played" and self.flag()):
            where = self.where("has", "cost") if on in ("cast", "played") else cards.NO_FILTER
            who = Pick(self.one(*SIDES), "hero", where=where)
        else:
            who = self.group("minion") if on in ("played", "summoned", "died") else self.one("self", self.group())
            more["by"] = self.sometimes(self.group)
        more["after"] = on in ("played", "cast", "targeted", "attacks", "attacked", "hero_attack") and self.flag()
        more |= {"test": self.sometimes(self.test), "during": self.one("any", "any", *SIDES)}
        return cards.Trigger(on, who, self.ability(depth, refs=("self", "that", "opposite")), **more)

    def aura(self):
        self.refs = ["self"]
        to = self.one(self.group("minion"), Pick(kind="minion", ref="self", beside="only"))
        gives = {"attack": self.shift(), "health": self.one(1, -1), "keywords": self.keywords()}
        gives = self.one(gives, gives, {"spell_power": self.small()}, {"set_attack": self.number()})
        return cards.Aura(to, test=self.sometimes(self.test), **gives)

    def spell(self):
        own_price = self.sometimes(lambda: (self.price(kind="self", side="own", where=cards.NO_FILTER),), ())
        return Card(
            kind="spell", cost=1, effects=self.ability(refs=()), keywords=self.sometimes(lambda: ("lifesteal",), ()),
            prices=own_price, overload=self.sometimes(self.small, 0),
        )  # fmt: skip

    def minion(self):
        self.refs = ["self"]
        parts = {
            "spell_power": self.small, "overload": self.small, "auras": lambda: (self.aura(),),
            "prices": lambda: (self.price(side=self.one(*SIDES), first=self.flag(), test=self.sometimes(self.test)),),
            "fuse": lambda: cards.Fuse(self.small(), self.keywords(), self.sometimes(self.ability, ())),
            "entry": self.ability, "turn_start": self.ability, "turn_end": self.ability,
            "deathrattle": lambda: self.ability(alive=False), "triggers": lambda: (self.trigger(),),
        }  # fmt: skip
        has = {name: parts[name]() for name in self.rng.sample([*parts, "triggers", "entry"], 2)}
        return Card(kind="minion", cost=1, attack=1, health=1, keywords=self.keywords(), **has)


def random_card(rng):
    return CardMaker(rng).spell() if rng.random() < 0.4 else CardMaker(rng).minion()
