"""A card's description reads back as the same card."""

import random
from typing import get_args

import pytest

from companion.cardtext import describing, lexicon, parsing
from companion.cardtext.reading import read_card
from companion.engine import cards
from companion.engine.cards import Card
from tests.cardtext.random_cards import random_card

SEEDS = range(450)


def bare(card):
    return Card(kind=card.kind, cost=card.cost, attack=card.attack, health=card.health)


@pytest.mark.slow
@pytest.mark.parametrize("language", lexicon.LANGUAGES)
def test_any_card_reads_back_from_its_description(language):
    for seed in SEEDS:
        card = random_card(random.Random(seed))
        text = describing.text(card, language)
        if len(text) <= cards.MAX_TEXT:
            assert read_card(bare(card), text) == card, text


def test_the_random_cards_hold_every_effect_and_event():
    made = [random_card(random.Random(seed)) for seed in SEEDS]
    effects = {type(effect) for card in made for effect in cards.every_effect(card.all_effects())}
    assert effects == set(get_args(cards.Effect)) - {cards.Manual}
    assert {trigger.on for card in made for trigger in card.triggers} == set(get_args(cards.Event))


@pytest.mark.parametrize(
    ("effect", "english", "polish"),
    [
        (cards.Damage("enemies", 1), "deal 1 damage to all enemy characters", "zadaj 1 obrażenie wszystkim wrogim postaciom"),
        (cards.Damage("enemy_hero", 22), "deal 22 damage to the enemy hero", "zadaj 22 obrażenia wrogiemu Bohaterowi"),
        (cards.Draw(amount=12), "draw 12 cards", "dobierz 12 kart"),
        (cards.Destroy("enemies"), "destroy all enemy minions", "zniszcz wszystkich wrogich Poddanych"),
        (cards.Buff("enemy_minion", -1, keywords=("charge",)), "give an enemy minion −1 Attack and Charge", "daj wybranemu wrogiemu Poddanemu −1 do Ataku i Szarżę"),
    ],
)  # fmt: skip
def test_words_agree_in_case_and_number(effect, english, polish):
    assert [describing.effects((effect,), language) for language in ("en", "pl")] == [english, polish]


def test_every_word_class_is_one_that_the_grammar_uses():
    used = {name for rules in parsing.grammar().by_origin.values() for _, _, needs in rules for name in needs}
    listed = {
        name
        for one in lexicon.LANGUAGES
        for entry in lexicon.entries(one).values()
        for token in entry
        for name in token
    }
    assert listed - used == set()
    assert {name for name in used - listed if name.isalpha()} == {"bonus", "quote", "range", "signed", "stats", "word"}
