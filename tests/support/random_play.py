"""Seeded random cards and moves."""

from typing import get_args

import msgspec

from companion.engine.cards import KEYWORDS, Effect, Group, To
from companion.engine.state import OTHER
from tests.support.game import MANUAL, do, minion, spell


def _keywords(rng):
    return [keyword for keyword in KEYWORDS if rng.random() < 0.2]


def random_effect(rng, depth=0):
    while True:
        to, amount = rng.choice(get_args(To)), rng.randint(1, 3)
        effect = rng.choice(
            [
                *[do("damage", to, amount=amount)] * 3,
                do("heal", to, amount=amount),
                do("buff", to, attack=rng.randint(-2, 2), health=rng.randint(-1, 2), keywords=_keywords(rng)),
                do("buff", "minion", attack=amount, health=1, this_turn=rng.random() < 0.5),
                do("set", to, **{rng.choice(("attack", "health")): amount}),
                do(rng.choice(("destroy", "silence", "return_to_hand", "switch_sides", "remove")), to),
                do("draw", rng.choice(("own_hero", "enemy_hero")), amount=amount),
                do("crystals", to, amount=rng.choice((-2, -1, 1, 2)), lasting=rng.random() < 0.5),
                "summon",
                MANUAL,
            ]
        )
        if effect == "summon":
            effect = do("summon", card=random_minion(rng, depth + 1) | {"cost": None}, count=amount)
        try:
            msgspec.convert(effect, Effect)
        except msgspec.ValidationError:
            continue
        return effect


def random_minion(rng, depth=0):
    card = minion(rng.randint(0, 4), rng.randint(1, 5), rng.randint(0, 3), keywords=_keywords(rng))
    for moment in ("entry", "deathrattle", "turn_start", "turn_end") if depth < 2 else ():
        if rng.random() < 0.12:
            card[moment] = [random_effect(rng, depth)]
    if rng.random() < 0.15:
        card["fuse"] = {"attack": rng.randint(0, 2), "effects": [random_effect(rng, 2)] * (depth == 0)}
    if rng.random() < 0.1:
        card["auras"] = [{"to": rng.choice(get_args(Group)), "attack": rng.randint(-1, 1), "health": rng.randint(0, 1)}]
    return card | {"spell_power": int(rng.random() < 0.15)}


def random_card(rng):
    if rng.random() < 0.6:
        return random_minion(rng)
    return spell(*(random_effect(rng) for _ in range(rng.randint(1, 3))), cost=rng.randint(0, 3))


def random_move(rng, state, lawless=False):
    """(seat, move): often legal, often not. `lawless` adds corrections and overrides."""
    seat = state.active if rng.random() < 0.95 else OTHER[state.active]
    pieces = [piece.id for piece in state.pieces()]
    target = rng.choice(pieces)
    if state.prompt and rng.random() < 0.8:
        return seat, {"type": "resolve", "target": rng.choice([None, *pieces])}
    own = [one.id for one in state.sides[seat].minions] or ["m1"]
    force = {"force": lawless and rng.random() < 0.3}
    choices = [
        *[{"type": "play", "card": random_card(rng), "target": rng.choice([None, target, target]), **force}] * 5,
        *[{"type": "attack", "attacker": rng.choice(own), "target": target, **force}] * 4,
        {"type": "hero_attack", "target": target, **force},
        {"type": "pay", "amount": rng.randint(0, 2), "card": rng.random() < 0.5, **force},
        {"type": "effect", "effect": random_effect(rng), "target": target},
        {"type": "end_turn"},
        {"type": "take_turn"},
    ]
    if lawless:
        field = rng.choice(
            ("health", "crystals", "ready", "hand", "deck") if target in "ab" else ("damage", "attacks_left")
        )
        choices.append({"type": "correct", "target": target, "set": {field: rng.randint(1, 7)}})
    return seat, rng.choice(choices)
