"""Nothing is lost where several cells make one text, or one line holds several names."""

import pytest

from companion.library import deck_lists
from companion.library.files import joined_text
from tests.library.support import cards_in


@pytest.mark.parametrize("text", ["Choose one: Charge; Taunt", "Battlecry: Give a minion\nTaunt."])
def test_a_keyword_that_ends_another_sentence_is_not_the_cards_own(text):
    assert joined_text.join_columns(text, ["Taunt"], [], minion=True).startswith("Taunt.")


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("Battlecry: Draw a card. Deathrattle: Deal 1 damage.", "Draw a card"),
        ("Deathrattle: Deal 1 damage.", "Deal 3 damage"),
        ("", "Deathrattle: Everybody sings"),
    ],
)
def test_an_ability_is_kept_unless_the_text_says_the_same(text, cell):
    assert joined_text.join_columns(text, [], [("Deathrattle", cell)], minion=True).endswith(cell)


@pytest.mark.parametrize(("trigger", "said"), [("OnPlay", "Entry"), ("Na koniec tury", "Na koniec tury")])
def test_a_trigger_leads_its_effect(trigger, said):
    assert joined_text.join_columns("Dobierz kartę", [trigger], [], minion=True) == f"{said}: Dobierz kartę"


def test_max_health_is_health():
    (card,) = cards_in(b"Name,Cost,AttackSpeed,BaseAttack,HealthRegen,MaxHealth\nRam,2,1,3,0,4")
    assert (card.attack, card.health) == (3, 4)


@pytest.mark.parametrize(
    "text",
    [
        "Creatures: Ram (Core, 2020), Ewe (Fen, 2021), Yak (Fen, 2021)",
        "Minions: Ram, Ewe, and Yak",
        "Poddani: Ram, Ewe i Yak",
        "Early game: Ram, Ewe\nYak",
    ],
)
def test_names_on_one_line(text):
    assert deck_lists.read(text, lambda name: name == "Yak").names == ["Ram", "Ewe", "Yak"]
