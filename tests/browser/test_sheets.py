"""The home page, set-up and the sheets show the common controls, and keep the rest one tap away."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.phone import button, fill_the_board, key, seat_two

CONTROLS = ":is(a[href], button, summary, textarea, input:not([type=hidden], [readonly]))"
SIDEWAYS = "all => all.filter(one => one.scrollWidth > one.clientWidth + 1 && /auto|scroll/.test(getComputedStyle(one).overflowX)).length"  # noqa: E501
both_languages = pytest.mark.parametrize("language", ["en", "pl"])


def controls(one, within):
    return one[f"{within} {CONTROLS}"].count()


def words(one):
    return len(re.findall(r"\S*\w\S*", one["#screen"].inner_text()))


def with_example_decks(one):
    return one.go("/decks").tap('[action="/library/example"] button')


def alone(one):
    one.go().tap("#new-table button").connected().tap("[data-move*=upright]")
    expect(one["#setup-options"]).to_be_visible()
    return one


@both_languages
@pytest.mark.parametrize("for_both", [False, True])
def test_set_up_is_ten_controls_and_fifty_words(phone, language, for_both):
    amber = with_example_decks(phone(language))
    alone(amber) if for_both else seat_two(amber, phone(language), start=False)
    assert amber[".deck-keys button, a[href*=pick-deck]"].count() == (2 if for_both else 3)
    amber.sees("28", ".goal")
    amber.tap("#setup-options", "#option-intercept_stops_spells", "#option-intercept_stops_hero", "#option-own_die")
    amber.tap("#sheet [data-close]").sees("+1", "#setup-options")
    assert controls(amber, "#screen") <= 10
    assert words(amber) <= 50


def test_an_option_says_only_what_is_true_now(phone):
    amber = alone(phone()).tap("#setup-options")
    expect(amber["#option-free_order span"]).to_have_text("Cards first, then Hero Attack, then minions.")
    amber.tap("#option-free_order")
    expect(amber["#option-free_order span"]).to_have_text("Cards and attacks come in any order.")
    amber.tap("#sheet [data-close]").sees("Options: free order", "#setup-options")


def test_many_decks_are_picked_from_a_sheet(phone):
    amber = with_example_decks(phone())
    for number in range(18):
        amber.page.evaluate(
            "name => fetch('/decks', {method: 'POST', body: new URLSearchParams({name})}).then(reply => reply.ok)",
            f"Flock {number}",
        )
    alone(amber)
    assert controls(amber, "#screen") <= 10
    amber.tap(".take.seat-b a", button("Flock 17")).sees("Flock 17", ".take.seat-b")
    amber.sees("Pick a deck", ".take.seat-a")


@both_languages
def test_a_crowded_piece_opens_with_twenty_controls(phone, language):
    amber = phone(language)
    table = seat_two(amber, phone(language))
    fill_the_board(table)
    table.do("a", "lay")
    table.do("a", "counter", target="a", name="Weapon", value=2)
    table.do("a", "attack", attacker="m2", target="m8")
    table.do("a", "effect", effect={"do": "buff", "to": "minion", "keywords": ["frozen"]}, target="m1")
    table.pass_turns(1)
    amber.caught_up(table)
    for piece in ("a", "b", "m1", "m8"):
        amber.tap(f"#{piece}")
        expect(amber["#piece-numbers"]).to_be_visible()
        assert controls(amber, "#sheet") <= 20
        amber.page.locator("#sheet details").evaluate_all("all => all.forEach(one => one.open = true)")
        assert amber.page.locator("#sheet *").evaluate_all(SIDEWAYS) == 0
        amber.tap("#sheet [data-close]")


def test_healing_takes_three_touches_and_the_next_sheet_damages_again(game):
    amber, _, table = game
    table.damage_by_hand("b", 12)
    amber.caught_up(table).tap("#b", key("by-hand", "heal"), '[data-by-hand="heal"][value="10"]').health("b", 26)
    amber.tap("#sheet [data-close]", "#b", '[data-by-hand="damage"][value="7"]').health("b", 19)


def test_healing_a_ready_minion_takes_three_touches(game):
    amber, _, table = game
    table.summon("a", 2, 9, keywords=["charge"])
    table.damage_by_hand("m1", 7)
    amber.caught_up(table).tap("#m1", "#aim-heal", '[data-by-hand][value="6"]').health("m1", 8)


def test_a_key_does_what_it_says_while_a_text_waits(game):
    amber, _, table = game
    table.summon("a", 1, 1, spell_power=1)
    table.damage_by_hand("a", 10)
    spell = {"kind": "spell", "cost": 1, "effects": [{"do": "manual", "text": "Do something odd."}]}
    table.do("a", "play", card=spell)
    amber.caught_up(table).tap("#a", key("by-hand", "heal"), '[data-by-hand][value="5"]').health("a", 23)
    amber.tap(key("by-hand", "damage"), '[data-by-hand][value="1"]').health("a", 22)


def test_an_open_disclosure_survives_a_move_and_a_counter_keeps_its_name(game):
    amber, _, table = game
    amber.tap("#a", "#piece-marks summary")
    expect(amber["[data-counter]"]).to_have_text(["Counter"])
    table.do("b", "counter", target="a", name="Weapon", value=1)
    amber.sees("Weapon 1", ".piece-marks")
    expect(amber["#counter-Weapon"]).to_be_visible()
