"""The library's import preview, card editor and printed PDF work in a real browser."""

import re
import subprocess

import pytest
from playwright.sync_api import expect

from tests.support.chromium import HOST
from tests.support.programs import require

POINTS_IN_A_MILLIMETRE = 72 / 25.4


def test_a_file_is_imported_edited_and_printed_at_63_by_88(phone, server, tmp_path):
    page = phone().page
    page.goto(f"http://{HOST}:{server.port}/library/import")
    texts = [("Wszystkim wrogim Poddanym. " * 40)[:length] for length in (0, 85, 170, 340, 650, 1000, 0, 0, 0, 0)]
    rows = "".join(f"Ram{n};2;2;3;{text}\n" for n, text in enumerate(texts))
    file = {"name": "Flock.csv", "mimeType": "text/csv", "buffer": f"name;price?;horns;wool;text\n{rows}".encode()}
    page.set_input_files("[name=file]", file)
    page.get_by_role("button", name="Preview").click()
    page.select_option("[name='column:horns']", "health")
    expect(page.locator("#outcome")).to_contain_text("No card could be read")
    page.select_option("[name='column:wool']", "attack")
    page.get_by_role("button", name="Import as a deck").click()
    expect(page.locator("h1")).to_have_text("Flock")
    deck = page.url

    page.goto(f"http://{HOST}:{server.port}/library/1")
    expect(page.locator(".face-foot")).to_have_text(re.compile(r"Attack 3\s+Health 2"))
    page.fill("[name=text]", "Charge")
    expect(page.locator(".face-text")).to_have_text("Charge")

    page.goto(f"{deck}/print")
    page.emulate_media(media="print")
    overhang = "foot => foot.getBoundingClientRect().bottom - foot.parentNode.getBoundingClientRect().bottom"
    assert max(page.eval_on_selector_all(".face-foot", f"all => all.map({overhang})")) < 0
    page.pdf(path=tmp_path / "deck.pdf", prefer_css_page_size=True)
    boxes = subprocess.check_output(
        [require("pdftotext", "poppler-utils"), "-bbox", tmp_path / "deck.pdf", "-"], text=True
    )
    sheets = [float(width) / POINTS_IN_A_MILLIMETRE for width in re.findall(r'<page width="([\d.]+)"', boxes)]
    assert sheets == pytest.approx([210, 210], abs=0.5)
    places = {
        int(n): (float(x), float(y)) for x, y, n in re.findall(r'xMin="([\d.]+)" yMin="([\d.]+)"[^>]*>Ram(\d)<', boxes)
    }
    across, down = ((places[8][axis] - places[0][axis]) / 2 / POINTS_IN_A_MILLIMETRE for axis in (0, 1))
    assert (across, down) == pytest.approx((63, 88), abs=0.2)
