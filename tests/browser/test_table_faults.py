"""These tests cover what goes wrong at real tables. Faults that need no browser are in tests/web and tests/storage."""

import pytest
from playwright.sync_api import expect

from companion.web.common import addresses
from tests.support.game import MANUAL, damage, do, minion, spell
from tests.support.phone import (
    HOLD_MS,
    MENU,
    SMALL_PHONE,
    START,
    Phone,
    button,
    by_hand,
    disclosure,
    key,
    pad_keys,
    seat_two,
)
from tests.support.server import JsonTable
from tests.support.waiting import wait_until
from tests.tables.seating.test_seats import OTHERS, adapter


def with_latency(phone, milliseconds):
    session = phone.context.new_cdp_session(phone.page)
    session.send("Network.enable")
    conditions = {"offline": False, "latency": milliseconds, "downloadThroughput": -1, "uploadThroughput": -1}
    session.send("Network.emulateNetworkConditions", conditions)


def tap_quickly(phone, selector, times):
    """Tap quickly, after a pause that keeps the first tap from forming a double tap with an earlier one."""
    phone[selector].first.element_handle().wait_for_element_state("stable")
    phone.skip_time()
    phone.tap_quickly(selector, times)


def test_simultaneous_taps_land_or_are_visibly_refused(game):
    amber, blue, table = game
    on_the_way = []
    blue.page.route("**/moves*", lambda route: on_the_way.append(route))
    blue.tap("#crystal-1")
    blue[button("Start my turn")].tap()
    amber.tap("#end-turn")
    on_the_way[0].continue_()
    blue.sees("was not logged", "#notice")
    assert table.state()["turn"] == 2
    amber.caught_up(table), blue.caught_up(table)


@pytest.mark.parametrize("meanwhile", ["nothing", "the server restarts", "an idle connection dies"])
def test_a_sleeping_phone_is_current_within_two_seconds_of_waking(phone, server, wifi, meanwhile):
    amber, blue = phone(), phone(via=wifi)
    blue.page.clock.install(time=0)
    table = seat_two(amber, blue)
    blue.page.clock.pause_at(3600)
    blue.connected()
    wifi.silence_streams()
    if meanwhile == "the server restarts":
        server.kill()
        server.start()
    if meanwhile == "an idle connection dies":
        wifi.streams_to_lose = 1
    for _ in range(5):
        table.damage_by_hand("b")
    blue.page.clock.fast_forward(2500)
    wait_until(lambda: not wifi.streams_to_lose)
    blue.page.clock.run_for(1900)
    blue.health("b", 23)


def test_both_phones_carry_on_after_a_restart(game, server):
    amber, blue, _ = game
    server.kill()
    amber.sees("Not connected")
    server.start()
    amber.connected().tap("#end-turn")
    blue.sees("your move")


def test_each_phone_shows_whether_the_other_is_there(game):
    amber, blue, _ = game
    expect(amber["[data-away]"]).to_have_count(0)
    url = blue.page.url
    blue.go("/")
    amber.sees("offline", "#b")
    blue.go(url)
    expect(amber["[data-away]"]).to_have_count(0)


def test_taps_while_disconnected_warn_and_never_land_later(game):
    amber, _, table = game
    before = table.state()
    amber.context.set_offline(True)
    amber.tap("#hero-attack", "#b")
    amber.sees("Not connected", "#offline")
    amber.sees("was not logged", "#notice")
    amber.tap("#end-turn").health("b", 28)
    amber.context.set_offline(False)
    amber.connected()
    # Moves are sent in order, so any earlier tap would have been stored before this one.
    amber.tap("#b", by_hand("damage", 3))
    after = table.state()
    assert (after["seq"], after["turn"], after["seats"]["b"]["health"]) == (before["seq"] + 1, before["turn"], 25)


def test_a_move_whose_reply_is_lost_is_retried_and_lands_once(phone, wifi):
    amber, blue = phone(via=wifi), phone()
    table = seat_two(amber, blue)
    wifi.silence_streams()
    wifi.replies_to_lose = 1
    amber.tap("#b")
    amber['[data-by-hand="damage"][value="3"]'].tap()
    expect(amber["#b.pending"]).to_have_count(1)
    amber.health("b", 25)
    assert (table.state()["seats"]["b"]["health"], wifi.replies_to_lose) == (25, 0)


def test_a_double_tap_on_join_play_or_end_turn_acts_once(phone):
    amber, blue = phone(), phone()
    blue.go(amber.go().tap(disclosure("home-more"), button("as its display")).scan())
    with_latency(blue, 500)
    tap_quickly(blue, "form .primary", 2)
    amber.sees("Amber is seated. One more to go.")
    amber.go(amber.scan()).tap("form .primary").connected()
    table = JsonTable(amber.server, amber.table_id, {"a": blue.secret, "b": amber.secret})
    table.do("a", "configure", first="a")
    table.do("a", "start")
    blue.connected().caught_up(table).tap("#crystal-0", key("attack", 1), key("health", 1))
    for control in ("#pad-go", "#end-turn"):
        seq = table.state()["seq"]
        tap_quickly(blue, control, 2)
        blue.settle()
        assert table.state()["seq"] == seq + 1
        expect(blue["#pad, #notice"]).to_have_count(0)


@pytest.mark.parametrize("latency", [0, 500])
def test_a_double_tap_on_a_shared_phone_ends_one_turn(phone, latency):
    shared = phone()
    shared.go().tap(button("New table")).connected().tap(button("I'll log for both"), START)
    with_latency(shared, latency)
    tap_quickly(shared, "#end-turn", 2)
    shared.settle()
    expect(shared["#screen"]).to_have_attribute("data-turn", "2")


@pytest.mark.parametrize("latency", [0, 500])
def test_five_quick_taps_on_minus_one_make_minus_five(game, latency):
    amber, blue, _ = game
    amber.tap("#b")
    with_latency(amber, latency)
    tap_quickly(amber, '[data-by-hand="damage"][value="1"]', 5)
    amber.settle()
    blue.health("b", 23)


def test_quick_taps_on_a_correction_all_count(game):
    amber, _, table = game
    amber.tap("#a", disclosure("piece-numbers"))["#correct-hand"].scroll_into_view_if_needed()
    with_latency(amber, 200)
    tap_quickly(amber, '#correct-hand [data-step="1"]', 3)
    amber.settle()
    assert table.state()["seats"]["a"]["hand"] == 7


def test_the_qr_code_holds_the_wifi_address_and_another_can_be_picked(browser, site, monkeypatch):
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: [*OTHERS, adapter("wlan0", "192.168.7.7")])
    site.app.extensions["herdstone"].settings = addresses.Settings()
    opener = site.browser()
    opener.open_table()
    camera = Phone(browser, addresses.Settings())
    for query, base in (("", "http://192.168.7.7:8000"), ("?via=http://10.8.0.2:8000", "http://10.8.0.2:8000")):
        camera.page.set_content(opener.get(f"{opener.path}/invite{query}").text)
        assert camera.scan() == f"{base}/j/{opener.record.code}"
    camera.context.close()


def test_undoing_the_opponents_move_asks_them(game):
    amber, blue, _ = game
    amber.tap("#hero-attack", "#b")
    blue.health("b", 26)
    blue.tap(button("Ask to undo")).health("b", 26)
    amber.tap(f".banner {button('Yes')}")
    blue.health("b", 28)


def test_fast_taps_do_not_zoom_but_pinching_is_allowed_and_fields_are_16px(game):
    amber, _, _ = game
    tap_quickly(amber, ".bar h1", 2)
    assert amber.page.evaluate("visualViewport.scale") == 1
    viewport = amber.page.locator("meta[name=viewport]").get_attribute("content")
    assert "user-scalable" not in viewport
    assert "maximum-scale" not in viewport
    styles = """(selector) => [...document.querySelectorAll(selector)].map((e) => getComputedStyle(e))
      .map((style) => [style.touchAction, parseFloat(style.fontSize)])"""
    assert {action for action, _ in amber.page.evaluate(styles, "button")} <= {"manipulation", "pinch-zoom", "none"}
    assert (
        min(size for _, size in amber.page.evaluate(styles, "input:not([type=radio], [type=checkbox], [readonly])"))
        >= 16
    )


def test_a_hold_or_a_scroll_changes_nothing(game):
    amber, _, table = game
    before, (x, y) = table.state(), amber.centre("#end-turn")
    session = amber.context.new_cdp_session(amber.page)
    for held_ms, drift in ((HOLD_MS, 0), (50, -40)):
        session.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
        amber.skip_time(held_ms)
        session.send("Input.dispatchTouchEvent", {"type": "touchMove", "touchPoints": [{"x": x, "y": y + drift}]})
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    amber.hold_with_mouse("#end-turn")
    amber.settle()
    assert table.state() == before


def test_the_opponents_move_wipes_nothing(game):
    amber, _, table = game

    def opponent_moves():
        table.damage_by_hand("a", seat="b")
        amber.caught_up(table)

    amber.new_minion(1, 2, 2, "charge").tap("#m1")
    opponent_moves()
    expect(amber["#m1.picked"]).to_have_count(1)
    amber.sees("28→26", "#b .preview")
    amber.tap("#aim-cancel", "#crystal-1", key("attack", 4), *pad_keys("panel:more"))
    amber['#pad [name="name"]'].press_sequentially("Ya")
    opponent_moves()
    amber.page.keyboard.type("k")
    expect(amber['#pad [name="name"]']).to_have_value("Yak")
    expect(amber.page.locator('[name="attack"][value="4"]')).to_be_checked()

    # The phone's keyboard takes this much of the screen, so the sheet has to scroll.
    amber.page.set_viewport_size({"width": 360, "height": 360})
    amber.tap("#pad [data-close]", MENU, "#menu-options")["#house-rule-text"].press_sequentially("No go")
    scrolled = amber["#sheet-scroller"].evaluate("e => e.scrollTop")
    with amber.page.expect_response("**/options"):
        opponent_moves()
    amber.page.keyboard.type("ats")
    expect(amber["#house-rule-text"]).to_have_value("No goats")
    assert 0 < scrolled == amber["#sheet-scroller"].evaluate("e => e.scrollTop")

    amber.page.set_viewport_size(SMALL_PHONE)
    amber.tap("#sheet [data-close]", 'a[href$="/log"]', "#entry-4 summary")
    opponent_moves()
    expect(amber[f"#entry-{table.state()['seq']}"]).to_be_visible()
    expect(amber["#entry-4 details[open]"]).to_have_count(1)


def test_a_dismissed_notice_stays_dismissed(game):
    amber, _, table = game
    proposal = table.do("a", "propose", terms={"to": "draw"})["proposal"]
    table.do("b", "answer", proposal=proposal["id"], accept=False)
    amber.tap(button("OK"))
    table.do("b", "rename", name="Jan")
    amber.sees("Jan")
    expect(amber[".banner"]).to_have_count(0)
    amber.page.reload()
    expect(amber.connected()[".banner"]).to_have_count(0)


SCREEN = """() => [...document.querySelectorAll("#screen, #screen *:not(.change)")].map((e) => [
  e.tagName, e.id, e.children.length ? "" : e.textContent, e.hidden, e.ariaLabel, e.dataset.move, e.dataset.aims,
  [...e.classList].sort().join(),
])"""


def test_a_reloaded_page_equals_one_that_stayed_open(phone):
    amber, blue = phone(), phone()
    table = seat_two(amber, blue, start=False)
    fresh = amber.context.new_page()
    moves = [
        ("a", "mulligan", {"count": 1}),
        ("b", "configure", {"options": {"free_order": True}}),
        ("a", "start", {}),
        ("a", "correct", {"target": "a", "set": {"ready": 7}}),
        ("a", "play", {"card": minion(2, 2, keywords=["charge"], entry=[damage(1)])}),
        ("a", "resolve", {"target": "b"}),
        ("a", "play", {"card": spell(do("buff", "minion", attack=1), MANUAL), "target": "m1"}),
        ("b", "resolve", {}),
        ("a", "attack", {"attacker": "m1", "target": "b"}),
        ("a", "hero_attack", {"target": "b"}),
        ("a", "pay", {"amount": 1}),
        ("b", "effect", {"effect": do("switch_sides", "minion"), "target": "m1"}),
        ("b", "propose", {"terms": {"to": "draw"}}),
        ("a", "end_turn", {}),
        ("a", "take_turn", {}),
        ("a", "undo", {}),
        ("b", "concede", {}),
    ]
    for seat, kind, fields in moves:
        table.do(seat, kind, **fields)
        fresh.goto(amber.page.url)
        expect(amber["#screen"]).to_have_attribute("data-stamp", fresh.locator("#screen").get_attribute("data-stamp"))
        assert amber.page.evaluate(SCREEN) == fresh.evaluate(SCREEN), kind


def test_another_browser_gets_the_seat_back_with_consent(game, phone):
    amber, blue, _ = game
    url = blue.tap('a[href$="/menu"]', button("Seats and QR code")).scan()
    other = phone().go(url).connected().tap(button("Is one of these seats yours?"), button("I am Amber"))
    number = other[".banner"].inner_text().split()[3].rstrip(".")
    blue.sees(f"A phone showing {number} asks for the seat “Amber”")
    blue.tap(f".banner {button('Yes')}", "#sheet [data-close]")
    other.connected().new_minion(1, 2, 2).tap("#end-turn")
    blue.sees("your move")
    amber.sees("You are watching")


def test_the_turn_limit_only_nudges(game):
    amber, _, table = game
    for seat in "ab":
        table.do(seat, "propose", terms={"to": "limit_turns", "seconds": 1})
    expect(amber["#end-turn.late"]).to_have_count(1)
    amber.tap("#hero-attack", "#b").health("b", 26)
