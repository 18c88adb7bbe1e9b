"""Summons and decks keep their meaning when a group is exported and imported after merges and undos."""

import pytest

from companion.engine.cards import summoned_by
from companion.library import decks, summons
from companion.storage import stored_cards, stored_decks, stored_versions
from tests.groups.support import add_card, exported, group_of, names_in, send_file
from tests.library.support import confirm, upload


@pytest.fixture
def ola(public):
    return public.browser()


@pytest.fixture
def laptop(site):
    return site.browser()


def token(phone, name, text="Taunt."):
    return add_card(phone, name, cost="", text=text)


def merge(phone, double, kept):
    assert phone.post(f"/library/{double}/merge", data={"into": kept}).status_code == 303
    return stored_versions.changes(group_of(phone), 1)[0].id


def rename(phone, card_id, name):
    form = {"name": name, "attack": 1, "health": 1, "text": "Taunt."}
    assert phone.post(f"/library/{card_id}", data=form).status_code == 303


def undo(phone, change_id=None):
    return phone.post(f"/library/changes/{change_id or stored_versions.changes(group_of(phone), 1)[0].id}")


def summoned(phone):
    db = group_of(phone)
    card = summons.as_played(db, stored_cards.by_key(db, "@hive"))
    return [(one.name, one.keywords) for one in summoned_by(card.all_effects())]


@pytest.fixture(params=["a 1/1 Bee", "two Bees"])
def bee(ola, request):
    add_card(ola, "Hive", text=f"Battlecry: summon {request.param}.")
    return token(ola, "Bee")


WASP = [("Wasp", ("intercept",))]


def test_a_merged_token_moves(ola, laptop, bee):
    merge(ola, bee, token(ola, "Wasp"))
    send_file(laptop, exported(ola))
    assert summoned(ola) == summoned(laptop) == WASP


def test_a_token_that_was_renamed_and_merged_twice_moves_there_and_on(ola, laptop, public, bee):
    rename(ola, bee, "Drone")
    merge(ola, bee, hornet := token(ola, "Hornet"))
    merge(ola, hornet, token(ola, "Wasp"))
    send_file(laptop, exported(ola))
    send_file(third := public.browser(), exported(laptop))
    assert summoned(laptop) == summoned(third) == WASP


def test_the_token_is_there_already(ola, laptop, bee):
    rename(ola, bee, "Wasp")
    token(laptop, "Wasp")
    send_file(laptop, exported(ola))
    assert summoned(laptop) == WASP


def test_a_file_does_not_redirect_a_summon_of_the_library(ola, laptop, bee):
    rename(ola, bee, "Hornet")
    add_card(laptop, "Hive", text="Battlecry: summon a 1/1 Bee.")
    rename(laptop, token(laptop, "Bee"), "Wasp")
    send_file(laptop, exported(ola))
    assert summoned(laptop) == WASP


def test_an_undone_merge_moves_undone(ola, laptop, bee):
    undo(ola, merge(ola, bee, token(ola, "Wasp", "Charge.")))
    send_file(laptop, exported(ola))
    assert summoned(laptop) == [("Bee", ("intercept",))]


def test_an_import_is_undone_and_made_again(ola, laptop, bee):
    merge(ola, bee, token(ola, "Wasp"))
    send_file(laptop, exported(ola))
    undo(laptop)
    assert names_in(group_of(laptop)) == []
    send_file(laptop, exported(ola))
    assert summoned(laptop) == WASP


def test_an_import_is_undone_and_redone(ola, laptop, bee):
    merge(ola, bee, token(ola, "Wasp"))
    send_file(laptop, exported(ola))
    undo(laptop)
    undo(laptop)
    assert summoned(laptop) == WASP


def test_a_token_with_many_former_names_moves(ola, laptop, bee):
    for name in (*(f"Ant {letter}" for letter in "abcdefghijkl"), "Bee", "Wasp"):
        rename(ola, bee, name)
    send_file(laptop, exported(ola))
    assert summoned(laptop) == WASP


def test_a_former_name_is_found_among_many(ola, bee):
    ant = token(ola, "Ant")
    for number in range(61):
        rename(ola, ant, f"Ant {number}")
    rename(ola, bee, "Wasp")
    assert summoned(ola) == WASP


def test_a_token_from_a_spreadsheet_is_merged_and_moved(ola, laptop, bee):
    confirm(ola, upload(ola, "name,cost,attack,health,text\nWasp,,1,1,Taunt."))
    imported = stored_versions.changes(group_of(ola), 1)[0].id
    merge(ola, bee, stored_cards.by_key(group_of(ola), "@wasp").id)
    undo(ola, imported)
    send_file(laptop, exported(ola))
    assert summoned(laptop) == WASP


def test_a_deck_with_a_merged_card_moves(ola, laptop):
    ola_cards = add_card(ola, "Rma"), add_card(ola, "Ram")
    ola.post("/decks", data={"name": "Herd", "names": "Rma"})
    merge(ola, *ola_cards)
    send_file(laptop, exported(ola))
    db = group_of(laptop)
    assert [line.card.name for line in decks.fill_in_cards(db, stored_decks.every(db)[0]).lines] == ["Ram"]


def test_a_merge_whose_old_name_is_taken_can_be_undone_once_it_is_free(ola, bee):
    change_id = merge(ola, bee, token(ola, "Wasp", "Charge."))
    newcomer = token(ola, "Bee", "")
    refused = undo(ola, change_id)
    assert (refused.status_code, "“Bee”" in refused.text) == (409, True)
    rename(ola, newcomer, "Drone")
    assert undo(ola, change_id).location == "/library?undone=0"
    assert names_in(group_of(ola)) == ["Bee", "Drone", "Hive", "Wasp"]
    assert summoned(ola) == [("Bee", ("intercept",))]
