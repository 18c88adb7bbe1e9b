"""`make screenshots` remakes the pictures in the docs and the home-screen icons.

`python -m tools.screenshots DIR` writes every screen to DIR instead, in both languages, for a person to look over.
"""

import io
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, expect, sync_playwright

from tests.support import chromium
from tests.support.phone import Phone
from tests.support.server import ROOT, Server
from tests.support.tour import tour

LANGUAGES = ("en", "pl")
# Each picture shows the listed screens side by side. The README's pictures are made in English only.
README_PICTURES: dict[str, tuple[str, ...]] = {
    "table": ("board", "aiming", "pad"),
    "disputes": ("question", "amend", "library"),
}
PLAYER_PICTURES: dict[str, tuple[str, ...]] = {
    "start": ("lobby", "join", "setup"),
    "cards": ("board", "pad", "pad-new"),
    "attack": ("aiming", "refusal"),
    "rules": ("question", "rule-sheet"),
    "learn": ("learn-welcome", "learn"),
    "count": ("count", "count-menu"),
}
QUESTIONS = {"en": "Can a frozen minion attack?", "pl": "Czy zamrożony może atakować?"}
# These two settings keep the text readable and every picture well under 100 KB.
PIXELS_PER_POINT = 1.5
WEBP_QUALITY = 45
GAP_PIXELS = 24

# A screenshot is found by its language and the name of its screen.
Screenshots = dict[tuple[str, str], Image.Image]


def _screens_without_a_table(make_phone: Callable[[str], Phone], language: str) -> Iterator[tuple[str, Phone]]:
    """Yield the screens that the docs need and the tour lacks, each as its name and the phone that shows it."""
    phone = make_phone(language)
    phone.go("/rules")["#question"].fill(QUESTIONS[language])
    expect(phone[".straight-answer"]).to_be_visible()
    yield "question", phone

    yield "learn-welcome", phone.go("/learn")
    phone.tap("#start").connected()
    expect(phone["#pointer"]).to_have_attribute("data-on", "#crystal-1")
    yield "learn", phone

    phone.go("/count").tap("#a [data-do=turn]")
    for selector, taps in (
        ("nav [data-do=turn]", 6),
        ('#a [data-do=health][data-by="-1"]', 3),
        ('#b [data-do=health][data-by="-1"]', 5),
        ('#a [data-do=place][data-by="1"][data-place="1"]', 2),
    ):
        phone.tap(*[selector] * taps)
    yield "count", phone
    expect(phone.tap("#more")["dialog"]).to_be_visible()
    yield "count-menu", phone


def _take_screenshot(phone: Phone) -> Image.Image:
    return Image.open(io.BytesIO(phone.page.screenshot(animations="disabled")))


def _take_screenshots(browser: Browser, language: str) -> Screenshots:
    """Visit every screen on a new server, and close the phones afterwards."""
    screenshots = {}
    # The public address is only drawn in the QR code. The phones reach the server on loopback.
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder) / "data", "--groups", "--public-url", "http://192.168.1.20:8000") as server,
    ):
        make_phone = partial(Phone, browser, server, device_scale_factor=PIXELS_PER_POINT)
        for name, phone in chain(tour(make_phone, language), _screens_without_a_table(make_phone, language)):
            # The tour's second player reads the other language, so the page is asked which language it shows.
            shown_language = phone.page.evaluate("document.documentElement.lang")
            screenshots[shown_language, name] = _take_screenshot(phone)
        for context in browser.contexts:
            context.close()
    return screenshots


def _save_side_by_side(images: list[Image.Image], name: str) -> None:
    width, height = images[0].size
    picture = Image.new("RGB", (len(images) * (width + GAP_PIXELS) + GAP_PIXELS, height + 2 * GAP_PIXELS), "#070c0b")
    for place, image in enumerate(images):
        picture.paste(image, (GAP_PIXELS + place * (width + GAP_PIXELS), GAP_PIXELS))
    picture.save(ROOT / "docs" / "pictures" / f"{name}.webp", quality=WEBP_QUALITY, method=6)


def _save_pictures(screenshots: Screenshots) -> None:
    for name, screens in README_PICTURES.items():
        _save_side_by_side([screenshots["en", screen] for screen in screens], name)
    for language in LANGUAGES:
        for name, screens in PLAYER_PICTURES.items():
            _save_side_by_side([screenshots[language, screen] for screen in screens], f"{name}-{language}")


def _save_icons(browser: Browser) -> None:
    """Draw icon.svg as PNG files, in the two sizes that the web manifest lists."""
    icons = ROOT / "static" / "icons"
    for size in (192, 512):
        page = browser.new_page(viewport={"width": size, "height": size})
        page.goto((icons / "icon.svg").as_uri())
        Image.open(io.BytesIO(page.screenshot())).quantize(32).save(icons / f"icon-{size}.png", optimize=True)


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else None
    screenshots: Screenshots = {}
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        for language in LANGUAGES:
            screenshots |= _take_screenshots(browser, language)
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
            for (language, name), image in screenshots.items():
                image.save(folder / f"{language}-{name}.png")
        else:
            _save_pictures(screenshots)
            _save_icons(browser)


if __name__ == "__main__":
    main()
