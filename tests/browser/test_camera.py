"""The camera works in a phone's browser over plain HTTP, with the real reader."""

from random import Random

import pytest
from playwright.sync_api import expect

from tests.scan.simulator import pdfs
from tests.scan.simulator.cards import Printed
from tests.scan.simulator.layouts import TUNING

READING_MS = 60_000
IBEX = Printed("Ibex", 3, 2, 4, "Charge.")


def photo_of(folder, *cards):
    pdfs.sheet(cards, TUNING["classic"], "dejavu", Random(1)).save(folder / "photo.jpg")
    return folder / "photo.jpg"


def test_a_photo_is_corrected_and_saved_and_the_printed_deck_scans_back(phone, tmp_path):
    one = phone().go("/scan")
    one["input[capture]"].set_input_files(photo_of(tmp_path, IBEX, Printed("Foal", None, 1, 2, "Frenzy")))
    expect(one[".scanned"]).to_have_count(2, timeout=READING_MS)
    one["[name='0-text']"].fill("Entry: deal 2 damage to the enemy hero.")
    one.sees("2 damage", "#card-0 .verdict")
    one["[name=deck]"].fill("Peaks")
    one.tap(".scan-save button")
    one.sees("Nothing is saved yet")
    one["[name='1-cost']"].fill("1")
    expect(one["#no_cost-1"]).to_have_count(0)
    one.tap(".scan-save button")
    one.page.wait_for_url("**/decks/*")
    one.sees("2 damage")

    one.go(one.page.url + "/print").page.pdf(path=tmp_path / "deck.pdf", prefer_css_page_size=True)
    one.go("/scan")["input[accept*=pdf]"].set_input_files(tmp_path / "deck.pdf")
    expect(one[".scanned .good"]).to_have_count(2, timeout=READING_MS)
    expect(one["[name='1-text']"]).to_have_value("Entry: deal 2 damage to the enemy hero.")


@pytest.mark.usefixtures("server")
def test_crystal_camera_play(game, tmp_path):
    amber, blue, _ = game
    amber.tap("#crystal-3")
    amber.page.set_input_files("#pad-camera", photo_of(tmp_path, IBEX))
    expect(amber["#pad [name=name]"]).to_have_value("Ibex", timeout=READING_MS)
    amber.tap("#pad-go")
    blue.sees("Ibex")
    expect(blue["#screen img.figure"]).to_have_count(1)
    amber.go("/library/1")
    amber.tap("[data-no-picture]")
    amber["[data-camera] [type=file]"].set_input_files(tmp_path / "photo.jpg")
    expect(amber["[data-no-picture]"]).to_be_visible()
    expect(amber[".card-face img.art"]).to_have_count(1)
