"""Changes that overlap are undone in any order, and an open editor follows a merge."""

from itertools import permutations

import pytest

from companion.engine.cards import summoned_by
from companion.library import card_editing, rereading, restoring
from companion.storage import stored_versions
from tests.library.support import RAM, add, card_called, edit, face, form_of, imported, library, opened


def latest(site):
    return stored_versions.changes(site.db, 1)[0].id


@pytest.mark.parametrize("there_before", [False, True])
@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_imports_undone_in_any_order_leave_what_was_there(site, order, there_before):
    phone = site.browser()
    if there_before:
        add(phone, "Ram", attack=9)
    before = library(site)
    changes = [imported(phone, rows) for rows in (RAM, "name,attack\nRam,5", "name,attack\nRam,6")]
    for number in order:
        restoring.undo(site.db, changes[number])
    assert library(site) == before
    restoring.undo(site.db, latest(site))
    assert library(site) not in ([], before)


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_a_card_stays_while_any_import_that_lists_it_stands(site, order):
    phone, files = site.browser(), [{"Ram", "Ewe"}, {"Ram", "Yak"}, {"Ewe", "Yak"}]
    rows = ("name,cost,attack,health" + "".join(f"\n{name},1,1,1" for name in sorted(names)) for names in files)
    changes = [imported(phone, one) for one in rows]
    for done, number in enumerate(order, 1):
        restoring.undo(site.db, changes[number])
        assert {name for name, _ in library(site)} == {name for later in order[done:] for name in files[later]}


def test_the_same_file_twice_is_one_import_and_leaves_no_version(site):
    phone = site.browser()
    first = imported(phone, RAM)
    assert imported(phone, RAM) == first
    second = imported(phone, RAM + "\nEwe,1,1,1,,")
    assert imported(phone, RAM + "\nEwe,1,1,1,,") == second
    assert stored_versions.of_card(site.db, card_called(site, "Ram").id) == []
    assert "Ram" not in phone.reads(f"/library/changes/{second}")


def test_an_import_that_was_done_again_stays(site):
    phone = site.browser()
    first, second = imported(phone, RAM + "\nEwe,1,1,1,,"), imported(phone, "name,attack\nRam,5")
    restoring.undo(site.db, first)
    restoring.undo(site.db, latest(site))
    restoring.undo(site.db, second)
    assert library(site) == [("Ewe", 1), ("Ram", 2)]


def test_an_edit_that_repeats_an_undone_import_stays(site):
    phone = site.browser()
    ram = add(phone, "Ram")
    first, second = imported(phone, "name,attack\nRam,5"), imported(phone, "name,cost\nRam,4")
    restoring.undo(site.db, first)
    edit(phone, ram, attack="5")
    restoring.undo(site.db, second)
    assert face(site, "Ram")[:2] == (1, 5)


def test_an_imported_card_goes_once_the_merge_into_it_is_undone_too(site):
    phone = site.browser()
    change = imported(phone, RAM)
    card_editing.merge(site.db, add(phone, "Tup"), card_called(site, "Ram").id)
    for one in (change, latest(site)):
        restoring.undo(site.db, one)
    assert library(site) == [("Tup", 1)]


def test_an_editor_left_open_follows_a_merge(site):
    phone = site.browser("pl")
    double, kept = add(phone, "Zubr"), add(phone, "Żubr", attack=4)
    stale = opened(phone, double)
    card_editing.merge(site.db, double, kept)
    clash = phone.post(f"/library/{double}", data=stale | {"cost": "7", "attack": "2"})
    assert clash.status_code == 409
    phone.post(f"/library/{double}", data=form_of(clash) | {"keep:attack": "theirs"})
    assert face(site, "Żubr")[:2] == (7, 4)
    assert card_editing.require_card(site.db, double).card.cost == 1
    edit(phone, double, name="Tur")
    assert (card_editing.require_card(site.db, double).card.name, library(site)) == ("Tur", [("Żubr", 4)])


@pytest.mark.parametrize("merged", [False, True])
@pytest.mark.parametrize("text", ["Battlecry: Summon a 1/1 Osa.", "Okrzyk bojowy: Przywołaj dwie Osy."])
def test_a_token_renamed_before_the_first_play_is_still_found(site, text, merged):
    phone = site.browser()
    add(phone, "Ul", text=text)
    token = add(phone, "Osa", "", text="Charge.")
    if merged:
        card_editing.merge(site.db, token, add(phone, "Giez", "", text="Charge."))
    else:
        edit(phone, token, name="Giez")
    played = rereading.current(site.db, card_called(site, "Ul")).card
    assert {one.keywords for one in summoned_by(played.all_effects())} == {("charge",)}
