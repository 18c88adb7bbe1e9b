"""A line with several card names is split correctly, and abilities that span columns are joined correctly."""

from urllib.parse import urlsplit

import pytest

from companion.engine.cards import name_key
from companion.library import deck_lists, decks
from companion.library.files.reading import read_file
from tests.library.support import add


@pytest.mark.parametrize(
    ("text", "names", "in_doubt"),
    [
        ("Spells: Bolt, Call of the Wild", ["Bolt", "Call of the Wild"], True),
        ("Poddani: Baran, Owca i Jak", ["Baran", "Owca", "Jak"], True),
        ("Czary: Grom, Zew natury, Ogień i woda", ["Grom", "Zew natury", "Ogień i woda"], False),
        ("Spells: 1x Bolt, 1x Hide and Seek", ["Bolt", "Hide and Seek"], False),
        ("Minions: Ram, Gruff, the Old", ["Ram", "Gruff, the Old"], False),
        ("Minions: Ram, Ewe,\nYak, Ox\nSpells: Bolt", ["Ram", "Ewe", "Yak", "Ox", "Bolt"], False),
        ("Minions: Ram / Ewe / Yak", ["Ram", "Ewe", "Yak"], False),
        ("Ram [Core]\nEwe [Core]\nYak [Dark Woods]", ["Ram", "Ewe", "Yak"], False),
    ],
)
def test_a_list_is_divided_with_an_empty_library(text, names, in_doubt):
    listed = deck_lists.read(text)
    assert (listed.names, listed.divided) == (names, in_doubt)


def test_a_known_name_stays_whole():
    listed = deck_lists.read("Spells: Bolt, Hide and Seek", lambda name: name == "Hide and Seek")
    assert (listed.names, listed.divided) == (["Bolt", "Hide and Seek"], False)


@pytest.mark.parametrize("whole", ["Hide and Seek", "Kij i Marchewka", "Ida, Queen of Geese"])
def test_a_divided_name_is_whole_again_once_its_card_arrives(site, whole):
    phone = site.browser()
    page = phone.post("/decks", data={"name": "Tricks", "names": f"Spells: Bolt, Zap, {whole}"}).location
    deck = int(urlsplit(page).path.split("/")[-1])
    add(phone, whole)
    assert [line.name for line in decks.with_cards(site.db, deck).lines] == [whole, "Bolt", "Zap"]
    phone.post(f"/decks/{deck}", data={"drop": name_key(whole)})
    assert [line.name for line in decks.with_cards(site.db, deck).lines] == ["Bolt", "Zap"]


def test_numbers_that_were_taken_as_copies_become_costs_in_one_tap(site):
    phone = site.browser()
    page = phone.post("/decks", data={"name": "Cheap", "names": "Ram (2)\nEwe (1)\nYak (2)"}).location
    assert "keep one of each" in phone.reads(page)
    phone.post(path := urlsplit(page).path, data={"one_of_each": "yes"})
    assert [line.name for line in decks.with_cards(site.db, int(path.split("/")[-1])).lines] == ["Ewe", "Ram", "Yak"]


def test_each_numbered_trigger_leads_its_own_effect():
    header = b"Name,Cost,ATK,HP,Ability 1 Type,Ability 1,Ability 2 Type,Ability 2\n"
    (entry,) = read_file(header + b"Ox,2,2,3,Deathrattle,Draw a card.,Battlecry,Deal 1 damage.").entries
    assert entry.text == "Deathrattle: Draw a card.\nBattlecry: Deal 1 damage."


def test_two_guessed_lists_of_keywords_are_asked_about():
    (question,) = read_file(b"name,cost,attack,health,mechanics,referencedTags\nOx,2,2,3,TAUNT,CHARGE").questions
    assert [column.label for column in question.columns] == ["mechanics", "referencedTags"]
