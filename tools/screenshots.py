"""Remake the pictures in the docs and the home-screen icons: `make screenshots`.

With a folder as its argument it writes every screen there instead, in both languages, to be looked over.
"""

import io
import sys
import tempfile
from functools import partial
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, sync_playwright

from tests.support import chromium
from tests.support.phone import Phone
from tests.support.server import ROOT, Server
from tests.support.tour import tour

PICTURES = {
    "table": ("en", ("board", "aiming", "pad")),
    "disputes": ("en", ("answers", "amend", "library")),
    "table-pl": ("pl", ("board", "aiming", "pad")),
}
GAP = 32


def _screens(browser: Browser, language: str) -> dict[str, Image.Image]:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder) / "data", "--groups", "--public-url", "http://192.168.1.20:8000") as server,
    ):
        make_phone = partial(Phone, browser, server, device_scale_factor=2)
        return {name: Image.open(io.BytesIO(phone.page.screenshot())) for name, phone in tour(make_phone, language)}


def _side_by_side(images: list[Image.Image]) -> Image.Image:
    width, height = images[0].size
    sheet = Image.new("RGB", (len(images) * (width + GAP) + GAP, height + 2 * GAP), "#070c0b")
    for place, image in enumerate(images):
        sheet.paste(image, (GAP + place * (width + GAP), GAP))
    return sheet


def _icons(browser: Browser) -> None:
    icons = ROOT / "static" / "icons"
    for size in (192, 512):
        page = browser.new_page(viewport={"width": size, "height": size})
        page.goto((icons / "icon.svg").as_uri())
        Image.open(io.BytesIO(page.screenshot())).quantize(32).save(icons / f"icon-{size}.png", optimize=True)


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else None
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        screens = {language: _screens(browser, language) for language in ("en", "pl")}
        if not folder:
            _icons(browser)
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
        for language, images in screens.items():
            for name, image in images.items():
                image.save(folder / f"{language}-{name}.png")
        return
    for picture, (language, names) in PICTURES.items():
        sheet = _side_by_side([screens[language][name] for name in names])
        sheet.save(ROOT / "docs" / "pictures" / f"{picture}.webp", quality=88)


if __name__ == "__main__":
    main()
