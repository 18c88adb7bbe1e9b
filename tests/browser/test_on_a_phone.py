"""The page handles Back, lost signal, upgrades, sound and staying awake as a phone needs."""

import shutil
import sys

import pytest
from playwright.sync_api import expect

from tests.support.phone import CONCEDE, MENU, button, disclosure, pad_keys, seat_two
from tests.support.server import ROOT
from tests.support.waiting import wait_until

# Browsers treat localhost as a secure origin, like HTTPS.
SECURE = "localhost"


def back(phone):
    phone.page.evaluate("history.back()")


def test_back_closes_the_pad_the_sheet_and_the_aim_and_then_leaves(game):
    amber, _, table = game
    url = amber.page.url
    for taps, shown in (
        (["#crystal-2"], ["#pad"]),
        (["#hero-attack"], ["#aim-bar"]),
        ([MENU, 'a[href$="/seats"]'], ["#sheet .qr", "#sheet"]),
        (["#crystal-2", *pad_keys("moment:entry")], ["#pad [data-pad-back]", "#pad"]),
        (["#crystal-1", *pad_keys("kind:spell damage:2"), "#pad-go"], ["#aim-bar"]),
    ):
        amber.tap(*taps)
        for layer in shown:
            expect(amber[layer]).to_have_count(1)
            back(amber)
            expect(amber[layer]).to_have_count(0)
        assert amber.page.url == url
    assert table.state()["seats"]["a"]["ready"] == 7
    amber.tap(MENU, "#sheet [data-close]")
    back(amber)
    expect(amber["#new-table"]).to_be_visible()


def test_back_in_a_rematch_never_lands_on_the_last_result(game):
    amber, blue, table = game
    amber.tap(*CONCEDE, "#rematch")
    blue.tap("#rematch")
    for one in (amber, blue):
        one.sees("Before the game")
        with one.page.expect_navigation():
            back(one.connected())
        assert table.id not in one.page.url
    expect(amber["#new-table"]).to_be_visible()


def wait_for_the_worker(phone):
    phone.page.evaluate("navigator.serviceWorker.ready.then(() => null)")


def test_it_installs_and_opens_with_no_signal(phone, server):
    amber, blue = phone("pl", host=SECURE), phone()
    table = seat_two(amber, blue)
    table.summon("b", 2, 6, name="Yak")
    wait_for_the_worker(amber.caught_up(table))
    session = amber.context.new_cdp_session(amber.page)
    hindrances = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {each["errorId"] for each in hindrances} <= {"in-incognito"}

    server.kill()
    amber.sees("Brak połączenia", "#offline")
    amber.tap('.bar a[href="/rules"]', "[data-kept-offline]")["#rule-words"].fill("posmiertnie")
    amber.tap("#rulebook summary").sees("Pośmiertnie", "#rulebook")
    expect(amber["#rule-intercept"]).to_have_count(0)
    for path in ("/", f"/t/{table.id}"):
        amber.go(path).sees("Yak", "#old-screen")
        expect(amber["#old-board .warning time"]).not_to_be_empty()
        assert amber["#old-screen"].evaluate("board => board.inert")
    server.start()
    table.damage_by_hand("m1", 2)
    amber.connected().health("m1", 4)


@pytest.mark.parametrize("new_worker", ["takes over", "is kept waiting"])
def test_an_upgrade_leaves_no_old_script_running(phone, server, tmp_path, new_worker):
    amber, blue = phone(host=SECURE), phone()
    table = seat_two(amber, blue)
    wait_for_the_worker(amber)
    reader = phone().go("/rules")
    newer = tmp_path / "newer"
    for folder in ("companion", "static", "templates"):
        shutil.copytree(ROOT / folder, newer / folder)
    with (newer / "static/js/release.js").open("a") as script:
        script.write("globalThis.upgraded = true;")
    if new_worker == "is kept waiting":
        with (newer / "static/js/service-worker.js").open("a") as script:
            script.write("worker.skipWaiting = async () => {};")
    server.kill()
    server.program = [sys.executable, shutil.copy(ROOT / "app.py", newer)]
    server.start()

    old = reader.page.locator("html").get_attribute("data-release")
    reader["#question"].fill("fatigue")
    for one in (amber, blue, reader):
        expect(one.page.locator("html")).not_to_have_attribute("data-release", old)
        one.page.wait_for_load_state()
        assert one.page.evaluate("globalThis.upgraded")
    amber.connected().tap("#end-turn")
    blue.caught_up(table).sees("your move")
    current = amber.page.locator("html").get_attribute("data-release")
    wait_until(lambda: amber.page.evaluate("caches.keys()") == [current])
    server.kill()
    amber.go("/count").sees("28", "#a")
    expect(amber["html"]).to_have_attribute("data-release", current)


def test_a_first_visit_waits_for_four_files_and_a_later_one_for_none(game, phone):
    amber, _, _ = game
    new = phone(storage_state=amber.context.storage_state())
    session, fetched, kept = new.context.new_cdp_session(new.page), [], set()
    session.send("Network.enable")
    session.on("Network.responseReceived", lambda event: fetched.append(event))
    session.on("Network.requestServedFromCache", lambda event: kept.add(event["requestId"]))
    for expected in (
        ["Document", "EventSource", "Script", "Script", "Stylesheet", "Stylesheet"],
        ["Document", "EventSource"],
    ):
        fetched.clear()
        new.go(amber.page.url).connected()
        kinds = [
            each["type"] for each in fetched if not (each["response"]["fromDiskCache"] or each["requestId"] in kept)
        ]
        until_live = kinds[: kinds.index("EventSource") + 1]
        assert sorted(kind for kind in until_live if kind not in ("Fetch", "Other", "Manifest")) == expected
        expect(new.page.frame_locator("#count-frame").locator("#a")).to_be_attached()


FAKE_WAKE_LOCK = """
window.held = new Set();
Object.defineProperty(navigator, "wakeLock", {value: {request: async () => {
  const lock = new EventTarget();
  held.add(lock);
  return lock;
}}});
window.setHidden = (hidden) => {
  Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
  for (const lock of held) lock.dispatchEvent(new Event("release"));
  held.clear();
  document.dispatchEvent(new Event("visibilitychange"));
};
"""


def test_the_wake_lock_is_held_again_after_a_tab_switch_and_a_rematch(phone):
    amber, blue = phone(), phone()
    amber.context.add_init_script(FAKE_WAKE_LOCK)
    table = seat_two(amber, blue)
    assert amber.page.evaluate("held.size") == 1
    assert amber.page.evaluate("setHidden(true), held.size") == 0
    blue.sees("offline", "#a")
    assert amber.page.evaluate("setHidden(false), held.size") == 1
    table.do("a", "concede")
    amber.connected().tap("#rematch")
    blue.tap("#rematch")
    amber.sees("Before the game")
    assert amber.connected().page.evaluate("held.size") == 1


def test_with_no_wake_lock_a_switch_plays_the_video(game):
    amber, _, _ = game
    video, switch = amber.page.locator("#awake"), button("Keep the screen on")
    amber.tap(MENU, disclosure("menu-phone")).sees("can't keep the screen on")
    expect(video).to_have_count(0)
    amber.tap(switch)
    expect(video).to_have_js_property("readyState", 4)
    # Browsers require these of a video that keeps the screen on.
    assert video.evaluate("e => [e.paused, e.muted, e.loop, e.offsetHeight >= innerHeight]") == [
        False,
        False,
        False,
        True,
    ]
    amber.page.reload()
    amber.connected().tap(MENU, disclosure("menu-phone"))
    expect(video).to_have_js_property("paused", False)
    amber.tap(switch)
    expect(video).to_have_count(0)


FAKE_AUDIO_SESSION = """
navigator.audioSession = {type: "auto"};
window.notes = [];
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) {
  notes.push(navigator.audioSession.type);
  start.call(this, at);
};
"""


def test_what_an_iphone_needs_to_chime_when_silenced_and_to_close_a_sheet(phone):
    amber, blue = phone(), phone()
    blue.context.add_init_script(FAKE_AUDIO_SESSION)
    table = seat_two(amber, blue)
    blue.tap(MENU, disclosure("menu-phone"), button("Chime on my turn")).page.evaluate("notes = []")
    table.pass_turns(1)
    assert blue.caught_up(table).page.evaluate("notes") == ["playback", "playback"]
    wait_until(lambda: blue.page.evaluate("navigator.audioSession.type") == "auto")

    asked = {"expression": "getEventListeners(backdrop).click.length", "includeCommandLineAPI": True}
    assert blue.context.new_cdp_session(blue.page).send("Runtime.evaluate", asked)["result"]["value"] == 1
    blue.page.touchscreen.tap(180, 5)
    expect(blue["#sheet"]).to_have_count(0)
