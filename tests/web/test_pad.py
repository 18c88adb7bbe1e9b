"""The pad's keys write a card's text, and the server plays exactly what that text says."""

import html
import json
import re

import pytest

from companion.library import card_editing
from companion.storage import stored_cards, stored_decks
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
    within = "[^>]*" if key == "pad-go" else ".*?"
    found = re.search(rf"""id="{key}"{within}data-order='([^']*)'""", markup, re.DOTALL)
    return found and json.loads(html.unescape(found[1]))


def send(browser, given):
    assert browser.send(given["move"], **given.get("extra", {})).status_code == 200


def tapped_answer(browser):
    """Return the move that a tap on a target sends while a prompt waits."""
    page = browser.get(browser.path).text
    assert "data-must-aim" in page
    return json.loads(html.unescape(re.search("data-aims='([^']*)'", page)[1]))["answer"]


def known(site, card, text=""):
    card_editing.save(site.db, None, as_move({"type": "play", "card": card}).card, text)


def suggestions(browser, price):
    found = re.search(rf'id="suggestions-{price}".*?</div>', browser.get(f"{browser.path}/suggestions").text, re.DOTALL)
    return [json.loads(html.unescape(one)) for one in re.findall(r"data-order='([^']*)'", found[0] if found else "")]


def repair_keys(browser, target):
    """Return the form as "Name or repair" fills it in."""
    page = browser.get(f"{browser.path}/keys?mode=repair&target={target}").text
    keys = {"mode": ["repair"], "text": html.unescape(re.search("<textarea[^>]*>(.*?)</textarea>", page, re.DOTALL)[1])}
    for tag in re.findall(r"<input [^>]*>", page):
        name, value = re.search(r'name="(\w+)"', tag)[1], re.search(r"""value=(["'])(.*?)\1""", tag)[2]
        if " checked" in tag or not re.search('type="(radio|checkbox)"', tag):
            keys.setdefault(name, []).append(html.unescape(value))
    return keys


def test_keys_write_the_text_that_is_played(seats):
    given = order(drafted(seats[0], press=["kind:spell", "damage:3", "do:draw"]))
    assert given["extra"]["text"] == "Deal 3 damage. Draw a card."
    assert given["move"]["card"]["effects"] == [damage(3), {"do": "draw", "amount": 1}]


def test_a_known_summon_is_one_key(site, seats):
    lamb = minion(1, 2, None, name="Lamb", tribes=["Sheep"])
    known(site, lamb)
    given = order(drafted(seats[0], kind="spell", press=["do:summon", "known:@lamb"]))
    assert given["extra"]["text"] == "Summon a 1/2 Lamb."
    assert given["move"]["card"]["effects"][0]["card"]["tribes"] == ["Sheep"]


def test_a_key_is_pressed_when_the_text_says_so(seats):
    def pressed(**keys):
        return re.findall(r'data-key="([^"]*)" aria-pressed="true"', drafted(seats[0], **keys))

    assert pressed(text="Prowokacja. Agonia: dobierz kartę.") == ["keyword:intercept", "moment:deathrattle"]
    assert pressed(kind="spell", text="Deal 1 damage to your hero.") == ["damage:1", "to:own_hero", "drop:0"]


def test_two_keyed_aimed_effects_each_get_a_target(seats):
    amber, _, table = seats
    given = order(drafted(amber, kind="spell", press=["damage:3", "another:", "damage:2"]))
    send(amber, {**given, "move": {**given["move"], "target": "b"}})
    assert table.state()["seats"]["b"]["health"] == 25
    assert "Deal 2 damage" in words(amber.get(amber.path).text)


def test_a_spell_with_no_legal_target_says_so(seats):
    page = drafted(seats[0], kind="spell", press=["do:destroy"])
    assert "no legal target" in words(page)
    assert order(page) is None


@pytest.mark.parametrize("how", ["typed", "known", "photographed", "named"])
def test_a_secret_goes_face_down_and_nothing_of_it_reaches_the_opponent(site, seats, how):
    amber, blue, _ = seats
    text = "Sekret: gdy wróg zaatakuje, zadaj mu 2 obrażenia."
    if how != "typed":
        known(site, spell(do("manual", text=text), cost=2, name="Wnyki"), text)
    offered_before = suggestions(blue, 2)
    given = {
        "typed": lambda: order(drafted(amber, name="Wnyki", text=text)),
        "known": lambda: suggestions(amber, 2)[0],
        "photographed": lambda: order(drafted(amber, known=card_editing.find_by_name(site.db, "Wnyki").id)),
        "named": lambda: order(drafted(amber, kind="spell", name="wnyki")),
    }[how]()
    assert (given["move"], "extra" in given) == ({"type": "lay", "cost": 2, "spell": True, "printed": 2}, False)
    send(amber, given)
    assert not any("Wnyki" in blue.get(blue.path + page).text for page in ("", "/log", "/pieces/a"))
    assert suggestions(blue, 2) == offered_before


@pytest.mark.parametrize("how", ["typed", "known", "named"])
def test_a_discounted_secret_overloads_and_counts_at_its_printed_cost(site, seats, how):
    amber, _, table = seats
    text = "Secret: When you are attacked, draw a card. Overload: (1)"
    dear = {"side": "own", "kind": "hero", "where": {"cost": {"least": 3}}}
    grows = {"on": "cast", "who": dear, "effects": [do("buff", "self", attack=1)]}
    table.do("a", "play", card=minion(1, 1, triggers=[grows], prices=[{"kind": "spell", "change": -1}]))
    if how != "typed":
        known(site, spell(do("manual", text=text), cost=3, name="Snare", overload=1), text)
    given = {
        "typed": lambda: order(drafted(amber, text=text)),
        "known": lambda: suggestions(amber, 2)[0],
        "named": lambda: order(drafted(amber, kind="spell", name="Snare")),
    }[how]()
    ready = table.state()["seats"]["a"]["ready"]
    send(amber, given)
    side = table.state()["seats"]["a"]
    assert (side["ready"], side["overload"], side["minions"][0]["attack"]) == (ready - 2, 1, 2)


def test_a_deck_offers_only_its_own_remaining_cards_with_their_printed_text(site):
    amber, _, table = site.seat_two(start=False)
    amber.post("/library/example")
    (herd,) = [deck for deck in stored_decks.every(site.db) if "Pasture" in deck.name]
    table.do("a", "pick_deck", deck=herd.id)
    table.do("a", "start")
    send(amber, next(one for one in suggestions(amber, 1) if one["label"] == "Magpie"))
    left = {one["label"] for one in suggestions(amber, 1)}
    assert left == {"Bold Lambkin", "Marmot Sentry", "Wool Cloak", "Shepherd's Sling"}
    assert "Give adjacent minions +1/+1 and Intercept." in words(amber.get(f"{amber.path}/suggestions").text)


def test_a_repair_opens_with_the_printed_text_and_loses_nothing_beside_it(site, seats):
    amber, _, _ = seats
    card = minion(2, 3, 2, name="Gąsior", keywords=["charge"], deathrattle=[draw()], tribes=["Ptak"], figure="🦆")
    known(site, card, "Agonia: dobierz kartę.")
    send(amber, suggestions(amber, 2)[0])
    keys = repair_keys(amber, "m1")
    assert keys["text"] == "Agonia: dobierz kartę. Charge."
    repaired = order(drafted(amber, **keys, press="keyword:intercept"))["move"]["set"]["card"]
    wanted = {**card, "keywords": ["charge", "intercept"]}
    assert as_move({"type": "play", "card": repaired}) == as_move({"type": "play", "card": wanted})


def test_naming_a_minion_keeps_abilities_that_no_text_would_give(seats):
    amber, _, table = seats
    table.summon("a", 1, 1, deathrattle=[do("manual", text="Draw a card.")])
    repaired = order(drafted(amber, **{**repair_keys(amber, "m1"), "name": "Owl"}))["move"]["set"]["card"]
    assert (repaired["name"], repaired["deathrattle"]) == ("Owl", [do("manual", text="Draw a card.")])


@pytest.mark.parametrize(
    ("cost", "attack_first", "reason"), [(7, False, "crystals"), (1, True, "before")], ids=["cost", "order"]
)
def test_a_refusal_comes_before_any_key_is_pressed_and_a_card_can_override_it(seats, cost, attack_first, reason):
    amber, _, table = seats
    table.do("a", "hero_attack", target="b") if attack_first else table.do("a", "pay", amount=1)
    assert reason in words(re.search('id="pad-refusal".*?</p>', drafted(amber, kind="minion", cost=cost), re.DOTALL)[0])
    keys = {"kind": "minion", "cost": cost, "attack": 1, "health": 1}
    assert order(drafted(amber, **keys)) is None
    assert order(drafted(amber, **keys, force="yes"))


def test_a_changed_cost_moves_known_cards_and_a_new_one_keeps_its_printed_cost(site, seats):
    amber, _, table = seats
    known(site, spell(draw(), cost=3, name="Lore"))
    known(site, minion(8, 8, 10, name="Colossus", prices=[{"kind": "self", "change": -4}]))
    table.summon("a", 1, 1, prices=[{"kind": "spell", "change": -1}])
    assert [[one["label"] for one in suggestions(amber, price)] for price in (2, 3, 6)] == [["Lore"], [], ["Colossus"]]
    send(amber, order(drafted(amber, kind="spell", name="Balm", text="Draw a card.")))
    assert (table.state()["seats"]["a"]["ready"], card_editing.find_by_name(site.db, "Balm").card.cost) == (5, 3)
    unchanged = order(drafted(amber, kind="spell", press="heal:1", printed_for_2=2))
    assert unchanged["move"]["card"]["cost"] == 2


def test_each_mode_of_a_choose_one_says_whether_it_is_aimed(site, seats):
    known(site, spell(do("choose", modes=[[damage(2)], [draw()]]), cost=1, name="Fork"))
    (fork,) = suggestions(seats[0], 1)
    assert [(mode["move"]["choice"], mode.get("aimed", False)) for mode in fork["modes"]] == [(0, True), (1, False)]


def test_a_repair_changes_the_cost_and_a_retyped_text_does_not_double(site, seats):
    amber, _, _ = seats
    text = "Intercept. Deathrattle: Draw a card."
    send(amber, order(drafted(amber, kind="minion", attack=2, health=2, name="Gander", text=text)))
    send(amber, order(drafted(amber, **{**repair_keys(amber, "m1"), "text": text, "printed": 4})))
    card = card_editing.find_by_name(site.db, "Gander").card
    assert (card.cost, card.keywords, len(card.deathrattle)) == (4, ("intercept",), 1)
    untouched = order(drafted(amber, **repair_keys(amber, "m1")))["move"]["set"]["card"]
    assert as_move({"type": "play", "card": untouched}).card == card


@pytest.mark.parametrize("key", ["pad-go", "namesake"])
def test_naming_a_minion_after_a_library_card_never_erases_that_card(site, seats, key):
    amber, _, table = seats
    known(site, minion(2, 3, 2, name="Gąsior", deathrattle=[draw()]), "Pośmiertnie: dobierz kartę.")
    before = card_editing.find_by_name(site.db, "Gąsior")
    send(amber, order(drafted(amber, kind="minion", attack=2, health=2)))
    send(amber, order(drafted(amber, **{**repair_keys(amber, "m1"), "name": "gasior"}), key))
    assert card_editing.find_by_name(site.db, "Gąsior") == before
    assert table.state()["seats"]["a"]["minions"][0]["health"] == (3 if key == "namesake" else 2)
    assert stored_cards.count(site.db) == (1 if key == "namesake" else 2)


def test_a_face_down_card_carries_no_name(seats):
    laying = re.search('id="laying".*?</div>', drafted(seats[0], kind="spell", panel="more", name="Snare"), re.DOTALL)[
        0
    ]
    down, up = (json.loads(html.unescape(one)) for one in re.findall(r"data-order='([^']*)'", laying))
    assert (down["move"], up["move"]["name"]) == ({"type": "lay", "cost": 2, "spell": True, "printed": 2}, "Snare")


@pytest.mark.parametrize(
    "keys",
    [
        {"attack": -1, "health": 0},
        {"attack": 10**30, "health": 1, "known": 10**30, "cost": 10**30},
        {"press": "keyword:flying", "tribes": "a,b,c,d,e", "picture": "../x"},
        {"press": ["moment:auras", "attack:5000", "with:x", "to:any", "drop:9", "damage:x", "known:?"]},
        {"kind": "spell", "panel": "entry", "press": ["do:set", "attack:1", "attack:-4", "do:draw", "amount:-1"]},
        {"kind": "spell", "text": "Draw a card. " * 76, "press": ["do:draw"] * 3},
        {"text": "... ( ; „", "press": ["keyword:charge", "keyword:charge", "moment:entry", "do:summon", "health:0"]},
        {"mode": "effect", "press": ["do:summon", "to:nowhere"], "target": "<b>"},
        {"mode": "repair", "target": "m9"},
    ],
)
def test_keys_that_no_pad_sends_are_answered_without_a_fault(seats, keys):
    amber = seats[0]
    assert amber.post(f"{amber.path}/draft", data={"mode": "play", **keys}).status_code in (200, 400, 409)


def test_the_pad_offers_modes_in_their_printed_words(seats):
    text = "Choose one: Deal 2 dmg to a creature; or restore 4 life to your hero."
    modes = order(drafted(seats[0], kind="spell", text=text))["modes"]
    assert [mode["label"] for mode in modes] == ["Deal 2 dmg to a creature", "Restore 4 life to your hero"]


def test_a_second_aimed_effect_keeps_the_targets_that_its_words_allow(seats):
    amber, _, table = seats
    table.summon("b", 1, 5)
    first = order(drafted(amber, kind="spell", text="Deal 2 damage. Deal 3 damage to an enemy minion."))
    send(amber, {**first, "move": {**first["move"], "target": "b"}})
    second = tapped_answer(amber)
    assert amber.send({**second, "target": "b"}).status_code != 200
    send(amber, {"move": {**second, "target": "m1"}})
    blue = table.state()["seats"]["b"]
    assert (blue["health"], blue["minions"][0]["health"]) == (26, 2)


def test_the_pad_names_every_rule_that_an_override_would_pass(seats):
    amber, _, table = seats
    table.do("a", "hero_attack", target="b")
    page = drafted(amber, kind="minion", cost=7, attack=1, health=1)
    said = words(re.search('id="pad-refusal".*?id="pad-foot"', page, re.DOTALL)[0])
    assert "before" in said
    assert "crystals" in said


def test_each_further_aimed_effect_takes_one_tap_and_is_applied_once(seats):
    amber, _, table = seats
    given = order(drafted(amber, kind="spell", press=["damage:3", "another:", "damage:2", "another:", "heal:1"]))
    send(amber, {**given, "move": {**given["move"], "target": "b"}})
    for health in (28 - 3 - 2, 28 - 3 - 2 + 1):
        move = {**tapped_answer(amber), "target": "b"}
        send(amber, {"move": move})
        assert amber.send(move).status_code == 409
        assert table.state()["seats"]["b"]["health"] == health
    assert table.state()["prompt"] is None


def test_a_further_aimed_effect_with_no_legal_target_is_left_with_done(seats):
    amber, _, table = seats
    given = order(drafted(amber, kind="spell", press=["damage:3", "do:destroy"]))
    send(amber, {**given, "move": {**given["move"], "target": "b"}})
    assert "data-must-aim" not in amber.get(amber.path).text
    amber.do("resolve")
    assert table.state()["prompt"] is None


@pytest.mark.parametrize("text", ["Summon a 2/2 Wolf.", "Przywołaj «Wolf» 2/2."])
@pytest.mark.parametrize("language", ["en", "pl"])
def test_keys_change_a_summon_and_keep_its_name_and_the_library_s_card(site, seats, text, language):
    amber = seats[0]
    amber.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = language
    known(site, minion(2, 2, None, name="Wolf", tribes=["Beast"], deathrattle=[draw()]))
    given = order(drafted(amber, kind="spell", text=text, press=["attack:3", "with:charge"]))
    wolf = minion(3, 2, None, name="Wolf", tribes=["Beast"], deathrattle=[draw()], keywords=["charge"])
    assert given["move"]["card"]["effects"][0]["card"] == wolf
    send(amber, given)
    assert card_editing.find_by_name(site.db, "Wolf").card.attack == 2


def test_the_same_target_is_still_chosen_once_the_first_effect_is_dropped(seats):
    given = order(drafted(seats[0], kind="spell", press=["damage:2", "do:freeze", "to:same", "drop:0"]))
    assert given["move"]["card"]["effects"] == [{"do": "buff", "to": "any", "keywords": ["frozen"]}]


@pytest.mark.parametrize(("name", "move"), [("Sekret: Wnyki", "lay"), ("Secret Passage", "play")])
def test_a_name_labelled_as_a_secret_goes_face_down(seats, name, move):
    assert order(drafted(seats[0], kind="spell", name=name, text="Draw a card."))["move"]["type"] == move


def test_a_lasting_bonus_at_a_second_target_makes_the_spell_its_influence_card(seats):
    amber, _, table = seats
    table.summon("a", 1, 1)
    given = order(drafted(amber, kind="spell", name="Howl", press=["damage:2", "do:buff"]))
    send(amber, {**given, "move": {**given["move"], "target": "b"}})
    send(amber, {"move": {**tapped_answer(amber), "target": "m1"}})
    side = table.state()["seats"]["a"]
    (bearer,) = side["minions"]
    assert (bearer["attack"], bearer["influence"], side["discard"]) == (2, [{"owner": "a", "name": "Howl"}], 0)
    amber.do("undo")
    assert table.state()["seats"]["a"]["discard"] == 1


def skip_key(browser):
    return json.loads(
        html.unescape(re.search("id=\"resolve\"[^>]*data-move='([^']*)'", browser.get(browser.path).text)[1])
    )


@pytest.mark.parametrize("language", ["en", "pl"])
@pytest.mark.parametrize(("skipped", "health"), [((0,), 28 - 5 + 1), ((1,), 28 - 5 - 2), ((0, 1), 28 - 5)])
def test_skipping_one_aimed_effect_leaves_the_others(seats, language, skipped, health):
    amber, _, table = seats
    amber.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = language
    given = order(drafted(amber, kind="spell", press=["damage:5", "another:", "damage:2", "another:", "heal:1"]))
    send(amber, {**given, "move": {**given["move"], "target": "b"}})
    for index in range(2):
        move = skip_key(amber) if index in skipped else {**tapped_answer(amber), "target": "b"}
        send(amber, {"move": move})
        assert amber.send(move).status_code == 409
    assert (table.state()["seats"]["b"]["health"], table.state()["prompt"]) == (health, None)
    assert amber.get(amber.path + "/game.json").text.count('"skipped"') == len(skipped)


def test_an_aimed_effect_with_no_legal_target_does_not_hold_up_the_next(seats):
    amber, _, table = seats
    table.summon("a", 1, 1)
    given = order(drafted(amber, kind="spell", press=["damage:3", "do:freeze", "do:buff"]))
    send(amber, {**given, "move": {**given["move"], "target": "b"}})
    send(amber, {"move": {**tapped_answer(amber), "target": "m1"}})
    side = table.state()["seats"]["a"]
    assert (side["minions"][0]["attack"], side["discard"], table.state()["prompt"]) == (2, 0, None)


@pytest.mark.parametrize("language", ["en", "pl"])
@pytest.mark.parametrize(
    ("keys", "effects"),
    [
        (["damage:2"], [damage(2)]),
        (["damage:2", "another:", "do:draw"], [damage(2), draw()]),
        (["do:buff", "to:own_minions"], [do("buff", "own_minions", attack=1, health=1)]),
    ],
)
def test_keyed_effects_follow_a_switch_between_minion_and_spell(seats, language, keys, effects):
    amber = seats[0]
    amber.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = language

    def card(*presses):
        return order(drafted(amber, attack=2, health=3, press=list(presses)))["move"]["card"]

    assert card("kind:spell", *keys, "kind:minion") == minion(2, 3, 2, entry=effects)
    assert card("moment:entry", *keys, "kind:spell") == spell(*effects, cost=2)
    assert card("kind:spell", *keys, "kind:minion", "kind:spell") == spell(*effects, cost=2)


@pytest.mark.parametrize(
    "text",
    [
        "Charge. Entry: Deal 2 damage. Draw a card.",
        "Deathrattle: Draw a card. Deal 1 damage to the enemy hero.",
        "Your other minions have +1 Attack.",
        "Twoi Poddani mają +1 do Ataku.",
        "At the end of your turn, draw a card.",
    ],
)
def test_a_stray_tap_on_spell_and_back_keeps_a_minion_s_text(seats, text):
    given = order(drafted(seats[0], kind="minion", attack=1, health=1, text=text, press=["kind:spell", "kind:minion"]))
    assert given["extra"]["text"] == text


def test_a_spell_laid_face_up_keeps_its_overload(seats):
    amber, blue, table = seats
    page = drafted(amber, kind="spell", name="Storm", text="Dogs bark. Overload: 2", panel="more")
    orders = [json.loads(html.unescape(one)) for one in re.findall("data-order='([^']*)'", page)]
    send(amber, next(one for one in orders if one["move"].get("face_up")))
    assert table.state()["seats"]["a"]["overload"] == 2
    assert "Storm" in blue.reads(blue.path + "/log")
