"""A waiting prompt shows the words of its own ability, and the right buttons."""

import re

import msgspec
import pytest

from companion.cardtext import excerpts
from companion.cardtext.reading import read_card
from companion.engine.cards import Card
from tests.support.client import words
from tests.support.game import damage, do, heal, minion

MODES = "Choose one: Deal 2 dmg to a creature; or restore 4 life to your hero."


def part(browser, pattern):
    found = re.search(rf"<(\w+) {pattern}.*?</\1>", browser.get(browser.path).text, re.DOTALL)
    return words(found[0]) if found else ""


def play_typed(browser, text, **fields):
    card = read_card(Card(name="Druid", kind="minion", cost=1, attack=1, health=3), text)
    browser.do("play", {"text": text}, card=msgspec.to_builtins(card), **fields)


@pytest.mark.parametrize("entry", [damage(1), do("choose", modes=[[heal(1, "own_hero")], [damage(1, "enemy_hero")]])])
def test_only_an_abilitys_own_player_is_offered_skip(site, entry):
    amber, blue, table = site.seat_two()
    table.do("a", "play", card=minion(entry=[entry]))
    assert part(amber, 'id="resolve"').startswith("Skip")
    assert "Skip" not in part(blue, 'id="actions"')
    assert part(blue, 'id="waiting"') == "Amber is choosing"


def test_a_prompt_shows_the_printed_words_of_its_own_ability(site):
    amber, _, table = site.seat_two()
    table.summon("b", 1, 5)
    play_typed(amber, "Taunt. Battlecry: deal 1 dmg to a creature. Deathrattle: Draw a card.")
    assert part(amber, 'class="asked"') == "Druid · Entry: Deal 1 dmg to a creature."


def test_the_modes_are_offered_as_printed_and_the_chosen_one_is_asked_alone(site):
    amber, _, table = site.seat_two()
    table.summon("b", 1, 5)
    play_typed(amber, MODES)
    assert part(amber, 'id="answers"') == "Deal 2 dmg to a creature Restore 4 life to your hero"
    amber.do("resolve", choice=0)
    assert part(amber, 'class="asked"') == "Druid · Entry: Deal 2 dmg to a creature."


def test_a_chosen_mode_of_a_card_with_no_text_is_described_alone(site):
    amber, _, table = site.seat_two()
    table.do("a", "play", card=minion(entry=[do("choose", modes=[[heal(4)], [damage(2)]])]), choice=1)
    assert "2 damage" in part(amber, 'class="asked"')
    assert "4" not in part(amber, 'class="asked"')


def test_modes_that_cant_be_told_apart_are_not_guessed():
    assert excerpts.modes("Wybierz jedno: dobierz kartę, ulecz 4 albo zadaj 2.", 3) == (
        "Dobierz kartę",
        "Ulecz 4",
        "Zadaj 2",
    )
    assert excerpts.modes("Choose one: heal a goat or a ram 2 or draw a card.", 2) == ()
