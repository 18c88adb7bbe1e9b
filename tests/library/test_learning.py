"""The library learns cards from play, and players edit its cards and decks on its pages."""

import html
import re

import pytest

from companion.storage import stored_cards, stored_decks
from tests.library.support import add, library, listed, make_deck, offered
from tests.support.game import damage, minion, spell, summon

RAM = minion(2, 3, 2, name="Ram")


def test_cards_from_a_page_are_learned_once_with_what_they_summon(site):
    amber, _, _ = site.seat_two()
    for card in (minion(1, 1), minion(1, 1, keywords=[]), RAM, spell(summon(4, 4, name="Calf"), name="Call")):
        amber.do("play", card=card)
    assert library(site) == [("", 1), ("Calf", 4), ("Call", 0), ("Ram", 2)]


def test_scripts_undone_moves_and_refused_moves_add_no_cards(site):
    amber, blue, table = site.seat_two()
    table.do("a", "play", card=RAM)
    amber.do("play", card=minion(9, 9))
    amber.do("undo")
    blue.send({"type": "play", "card": minion(8, 8)})
    assert library(site) == []


def test_undoing_a_second_play_keeps_the_card(site):
    amber, _, _ = site.seat_two()
    amber.do("play", card=RAM)
    amber.do("play", card=RAM | {"attack": 9})
    amber.do("undo")
    assert library(site) == [("Ram", 2)]


@pytest.mark.parametrize(("asked", "expected"), [(True, [("Ram", 2)]), (False, [("", 5)])])
def test_a_repair_corrects_the_entry_when_asked_and_undo_takes_that_back(site, asked, expected):
    amber, _, _ = site.seat_two()
    amber.do("play", card=minion(5, 3, 2))
    amber.do("correct", {"repair_library": asked}, target="m1", set={"card": RAM})
    assert library(site) == expected
    amber.do("undo")
    assert library(site) == [("", 5)]


def test_editing_a_card_never_changes_a_game(site):
    amber, _, table = site.seat_two()
    amber.do("play", card=RAM)
    (known,) = stored_cards.matching(site.db)
    amber.post(f"/library/{known.id}", data={"name": "Ram", "cost": 2, "attack": 7, "health": 7})
    site.registry._open.clear()
    assert library(site) == [("Ram", 7)]
    assert table.state()["seats"]["a"]["minions"][0]["attack"] == 2


def test_saving_with_the_text_untouched_keeps_abilities_that_text_cannot_hold(site):
    amber, _, _ = site.seat_two()
    amber.do("play", card=minion(1, 1, entry=[summon(deathrattle=[damage(1)])], name="Ewe"))
    known = stored_cards.matching(site.db, "Ewe")[0]
    text = html.unescape(re.search(r"<textarea[^>]*>(.*?)</", amber.get(f"/library/{known.id}").text)[1])
    amber.post(f"/library/{known.id}", data={"name": "Ewe", "cost": 3, "attack": 1, "health": 1, "text": text})
    assert stored_cards.by_id(site.db, known.id).card.entry == known.card.entry


def test_a_bad_edit_keeps_what_was_typed(site):
    reply = site.browser("pl").post("/library/new", data={"name": "Baran", "cost": "x", "text": "Szarża"})
    assert reply.status_code == 400
    assert all(part in reply.text for part in ("Koszt musi być", 'value="Baran"', ">Szarża<"))


def test_remove_bring_back_and_merge(site):
    browser = site.browser()
    ram, double = add(browser, "Ram"), add(browser, "Rma")
    deck = make_deck(browser, "Rma")
    browser.post(f"/library/{ram}/remove")
    assert "Ram" in browser.reads("/library?removed")
    browser.post(f"/library/{ram}/restore")
    browser.post(f"/library/{double}/merge", data={"into": ram})
    assert library(site) == [("Ram", 1)]
    assert listed(site, deck) == ["Ram"]
    browser.post(f"/library/{double}/restore")
    assert listed(site, deck) == ["Rma"]


def test_search_ignores_case_and_diacritics_and_is_not_sql(site):
    browser = site.browser()
    add(browser, "Żółw")
    assert "Żółw" in browser.reads("/library?q=zolw")
    assert "No card matches" in browser.reads("/library?q=%25'--")


def test_a_deck_is_checked_but_stays_usable(site):
    browser = site.browser()
    add(browser, "Żubr"), add(browser, "Lamb", cost="")
    page = browser.reads(f"/decks/{make_deck(browser, '2x zubr', '- Lamb', '3. Yak')}")
    for warning in ("4 of 32", "More than one copy: Żubr", "not for a deck: Lamb", "Yak Not in the library yet"):
        assert warning in page
    assert "A legal deck" in browser.reads(browser.post("/library/example").location)


def test_a_picked_deck_comes_first_holds_one_copy_and_is_hidden_from_the_opponent(site):
    amber, blue, table = site.seat_two()
    for name in ("Secret Goat", "Secret Yak", *(f"Filler {n}" for n in range(30))):
        add(amber, name)
    amber.do("pick_deck", deck=make_deck(amber, "Secret Goat", "Secret Yak"))
    assert offered(amber, 1)[:2] == ["Secret Goat", "Secret Yak"]
    assert "Secret Yak" in amber.reads(f"{amber.path}/pieces/a")
    for part in ("", "/pieces/a", "/menu", "/suggestions", "/log", "/may-i?seat=a", "/game.json", "/game.txt"):
        assert "Secret" not in blue.get(blue.path + part).text

    goat = {"type": "play", "card": minion(1, 1, 1, name="secret goat")}
    amber.send(goat)
    assert offered(amber, 1)[0] == "Secret Yak"
    assert table.send("a", goat)[1]["rule"] == "deck"
    amber.do("effect", effect={"do": "return_to_hand", "to": "minion"}, target="m1")
    assert amber.send(goat).status_code == 200
    assert amber.send(goat | {"force": True}).status_code == 200


def test_the_cards_played_in_a_game_can_be_saved_as_a_deck(site):
    amber, _, _ = site.seat_two()
    amber.do("play", card=minion(9, 9))
    amber.do("correct", target="m1", set={"card": RAM})
    amber.do("play", card=spell(summon(), name="Call"))
    amber.do("concede")
    amber.post(f"{amber.path}/deck", data={"seat": "a"})
    assert [line.name for line in stored_decks.every(site.db)[0].lines] == ["Ram", "Call"]


def test_undoing_a_repair_keeps_a_later_edit(site):
    amber, _, _ = site.seat_two()
    amber.do("play", card=RAM)
    amber.do("correct", {"repair_library": True}, target="m1", set={"card": RAM | {"attack": 3}})
    add(amber, "Tup", attack=4, at=stored_cards.by_key(site.db, "@ram").id)
    amber.do("undo")
    assert library(site) == [("Tup", 4)]
