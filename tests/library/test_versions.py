"""Earlier versions come back, whole changes can be undone, and two open editors lose no edit."""

import re

import pytest

from companion.groups import deletion
from companion.library import card_editing, restoring
from companion.storage import stored_cards, stored_decks, stored_pictures, stored_versions
from tests.library.support import (
    RAM,
    add,
    card_called,
    edit,
    face,
    form_of,
    imported,
    library,
    listed,
    make_deck,
    opened,
    upload,
)
from tests.support.client import words


@pytest.fixture
def phone(site):
    return site.browser()


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("name,cost,attack,health\nRam,3,4,5", (3, 4, 5, ("Sheep",), "Charge.")),
        ("name,cost\nRam,3", (3, 2, 3, ("Sheep",), "Charge.")),
        ("name,cost,attack,health,type\nRam,3,2,3,Minion", (3, 2, 3, ("Sheep",), "Charge.")),
        ("name,cost,attack,health,keywords\nRam,3,2,3,Charge", (3, 2, 3, ("Sheep",), "Charge.")),
        ("name,cost,attack,health,keywords\nRam,2,2,3,Taunt", (2, 2, 3, ("Sheep",), "Taunt.\nCharge.")),
        ("name,cost,attack,health,tribe\nRam,2,2,3,Beast", (2, 2, 3, ("Beast",), "Charge.")),
        ('[{"name": "Ram", "cost": 3, "attack": 2, "health": 3}]', (3, 2, 3, ("Sheep",), "Charge.")),
    ],
)
def test_a_column_that_a_file_lacks_changes_nothing(site, phone, rows, expected):
    imported(phone, RAM)
    imported(phone, rows)
    assert face(site, "Ram") == expected
    assert "charge" in card_called(site, "Ram").card.keywords


def test_the_preview_shows_before_and_after(phone):
    imported(phone, RAM)
    shown = words(upload(phone, "name,cost,attack,health,text\nRam,4,2,3,Taunt.").text)
    assert "Cost: 2 → 4" in shown
    assert "Text: Charge. → Taunt." in shown
    assert "Tribe:" not in shown


def test_an_earlier_version_comes_back_and_the_present_one_is_kept(site, phone):
    ram = add(phone, "Ram", 2, 2, 3, "Charge.")
    assert "Earlier versions" not in phone.reads(f"/library/{ram}")
    edit(phone, ram, name="Tup", text="Taunt.")
    assert "Earlier versions" in phone.reads(f"/library/{ram}")
    for name, text in (("Ram", "Charge."), ("Tup", "Taunt.")):
        (version,) = re.findall(r'name="version" value="(\d+)"', phone.get(f"/library/{ram}/versions").text)
        phone.post(f"/library/{ram}/versions", data={"version": version})
        assert face(site, name) == (2, 2, 3, (), text)


def test_undoing_an_import_keeps_the_edits_made_since(site, phone):
    imported(phone, RAM)
    change = imported(phone, "name,cost,attack,health,text\nRam,5,6,3,Taunt.\nEwe,1,1,1,\nYak,4,4,4,")
    edit(phone, card_called(site, "Ram").id, attack="9")
    edit(phone, card_called(site, "Yak").id, cost="7")
    assert "Cost: 2 → 5" in phone.reads(f"/library/changes/{change}")
    assert "keep later changes: 2" in phone.reads(phone.post(f"/library/changes/{change}").location)
    assert face(site, "Ram") == (2, 9, 3, ("Sheep",), "Charge.")
    assert library(site) == [("Ram", 9), ("Yak", 4)]


def test_an_undoing_is_undone_with_its_deck(site, phone):
    restoring.undo(site.db, imported(phone, RAM, as_deck="", deck="Flock"))
    assert (library(site), stored_decks.every(site.db)) == ([], [])
    restoring.undo(site.db, stored_versions.changes(site.db, 1)[0].id)
    assert [listed(site, deck.id) for deck in stored_decks.every(site.db)] == [["Ram"]]


def test_undoing_a_merge_takes_back_what_the_kept_card_gained(site, phone):
    ram, tup = add(phone, "Ram"), add(phone, "Tup")
    edit(phone, ram, figure="🐏")
    deck = make_deck(phone, "Ram")
    card_editing.merge(site.db, ram, tup)
    restoring.undo(site.db, stored_versions.changes(site.db, 1)[0].id)
    assert (card_called(site, "Tup").card.figure, listed(site, deck)) == ("", ["Ram"])


def test_two_editors_keep_both_edits_or_are_shown_both(site, phone):
    ram = add(phone, "Ram", 2, 2, 3, "Charge.\nTaunt.")
    stale = opened(phone, ram)
    edit(site.browser(), ram, text="Taunt.", health="7")
    assert phone.post(f"/library/{ram}", data=stale | {"cost": "5"}).status_code == 303
    assert face(site, "Ram") == (5, 2, 7, (), "Taunt.")
    clash = phone.post(f"/library/{ram}", data=stale | {"health": "8", "cost": "6", "attack": "4"})
    assert clash.status_code == 409
    assert re.search(r"Yours: ?8 Saved meanwhile: ?7", words(clash.text))
    assert face(site, "Ram") == (5, 2, 7, (), "Taunt.")
    phone.post(f"/library/{ram}", data=form_of(clash) | {"keep:health": "theirs", "keep:cost": "mine"})
    assert face(site, "Ram") == (6, 4, 7, (), "Taunt.")


def test_bringing_back_a_taken_name_offers_the_merge(site, phone):
    old = add(phone, "Ram")
    deck = make_deck(phone, "Ram")
    phone.post(f"/library/{old}/remove")
    new = add(phone, "Ram", attack=5)
    offer = phone.post(f"/library/{old}/restore").location
    assert "Merge the two" in phone.reads(offer)
    assert phone.post(offer, data={"into": new}).status_code == 303
    assert (stored_cards.merge_target(site.db, old), listed(site, deck), library(site)) == (new, ["Ram"], [("Ram", 5)])


def test_a_removed_card_whose_name_is_taken_comes_back_under_another(site, phone):
    old = add(phone, "Ram")
    phone.post(f"/library/{old}/remove")
    add(phone, "Ram", attack=5)
    edit(phone, old, name="Tup")
    phone.post(f"/library/{old}/restore")
    assert library(site) == [("Ram", 5), ("Tup", 1)]


def test_a_version_keeps_its_picture_until_the_limit_takes_it(site, phone, monkeypatch):
    ram, gone = add(phone, "Ram"), add(phone, "Ewe")
    with site.db.writing():
        stored_pictures.insert(site.db, "abc", 0, b"", b"")
    card_editing.remove(site.db, gone)
    for picture in ("abc", ""):
        card_editing.set_picture(site.db, ram, picture)

    def swept():
        with site.db.writing():
            stored_pictures.delete_unused(site.db, 1, 10)
        return not stored_pictures.exists(site.db, "abc")

    assert not swept()
    change = imported(phone, RAM)
    monkeypatch.setattr(stored_versions, "MAX_MEGABYTES", 0.001)
    for cost in range(12):
        edit(phone, ram, cost=cost)
    assert swept()
    assert 1 < len(stored_versions.of_card(site.db, ram)) < 10
    assert stored_cards.by_id(site.db, gone) is None
    assert phone.post(f"/library/changes/{change}").status_code == 404


def test_versions_go_with_their_group(site, phone):
    imported(phone, RAM)
    edit(phone, card_called(site, "Ram").id, cost="9")
    deletion.delete(site.registry, site.db.group)
    for kind in ("card_versions", "card_changes"):
        assert site.db.execute(f"select count(*) from {kind}").fetchone() == (0,)


def test_a_change_is_described_in_polish(site, phone):
    imported(phone, RAM)
    shown = site.browser("pl").reads(f"/library/changes/{imported(phone, RAM.replace('Ram,2', 'Ram,4'))}")
    assert "Koszt: 2 → 4" in shown
    assert "An import" not in shown
