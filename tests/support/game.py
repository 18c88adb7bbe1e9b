"""These builders of cards and positions keep a rules test short and readable."""

import msgspec
import pytest

from companion.engine import game
from companion.engine.moves import Move
from companion.engine.refusals import Refusal
from companion.engine.state import Options


def minion(attack=1, health=1, cost=0, **abilities):
    return {"kind": "minion", "cost": cost, "attack": attack, "health": health, **abilities}


def spell(*effects, cost=0, **fields):
    return {"kind": "spell", "cost": cost, "effects": list(effects), **fields}


def do(kind, to=None, **fields):
    return {"do": kind, **({"to": to} if to else {}), **fields}


def damage(amount, to="any"):
    return do("damage", to, amount=amount)


def heal(amount, to="any"):
    return do("heal", to, amount=amount)


def draw(amount=1):
    return do("draw", amount=amount)


def summon(attack=1, health=1, count=1, **abilities):
    return do("summon", card=minion(attack, health, None, **abilities), count=count)


MANUAL = do("manual", text="Swap hands.")


def as_move(fields):
    return msgspec.json.decode(msgspec.json.encode(fields), type=Move)


class Game:
    """A game starts on seat a's first turn, with 7 crystals by default."""

    def __init__(self, crystals=7, started=True, **options):
        self.state = game.new_game("a", Options(**options))
        self.facts = []
        self.rolls = []  # The next rolls give these results.
        if started:
            self.move("start")
        if started and crystals:
            self.correct("a", crystals=crystals, ready=crystals)

    def move(self, kind, by=None, **fields):
        outcome = game.apply(self.state, by or self.state.active, as_move({"type": kind, **fields}), roll=self._roll)
        self.state, self.facts = outcome.state, outcome.facts
        return self

    def _roll(self, candidates):
        self.candidates = list(candidates)
        return self.rolls.pop(0) if self.rolls else candidates[0]

    def refuses(self, rule, kind, by=None, **fields):
        with pytest.raises(Refusal) as raised:
            self.move(kind, by, **fields)
        assert raised.value.rule == rule
        return raised.value

    def play(self, card, target=None, **fields):
        return self.move("play", card=card, target=target, **fields)

    def by_hand(self, effect, target=None, by=None):
        return self.move("effect", by, effect=effect, target=target)

    def put(self, seat, attack=1, health=1, count=1, **abilities):
        """Put minions on the table, ready to attack."""
        self.by_hand(summon(attack, health, count, **abilities), by=seat)
        for arrived in self.state.sides[seat].minions[-count:]:
            arrived.just_arrived = False
        return self.correct(seat, hand=self.state.sides[seat].hand)

    def attack(self, attacker, target, **fields):
        return self.move("attack", attacker=attacker, target=target, **fields)

    def correct(self, target, **values):
        return self.move("correct", target=target, set=values)

    def end_turn(self, times=1):
        for _ in range(times):
            self.move("end_turn")
        return self

    def __getitem__(self, piece):
        return self.state.sides.get(piece) or self.state.minion(piece)

    def stats(self, minion_id):
        return self[minion_id].attack, self[minion_id].health

    def ids(self, seat):
        return [one.id for one in self[seat].minions]
