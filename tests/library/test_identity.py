"""Summons and decks refer to the library's card and follow its edits. Only a played card is a copy."""

import msgspec

from companion.engine.cards import summoned_by
from companion.library import card_editing, decks, suggestions
from companion.storage import stored_decks
from tests.library.support import add, card_called, library, listed, make_deck, offered
from tests.support.client import words
from tests.support.game import minion


def summoned(site, name):
    return [(card.name, card.attack) for card in summoned_by(card_called(site, name).card.all_effects())]


def play(browser, name):
    browser.do("play", card=msgspec.to_builtins(card_called(browser.site, name).card))


def test_a_summon_follows_an_edit_and_a_rename(site):
    amber, _, _ = site.seat_two()
    lamb = add(amber, "Jagnię", cost="")
    add(amber, "Owca", text="Wejście: przywołaj Jagnię.")
    add(amber, "Jagnię", "", 2, 2, at=lamb)
    assert summoned(site, "Owca") == [("Jagnię", 2)]
    add(amber, "Baranek", "", 3, 3, at=lamb)
    play(amber, "Owca")
    assert (summoned(site, "Owca"), library(site)) == ([("Baranek", 3)], [("Baranek", 3), ("Owca", 1)])


def test_cards_may_summon_each_other(site):
    browser = site.browser()
    egg = add(browser, "Egg", cost="")
    add(browser, "Hen", cost="", text="Deathrattle: summon an Egg.")
    add(browser, "Egg", cost="", text="Deathrattle: summon a Hen.", at=egg)
    assert (summoned(site, "Egg"), summoned(site, "Hen")) == ([("Hen", 1)], [("Egg", 1)])


def test_a_picked_deck_follows_a_rename_and_remembers_what_was_played(site):
    amber, _, _ = site.seat_two()
    ram, yak = add(amber, "Ram"), add(amber, "Yak")
    amber.do("pick_deck", deck=make_deck(amber, "Ram", "Yak"))
    play(amber, "Ram")
    add(amber, "Tup", at=ram), add(amber, "Bison", cost=2, at=yak)
    left = amber.reads(f"{amber.path}/pieces/a")
    assert ("Bison" in left, "Tup" in left, offered(amber, 2)) == (True, False, ["Bison"])


def test_each_play_ticks_off_one_copy(site):
    amber, _, _ = site.seat_two()
    add(amber, "Ram")
    deck = make_deck(amber, "2x Ram")
    amber.do("pick_deck", deck=deck)
    for left in (1, 0):
        play(amber, "Ram")
        played = site.registry.table(amber.table_id).state.sides["a"].played
        assert len(suggestions.unplayed(decks.with_cards(site.db, deck), played).lines) == left


def test_naming_a_minion_after_a_known_card_never_erases_that_card(site):
    amber, _, _ = site.seat_two()
    add(amber, "Gąsior", 2, 2, 2, "Pośmiertnie: dobierz kartę.")
    before = card_called(site, "Gąsior")
    amber.do("play", card=minion(2, 2, 2))
    amber.do("correct", {"repair_library": True}, target="m1", set={"card": minion(2, 2, 2, name="Gąsior")})
    assert (card_called(site, "Gąsior"), library(site)) == (before, [("Gąsior", 2)])


def test_a_merge_shows_both_cards_first_and_never_makes_a_minion_a_spell(site):
    browser = site.browser()
    ram, tup, bolt = add(browser, "Ram"), add(browser, "Tup", attack=5), add(browser, "Bolt", attack="", health="")
    assert "Bolt" not in browser.reads(f"/library/{ram}/merge")
    assert "Their numbers differ" in browser.reads(f"/library/{ram}/merge?into={tup}")
    assert browser.post(f"/library/{ram}/merge", data={"into": bolt}).status_code == 400
    assert len(library(site)) == 3


def test_a_deleted_deck_comes_back(site):
    browser = site.browser()
    deck = make_deck(browser, "Ram")
    assert "Removed: Herd" in browser.reads(browser.post(f"/decks/{deck}/delete").location)
    assert stored_decks.every(site.db) == []
    browser.post(f"/decks/{deck}/restore")
    assert listed(site, deck) == ["Ram"]


def test_one_card_too_many_is_refused_and_the_deck_builder_stays_open(site):
    browser = site.browser()
    deck = make_deck(browser, "100x Yak")
    reply = browser.post(f"/decks/{deck}", data={"add": add(browser, "Ram")}, headers={"HX-Request": "true"})
    assert ('id="builder"' in reply.text, "at most 100 cards" in reply.text) == (True, True)


def test_saving_the_cards_played_saves_those_very_cards(site):
    amber, _, _ = site.seat_two()
    add(amber, "Ram")
    amber.do("play", card=minion(5, 5, 5, name="Ram"))
    amber.do("concede")
    deck = int(amber.post(f"{amber.path}/deck", data={"seat": "a"}).location.split("/")[-1])
    assert [line.card.attack for line in decks.with_cards(site.db, deck).lines] == [5]
    assert card_called(site, "Ram").card.attack == 1


def test_after_a_game_unnamed_cards_are_named_or_become_known_ones(site):
    amber, _, _ = site.seat_two()
    gander = add(amber, "Gąsior", 2, 2, 2, "Pośmiertnie: dobierz kartę.")
    amber.do("play", card=minion(2, 2, 2))
    amber.do("play", card=minion(3, 3, 3))
    amber.do("concede")
    assert "unnamed cards (2)" in amber.reads(amber.path)
    page = f"{amber.path}/unnamed"
    reply = amber.post(page, data={f"name:{gander + 1}": "gasior", f"name:{gander + 2}": "Tur"})
    assert "already has a card of that name" in words(reply.text)
    amber.post(page, data={f"name:{gander + 1}": "gasior", "become": gander + 1, f"into:{gander + 1}": gander})
    assert library(site) == [("Gąsior", 2), ("Tur", 3)]
    assert card_editing.require_card(site.db, gander).card.deathrattle
    assert "unnamed cards" not in amber.reads(amber.path)


def test_bringing_back_relinks_a_summoner_that_was_played_meanwhile(site):
    amber, _, _ = site.seat_two()
    lamb, wolf = add(amber, "Lamb", cost=""), add(amber, "Wolf", "", 5, 5)
    add(amber, "Shepherd", text="Entry: summon a Lamb.")
    card_editing.merge(site.db, lamb, wolf)
    play(amber, "Shepherd")
    assert summoned(site, "Shepherd") == [("Wolf", 5)]
    card_editing.bring_back(site.db, lamb)
    assert summoned(site, "Shepherd") == [("Lamb", 1)]


def test_a_summon_keeps_only_the_numbers_that_its_text_prints(site):
    browser = site.browser()
    lamb = add(browser, "Lamb", cost="")
    add(browser, "Ewe", text="Entry: summon a Lamb. Deathrattle: summon a 1/1 Ghost.")
    add(browser, "Lamb", "", 2, 2, at=lamb)
    assert summoned(site, "Ewe") == [("Lamb", 2), ("Ghost", 1)]


def test_a_name_that_linked_up_late_stays_with_that_card(site):
    amber, _, _ = site.seat_two()
    deck = make_deck(amber, "Ram")
    add(amber, "Old Ram", at=add(amber, "Ram"))
    add(amber, "Ram")
    assert listed(site, deck) == ["Old Ram"]
    assert len(suggestions.unplayed(decks.with_cards(site.db, deck), ("@ram",)).lines) == 1


def test_a_removed_cards_editor_says_so(site):
    browser = site.browser()
    card_editing.remove(site.db, ram := add(browser, "Ram"))
    assert "has been removed" in browser.reads(f"/library/{ram}")
