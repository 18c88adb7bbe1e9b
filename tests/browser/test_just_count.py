"""The Just count page works on one phone between two players, without the server."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.chromium import HOST
from tests.support.server import Server
from tests.support.waiting import wait_until

# Browsers treat localhost as a secure origin, like HTTPS.
SECURE = "localhost"
NEXT, UNDO, TOSS = (f"nav [data-do={kind}]" for kind in ("turn", "undo", "toss"))
WORDS = {
    "en": {"turn": "Blue · your turn", "line": "Amber · Hero health 28 → 25", "rule": "Power Crystals"},
    "pl": {"turn": "Błękit · Twoja tura", "line": "Bursztyn · Życie Bohatera 28 → 25", "rule": "Kryształy Mocy"},
}


def key(seat, kind, by=None, place=None):
    narrowed = "".join(
        f'[data-{name}="{value}"]' for name, value in (("by", by), ("place", place)) if value is not None
    )
    return f"#{seat} [data-do={kind}]{narrowed}"


def tap(phone, *selectors):
    """Tap without spacing the taps out, since every quick tap counts on this page."""
    for selector in selectors:
        phone.page.touchscreen.tap(*phone.centre(selector))


def shows(phone, seat, health, ready=0, crystals=0, piles=()):
    expect(phone[f"#{seat} .life b"]).to_have_text(str(health))
    expect(phone.page.locator(f"#{seat} .gems .ready")).to_have_count(ready)
    expect(phone.page.locator(f"#{seat} .gems .spent")).to_have_count(max(0, crystals - ready))
    tokens = [str(each or "") for each in (*piles, *[0] * 7)][:7]
    expect(phone.page.locator(f"#{seat} .piles b")).to_have_text(tokens)


def with_a_stopped_clock(phone):
    phone.page.clock.install(time=0)
    phone.go("/count").page.clock.pause_at(3600)
    return phone


def fingers(phone, event, *selectors):
    points = [dict(zip("xy", phone.centre(each), strict=True), id=number) for number, each in enumerate(selectors)]
    phone._devtools.send("Input.dispatchTouchEvent", {"type": event, "touchPoints": points})


@pytest.mark.parametrize(("language", "address"), [("en", SECURE), ("pl", SECURE), ("en", HOST), ("pl", HOST)])
def test_a_whole_count_with_the_server_stopped(phone, server, language, address):
    one, words = phone(language, host=address), WORDS[language]
    if address == SECURE:
        one.go("/rules/setup").page.evaluate("navigator.serviceWorker.ready.then(() => null)")
        server.kill()
        one.go("/").tap("#just-count").page.wait_for_url("**/count")
    else:
        one.go("/count")
        server.kill()
    shows(one, "a", 28)
    tap(one, key("b", "turn"))
    one.sees(words["turn"], "#b")
    shows(one, "b", 28, 1, 1)
    tap(one, key("b", "pay", -1), *[NEXT] * 5, key("a", "pay", -2), *[key("a", "health", -1)] * 3)
    tap(one, *[key("b", "place", 1, 2)] * 3, key("b", "place", -1, 2), key("b", "place", 1, 0))

    if address == SECURE:
        one.page.reload()
    else:
        one.page.goto("about:blank")
        one.page.go_back()
    shows(one, "a", 25, 1, 3)
    shows(one, "b", 28, 3, 3, [1, 0, 2])
    tap(one, key("b", "place", 1, 2), key("b", "clear"), *[NEXT] * 10)
    shows(one, "a", 25, 7, 7)
    tap(one, *[UNDO] * 10, "#more")
    one.sees(words["line"], "dialog ol")
    one.page.keyboard.press("Escape")
    tap(one, *[key("b", "health", -1)] * 28)
    shows(one, "b", 0, 3, 3, [1])
    tap(one, "#more", "#new")
    shows(one, "b", 28)
    tap(one, UNDO)
    shows(one, "b", 0, 3, 3, [1])
    if address == SECURE:
        one.tap("#more", "#rules").sees(words["rule"], "#rulebook")
        one.tap("#overview a").sees("28", "#overview li")
        expect(one["#rulebook details[open]"]).to_have_count(1)


def test_a_hold_gives_five_and_both_players_can_touch_at_once(phone):
    one = with_a_stopped_clock(phone())
    less, more = key("a", "health", -1), key("b", "health", 1)
    asked = []
    one.page.on("request", lambda request: asked.append(request.url))
    fingers(one, "touchStart", less)
    one.page.clock.run_for(600)
    shows(one, "a", 23)
    one.page.clock.run_for(700)
    fingers(one, "touchEnd")
    shows(one, "a", 18)
    fingers(one, "touchStart", less, more)
    fingers(one, "touchEnd")
    expect(one["ins"]).to_have_text(["−11", "+1"])
    fingers(one, "touchStart", less)
    fingers(one, "touchCancel")
    one.page.clock.run_for(5000)
    shows(one, "a", 17)
    shows(one, "b", 29)
    expect(one["ins"]).to_have_count(0)
    one[less].press("Enter")
    expect(one["#said"]).to_have_text("Amber · Hero health 17 → 16")
    assert [url for url in asked if "icon" not in url and "manifest" not in url] == []


def test_the_toss_picks_either_side_and_crystals_can_be_overpaid_and_corrected(phone):
    one = phone().go("/count")
    for chance, seat in ((0.9, "a"), (0.1, "b")):
        one.page.evaluate("chance => { Math.random = () => chance }", chance)
        tap(one, UNDO, TOSS)
        one.sees("won the toss", f"#{seat}")
    tap(one, key("b", "pay", -4))
    one.sees("too few crystals", "#b")
    shows(one, "b", 28, 0, 1)
    tap(one, key("b", "correct"), *[key("b", "crystals", 1)] * 2, *[key("b", "ready", 1)] * 2, key("b", "correct"))
    shows(one, "b", 28, 2, 3)


def test_a_tap_too_many_never_presses_the_key_that_comes_under_the_finger(phone):
    one = phone().go("/count")
    one.page.evaluate("Math.random = () => 0.9")
    one.tap_quickly(TOSS, 2)
    one.sees("won the toss", "#a")
    shows(one, "b", 28)
    tap(one, UNDO)
    one.tap_quickly(key("a", "turn"), 2)
    shows(one, "a", 28, 1, 1)
    one.tap_quickly(key("a", "place", 1, 1), 2)
    shows(one, "a", 28, 1, 1, [0, 2])
    one.tap_quickly(key("a", "place", -1, 1), 4)
    shows(one, "a", 28, 1, 1)
    one.tap_quickly("#more", 2)
    one.tap_quickly("#new", 2)
    expect(one["#said"]).to_have_text("New game")
    shows(one, "b", 28)


def test_both_players_starting_or_passing_at_once_is_one_turn(phone):
    one = phone().go("/count")
    fingers(one, "touchStart", key("a", "turn"), key("b", "turn"))
    fingers(one, "touchEnd")
    one.sees("Turn 1", "#said")
    x, y = one.centre(NEXT)
    one._finger("touchStart", (x - 40, y), (x + 40, y))
    one._finger("touchEnd")
    one.sees("Turn 2", "#said")
    for seat in "ab":
        shows(one, seat, 28, 1, 1)


def test_two_tabs_share_a_count_and_a_replaced_one_outlasts_a_long_game(phone):
    one = phone().go("/count")
    other = one.context.new_page()
    other.goto(one.page.url)
    tap(one, key("a", "health", -1))
    expect(other.locator("#a .life b")).to_have_text("27")
    side = {"name": "<i>Ola</i>", "health": 9, "ready": 1, "crystals": 4, "piles": [{"tokens": 2, "name": "<b>Yak"}]}
    board = {
        "sides": {"a": side, "b": side},
        "active": "a",
        "turn": 7,
        "near": "b",
        "table": {"path": "/t/x", "seq": 3},
    }
    other.evaluate("board => loadedModules['js/count/store.js'].startFromTable(board)", board)
    one.sees("<i>Ola</i>", "#a.far")
    one.sees("<b>Yak", "#b .piles")
    other.locator(key("a", "health", 1)).evaluate("key => { for (let tap = 0; tap < 250; tap++) key.click() }")
    shows(one, "a", 259, 1, 4, [2])
    tap(one, "#more", "#earlier")
    shows(one, "a", 27)


BROKEN_STORAGE = {
    "blocked": "Object.defineProperty(window, 'localStorage', {get() { throw new Error('blocked') }})",
    "full": "Storage.prototype.setItem = () => { throw new Error('full') }",
    "cut short": "localStorage.count = '[{\"sides\":'",
    "misshapen": 'localStorage.count = \'[null, {"sides": {"a": 1}}]\'',
}


@pytest.mark.parametrize("fault", BROKEN_STORAGE)
def test_it_counts_whatever_is_wrong_with_storage(phone, fault):
    one = phone()
    one.page.add_init_script(BROKEN_STORAGE[fault])
    tap(one.go("/count"), *[key("a", "health", -1)] * 3, UNDO)
    shows(one, "a", 26)
    expect(one["#unsaved"]).to_have_count(int(fault in ("blocked", "full")))


def test_it_needs_no_password_keeps_the_screen_on_and_fits_either_way_up(phone, tmp_path):
    with Server(tmp_path / "data", env={"HERDSTONE_PASSWORD": "pasture"}) as locked:
        one = phone("pl", via=locked).go("/count")
        tap(one, "#more", "#stay-on")
        wait_until(lambda: one.page.evaluate("document.querySelector('#awake')?.paused === false"))
    assert one.context.cookies() == []
    one.page.keyboard.press("Escape")
    tap(one, NEXT, key("a", "place", 1, 6))
    for width, height in ((360, 560), (640, 320), (1024, 768)):
        one.page.set_viewport_size({"width": width, "height": height})
        for box in one["#count :is(button, a)"].evaluate_all("all => all.map((key) => key.getBoundingClientRect())"):
            assert min(box["width"], box["height"]) > 43.9
            assert 0 <= box["left"] < box["right"] <= width
            assert 0 <= box["top"] < box["bottom"] <= height


def test_the_kept_page_follows_a_change_of_language(phone, server):
    one = phone(host=SECURE).go("/").tap(".language button")
    expect(one["html[lang=pl]"]).to_have_count(1)
    kept = "caches.match('/count', {ignoreVary: true}).then((page) => page?.text() ?? '')"
    wait_until(lambda: "Następna tura" in one.page.evaluate(kept))
    server.kill()
    one.go("/count").sees("Następna tura", "nav")


@pytest.mark.parametrize("path", ["/offline", "/library/print", "/no-such-page"])
def test_one_visit_to_any_page_is_enough_for_no_signal(phone, server, path):
    one = phone(host=SECURE).go(path)
    wait_until(lambda: one.page.evaluate("Boolean(navigator.serviceWorker.controller)"))
    server.kill()
    shows(one.go("/count"), "a", 28)
    one.go("/").sees("Power Crystals", "#rulebook")


def test_the_key_that_removes_a_token_is_drawn_as_far_as_it_reaches(phone):
    one = phone().go("/count")
    tap(one, *[key("a", "place", 1, 0)] * 3)
    box = one[key("a", "place", -1, 0)].bounding_box()
    x, bottom = box["x"] + box["width"] / 2, box["y"] + box["height"]
    picture = Image.open(io.BytesIO(one.page.screenshot()))
    assert picture.getpixel((x, box["y"] + 4)) == picture.getpixel((x, bottom - 4)) != picture.getpixel((x, bottom + 4))
    one.page.touchscreen.tap(x, bottom - 4)
    one.page.touchscreen.tap(x, bottom + 4)
    shows(one, "a", 27, piles=[2])
