"""The pad's keys can enter a wide range of cards."""

import base64

import pytest
from playwright.sync_api import expect

from tests.support.phone import button, key, pad_keys, seat_two


@pytest.mark.usefixtures("server")
def test_every_card_of_a_picked_deck_is_two_taps_among_300(phone):
    amber, blue = phone(), phone()
    rows = (
        "name,cost,attack,health,text\n"
        + "".join(f"Beast {n:03},{n % 8},1,1,\n" for n in range(299))
        + "Zap,1,,,Deal 2 damage."
    )
    names = "\n".join([*(f"Beast {n:03}" for n in range(31)), "Zap"])
    amber.go("/library/import")
    post = "([url, fields]) => fetch(url, {method: 'POST', body: new URLSearchParams(fields)}).then(reply => reply.ok)"
    assert amber.page.evaluate(post, ["/library/import", {"confirmed": base64.b64encode(rows.encode()).decode()}])
    assert amber.page.evaluate(post, ["/decks", {"name": "Herd", "names": names}])
    table = seat_two(amber, blue, start=False)
    table.do("a", "pick_deck", deck=1)
    table.do("a", "start")
    table.crystals("a")
    amber.caught_up(table).tap("#crystal-0")
    for number in range(31):
        amber.page.locator(f'#pad [data-cost="{number % 8}"]').tap()
        expect(amber[button(f"Beast {number:03}")]).to_be_in_viewport(ratio=0.99)
    amber.tap("#pad [data-close]")
    amber.tap("#crystal-3", button("Beast 027")).sees("Beast 027", "#m1")
    amber.tap("#crystal-1", button("Zap"), "#b").health("b", 26)
    amber.tap("#crystal-2", "[data-view=search]")
    amber["#card-search"].fill("beast 295")
    amber.tap(f"#matches {button('Beast 295')}")
    assert table.state()["seats"]["a"]["ready"] == 1


def test_the_pad_reaches_every_ability(game):
    amber, _, table = game
    amber.tap("#crystal-2", key("attack", 1), key("health", 3))
    for keys in (
        "moment:entry do:draw amount:2 back",
        "panel:more spell_power:1 spell_power:2 moment:fuse_bonus expand with:frenzy back",
        "panel:more moment:auras health:1 attack:1 back",
        "panel:more moment:turn_end do:crystals amount:-1 to:enemy_hero",
    ):
        amber.tap(*pad_keys(keys))
    amber.tap("#pad-go", "#crystal-1", *pad_keys("kind:spell do:buff attack:-1 health:1"))
    amber["#card-text"].fill(amber["#card-text"].input_value() + " Sing a verse.")
    amber.tap("#pad-go", "#m1", "#resolve")
    amber.tap("#b", button("Summon"), *pad_keys("attack:4 health:4 count:2"), "#pad-go")
    played = [entry["move"] for entry in amber.server.call("GET", f"/t/{table.id}/game.json")[1]["entries"]]
    assert played[-4]["card"] == {
        "kind": "minion",
        "cost": 2,
        "attack": 1,
        "health": 3,
        "spell_power": 2,
        "entry": [{"do": "draw", "amount": 2}],
        "fuse": {"attack": 1, "keywords": ["frenzy"]},
        "auras": [{"to": "other_own_minions", "health": 1}],
        "turn_end": [{"do": "crystals", "to": "enemy_hero", "amount": -1}],
    }
    assert [effect["do"] for effect in played[-3]["card"]["effects"]] == ["buff", "manual"]
    seats = table.state()["seats"]
    assert (seats["a"]["minions"][0]["influence"], len(seats["b"]["minions"])) == ([{"owner": "a", "name": None}], 2)


def test_a_card_keyed_in_while_offline_is_kept_until_it_can_be_played(game):
    amber, _, table = game
    amber.tap("#crystal-1").context.set_offline(True)
    amber.tap(key("attack", 2), key("health", 3), "#pad-go")
    amber.sees("was not logged", "#notice")
    amber.context.set_offline(False)
    amber.connected().tap("#pad-go").health("m1", 3)
    assert len(table.state()["seats"]["a"]["minions"]) == 1


def test_a_keyword_that_is_keyed_offline_and_then_typed_stays_on_the_card(game):
    amber, _, table = game
    amber.tap("#crystal-1", key("attack", 2), key("health", 3)).context.set_offline(True)
    amber.tap(*pad_keys("keyword:charge"))
    amber["#card-text"].fill("Charge")
    amber.context.set_offline(False)
    amber.connected().tap("#pad-go").health("m1", 3)
    assert table.state()["seats"]["a"]["minions"][0]["keywords"] == ["charge"]
