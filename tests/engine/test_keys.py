"""A nameless card's key is a hash of its JSON. Libraries and decks store the keys, so they must never change."""

import msgspec

from companion.engine.cards import Card
from tests.support.game import MANUAL, damage, do, draw, heal, minion, spell, summon

CARDS = [
    minion(2, 3, 2),
    minion(1, 1, None, keywords=["frenzy", "charge"]),
    spell(damage(3), cost=2),
    spell(
        do("buff", "own_minions", attack=1, keywords=["intercept"], this_turn=True),
        draw(2),
        do("crystals", amount=1, lasting=True),
        do("set", "minion", attack=1),
        cost=1,
    ),
    minion(
        2,
        2,
        3,
        entry=[summon(1, 1, 2, deathrattle=[heal(2, "own_hero")]), MANUAL],
        fuse={"attack": 3},
        auras=[{"to": "other_own_minions", "attack": 1}],
        spell_power=1,
        turn_end=[do("destroy", "self")],
        note="Hums",
    ),
]
FORMAT_1_KEYS = [
    "#a78f7cdb948dc44a",
    "#e192747d71804bca",
    "#9821e8ce5f5c6147",
    "#990a448c229d26da",
    "#6e4112e1b3e375fb",
]


def test_the_keys_are_those_that_format_1_stored():
    assert [card.key for card in msgspec.convert(CARDS, list[Card])] == FORMAT_1_KEYS


def test_a_picture_does_not_make_another_card():
    assert msgspec.convert({**CARDS[0], "picture": "ab12"}, Card).key == FORMAT_1_KEYS[0]
