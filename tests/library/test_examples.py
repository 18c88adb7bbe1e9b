"""The example decks are legal, fully understood by the app, and the same in both languages."""

import random
import re

import msgspec
import pytest

from bench import example_decks
from companion.engine.cards import Manual, every_effect
from companion.library import decks, examples
from companion.storage import stored_decks


def in_either_language(deck, language):
    """Replace each name and tribe with its position in the file, so that the two languages can be compared."""
    cards = [one.card for one in examples.cards_of(deck, language)]
    text = msgspec.json.encode(cards).decode()
    text = re.sub(
        r'"name":"[^"]*"', lambda name: f'"name":{[f"{card.name}" for card in cards].index(name[0][8:-1])}', text
    )
    return msgspec.json.decode(re.sub(r'"(Sheep|Owc[aeęy]|Spirits?|Duch[ay]?)"', '"tribe"', text))


@pytest.mark.parametrize("deck", examples.NAMES)
def test_a_deck_leaves_nothing_to_players_and_is_the_same_in_both_languages(deck):
    for card, *_ in examples.cards_of(deck, "en"):
        assert not card.note, card.name
        assert not any(isinstance(effect, Manual) for effect in every_effect(card.all_effects())), card.name
    assert in_either_language(deck, "pl") == in_either_language(deck, "en")


@pytest.mark.parametrize("language", ["en", "pl"])
def test_the_examples_load_once_as_two_legal_decks_and_print_on_four_sheets(site, language):
    browser = site.browser(language)
    browser.post("/library/example"), browser.post("/library/example")
    loaded = stored_decks.every(site.db)
    assert [decks.check(decks.fill_in_cards(site.db, deck)).legal for deck in loaded] == [True, True]
    assert [browser.get(f"/decks/{deck.id}/print").text.count('class="card-face') for deck in loaded] == [36, 36]


@pytest.mark.parametrize("language", ["en", "pl"])
def test_games_with_the_examples_run_to_a_winner_with_no_prompt(language):
    cards, rng = example_decks.decks_in(language), random.Random(2)
    for first in "abab":
        *_, (_, last) = example_decks.play(cards, first, rng)
        assert last.state.winner
