"""A tap on a suggested card works even while the pad's list of cards is out of date."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_pad_gestures import card, with_a_deck


class Held:
    """This class holds back a phone's requests to one URL pattern until `release` is called."""

    def __init__(self, phone, pattern):
        self.page, self.routes, self.holding = phone.page, [], True
        self.page.route(pattern, lambda route: self.routes.append(route) if self.holding else route.continue_())

    def release(self):
        self.holding = False
        for route in self.routes:
            route.continue_()


def touch(phone, *selectors):
    """Unlike `Phone.tap`, this doesn't wait for the page to settle."""
    for selector in selectors:
        phone[selector].first.tap()


def own_minions(table):
    return [minion["name"] for minion in table.state()["seats"]["a"]["minions"]]


@pytest.fixture
def at_the_ewe(phone):
    amber, _, table = with_a_deck(phone)
    expect(amber.tap("#crystal-2")[card("Mother Ewe")]).to_be_visible()
    return amber, table


@pytest.mark.parametrize("slow", ["**/suggestions*", "**/moves*"])
def test_a_spell_is_aimed_at_a_minion_that_the_old_list_did_not_know(at_the_ewe, slow):
    amber, table = at_the_ewe
    held = Held(amber, slow)
    touch(amber, card("Mother Ewe"), "#crystal-0", card("Dawn Bell"))
    held.release()
    expect(amber["#m2.legal"]).to_have_count(1)
    expect(amber["#notice"]).to_have_count(0)
    before = table.state()["seq"]
    amber.tap("#m2")
    assert table.state()["seq"] == before + 1


def test_a_card_that_has_left_the_list_is_not_played_again(at_the_ewe):
    amber, table = at_the_ewe
    held = Held(amber, "**/suggestions*")
    amber.tap(card("Mother Ewe"))
    touch(amber, "#crystal-2")
    amber[card("Mother Ewe")].press("Enter")
    held.release()
    amber.sees("no longer listed at this cost", "#pad-news")
    assert own_minions(table) == ["Mother Ewe", "Lamb"]


def test_the_card_under_the_finger_is_played_though_the_list_moves(at_the_ewe):
    amber, table = at_the_ewe
    names = amber["#suggestions .known b"].all_inner_texts()
    above, pressed = sorted(["Mother Ewe", "Young Ram"], key=names.index)
    held = Held(amber, "**/suggestions*")
    amber.tap(card(above))
    touch(amber, "#crystal-2")
    amber[card(pressed)].hover()
    # Only the event is sent, and no real press, so that a slow machine can't turn it into a long press.
    amber[card(pressed)].evaluate("key => key.dispatchEvent(new PointerEvent('pointerdown', {bubbles: true}))")
    spot = amber.centre(card(pressed))
    held.release()
    expect(amber[card(above)]).to_have_count(0)
    amber.page.evaluate("([x, y]) => document.elementFromPoint(x, y).click()", spot)
    expect(amber["#m3"]).to_have_count(1)
    assert sorted(own_minions(table)) == ["Lamb", "Mother Ewe", "Young Ram"]


def test_a_drag_begins_once_the_list_has_come(at_the_ewe):
    amber, table = at_the_ewe
    held = Held(amber, "**/suggestions*")
    amber.tap(card("Mother Ewe"))
    touch(amber, "#crystal-0")
    before = table.state()["seq"]
    amber[card("Dawn Bell")].hover()
    x, y = amber.centre(card("Dawn Bell"))
    amber.page.mouse.down()
    amber.page.mouse.move(x, y + 30)
    held.release()
    amber.settle()
    amber.page.mouse.move(x, y + 40)
    amber.page.mouse.move(*amber.centre("#m2"))
    amber.page.mouse.up()
    expect(amber["#screen"]).to_have_attribute("data-seq", str(before + 1))


def test_with_no_list_the_tap_is_refused_and_can_be_made_again(at_the_ewe):
    amber, table = at_the_ewe
    amber.page.route("**/suggestions*", lambda route: route.abort())
    amber.tap(card("Mother Ewe"), "#crystal-2", card("Young Ram")).sees("was not logged", "#notice")
    assert own_minions(table) == ["Mother Ewe", "Lamb"]
    amber.page.unroute_all()
    amber.tap(card("Young Ram"))
    assert own_minions(table) == ["Mother Ewe", "Lamb", "Young Ram"]
