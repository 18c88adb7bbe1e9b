"""The pad's keys, text and drags respond to touch, and the pad keeps a half-entered card."""

import pytest
from playwright.sync_api import expect

from tests.support.phone import START, button, key, seat_two


def pad_key(name):
    return f'#pad [data-key="{name}"]'


def card(name):
    return f'#suggestions .known:has-text("{name}")'


def with_a_deck(phone):
    amber, blue = phone(), phone()
    amber.go("/decks").tap('[action="/library/example"] button')
    table = seat_two(amber, blue, start=False)
    amber.tap(button("The High Pasture"), START)
    table.crystals("a")
    return amber.caught_up(table), blue, table


def test_keys_and_typing_share_one_text_and_enter_plays_nothing(game):
    amber, blue, table = game
    seq = table.state()["seq"]
    amber.tap("#crystal-1", key("attack", 6), key("attack", 9), key("health", 2))
    # Both keys are pressed before the server has answered the first.
    amber.page.evaluate("for (const k of ['charge', 'frenzy']) document.querySelector(`[data-key$=${k}]`).click()")
    expect(amber["#card-text"]).to_have_value("Charge. Frenzy.")
    amber["#card-text"].fill("Taunt, Charge")
    expect(amber[pad_key("keyword:intercept")]).to_have_attribute("aria-pressed", "true")
    amber.tap(pad_key("keyword:charge"), pad_key("panel:more"))
    expect(amber["#card-text"]).to_have_value("Taunt.")
    amber['#pad [name="name"]'].fill("Yak")
    amber.page.keyboard.press("Enter")
    amber.settle()
    assert table.state()["seq"] == seq
    amber.tap("#pad-go")
    blue.sees("Yak", "#m1")
    (yak,) = table.state()["seats"]["a"]["minions"]
    assert (yak["attack"], yak["keywords"]) == (9, ["intercept"])
    amber.tap("#m1", button("Name or repair"))
    expect(amber["#card-text"]).to_have_value("Taunt.")


def test_a_new_spell_is_dragged_to_its_target_and_is_one_tap_away_after_an_undo(game):
    amber, blue, _ = game
    amber.tap("#crystal-1", pad_key("kind:spell"), pad_key("damage:3")).drag("#pad-go", "#a")
    blue.health("a", 25)
    amber.tap("#undo", "#crystal-1", "#play-again", "#b")
    blue.health("b", 25)
    blue.health("a", 28)
    amber.tap("#crystal-0")
    expect(amber["#play-again"]).to_have_count(0)


def test_a_deck_s_cards_are_slid_to_and_dragged(phone):
    amber, blue, table = with_a_deck(phone)
    amber.drag("#crystal-1", card("Marmot Sentry"))
    blue.health("m1", 3)
    seq = table.state()["seq"]
    amber.drag("#crystal-1", (180, 20)).drag(card("Wool Cloak"), (180, 20))
    expect(amber["#pad, #aim-bar"]).to_have_count(0)
    assert table.state()["seq"] == seq
    amber.tap("#crystal-1").drag(card("Wool Cloak"), "#m1")
    blue.health("m1", 5)
    amber.tap("#crystal-3").drag(card("Shearer"), "#m1")
    blue.health("m1", 3)
    amber.tap("#crystal-1").drag(card("Magpie"), (12, amber.centre("#m1")[1]))
    assert [one["id"] for one in table.state()["seats"]["a"]["minions"]] == ["m3", "m1", "m2"]


def test_a_secret_leaves_its_owner_s_deck_until_it_is_undone(phone):
    amber, blue, _ = with_a_deck(phone)
    amber.go("/library?q=Dawn+Bell").tap('a:has-text("Dawn Bell")')
    amber['[name="text"]'].fill("Secret: When you are attacked, draw a card.")
    amber.tap("form .primary")
    amber.go(blue.page.url).connected().tap("#crystal-0", card("Dawn Bell"), "#crystal-0")
    amber.sees("no cards left", "#suggestions")
    assert "Dawn Bell" not in blue.page.locator("#screen").inner_html()
    amber.tap("#pad [data-close]", "#undo", "#crystal-0")
    expect(amber[card("Dawn Bell")]).to_have_count(1)


def test_an_undone_card_that_was_laid_is_offered_again(game):
    amber, blue, table = game
    amber.tap("#crystal-2", pad_key("kind:spell"), pad_key("panel:more"), "#laying button >> nth=0")
    expect(blue['[data-mark="face_down"]']).to_have_count(1)
    amber.tap("#undo")
    expect(amber['[data-mark="face_down"]']).to_have_count(0)
    ready = table.state()["seats"]["a"]["ready"]
    amber.tap("#crystal-1", "#play-again")
    expect(blue['[data-mark="face_down"]']).to_have_count(1)
    assert table.state()["seats"]["a"]["ready"] == ready - 1


@pytest.mark.parametrize("leave", ["go_back", "arrow"])
def test_back_goes_up_one_level_and_keeps_the_card(game, leave):
    amber, _, _ = game
    amber.tap("#crystal-1", key("attack", 2), pad_key("moment:deathrattle"), pad_key("do:draw"))
    amber.page.go_back() if leave == "go_back" else amber.tap("[data-pad-back]")
    expect(amber[pad_key("moment:deathrattle")]).to_have_attribute("aria-pressed", "true")
    amber.tap(key("health", 1), "#pad-go")
    amber.health("m1", 1)


def test_a_card_outlives_a_closed_pad_and_its_second_target_takes_one_tap(game):
    amber, blue, table = game
    amber.tap("#crystal-1", pad_key("kind:spell"), pad_key("damage:3"), pad_key("another:"), pad_key("damage:2"))
    amber.tap("#pad [data-close]", "#crystal-1", "#play-again")
    expect(amber["#card-text"]).to_have_value("Deal 3 damage. Deal 2 damage.")
    amber.tap("#pad-go", "#b", "#a")
    blue.health("b", 25)
    blue.health("a", 26)
    assert table.state()["prompt"] is None
    amber.tap("#crystal-2", key("attack", 4), pad_key("keyword:charge"), "#pad [data-close]")
    amber.tap("#crystal-2", "#play-again", key("health", 2), "#pad-go")
    blue.health("m1", 2)
    (played,) = table.state()["seats"]["a"]["minions"]
    assert (played["attack"], played["keywords"]) == (4, ["charge"])
