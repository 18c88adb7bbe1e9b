"""This module builds minions whose fights trigger far more effects than a preview is allowed to work through."""

from tests.support.game import damage, do, heal, minion

PLAIN = minion(1, 1, None, name="Plain", keywords=["charge"])


def _chain(links):
    if not links:
        return minion(1, 1, None, name="L0")
    rattle = [do("summon", card=_chain(links - 1), count=2), damage(1, "all_minions")]
    return {**PLAIN, "name": f"L{links}", "deathrattle": rattle}


TANGLES = {
    "plain": PLAIN,
    "chain": _chain(3),
    "loop": {
        **PLAIN,
        "name": "Loop",
        "health": 999,
        "auras": [{"to": "all_minions", "attack": 1}] * 4,
        "fuse": {"effects": [heal(9, "all_minions"), damage(1, "all_minions")]},
    },
    "echo": {
        **PLAIN,
        "name": "Echo",
        "health": 999,
        "triggers": [{"on": "damaged", "who": "all_minions", "effects": [damage(1, "all_minions")]}],
    },
}


def fill_with(table, card):
    for seat in "ab":
        table.do(seat, "effect", effect=do("summon", card=card, count=7))
