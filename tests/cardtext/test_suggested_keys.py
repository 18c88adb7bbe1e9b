"""A text that the players carry out themselves gets only the keys that its verbs support."""

import random

import pytest

from companion.cardtext.pad import suggested_keys
from companion.engine.cards import (
    Buff,
    Card,
    Crystals,
    Damage,
    Destroy,
    Discard,
    Draw,
    Heal,
    ReturnToHand,
    SetStats,
    Silence,
    Summon,
    SwitchSides,
    Transform,
)


def body(attack, health):
    return Card(kind="minion", cost=None, attack=attack, health=health)


NOTHING = """
Equip a 3/2 weapon.
Załóż broń 3/2.
Summon a 3/2 weapon.
Przywołaj broń 3/2.
Gain 5 Armor.
Zyskaj 5 pkt. pancerza.
Restore 4 Armor to your hero.
Odnów 4 punkty pancerza.
Give your weapon +1/+1.
Daj swojej broni +2 do ataku.
Your weapon has +2 Attack.
Destroy your opponent's weapon.
Zniszcz broń przeciwnika.
Zniszcz wszystkie bronie.
Destroy the enemy hero.
Your hero becomes a 5/5 dragon.
Destroy all enemy Secrets.
Destroy the top card of your opponent's deck.
Destroy one of your Mana Crystals.
Shuffle a 5/5 Dragon into your deck.
Wtasuj Smoka 5/5 do swojej talii.
Add two 1/1 Lambs to your hand.
Dodaj do ręki dwie Owce 1/1.
Give all minions in your hand +1/+1.
Daj +1/+1 Poddanym w swojej talii.
Your opponent can't draw cards next turn.
Przeciwnik nie dobiera karty w następnej turze.
Do not discard a card this turn.
Nie zadaje 2 obrażeń bohaterom.
Players cannot summon 1/1 minions.
Prevent the next 3 damage.
Zapobiegnij 3 obrażeniom.
Your hero takes 2 less damage.
Whenever you draw a card, sing.
Za każdym razem, gdy dobierasz kartę, zaśpiewaj.
After you summon a 1/1, bleat.
Gdy ten Poddany zadaje 3 obrażenia, zatańcz.
Dance if you discard a card.
If this deals 4 damage you win.
The game ends in a draw.
Draw a moustache on a minion.
Discard your hand.
Discard the top 3 cards of your deck.
Look at the top 3 cards of your deck.
Your next spell costs (2) less.
Reduce the cost of a card by 2.
Give a minion "Deathrattle: Draw 2 cards and sing."
Deal 3 cards to each player.
Minions with Taunt wear hats.
Heal 2 minions to half.
Return a dead minion to your hand.
""".strip().splitlines()

SOMETHING = [
    ("Deal 3 damage and gain 3 Armor.", [Damage("any", 3)]),
    ("Zadaj 3 obrażenia i zyskaj 3 pancerza.", [Damage("any", 3)]),
    ("Equip a 3/2 axe and draw a card.", [Draw(amount=1)]),
    ("Summon a 1/1 goat and equip a 2/2 hammer.", [Summon(body(1, 1))]),
    ("Summon a 1/1 and shuffle a 5/5 into your deck.", [Summon(body(1, 1))]),
    ("Summon two 2/1 ghosts that sing.", [Summon(body(2, 1), 2)]),
    ("Przywołaj trzy śpiewające żaby 1/1.", [Summon(body(1, 1), 3)]),
    ("Summon a 0/4 rock for your opponent, loudly.", [Summon(body(0, 4), 1, "enemy_hero")]),
    ("Whenever you draw a card, deal 1 damage to the tallest player.", [Damage("any", 1)]),
    ("when you draw a card deal 2 dmg to somebody", [Damage("any", 2)]),
    ("Jeśli masz 3 karty, zadaj 2 obrażenia najstarszemu graczowi.", [Damage("any", 2)]),
    ("Deal 2 damage to a minion with 3 Attack.", [Damage("any", 2)]),
    ("Deal 1 damage for each 2 cards in your hand.", [Damage("any", 1)]),
    ("Don't draw a card, but heal 4.", [Heal("any", 4)]),
    ("Restore 3 Health and 2 Armor.", [Heal("any", 3)]),
    ("You gain 4 life if it is raining.", [Heal("any", 4)]),
    ("The loser takes 3 damage.", [Damage("any", 3)]),
    ("Przegrany otrzymuje 3 obrażenia.", [Damage("any", 3)]),
    ("Your opponent loses 2 life and sulks.", [Damage("any", 2)]),
    ("Możesz zadać 2 obrażenia albo dobrać kartę.", [Damage("any", 2), Draw(amount=1)]),
    ("Your opponent draws 2 cards and shows them.", [Draw("enemy_hero", amount=2)]),
    ("Przeciwnik odrzuca losową kartę i płacze.", [Discard("enemy_hero", amount=1, random=True)]),
    ("Each player draws a card, blindfolded.", [Draw(amount=1), Draw("enemy_hero", amount=1)]),
    ("The loser draws a card.", [Draw(amount=1), Draw("enemy_hero", amount=1)]),
    ("Jeśli nie masz kapelusza dobierz 3 karty", [Draw(amount=3)]),
    ("Draw three cards and discard one of them.", [Draw(amount=3), Discard(amount=1)]),
    ("Draw 2 minions from your deck.", [Draw(amount=2)]),
    ("Give the oldest minion +2 Attack this turn.", [Buff("minion", 2, 0, this_turn=True)]),
    ("Give a minion with Taunt +1/+1 and a hat.", [Buff("minion", 1, 1)]),
    ("Daj najbrzydszemu Poddanemu Szarżę.", [Buff("minion", keywords=("charge",))]),
    ("+2/+2 to the cutest goat", [Buff("minion", 2, 2)]),
    ("3 damage to whoever laughed", [Damage("any", 3)]),
    ("Gain 2 mana if you can whistle.", [Crystals(amount=2)]),
    ("Turn the loudest minion into a 0/1 frog.", [Transform("minion", body(0, 1))]),
    ("Set the Attack of the tallest minion to 1.", [SetStats("minion", 1)]),
    ("Destroy a minion that has 2 Attack and gain 2 Armor.", [Destroy("minion")]),
    ("Zniszcz Poddanego i broń przeciwnika.", [Destroy("minion")]),
    ("Silence the loudest minion.", [Silence("minion")]),
    ("Return the leftmost minion to its owner's hand.", [ReturnToHand("minion")]),
    ("Take control of the smallest minion.", [SwitchSides("minion")]),
    ("Freeze whoever blinks.", [Buff("any", keywords=("frozen",))]),
]


@pytest.mark.parametrize("text", NOTHING)
def test_no_key_is_offered_that_no_verb_supports(text):
    assert suggested_keys.offers(text) == ()


@pytest.mark.parametrize(("text", "offered"), SOMETHING)
def test_each_verb_offers_what_it_says(text, offered):
    assert list(suggested_keys.offers(text)) == offered


def test_a_jumble_of_words_gives_a_few_keys_at_most():
    rng = random.Random(16)
    words = " ".join([*NOTHING, *(text for text, _ in SOMETHING), "0 -1 999 x/x 0/0 +0/+0"]).split()
    for _ in range(400):
        assert len(suggested_keys.offers(" ".join(rng.choices(words, k=rng.randint(1, 14))))) <= 4
