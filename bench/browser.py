"""What a phone feels: a tap reaching the other screen, and the weight of the first load."""

import time
from collections.abc import Iterator
from statistics import median
from typing import Any

from playwright.sync_api import sync_playwright

from bench import rig
from tests.support import chromium
from tests.support.phone import Phone, seat_two

ATTACKS = 12
_NOTE_TAPS = "addEventListener('click', (event) => window.tapped = performance.timeOrigin + event.timeStamp, true)"
# The timer inside the frame callback runs once that frame has been painted.
_AWAIT_NEXT_SCREEN = """() => { window.shown = new Promise((done) => {
  const observer = new MutationObserver(() => {
    observer.disconnect();
    const now = () => performance.timeOrigin + performance.now();
    const inPage = now();
    requestAnimationFrame(() => setTimeout(() => done([inPage, now()])));
  });
  observer.observe(document.querySelector("#screen"), {attributeFilter: ["data-seq"]});
}) }"""


def tap_to_other_screen() -> Iterator[str]:
    with sync_playwright() as playwright, rig.fresh_server() as server:
        browser = chromium.launch(playwright)
        amber, blue = Phone(browser, server), Phone(browser, server)
        amber.caught_up(rig.fill(seat_two(amber, blue))).page.evaluate(_NOTE_TAPS)
        spots = {control: amber.centre(control) for control in ("#m1", "#m8", "#undo")}
        # Throttling spins a core, so on two cores a second throttled browser also starves the first.
        for phone, throttled in ((blue, "the receiving browser"), (amber, "both browsers")):
            phone.context.new_cdp_session(phone.page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
            in_page, painted = (median(times) for times in zip(*_attack_and_undo(amber, blue, spots), strict=True))
            yield f"{throttled} throttled 4x: median {in_page:.0f} ms until in the page, {painted:.0f} ms until painted"


def _attack_and_undo(amber: Phone, blue: Phone, spots: dict[str, Any]) -> Iterator[list[float]]:
    for control in ("#m1", "#m8", "#undo") * ATTACKS:
        blue.page.evaluate(_AWAIT_NEXT_SCREEN)
        time.sleep(0.2)
        amber.page.touchscreen.tap(*spots[control])
        # Asking a browser anything takes its time too, so leave both alone until the move has landed.
        time.sleep(0.4 if control == "#m1" else 1.2)
        if control != "#m1":
            shown = blue.page.evaluate("shown")
            yield [moment - amber.page.evaluate("tapped") for moment in shown]


def first_load() -> Iterator[str]:
    with sync_playwright() as playwright, rig.fresh_server() as server:
        browser = chromium.launch(playwright)
        amber, blue = Phone(browser, server, "pl"), Phone(browser, server)
        table = rig.fill(seat_two(amber, blue))
        server.call("POST", "/library/example")
        cold = Phone(browser, server, "pl", storage_state=amber.context.storage_state())
        sizes: list[int] = []
        urls: list[str] = []

        def note_size(event: Any) -> None:
            sizes.append(event["encodedDataLength"])

        session = cold.context.new_cdp_session(cold.page)
        session.send("Network.enable")
        session.on("Network.loadingFinished", note_size)
        cold.page.on("request", lambda request: urls.append(request.url))
        cold.go(f"/t/{table.id}").connected().page.wait_for_timeout(1000)
        elsewhere = sum(not url.startswith(cold.base) for url in urls)
    yield f"{sum(sizes) / 1000:.1f} KB with headers in {len(sizes)} requests, {elsewhere} to another host"
