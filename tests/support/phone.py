"""A Phone is a phone-sized browser that counts its touches. Each tap or drag counts as one."""

import io
import time
from functools import cached_property
from pathlib import Path

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.support.chromium import HOST, PATIENCE_MS
from tests.support.server import JsonTable

SMALL_PHONE = {"width": 360, "height": 560}
EVENT_CLOCK = Path(__file__).with_name("event_clock.js").read_text("utf-8")
# These times exceed the limits for a double tap and for a tap in static/js/taps.js.
BETWEEN_TAPS_MS = 370
HOLD_MS = 900
SAME_SPOT = 24
DRAG_STEPS = 3


class Phone:
    def __init__(self, browser, server, language="en", host=HOST, **context):
        options = {"viewport": SMALL_PHONE, "has_touch": True, "is_mobile": True, "locale": language, **context}
        self.context = browser.new_context(**options)
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.add_init_script(EVENT_CLOCK)
        self.page = self.context.new_page()
        self.server = server
        self.base = f"http://{host}:{server.port}"
        self.taps = 0
        self.errors = []
        self._last_tap = (-99, -99)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._note_error)

    def _note_error(self, message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            self.errors.append(message.text)

    def __getitem__(self, selector):
        return self.page.locator(selector).locator("visible=true")

    def go(self, path="/"):
        self.page.goto(path if path.startswith("http") else self.base + path)
        return self

    def tap(self, *selectors):
        """Tap each selector in turn. Two taps on one spot are spaced out, so that the page doesn't see a double tap."""
        for selector in selectors:
            target = self[selector].first
            box = target.bounding_box()
            x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
            last_x, last_y = self._last_tap
            if max(abs(x - last_x), abs(y - last_y)) < SAME_SPOT:
                self.skip_time()
            target.tap()
            self._last_tap = (x, y)
            self.taps += 1
            self.settle()
        return self

    def skip_time(self, milliseconds=BETWEEN_TAPS_MS):
        """Advance the timestamps of the page's later touch events. The page's timers are not affected."""
        self.page.evaluate("(milliseconds) => skipEventTime(milliseconds)", milliseconds)

    def tap_quickly(self, selector, times):
        """Tap one spot repeatedly, whatever appears there.

        The timestamps are set, so a slow machine keeps the taps quick.
        """
        x, y = self.centre(selector)
        start = time.time()
        for number in range(times):
            for event, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
                touch = {"type": event, "touchPoints": points, "timestamp": start + number / 100}
                self._devtools.send("Input.dispatchTouchEvent", touch)

    def hold_with_mouse(self, selector):
        self[selector].first.hover()
        self.page.mouse.down()
        self.skip_time(HOLD_MS)
        self.page.mouse.up()

    @cached_property
    def _devtools(self):
        return self.context.new_cdp_session(self.page)

    def _finger(self, event, *spots):
        points = [{"x": x, "y": y} for x, y in spots]
        self._devtools.send("Input.dispatchTouchEvent", {"type": event, "touchPoints": points})

    def _slide(self, start, end):
        for step in range(1, DRAG_STEPS + 1):
            self._finger("touchMove", [a + (b - a) * step / DRAG_STEPS for a, b in zip(start, end, strict=True)])

    def drag(self, source, target, ending="touchEnd"):
        """Drag to a selector or to (x, y) in one real touch. With "touchCancel" the browser takes the gesture away."""
        self[source].first.scroll_into_view_if_needed()
        start = self.centre(source)
        # The target may come into view only once the drag has begun, as it does under the pad.
        begun = (start[0], start[1] + (40 if start[1] < self.page.viewport_size["height"] / 2 else -40))
        self._finger("touchStart", start)
        self._finger("touchMove", begun)
        if isinstance(target, str):
            self.settle()
            self[target].first.element_handle().wait_for_element_state("stable")
        self._slide(begun, self.centre(target) if isinstance(target, str) else target)
        self._finger(ending)
        self.taps += 1
        self.settle()
        return self

    def flick(self, source, target):
        """Drag, and let go at full speed."""
        start, end = self.centre(source), self.centre(target)
        self._finger("touchStart", start)
        self._slide(start, end)
        self._finger("touchEnd")
        self.taps += 1
        self.settle()
        return self

    def settle(self):
        busy = "#app.sending, #pad[aria-busy]:not([hidden]), #pad:not([hidden]) #suggestions[aria-busy]"
        expect(self.page.locator(busy)).to_have_count(0, timeout=PATIENCE_MS)

    def centre(self, selector):
        box = self[selector].first.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def sees(self, text, where="body"):
        expect(self[where].first).to_contain_text(text, use_inner_text=True)

    def health(self, piece, value):
        expect(self.page.locator(f"#{piece}")).to_have_attribute("data-health", str(value))

    def connected(self):
        expect(self.page.locator("#app.online")).to_have_count(1)
        return self

    def caught_up(self, table):
        expect(self.page.locator("#screen")).to_have_attribute("data-seq", str(table.state()["seq"]))
        return self

    def scan(self):
        expect(self[".qr svg"]).to_be_visible()
        (code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(self.page.screenshot())))
        return code.text

    def number_keys(self, attack, health):
        """Yield the keys to tap in turn.

        A number that is out of view is reached with the key at that end of its row.
        """
        for name, wanted in (("attack", attack), ("health", health)):
            nearest = None
            while nearest != wanted:
                row = self[f'#pad [name="{name}"]']
                row.first.wait_for()
                shown = row.evaluate_all("keys => keys.map((key) => Number(key.value))")
                nearest = min(shown, key=lambda number, wanted=wanted: abs(number - wanted))
                yield key(name, nearest)

    def new_minion(self, cost, attack, health, *keywords):
        self.tap(f"#crystal-{cost}")
        for selector in self.number_keys(attack, health):
            self.tap(selector)
        return self.tap(*pad_keys(" ".join(f"keyword:{word}" for word in keywords)), "#pad-go")

    @property
    def secret(self):
        return next(cookie["value"] for cookie in self.context.cookies() if cookie["name"] == "device")

    @property
    def table_id(self):
        return self.page.url.split("/t/")[1].split("/")[0]


def key(name, value):
    return f'label:has(> [name="{name}"][value="{value}"])'


def pad_keys(names):
    """Return selectors for the pad's keys by their names, as in "kind:spell damage:3"."""
    others = {"back": "[data-pad-back]", "expand": "[data-expand]"}
    return [f"#pad {others[name]}" if name in others else f'#pad [data-key="{name}"]' for name in names.split()]


def disclosure(name):
    """Return the selector of the heading that opens a disclosure."""
    return f"#{name} > summary"


def by_hand(kind, amount):
    return f'[data-by-hand="{kind}"][value="{amount}"]'


def button(text):
    return f':is(button, a, summary):has-text("{text}")'


MENU = 'a[href$="/menu"]'
CONCEDE = (MENU, disclosure("menu-end"), "[data-move*=concede]")
AMBER_FIRST = ("#setup-players", "#starter-keys [data-move*='\"a\"']")
START = "[data-move*='\"start\"']"


def seat_two(amber, blue, start=True):
    """Seat two phones, with Amber first to play. Return a JSON client for the same seats, to set positions up."""
    amber.go().tap("#new-table button")
    blue.go("/j/" + amber[".code"].inner_text()).tap("form .primary")
    table = JsonTable(amber.server, amber.table_id, {"a": amber.secret, "b": blue.connected().secret})
    table.do("a", "configure", first="a")
    if start:
        table.do("a", "start")
    for phone in (amber, blue):
        phone.connected().caught_up(table)
    return table


def fill_the_board(table):
    """Put seven minions on each side, with long names, big numbers and every badge, on Amber's turn."""
    every = {"keywords": ["charge", "intercept", "frenzy"], "spell_power": 2, "fuse": {"attack": 1}}
    for seat in "ab":
        table.summon(seat, 12, 14, name="Najstarszy Jak Przełęczy", **every)
        table.summon(seat, 2, 5, count=6, deathrattle=[{"do": "draw", "amount": 1}])
        table.do(seat, "rename", name="Konstantynopolitańczyk")
    table.pass_turns(2)
    table.damage_by_hand("m1", 2)
    table.damage_by_hand("m9", 3)
