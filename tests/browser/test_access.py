"""The game can be played with a keyboard, with a screen reader and with reduced motion."""

import pytest
from playwright.sync_api import expect

from tests.support.game import MANUAL, spell
from tests.support.phone import AMBER_FIRST, MENU, button, disclosure, seat_two


def press(phone, *selectors):
    """Tab to each control, and press it."""
    for selector in selectors:
        target = phone[selector].first
        expect(target).to_be_visible()
        for _ in range(80):
            if target.evaluate("e => e === document.activeElement"):
                break
            in_group = target.evaluate("e => e.type === 'radio' && e.name === document.activeElement.name")
            phone.page.keyboard.press("ArrowRight" if in_group else "Tab")
        else:
            pytest.fail(f"the keyboard never reached {selector}")
        phone.page.keyboard.press("Space" if target.evaluate("e => e.matches('input')") else "Enter")
        phone.settle()


def test_a_whole_game_by_keyboard(phone):
    scan_queue = phone(is_mobile=False, has_touch=False).go()
    press(scan_queue, button("New table"))
    press(
        scan_queue.connected(),
        button("I'll log for both"),
        *AMBER_FIRST,
        button("Start the game"),
    )
    press(scan_queue, "#crystal-1", '[name="attack"][value="5"]', '[name="health"][value="2"]', "#pad-go")
    press(scan_queue, "#b")
    scan_queue.page.keyboard.press("Escape")
    expect(scan_queue["#b"]).to_be_focused()
    for _ in range(6):
        press(scan_queue, "#end-turn", "#end-turn", "#m1", "#b")
    scan_queue.sees("Amber wins", ".verdict")


def test_moves_are_announced(game):
    amber, blue, table = game
    amber.tap("#hero-attack", "#b")
    expect(blue.page.locator("#announcer[role=status]")).to_contain_text("Hero Attack → Blue −2")
    amber.tap("#end-turn")
    expect(blue.page.locator("#announcer")).to_contain_text("Your turn. Draw a card.")
    table.do("b", "play", card=spell(MANUAL))
    expect(amber.page.locator("#announcer")).to_contain_text("Swap hands.")


def test_a_target_says_its_outcome_to_a_screen_reader(game):
    amber, _, table = game
    table.summon("b", 1, 5, name="Yak")
    amber.caught_up(table).tap("#hero-attack")
    expect(amber["#m1"]).to_have_accessible_description("5→3")


def test_nothing_is_animated(game):
    amber, _, table = game
    amber.page.evaluate("window.moved = 0; addEventListener('animationstart', () => moved++)")
    table.damage_by_hand("b")
    amber.caught_up(table).tap(MENU, "#sheet [data-close]")
    assert amber.page.evaluate("moved") == 0


def test_the_optional_buzz_and_the_home_screen_icon(phone):
    amber, blue = phone(), phone()
    blue.context.add_init_script("window.buzzes = 0; navigator.vibrate = () => buzzes++")
    table = seat_two(amber, blue)
    table.pass_turns(2)
    blue.caught_up(table).tap(MENU, disclosure("menu-phone"), button("Buzz on my turn"), button("Chime on my turn"))
    assert blue.page.evaluate("buzzes") == 0
    table.pass_turns(1)
    assert blue.caught_up(table).page.evaluate("buzzes") == 1
    _, manifest = blue.server.call("GET", "/manifest.webmanifest")
    fetched = "(icons) => Promise.all(icons.map((icon) => fetch(icon.src).then((reply) => reply.ok)))"
    assert blue.page.evaluate(fetched, manifest["icons"]) == [True] * 3
