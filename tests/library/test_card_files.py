import csv
import io
import json
import random
import sys
import zipfile

import msgspec
import openpyxl
import pytest

from companion.engine.cards import Card
from companion.library import example
from companion.library.files.exporting import export
from companion.library.files.faults import Faults
from companion.library.files.reading import read_file
from companion.storage.records import KnownCard
from companion.web.words.cards import text as describe
from tests.support.game import damage, draw, minion, spell
from tests.support.random_play import random_card
from tests.support.server import run

ROWS = [
    ["nazwa", "koszt", "atak", "zdrowie", "opis"],
    ["Żubr", "7", "7", "8", "Przechwycenie, Szarża. Pośmiertnie: dobierz kartę."],
    ["Iskra", "1", "", "", "Zadaj 2 obrażenia."],
    ["Jagnię", "", "1", "1", ""],
]
CARDS = [
    msgspec.convert(card, Card)
    for card in (
        minion(7, 8, 7, name="Żubr", keywords=["charge", "intercept"], deathrattle=[draw()]),
        spell(damage(2), cost=1, name="Iskra"),
        minion(1, 1, None, name="Jagnię"),
    )
]


def as_text(rows=ROWS, separator=","):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(rows)
    return out.getvalue()


def as_workbook(rows):
    workbook, out = openpyxl.Workbook(), io.BytesIO()
    workbook.active.append(["Notes only"])
    sheet = workbook.create_sheet()
    for row in rows:
        sheet.append([float(cell) if cell.isdigit() else cell or None for cell in row])
    workbook.save(out)
    return out.getvalue()


def changed(change):
    return [ROWS[0], *([change(cell) for cell in row] for row in ROWS[1:])]


def cards_in(data):
    return [card for card, _ in read_file(data)]


def faults_in(data):
    with pytest.raises(Faults) as raised:
        read_file(data)
    return [(fault.row, str(fault)) for fault in raised.value.faults]


ORDINARY = {
    "plain": as_text().encode(),
    "tabs": as_text(separator="\t").encode(),
    "Polish Excel": as_text(separator=";").encode("cp1250"),
    "UTF-16": as_text(separator="\t").encode("utf-16"),
    "UTF-16 with no mark": as_text().encode("utf-16-be"),
    "mark and sep line": ("sep=;\r\n" + as_text(separator=";")).encode("utf-8-sig"),
    "old Mac line ends": as_text().replace("\r\n", "\r").encode(),
    "title and empty rows": as_text([["Karty; stan, grudzień"], [], *ROWS[:2], [""] * 5, *ROWS[2:], []], ";").encode(),
    "extra columns, reversed": as_text([["x", *row[::-1], "uwagi"] for row in ROWS]).encode(),
    "English capitals": as_text([[" Name", "COST", "Attack", "Życie", "Text "], *ROWS[1:]]).encode(),
    "a looser name beside the real one": as_text([[*row, "description"] for row in ROWS]).encode(),
    "decimal commas": as_text(changed(lambda cell: f"{cell},0" if cell.isdigit() else cell), ";").encode(),
    "exponents": as_text(changed(lambda cell: f"{cell}E+00" if cell.isdigit() else cell)).encode(),
    "dashes": as_text(changed(lambda cell: cell or "–")).encode(),
    "a sum below": as_text([*ROWS, ["Razem", "8", "8", "9", ""]]).encode(),
    "a row twice": as_text([*ROWS, ROWS[1]]).encode(),
    "workbook": as_workbook([["Moje karty"], [], *ROWS]),
}


@pytest.mark.parametrize("name", ORDINARY)
def test_ordinary_files_read_like_clean_ones(name):
    assert cards_in(ORDINARY[name]) == CARDS


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("X,dwa,1,1,", "cost must be a whole number"),
        ('X,"2,5",1,1,', "cost must be a whole number"),
        ("X,1.000,1,1,", "cost must be a whole number"),
        ("X,1,-1,1,", "attack must be a whole number"),
        ("X,1,1,0,", "health must be a whole number"),
        ("X,1,2,,", "health is missing"),
        ("X,,,,Draw a card.", "cost is missing"),
        ("X,1,1,1,Charge, Frenzy", "more cells than the header"),
        ("iskra,2,,,", "also in row 4"),
        ('X,1,1,1,"Charge\nY,2,2,2,', "quotation mark"),
    ],
)
def test_a_fault_names_its_row_and_cause(row, cause):
    ((number, message),) = faults_in(f"Title\n{as_text()}\n{row}\n".encode())
    assert (number, cause in message) == (7, True)


def test_every_fault_is_named_at_once():
    assert [row for row, _ in faults_in(b"name,cost\nA,x\nB,1\nC,y\n")] == [2, 4]


def zip_bomb():
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 50_000_000)
    return out.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"x" * (5 * 1024 * 1024 + 1), "larger than 5 MB"),
        (lambda: b"name,cost\n" + b"a,1\n" * 10_001, "more than 10000 cards"),
        (zip_bomb, "unpacks to more"),
        (lambda: b"PK\x03\x04 not really", "damaged"),
        (lambda: b"\x89PNG\x00\x00\x81", "not text"),
        (lambda: b"", "No header row"),
        (lambda: b"name,cost\n", "no cards"),
    ],
)
def test_files_that_are_refused_whole(make, cause):
    assert cause in faults_in(make())[0][1]


@pytest.mark.parametrize("seed", range(10))
def test_damaged_files_give_cards_or_faults(seed):
    rng = random.Random(seed)
    for data in ORDINARY.values():
        for _ in range(12):
            broken = bytearray(data)
            for _ in range(rng.randint(1, 5)):
                at = rng.randrange(len(broken))
                broken[at : at + rng.randint(0, 3)] = rng.choice((b"", b'"', b"\n", b",", rng.randbytes(2)))
            try:
                result = read_file(bytes(broken))
            except Faults as error:
                result = [str(fault) for fault in error.faults]
            assert result


def test_ten_times_the_cards_take_about_ten_times_the_work():
    def calls(count):
        rows = "".join(f"Owca {n},,1,1,\nPasterz {n},2,2,2,Wejście: przywołaj Owcę {n}.\n" for n in range(count))
        made = 0

        def tally(*_):
            nonlocal made
            made += 1

        sys.setprofile(tally)
        try:
            read_file(f"name,cost,attack,health,text\n{rows}".encode())
        finally:
            sys.setprofile(None)
        return made

    assert calls(300) < 12 * calls(30)


@pytest.mark.parametrize("separator", ",;")
def test_an_export_imports_back_the_same_and_runs_no_formula(separator):
    rng = random.Random(1)
    names = ["=SUM(A1)", "+2", "-x", "@me", "'=quoted", "'tis", 'a "b"; c,', "Suma"]
    cards = [random_card(rng) | {"name": name} for name in (*[None] * 60, *names)]
    library = {card.key: KnownCard(0, card) for card in msgspec.convert(cards, list[Card])}.values()
    library = [*library, *(KnownCard(0, *found) for found in read_file(example.FILE.read_bytes()))]
    data = export(library, describe, separator)
    assert cards_in(data) == [known.card for known in library]
    cells = [cell for row in csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=separator) for cell in row]
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@", "\t", "\r"))]


def test_text_edited_in_a_spreadsheet_wins_over_the_exported_definition():
    card = msgspec.convert(spell({"do": "manual", "text": "Draw a card."}, name="Odd"), Card)
    data = export([KnownCard(0, card)], describe, ",").replace(b"Draw a card.", b"Deal 2 damage.", 1)
    assert cards_in(data) == [msgspec.convert(spell(damage(2), name="Odd"), Card)]


def test_the_example_is_a_legal_deck_that_uses_every_ability_and_is_wholly_understood():
    cards = cards_in(example.FILE.read_bytes())
    assert len({card.key for card in cards if card.cost is not None}) == 32
    abilities = {ability for card in cards for ability in card.abilities()}
    assert abilities >= {"entry", "charge", "deathrattle", "intercept", "frenzy", "fuse", "spell_power"}
    assert not [card for card in cards if card.note or b"manual" in msgspec.json.encode(card)]
    assert "not the official cards" in example.FILE.read_text("utf-8").splitlines()[0]


def test_cards_check(tmp_path):
    file = tmp_path / "cards.csv"
    file.write_bytes(ORDINARY["Polish Excel"])
    done = run("cards", "check", file)
    assert (done.returncode, msgspec.convert(json.loads(done.stdout)["cards"], list[Card])) == (0, CARDS)
    file.write_text("name,cost\nA,x\n")
    done = run("cards", "check", file)
    assert (done.returncode, done.stdout, done.stderr[:15]) == (1, "", "Row 2: The cost")
    assert run("cards", "check", tmp_path / "missing.csv").stderr.startswith("Can't read")
