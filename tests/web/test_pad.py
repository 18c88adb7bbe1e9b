"""The pad's draft: the host builds the card from the keys, and says all that will be played."""

import html
import json
import re

import pytest

from companion.library import collection
from companion.storage import cards
from tests.support.client import words
from tests.support.game import as_move, damage, do, draw, minion, spell


@pytest.fixture
def seats(site):
    return site.seat_two()


def drafted(browser, **keys):
    reply = browser.post(f"{browser.path}/draft", data={"mode": "play", "cost": 2, **keys})
    assert reply.status_code == 200, words(reply.text)
    return reply.text


def order(markup, key="pad-go"):
    found = re.search(rf"""id="{key}"[^>]*data-order='([^']*)'""", markup)
    return found and json.loads(html.unescape(found[1]))


def send(browser, given):
    assert browser.send(given["move"], **given.get("extra", {})).status_code == 200


def known(site, card, text=""):
    collection.save(site.db, None, as_move({"type": "play", "card": card}).card, text)


def shelf(browser, price):
    found = re.search(rf'id="shelf-{price}".*?</div>', browser.get(f"{browser.path}/shelf").text, re.DOTALL)
    return [json.loads(html.unescape(one)) for one in re.findall(r"data-order='([^']*)'", found[0])]


def repair_keys(browser, target):
    """The form as "Name or repair" fills it in."""
    page = browser.get(f"{browser.path}/keys?mode=repair&target={target}").text
    keys = {"mode": ["repair"]}
    for tag in re.findall(r"<input [^>]*>", page):
        name, value = re.search(r'name="(\w+)"', tag)[1], re.search(r"""value=(["'])(.*?)\1""", tag)[2]
        if " checked" in tag or not re.search('type="(radio|checkbox)"', tag):
            keys.setdefault(name, []).append(html.unescape(value))
    return keys


def test_a_text_that_repeats_the_keys_is_played_once(seats):
    page = drafted(seats[0], tab="damage", amount=3, text="Zadaj 3 obrażenia.")
    assert order(page)["move"]["card"]["effects"] == [damage(3)]
    assert "the text says this already" in words(page)


def test_a_text_that_adds_to_the_keys_keeps_both_and_shows_both(seats):
    page = drafted(seats[0], tab="damage", amount=3, text="Draw a card.")
    assert sorted(effect["do"] for effect in order(page)["move"]["card"]["effects"]) == ["damage", "draw"]
    assert len(re.findall('<li class="read"', page)) == 2


@pytest.mark.parametrize(
    ("cost", "attack_first", "reason"), [(7, False, "crystals"), (1, True, "before")], ids=["cost", "order"]
)
def test_a_refusal_comes_before_any_key_is_pressed_and_a_card_can_override_it(seats, cost, attack_first, reason):
    amber, _, table = seats
    table.do("a", "hero_attack", target="b") if attack_first else table.do("a", "pay", amount=1)
    assert reason in words(re.search('id="pad-refusal".*?</p>', drafted(amber, tab="minion", cost=cost), re.DOTALL)[0])
    keys = {"tab": "minion", "cost": cost, "attack": 1, "health": 1}
    assert order(drafted(amber, **keys)) is None
    assert order(drafted(amber, **keys, force="yes"))


def test_a_changed_cost_moves_known_cards_and_a_new_one_keeps_its_printed_cost(site, seats):
    amber, _, table = seats
    known(site, spell(draw(), cost=3, name="Lore"))
    known(site, minion(8, 8, 10, name="Colossus", prices=[{"kind": "self", "change": -4}]))
    table.summon("a", 1, 1, prices=[{"kind": "spell", "change": -1}])
    assert [[one["label"] for one in shelf(amber, price)] for price in (2, 3, 6)] == [["Lore"], [], ["Colossus"]]
    send(amber, order(drafted(amber, tab="other", name="Balm", text="Draw a card.")))
    assert (table.state()["seats"]["a"]["ready"], collection.namesake(site.db, "Balm").card.cost) == (5, 3)
    unchanged = order(drafted(amber, tab="heal", amount=1, printed_for_2=2))
    assert unchanged["move"]["card"]["cost"] == 2


def test_each_mode_of_a_choose_one_says_whether_it_is_aimed(site, seats):
    known(site, spell(do("choose", modes=[[damage(2)], [draw()]]), cost=1, name="Fork"))
    (fork,) = shelf(seats[0], 1)
    assert [(mode["move"]["choice"], mode.get("aimed", False)) for mode in fork["modes"]] == [(0, True), (1, False)]


def test_a_repair_changes_the_cost_and_a_retyped_text_does_not_double(site, seats):
    amber, _, _ = seats
    text = "Intercept. Deathrattle: Draw a card."
    send(amber, order(drafted(amber, tab="minion", attack=2, health=2, name="Gander", text=text)))
    send(amber, order(drafted(amber, **{**repair_keys(amber, "m1"), "text": text, "printed": 4})))
    card = collection.namesake(site.db, "Gander").card
    assert (card.cost, card.keywords, len(card.deathrattle)) == (4, ("intercept",), 1)
    untouched = order(drafted(amber, **repair_keys(amber, "m1")))["move"]["set"]["card"]
    assert as_move({"type": "play", "card": untouched}).card == card


@pytest.mark.parametrize("key", ["pad-go", "namesake"])
def test_naming_a_minion_after_a_library_card_never_erases_that_card(site, seats, key):
    amber, _, table = seats
    known(site, minion(2, 3, 2, name="Gąsior", deathrattle=[draw()]), "Pośmiertnie: dobierz kartę.")
    before = collection.namesake(site.db, "Gąsior")
    send(amber, order(drafted(amber, tab="minion", attack=2, health=2)))
    send(amber, order(drafted(amber, **{**repair_keys(amber, "m1"), "name": "gasior"}), key))
    assert collection.namesake(site.db, "Gąsior") == before
    assert table.state()["seats"]["a"]["minions"][0]["health"] == (3 if key == "namesake" else 2)
    assert cards.count(site.db) == (1 if key == "namesake" else 2)


def test_a_face_down_card_carries_no_name(seats):
    laying = re.search('id="laying".*?</div>', drafted(seats[0], tab="other", name="Snare"), re.DOTALL)[0]
    down, up = (json.loads(html.unescape(one)) for one in re.findall(r"data-order='([^']*)'", laying))
    assert (down["move"], up["move"]["name"]) == ({"type": "lay", "cost": 2}, "Snare")


def test_an_overfull_card_keeps_its_parts_on_show(seats):
    page = drafted(seats[0], tab="other", part=[json.dumps(spell(draw()))] * 41)
    assert ("more than one card can hold" in page, page.count("data-drop"), order(page)) == (True, 41, None)


@pytest.mark.parametrize(
    "keys",
    [
        {"tab": "minion", "attack": -1, "health": 0},
        {"tab": "minion", "attack": 10**30, "health": 1, "known": 10**30, "cost": 10**30},
        {"tab": "minion", "keywords": "flying", "tribes": "a,b,c,d,e", "picture": "../x"},
        {"tab": "minion", "adding": "auras", "composed": "auras-buff-0", "buff_attack": 5000, "buff_keywords": "x"},
        {"tab": "other", "part": "{", "do": "set"},
        {"mode": "effect", "fixed_do": "summon", "fixed_to": "nowhere", "target": "<b>"},
        {"mode": "repair", "target": "m9"},
    ],
)
def test_keys_that_no_pad_sends_are_answered_without_a_fault(seats, keys):
    amber = seats[0]
    assert amber.post(f"{amber.path}/draft", data={"mode": "play", **keys}).status_code in (200, 400, 409)
