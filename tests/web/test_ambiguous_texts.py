"""A text that can mean two things is asked about once, and the answer stays with the card."""

import re

import pytest

from companion.storage import stored_cards
from tests.groups.support import exported, send_file
from tests.library.support import card_called, confirm, upload
from tests.support.client import Site, words
from tests.web.test_pad import drafted, order, send, suggestions

TEXT = "Zadaj 3 obrażenia przeciwnikowi."
FORM = {"name": "Grom", "cost": 2, "text": TEXT}
AT_THE_HERO = [{"do": "damage", "to": "enemy_hero", "amount": 3}]


def field_in(page):
    return re.search(r'name="(answer-\w+)" value="enemy_hero"', page)[1]


def at_the_hero(given):
    return next(one for one in given["modes"] if one["move"]["card"]["effects"] == AT_THE_HERO)


@pytest.mark.parametrize("language", ["pl", "en"])
def test_the_editor_asks_and_the_answer_can_be_changed(site, language):
    browser = site.browser(language)
    field = field_in(browser.post("/library/reading", data=FORM).text)
    browser.post("/library/new", data=FORM | {field: "enemy_hero"})
    grom = card_called(site, "Grom")
    assert 'value="enemy_hero" checked' in browser.get(f"/library/{grom.id}").text
    browser.post(f"/library/{grom.id}", data=FORM | {"text": TEXT.replace("3", "4")})
    assert [(one.to, one.amount) for one in card_called(site, "Grom").card.effects] == [("enemy_hero", 4)]
    browser.post(f"/library/{grom.id}", data=FORM | {field: "by_hand"})
    assert card_called(site, "Grom").card.effects[0].text == TEXT
    assert browser.post(f"/library/{grom.id}", data=FORM | {field: "x" * 99, "answer-": ""}).status_code == 303


@pytest.mark.parametrize("name", ["Grom", ""])
def test_the_first_play_of_a_known_card_asks_and_the_second_does_not(site, name):
    amber, _, table = site.seat_two()
    amber.post("/library/new", data=FORM | {"name": name})
    (given,) = suggestions(amber, 2)
    assert "przeciwnikowi" in given["asks"]
    before = table.state()["seats"]["b"]["health"]
    send(amber, at_the_hero(given))
    assert table.state()["seats"]["b"]["health"] == before - 3
    (again,) = suggestions(amber, 2)
    assert ("asks" in again, again["move"]["card"]["effects"], stored_cards.count(site.db)) == (False, AT_THE_HERO, 1)


def test_undoing_the_play_takes_back_its_answer(site):
    amber, _, _ = site.seat_two()
    amber.post("/library/new", data=FORM)
    send(amber, at_the_hero(suggestions(amber, 2)[0]))
    suggestions(amber, 2)
    amber.do("undo")
    assert "asks" in suggestions(amber, 2)[0]


def test_a_card_typed_on_the_pad_is_asked_about_once(site):
    amber, _, _ = site.seat_two()
    page = drafted(amber, kind="spell", text=TEXT)
    assert "You'll be asked which" in words(page)
    send(amber, at_the_hero(order(page)))
    assert order(drafted(amber, kind="spell", text=TEXT))["move"]["card"]["effects"] == AT_THE_HERO


def test_an_answer_travels_in_both_kinds_of_file(site, tmp_path):
    browser = site.browser()
    browser.post("/library/new", data=FORM | {field_in(browser.post("/library/reading", data=FORM).text): "enemy_hero"})
    by_group, by_cards = Site(tmp_path / "group"), Site(tmp_path / "cards")
    send_file(by_group.browser(), exported(browser))
    importer = by_cards.browser()
    confirm(importer, upload(importer, browser.get("/library/export.csv").data))
    assert card_called(site, "Grom").card.answers
    assert card_called(by_group, "Grom").card == card_called(by_cards, "Grom").card == card_called(site, "Grom").card


def test_who_gains_after_a_summon_is_asked_in_the_editor_and_at_the_first_play(site):
    amber, _, table = site.seat_two()
    text = "Wejście: przywołaj Wilka 2/2. Na koniec twojej tury otrzymuje +1/+1."
    form = {"name": "Wilczarz", "kind": "minion", "cost": 2, "attack": 1, "health": 1, "text": text}
    assert "The summoned minion" in words(amber.post("/library/reading", data=form).text)
    amber.post("/library/new", data=form)
    (given,) = suggestions(amber, 2)
    assert "otrzymuje +1/+1" in given["asks"]
    send(amber, next(one for one in given["modes"] if "triggers" in str(one["move"]["card"]["entry"])))
    amber.do("end_turn")
    assert sorted((one["attack"], one["health"]) for one in table.state()["seats"]["a"]["minions"]) == [(1, 1), (3, 3)]
