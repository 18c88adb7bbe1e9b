"""These tests run the real reader on simulated photos and PDFs. bench/scan.py measures its accuracy."""

import csv
import io
import os
import subprocess
import sys
from collections import Counter
from random import Random

import numpy as np
import pytest
from PIL import Image, ImageDraw

from companion.problems import CannotRun
from companion.scan import command, reader_process
from companion.scan.reader import ocr, spelling
from companion.scan.reader.files import read_file
from companion.scan.reader.lines import upright
from companion.scan.reader.name_and_text import read_name_and_text
from companion.scan.reader_messages import BlankPage, Reading, StrayText, Unreadable
from tests.scan.simulator import faces, pdfs, photos, scoring
from tests.scan.simulator.cards import Printed, invent
from tests.scan.simulator.layouts import KEPT_OUT, TUNING, font
from tests.scan.support import file_of
from tests.support.server import ROOT

slow = pytest.mark.slow
LOCK = b"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O (%s) /U (%s) >>" % (b"o" * 32, b"u" * 32)
LOCKED = pdfs.pdf_of(Image.new("RGB", (20, 20))).replace(b"/Root", LOCK + b" /Root")


def cards_in(data):
    return [report for report in read_file(data) if isinstance(report, Reading)]


@slow
def test_three_cards_in_four_are_read_whole():
    total = Counter()
    for shot in (
        (501, KEPT_OUT["right rail"], "liberation", "turned"),
        (502, KEPT_OUT["plinth"], "dejavu serif", "sheet"),
        (503, TUNING["mirrored"], "dejavu", "touching"),
        (504, KEPT_OUT["caption"], "liberation serif", "one"),
    ):
        data, printed = photos.photograph(*shot)
        total += scoring.tally(printed, cards_in(data))
    assert total["whole"] + total["queried"] >= 21, total
    assert total["wrong"] == total["invented"] == 0, total


@slow
@pytest.mark.parametrize("kind", ["PNG", "PDF"])
def test_a_file_that_is_one_card_to_its_edges(kind):
    card, file = Printed("Old Shepherd", 4, 3, 5, "Draw 2 cards."), io.BytesIO()
    faces.draw(card, TUNING["thrifty"]._replace(border=0), "dejavu", Random(1)).convert("RGB").save(file, kind)
    assert scoring.tally([card], cards_in(file.getvalue())) == {"whole": 1}


@slow
def test_a_pdf_of_pictures_is_read_in_order_and_its_empty_page_is_named():
    printed = invent(Random(7), 4)
    pages = (Image.new("RGB", (2100, 2970), "white"), pdfs.sheet(printed, TUNING["classic"], "dejavu", Random(7)))
    reports = list(read_file(pdfs.pdf_of(*pages)))
    read = [report for report in reports if isinstance(report, Reading)]
    assert {scoring.verdict(*pair) for pair in zip(printed, read, strict=True)} <= {"whole", "queried"}
    assert BlankPage(1) in reports


@slow
def test_the_command_prints_csv_and_goes_on_after_a_bad_file(tmp_path, capsys):
    printed = [
        Printed("Ibex", 3, 2, 10, "Charge."),
        Printed("Foal", None, 1, 2, ""),
        Printed("Gale", 2, None, None, "Deal 3 damage."),
    ]
    pdfs.sheet(printed, TUNING["classic"], "dejavu", Random(1)).save(tmp_path / "cards.jpg")
    (tmp_path / "wall.jpg").write_bytes(file_of("grey", (900, 700)))
    assert command.scan_files([tmp_path / name for name in ("lost.jpg", "wall.jpg", "cards.jpg")]) == 1
    out, err = capsys.readouterr()
    assert list(csv.reader(io.StringIO(out))) == [
        ["name", "cost", "attack", "health", "text"],
        ["Ibex", "3", "2", "10", "Charge."],
        ["Foal", "?", "1", "2", ""],
        ["Gale", "2", "", "", "Deal 3 damage."],
    ]
    assert "lost.jpg" in err
    assert "wall.jpg: No card was found. Lay up to nine" in err


@slow
def test_a_card_that_lies_under_another_is_read_or_reported(tmp_path, capsys):
    data, printed = photos.photograph(7004, list(TUNING.values())[4], "vollkorn", "overlapping")
    (tmp_path / "cards.jpg").write_bytes(data)
    assert command.scan_files([tmp_path / "cards.jpg"]) == 0
    out, err = capsys.readouterr()
    assert all(card.name in out or f"“{card.name}”" in err for card in printed), (out, err)


@slow
@pytest.mark.parametrize(
    ("words", "size", "expected"), [("Crag King", 44, [StrayText("Crag King")]), ("Cut along the lines", 20, [])]
)
def test_words_outside_the_cards_are_reported_unless_they_are_small_print(words, size, expected):
    face = faces.draw(Printed("Old Shepherd", 4, 3, 5, "Draw 2 cards."), TUNING["classic"], "dejavu", Random(1))
    page = Image.new("RGB", (1400, 1100), "tan")
    page.paste(face, (100, 100), face)
    ImageDraw.Draw(page).text((900, 500), words, "black", font("dejavu", size))
    reports = list(read_file(pdfs.pdf_of(page)))
    assert [report.name for report in reports if isinstance(report, Reading)] == ["Old Shepherd"]
    assert [report for report in reports if isinstance(report, StrayText)] == expected


@pytest.mark.parametrize(
    ("name", "letter", "rival", "odds", "marked"),
    [
        ("Mlody", "l", "ł", 0.03, True),
        ("MLODY", "L", "ł", 0.03, True),
        ("Zmija", "Z", "Ż", 0.03, True),
        ("Mlody", "l", "ł", 0.0001, False),
        ("Młody", "ł", "l", 0.03, False),
        ("Marmot", "o", "a", 0.03, False),
    ],
)
def test_a_name_is_unsure_if_a_plain_letter_may_have_a_diacritic(monkeypatch, name, letter, rival, odds, marked):
    steps = np.zeros((2 * len(name), max(ocr._columns(ocr._ALPHABET)) + 1))
    steps[1::2, 0] = steps[range(0, len(steps), 2), ocr._columns(name)] = 1
    steps[2 * name.index(letter), ocr._columns(letter + rival)] = 1 - odds, odds
    monkeypatch.setattr(ocr, "_run", lambda *_: steps)
    read = read_name_and_text([ocr.read_line(np.zeros((200, 630, 3), np.uint8), upright(200, 50, 400, 100))], [])
    assert (read.name, "name" in read.unsure) == (name, marked)


def test_the_command_says_how_to_get_reading(monkeypatch):
    monkeypatch.setattr(reader_process, "is_installed", lambda: False)
    with pytest.raises(CannotRun, match="make scan"):
        command.scan_files([])


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"%PDF-1.7\nnothing more", "pdf"),
        (pdfs.pdf_of(*[Image.new("RGB", (20, 20))] * 71), "pages"),
        (LOCKED, "password"),
        (file_of(size=(900, 900))[:2000], "picture"),
    ],
    ids=["broken", "long", "locked", "cut short"],
)
def test_a_bad_file_is_refused_before_any_reading(data, why):
    assert list(read_file(data)) == [Unreadable(why)]


@slow
def test_telemetry_is_off_before_the_engine_loads_and_the_server_loads_none_of_it():
    script = """
import os, sys
import companion.web.routes.scan, companion.web.routes.pad_camera
assert not {"onnxruntime", "cv2", "pypdfium2"} & set(sys.modules)
def watch(event, args):
    if event == "import" and args[0] == "onnxruntime":
        print(os.environ["ORT_DISABLE_TELEMETRY"], flush=True)
        os._exit(0)
sys.addaudithook(watch)
import companion.scan.reader.files
"""
    env = {**os.environ, "ORT_DISABLE_TELEMETRY": "0"}
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, env=env).strip() == b"1"


@pytest.mark.parametrize(
    ("read", "mended"),
    [
        ("Zadaj2obrażenia wrogiemuPoddanemu .", "Zadaj 2 obrażenia wrogiemu Poddanemu."),
        ("Przywotaj Jagnię 1 / 1.", "Przywołaj Jagnię 1/1."),
        ("Give a rninion +1/+2.", "Give a minion +1/+2."),
        ("Przechwycnie.Szarża", "Przechwycenie. Szarża"),
        ("Deal l damage. Draw ftve cards.", "Deal l damage. Draw ftve cards."),
        ("Summon a 2/2 Marmot.", "Summon a 2/2 Marmot."),
    ],
)
def test_the_lexicon_corrects_words_and_never_numbers(read, mended):
    assert spelling.correct_text(read) == mended
