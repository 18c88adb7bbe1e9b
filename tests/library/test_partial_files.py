"""A file changes only the columns that it has, and a text still finds a token by its old name."""

import pytest

from tests.library.support import (
    RAM,
    add,
    as_played,
    card_called,
    deck_of,
    edit,
    face,
    give,
    imported,
    library,
    tokens_of,
    upload,
)
from tests.support.client import Site, words


@pytest.fixture
def phone(site):
    browser = site.browser()
    imported(browser, RAM + "\nZap,1,,,Deal 2 damage.,\nBee,,1,1,Poisonous,")
    return browser


@pytest.mark.parametrize(
    ("rows", "name", "expected"),
    [
        ("name,attack,health\nRam,5,6", "Ram", (2, 5, 6, ("Sheep",), "Charge.")),
        ("name,attack,health\nBee,2,2", "Bee", (None, 2, 2, (), "Poisonous")),
        ("name,stats\nRam,5/6", "Ram", (2, 5, 6, ("Sheep",), "Charge.")),
        ("name,attack\nRam,7", "Ram", (2, 7, 3, ("Sheep",), "Charge.")),
        ("nazwa;koszt;zdrowie\nRam;4;7", "Ram", (4, 2, 7, ("Sheep",), "Charge.")),
        ("nazwa;opis\nRam;Prowokacja", "Ram", (2, 2, 3, ("Sheep",), "Prowokacja")),
        ("nazwa;opis\nZap;Zadaj 5 obrażeń.", "Zap", (1, None, None, (), "Zadaj 5 obrażeń.")),
        ("name,tribe\nRam,Beast", "Ram", (2, 2, 3, ("Beast",), "Charge.")),
        ("name,cost,tribe\nRam,3,Beast", "Ram", (3, 2, 3, ("Beast",), "Charge.")),
        ("name,cost,type\nRam,3,Minion", "Ram", (3, 2, 3, ("Sheep",), "Charge.")),
        ('[{"name": "Ram", "attack": 5}]', "Ram", (2, 5, 3, ("Sheep",), "Charge.")),
    ],
)
def test_a_file_changes_only_the_columns_that_it_has(site, phone, rows, name, expected):
    imported(phone, rows)
    assert face(site, name) == expected


def test_a_key_that_one_json_object_lacks_changes_nothing(site, phone):
    imported(phone, '[{"name": "Ram", "attack": 4, "text": ""}, {"name": "Zap", "cost": 4}, {"name": "Bee", "hp": 2}]')
    assert face(site, "Ram") == (2, 4, 3, ("Sheep",), "")
    assert face(site, "Zap") == (4, None, None, (), "Deal 2 damage.")
    assert face(site, "Bee") == (None, 1, 2, (), "Poisonous")


def test_a_new_card_in_a_file_without_costs_is_named_and_skipped(site, phone):
    rows = "name,attack,health\nRam,5,5\nYak,3,3"
    assert "“Yak” is not in the library" in words(upload(phone, rows).text)
    imported(phone, rows)
    assert library(site) == [("Bee", 1), ("Ram", 5), ("Zap", 0)]


@pytest.mark.parametrize("rows", ["name,cost\nRam,2\nZap,1", "name,qty,tribe\nRam,1,Sheep\nZap,1,"])
def test_a_list_of_known_cards_stays_a_list(site, phone, rows):
    assert deck_of(site, give(phone, "/decks", rows.encode(), name="Herd")) == ["Ram", "Zap"]


@pytest.mark.parametrize("text", ["Entry: summon two Bees.", "Entry: summon a 1/1 Bee.", "Wejście: przywołaj Bee 1/1."])
def test_a_renamed_token_keeps_its_summoners_when_removed_and_brought_back(site, phone, text):
    add(phone, "Hive", 2, 1, 1, text)
    bee = card_called(site, "Bee").id
    edit(phone, bee, name="Wasp")
    for step in ("remove", "restore"):
        phone.post(f"/library/{bee}/{step}")
        assert tokens_of(as_played(site, "Hive")) == [("Wasp", True)]
    edit(phone, bee, text="Charge")
    assert tokens_of(as_played(site, "Hive")) == [("Wasp", False)]


@pytest.mark.parametrize("text", ["Entry: summon two Bees.", "Entry: summon a 1/1 Bee."])
def test_a_renamed_token_keeps_its_summoners_when_the_library_moves(site, phone, tmp_path, text):
    add(phone, "Hive", 2, 1, 1, text)
    edit(phone, card_called(site, "Bee").id, name="Wasp")
    moved = Site(tmp_path / "moved")
    there = moved.browser()
    imported(there, phone.get("/library/export.csv").data)
    assert tokens_of(as_played(moved, "Hive")) == [("Wasp", True)]
    edit(there, card_called(moved, "Hive").id, cost="3")
    assert tokens_of(as_played(moved, "Hive")) == [("Wasp", True)]
    moved.db.close()
