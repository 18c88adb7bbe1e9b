"""These helpers make random cards and moves from a seeded generator."""

from typing import get_args

import msgspec

from companion.engine.cards import KEYWORDS, STATUSES, Effect, Event, Extreme, Group, PlayerStat, Reference, To
from companion.engine.state import OTHER
from tests.support.game import MANUAL, do, minion, spell


def _keywords(rng):
    return [keyword for keyword in KEYWORDS if rng.random() < (0.04 if keyword in STATUSES else 0.2)]


def random_pick(rng, hows=("all", "chosen", "random")):
    where = rng.choice(
        [{}, {}, {"other": True}, {"damaged": True}, {"tribe": "Owca"}, {"has": "intercept"}, {"attack": {"most": 2}},
         {"extreme": rng.choice(get_args(Extreme))}]
    )  # fmt: skip
    pick = {"side": rng.choice(("any", "own", "enemy")), "kind": rng.choice(("character", "minion")), "where": where}
    pick |= {"ref": rng.choice(get_args(Reference))} if rng.random() < 0.3 else {"how": rng.choice(hows)}
    return pick | {"beside": rng.choice((None, None, None, "only", "too"))}


def random_formula(rng):
    return rng.choice(
        [
            {"is": "count", "of": random_pick(rng, ("all",))},
            {"is": "stat", "of": random_pick(rng), "stat": rng.choice(("attack", "health", *get_args(PlayerStat)))},
            {"is": "played"},
            {"is": "roll", "low": 1, "high": 3},
            {"is": "recalled", "what": rng.choice(("event", "dealt"))},
        ]
    )


def random_trigger(rng):
    who = rng.choice(["self", "own_hero", random_pick(rng, ("all",))])
    return {
        "on": rng.choice(get_args(Event)),
        "who": who,
        "effects": [random_effect(rng, 2)],
        "after": rng.random() < 0.5,
    }


def _compound_effect(rng, depth):
    to, inner = random_pick(rng), [[random_effect(rng, 2)] for _ in range(2 if depth < 2 else 0)] or [[], []]
    return rng.choice(
        [
            do(rng.choice(("damage", "heal")), to, amount=random_formula(rng), split=rng.random() < 0.3),
            do("buff", to, attack=random_formula(rng), until_next_turn=rng.random() < 0.3),
            do("buff", to, keywords=[rng.choice(STATUSES)]),
            do("buff", to, deathrattle=inner[0], triggers=[random_trigger(rng) for _ in inner[1]]),
            do("lose", to, keywords=["shield", "stealth", "intercept"]),
            do(rng.choice(("swap", "ready", "fight", "rattle", "destroy", "silence", "return_to_hand")), to),
            do("swap", to, partner=random_pick(rng)),
            do("double", to, stat="both"),
            do("switch_sides", to, this_turn=True),
            do("transform", to, **rng.choice([{"card": minion(1, 1, None)}, {"like": random_pick(rng)}])),
            do("copy", of=to),
            do("discard", amount=1),
            do("unlock"),
            do("price", price={"change": -1}, during=rng.choice(("this_turn", "next_turn")), once=True),
            do("if", test={"number": random_formula(rng)}, then=inner[0], otherwise=inner[1]),
            do("choose", modes=inner, random=rng.random() < 0.5),
            do("repeat", times=2, effects=inner[0]),
        ]
    )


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
        if rng.random() < 0.4:
            effect = _compound_effect(rng, depth)
        elif effect == "summon":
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
    if rng.random() < 0.2 and depth < 2:
        card["triggers"] = [random_trigger(rng)]
    if rng.random() < 0.06:
        card["auras"] = [{"to": random_pick(rng, ("all",)), "health": 1, "test": {"number": random_formula(rng)}}]
    if rng.random() < 0.06:
        card["prices"] = [{"kind": rng.choice(("card", "self")), "change": rng.choice((-1, 1))}]
    card |= {"tribes": ["Owca"] * (rng.random() < 0.3), "overload": int(rng.random() < 0.1)}
    return card | {"spell_power": int(rng.random() < 0.15)}


def random_card(rng):
    if rng.random() < 0.6:
        return random_minion(rng)
    return spell(*(random_effect(rng) for _ in range(rng.randint(1, 3))), cost=rng.randint(0, 3))


def random_move(rng, state, lawless=False):
    """Return a seat and a move, which may be illegal. `lawless` adds corrections and overrides."""
    seat = state.active if rng.random() < 0.95 else OTHER[state.active]
    pieces = [piece.id for piece in state.pieces()]
    target = rng.choice(pieces)
    if state.prompt and rng.random() < 0.8:
        answers = [{}, {"target": target}, {"target": target}, {"choice": 1}, {"roll": True}, {"lay_on": target}]
        return seat, {"type": "resolve", **rng.choice(answers)}
    own = [one.id for one in state.sides[seat].minions] or ["m1"]
    force = {"force": lawless and rng.random() < 0.3}
    marking = [
        {"type": "place", "target": rng.choice(own), "at": rng.randint(0, 6)},
        {"type": "counter", "target": target, "name": "Wool", "value": rng.randint(0, 2)},
        {"type": "lay", "cost": 1, "spell": rng.random() < 0.5},
        {"type": "laid", "target": seat, "index": 0, "to": rng.choice(("face_up", "discard", "hand"))},
        {"type": "influence", "target": rng.choice(own), "index": 0, "to": rng.choice([None, *own])},
    ]
    choices = [
        *[{"type": "play", "target": rng.choice([None, target, target]), **force}] * 5,
        *[{"type": "attack", "attacker": rng.choice(own), "target": target, **force}] * 4,
        {"type": "attack_all", "target": target, **force},
        {"type": "hero_attack", "target": target, **force},
        {"type": "pay", "amount": rng.randint(0, 2), "card": rng.random() < 0.5, **force},
        {"type": "effect", "target": target},
        rng.choice(marking),
        {"type": "end_turn"},
        {"type": "take_turn"},
    ]
    if lawless:
        field = rng.choice(
            ("health", "crystals", "ready", "hand", "deck") if target in "ab" else ("damage", "attacks_left")
        )
        choices.append({"type": "correct", "target": target, "set": {field: rng.randint(1, 7)}})
    move = rng.choice(choices)
    if move["type"] == "play":
        move["card"] = random_card(rng)
    elif move["type"] == "effect":
        move["effect"] = random_effect(rng)
    return seat, move
