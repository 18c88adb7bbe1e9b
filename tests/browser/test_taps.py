"""Tap counts, the smallest screen, and the pad's reach."""

import base64

import pytest
from playwright.sync_api import expect

from tests.support.phone import button, key, seat_two


def takes(phone, table, most, *selectors):
    """The taps make exactly one move."""
    phone.caught_up(table)
    seq, phone.taps = table.state()["seq"], 0
    phone.tap(*selectors)
    assert (table.state()["seq"], phone.taps <= most) == (seq + 1, True)
    return table.state()["seats"]


def test_tap_counts(game):
    amber, _, table = game
    table.do("a", "correct", target="a", set={"hand": 10})
    assert takes(amber, table, 2, "#crystal-1", button("Just pay"))["a"]["ready"] == 6
    assert takes(amber, table, 1, "#undo")["a"]["ready"] == 7
    (plain,) = takes(amber, table, 4, "#crystal-1", key("attack", 0), key("health", 11), "#pad-go")["a"]["minions"]
    assert (plain["attack"], plain["health"]) == (0, 11)
    words = [key("keywords", word) for word in ("charge", "intercept", "frenzy")]
    seats = takes(amber, table, 7, "#crystal-0", key("attack", 10), key("health", 12), *words, "#pad-go")
    assert seats["a"]["minions"][1]["keywords"] == ["charge", "intercept", "frenzy"]
    assert (
        takes(amber, table, 5, "#crystal-1", key("tab", "damage"), key("amount", 6), "#pad-go", "#b")["b"]["health"]
        == 22
    )
    assert (
        takes(amber, table, 5, "#crystal-1", key("tab", "heal"), key("amount", 2), "#pad-go", "#b")["b"]["health"] == 24
    )
    assert (
        takes(amber, table, 3, "#m2", "#aim-details", '[data-by-hand="damage"][value="10"]')["a"]["minions"][1][
            "health"
        ]
        == 2
    )
    amber.tap("#sheet [data-close]")
    assert takes(amber, table, 3, "#b", '[data-by-hand="heal"][value="1"]', "#sheet [data-close]")["b"]["health"] == 25
    amber.sees("Damage 2 Cost 2", "#hero-attack .terms")
    assert takes(amber, table, 2, "#hero-attack", "#b")["b"]["health"] == 23
    assert takes(amber, table, 2, "#m2", "#b")["b"]["health"] == 13
    amber.sees("1 minion can still attack", "#end-turn")
    assert takes(amber, table, 1, "#end-turn")["b"]["ready"] == 1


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
    assert takes(amber, table, 2, "#crystal-3", button("Beast 027"))["a"]["minions"][0]["name"] == "Beast 027"
    assert takes(amber, table, 3, "#crystal-1", button("Zap"), "#b")["b"]["health"] == 26
    amber.tap("#crystal-2", "[data-search]")
    amber["#card-search"].fill("beast 295")
    assert takes(amber, table, 1, f"#matches {button('Beast 295')}")["a"]["ready"] == 1


def step(name, by):
    return f'.stepper:has([name="{name}"]) [data-step="{by}"]'


def test_the_pad_reaches_every_ability(game):
    amber, _, table = game
    amber.tap("#crystal-2", key("attack", 1), key("health", 3), key("more", "yes"), key("spell_power", 2))
    amber.tap('[data-add="entry"]', key("do", "draw"), key("number", 2), "#pad-go")
    amber.tap('[data-add="fuse_bonus"]', step("buff_attack", 1), key("buff_keywords", "frenzy"), "#pad-go")
    amber.tap('[data-add="auras"]', step("buff_health", 1), "#pad-go")
    amber.tap(
        '[data-add="turn_end"]',
        key("do", "crystals"),
        key("number", 1),
        key("lose", "yes"),
        key("to", "enemy_hero"),
        "#pad-go",
    )
    amber.tap("#pad-go")
    amber.tap("#crystal-1", key("tab", "other"), key("do", "buff"), step("buff_attack", -1), "#another-effect")
    amber.tap(key("do", "manual"), "#pad-go", "#m1", "#resolve")
    amber.tap("#b", button("Summon"), key("summon_attack", 4), key("summon_health", 4), step("count", 1), "#pad-go")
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
