"""These parts measure in a browser how soon a table opens, how soon a tap shows on each phone, and the size of the
first load.
"""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from bench import fixtures
from tests.support import chromium
from tests.support.phone import Phone, key, seat_two
from tests.support.server import ROOT, JsonTable

TAP_ROUNDS = 4
ATTACKS_A_ROUND = 3
VISITS = 7
OWN_ROUNDS = 5
QUIET_MS = 3000
MOBILE_DATA = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 94_000}
_NOTE_TAPS = "addEventListener('click', (event) => window.tapped = performance.timeOrigin + event.timeStamp, true)"
# The timer inside the frame callback runs once that frame has been painted.
_AWAIT_CHANGE = """([selector, watched]) => { window.shown = new Promise((done) => {
  const observer = new MutationObserver(() => {
    if (!document.querySelector(selector)) return;
    observer.disconnect();
    const now = () => performance.timeOrigin + performance.now();
    const inPage = now();
    requestAnimationFrame(() => setTimeout(() => done([inPage, now()])));
  });
  observer.observe(document, {subtree: true, attributeFilter: [watched]});
}) }"""
_NOTE_LIVE = f"({_AWAIT_CHANGE})(['#app.online', 'class'])"


@contextmanager
def _full_board_of(root: Path, browser: Browser) -> Iterator[tuple[Phone, Phone, JsonTable]]:
    """Set up seven minions a side on Amber's turn, with the example cards in the library. Amber's page is in Polish."""
    with fixtures.fresh_server(root) as server:
        amber, blue = Phone(browser, server, "pl"), Phone(browser, server)
        server.call("POST", "/library/example")
        table = fixtures.fill(seat_two(amber, blue))
        yield amber.caught_up(table), blue.caught_up(table), table
        for phone in (amber, blue):
            phone.context.close()


@contextmanager
def _full_board() -> Iterator[tuple[Phone, Phone, JsonTable]]:
    with sync_playwright() as playwright, _full_board_of(ROOT, chromium.launch(playwright)) as board:
        yield board


def _with_empty_cache(phone: Phone) -> Phone:
    return Phone(phone.context.browser, phone.server, "pl", storage_state=phone.context.storage_state())


@contextmanager
def _slowed(*phones: Phone) -> Iterator[None]:
    sessions = [phone.context.new_cdp_session(phone.page) for phone in phones]
    for session in sessions:
        session.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    yield
    for session in sessions:
        session.send("Emulation.setCPUThrottlingRate", {"rate": 1})


def _on_mobile_data(phone: Phone) -> None:
    session = phone.context.new_cdp_session(phone.page)
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", MOBILE_DATA)


def tap_to_other_screen(against: str | None = None) -> Iterator[str]:
    """The commit `against` takes turns with the working tree, so that changes in the machine's speed affect both."""
    with sync_playwright() as playwright, ExitStack() as stack:
        browser = chromium.launch(playwright)
        roots = {"today": ROOT} | ({against: stack.enter_context(fixtures.checkout(against))} if against else {})
        pairs = {name: stack.enter_context(_full_board_of(root, browser))[:2] for name, root in roots.items()}
        for amber, _ in pairs.values():
            amber.page.evaluate(_NOTE_TAPS)
        # Throttling keeps a core busy, so on two cores a second throttled browser also slows the first.
        for throttled, first in (("the receiving browser", 1), ("both browsers", 0)):
            times: dict[str, list[list[float]]] = {name: [] for name in pairs}
            for number in range(TAP_ROUNDS):
                for name in sorted(pairs, reverse=bool(number % 2)):
                    with _slowed(*pairs[name][first:]):
                        times[name] += _attack_and_undo(*pairs[name])
            painted = {}
            for name, taken in times.items():
                in_page, painted[name] = map(median, zip(*taken, strict=True))
                medians = f"{in_page:.0f} ms until in the page, {painted[name]:.0f} ms until painted"
                yield f"{name}, {throttled} throttled 4x: median {medians}"
            if against:
                yield f"{throttled} throttled 4x: {painted['today'] / painted[against]:.2f} of {against}'s time"


def _attack_and_undo(amber: Phone, blue: Phone) -> Iterator[list[float]]:
    spots = {control: amber.centre(control) for control in ("#m1", "#m8", "#undo")}
    for control in tuple(spots) * ATTACKS_A_ROUND:
        blue.page.evaluate(_AWAIT_CHANGE, ["#screen", "data-seq"])
        time.sleep(0.2)
        amber.page.touchscreen.tap(*spots[control])
        # Querying a browser costs it time, so both are left alone until the move has arrived.
        time.sleep(0.4 if control == "#m1" else 1.2)
        if control != "#m1":
            shown = blue.page.evaluate("shown")
            yield [moment - amber.page.evaluate("tapped") for moment in shown]


def own_tap() -> Iterator[str]:
    with _full_board() as (amber, _, table):
        table.do("a", "correct", target="a", set={"hand": 10})
        table.damage_by_hand("m7", 999)
        amber.caught_up(table).page.evaluate(_NOTE_TAPS)
        _on_mobile_data(amber)
        for processor, slowed in (("at full speed", ()), ("throttled 4x", (amber,))):
            with _slowed(*slowed):
                times = [taken for _ in range(OWN_ROUNDS) for taken in _own_taps(amber)]
            yield f"{processor}: painted as pending after a median {median(times):.0f} ms, at worst {max(times):.0f} ms"


def _own_taps(phone: Phone) -> Iterator[float]:
    """Time an attack, a new minion and damage by hand, and the undo of each. Only each row's last tap makes a move."""
    for *leading, last in (
        ("#m1", "#m8"),
        ("#undo",),
        ("#crystal-1", key("attack", 2), key("health", 3), "#pad-go"),
        ("#undo",),
        ("#b", '[data-by-hand="damage"][value="3"]'),
        ("#sheet [data-close]", "#undo"),
    ):
        spot = phone.tap(*leading).centre(last)
        phone.page.evaluate(_AWAIT_CHANGE, [".foreseen", "class"])
        time.sleep(0.6)
        phone.page.touchscreen.tap(*spot)
        time.sleep(0.5)
        yield phone.page.evaluate("shown.then(([, painted]) => painted - tapped)")
        phone.settle()


def opening_the_table() -> Iterator[str]:
    with _full_board() as (amber, _, table):
        visits = [_two_visits(_with_empty_cache(amber), f"/t/{table.id}") for _ in range(VISITS)]
    for which, times in zip(("a first visit", "a later one"), zip(*visits, strict=True), strict=True):
        yield f"{which}: live after a median {median(times):.0f} ms, at worst {max(times):.0f} ms"


def _two_visits(phone: Phone, path: str) -> list[float]:
    phone.context.add_init_script(_NOTE_LIVE)
    times = []
    for _ in range(2):
        # The tab first opens an empty page of the same site, so that starting its process isn't counted.
        phone.go("/healthz")
        _on_mobile_data(phone)
        times.append(phone.go(path).page.evaluate("shown.then(([, painted]) => painted - performance.timeOrigin)"))
    phone.context.close()
    return times


def first_load() -> Iterator[str]:
    """Measure the bytes of a table's first load.

    Once it is live, the table also fetches the "Go on counting" page. The request for that script separates the two
    figures.
    """
    with _full_board() as (amber, _, table):
        cold = _with_empty_cache(amber)
        urls: dict[str, str] = {}
        sizes: dict[str, int] = {}
        session = cold.context.new_cdp_session(cold.page)
        session.send("Network.enable")
        session.on("Network.requestWillBeSent", lambda sent: urls.update({sent["requestId"]: sent["request"]["url"]}))
        session.on("Network.loadingFinished", lambda done: sizes.update({done["requestId"]: done["encodedDataLength"]}))
        cold.go(f"/t/{table.id}").connected()
        cold.page.frame_locator("#count-frame").locator("#a").wait_for(state="attached")
        cold.page.wait_for_timeout(QUIET_MS)
        elsewhere = sum(not url.startswith((cold.base, "data:")) for url in urls.values())
    requests = list(urls)
    later = next(at for at, request in enumerate(requests) if "count-offer" in urls[request])
    for name, part in (("to play", requests[:later]), ("to count on", requests[later:]), ("in all", requests)):
        fetched = [sizes[request] for request in part if sizes.get(request)]
        yield f"{name}: {sum(fetched) / 1000:.1f} KB with headers in {len(fetched)} requests"
    yield f"{elsewhere} to another host"
