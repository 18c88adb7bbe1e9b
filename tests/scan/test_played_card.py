"""A photo of a played card may add to that card, but replaces it only if the player agrees."""

import re

import pytest

from companion.engine.cards import Card
from companion.library import card_editing
from tests.scan.support import GALE, IBEX, form, library, read_as

MINION = Card(kind="minion", cost=3, attack=2, health=4)
SPELL = Card(kind="spell", cost=2)


def photographed(site, reader, bare, tapped, reading, name=""):
    browser, card = site.browser(), card_editing.read_text(site.db, bare, tapped)
    card_id = card_editing.save(site.db, None, card, "")
    return browser, card_id, card, reader.sends(browser, reading, to=f"/scan/for/{card_id}?name={name}")


def yes(page):
    return re.search(r'name="0-same_card" value="([^"]+)"', page)[1]


@pytest.mark.parametrize(
    ("bare", "tapped", "reading", "typed", "name"),
    [
        (MINION, "", IBEX, "", IBEX.name),
        (MINION, "Charge.", IBEX, "ibex", IBEX.name),
        (SPELL, "Deal 3 damage.", GALE, "", "Gale"),
        (MINION, "Charge.", read_as("", None, unsure=("cost", "attack", "health")), "Kid", "Kid"),
    ],
)
def test_a_photo_that_agrees_needs_no_question(site, reader, bare, tapped, reading, typed, name):
    browser, card_id, card, review = photographed(site, reader, bare, tapped, reading, typed)
    assert browser.post(review).status_code == 303
    now = card_editing.require_card(site.db, card_id).card
    assert (now.name, now.health, now.effects) == (name, card.health, card.effects)
    assert set(card.keywords) <= set(now.keywords)


@pytest.mark.parametrize(
    ("bare", "tapped", "reading", "typed"),
    [
        (MINION, "", read_as("Yak", 5, 5, 6), ""),
        (MINION, "", read_as("Yak", 3, 9, 4, unsure=("attack",)), ""),
        (MINION, "", read_as("Gale", 3, text="Deal 3 damage.", unsure=("attack", "health")), ""),
        (MINION, "Frenzy.", IBEX, ""),
        (MINION, "", IBEX, "Yak"),
        (SPELL, "Draw 2 cards.", GALE, ""),
    ],
)
def test_a_photo_that_differs_waits_for_confirmation(site, reader, bare, tapped, reading, typed):
    browser, card_id, card, review = photographed(site, reader, bare, tapped, reading, typed)
    asked = browser.post(review)
    assert (asked.status_code, card_editing.require_card(site.db, card_id).card) == (400, card)
    numbers = {name: getattr(reading, name) or getattr(bare, name) for name in ("attack", "health")}
    assert browser.post(review, data=form(0, reading, **numbers, same_card=yes(asked.text))).status_code == 303
    assert card_editing.require_card(site.db, card_id).card.name == reading.name


@pytest.mark.parametrize("in_library", [False, True])
@pytest.mark.parametrize(
    ("bare", "reading"),
    [(MINION, GALE), (SPELL, IBEX), (SPELL, read_as("Yak", 2, 5, 6, unsure=("attack", "health")))],
)
def test_a_minion_and_a_spell_never_replace_each_other(site, reader, bare, reading, in_library):
    if in_library:
        browser = site.browser()
        browser.post(reader.sends(browser, reading))
    browser, _, _, review = photographed(site, reader, bare, "", reading)
    before = library(site.db)
    consent = yes(
        browser.post(review, data=form(0, reading, cost=9, attack=bare.attack, health=bare.health, own="on")).text
    )
    refused = browser.post(review, data=form(0, reading, same_card=consent))
    assert (refused.status_code, "A minion and a spell" in refused.text, library(site.db)) == (400, True, before)


def test_a_known_card_with_other_numbers_takes_the_played_ones_place_only_after_confirmation(site, reader):
    card_editing.save(site.db, None, Card(name="Yak", kind="minion", cost=5, attack=5, health=6), "")
    yak = read_as("Yak", 5, 5, 6)
    browser, _, _, review = photographed(site, reader, MINION, "", yak)
    asked = browser.post(review)
    assert set(library(site.db)) == {None, "Yak"}
    browser.post(review, data=form(0, yak, same_card=yes(asked.text)))
    assert set(library(site.db)) == {"Yak"}


def test_a_confirmation_expires_when_the_other_phone_names_the_card(site, reader):
    yak = read_as("Yak", 5, 5, 6)
    browser, card_id, _, review = photographed(site, reader, MINION, "", yak)
    consent = yes(browser.get(review).text)
    card_editing.give_name(site.db, card_id, "Kid")
    assert browser.post(review, data=form(0, yak, same_card=consent)).status_code == 400
    assert set(library(site.db)) == {"Kid"}


def test_the_photo_of_a_card_that_has_gone_is_saved_as_a_new_one(site, reader):
    browser, card_id, _, review = photographed(site, reader, MINION, "", IBEX)
    card_editing.remove(site.db, card_id)
    assert browser.post(review).status_code == 303
    assert set(library(site.db)) == {IBEX.name}
