"""Card files of every format are read as the same cards, and whatever is left out gets a warning."""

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
from companion.library import examples
from companion.library.files.exporting import export
from companion.library.files.faults import MAX_BYTES, MAX_CARDS, Fault
from companion.library.files.reading import read_file
from companion.storage.records import KnownCard
from companion.web.words.card_words import text as describe
from tests.library.support import cards_in, faces, warnings_in
from tests.support.game import damage, draw, minion, spell
from tests.support.random_play import random_card
from tests.support.server import run

ROWS = [
    ["nazwa", "koszt", "atak", "zdrowie", "opis"],
    ["Żubr", "7", "7", "8", "Przechwycenie, Szarża. Pośmiertnie: dobierz kartę."],
    ["Iskra", "1", "", "", "Zadaj 2 obrażenia."],
    ["Jagnię", "", "1", "1", ""],
]
RECORDS = [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]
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


def saved(workbook):
    out = io.BytesIO()
    workbook.save(out)
    return out.getvalue()


def book_of(*sheets):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for number, rows in enumerate(sheets):
        sheet = workbook.create_sheet(f"Set {number + 1}")
        for row in rows:
            sheet.append(row)
    return workbook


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
    "ISO": as_text(separator=";").encode("iso8859-2"),
    "placeholders": as_text(changed(lambda cell: cell or "NA")).encode(),
    "a table from a chat": "\n".join(f"| {' | '.join(row)} |" for row in (ROWS[0], [":--"] * 5, *ROWS[1:])).encode(),
    "JSON": json.dumps(RECORDS).encode(),
    "JSON by name": json.dumps(
        {"cards": {row[0]: dict(zip(ROWS[0][1:], row[1:], strict=True)) for row in ROWS[1:]}}
    ).encode(),
    "JSON from a chat": b"```json\n%b\n```\n" % json.dumps([one | {"rasa": float("nan")} for one in RECORDS]).encode(),
    "JSON lines": "\n".join(json.dumps(dict(zip(ROWS[0], row, strict=True))) for row in ROWS[1:]).encode(),
    "what cards check prints": msgspec.json.encode({"cards": CARDS, "warnings": ["Row 1"]}),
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
        ("X, the Great,1,1,1,Charge", "more cells than the header"),
        ("X,1,1,1,#NAME?", "spreadsheet's error"),
        ("Minions", "is no card"),
        ("iskra,2,,,", "also in row 3"),
        ('X,1,1,1,"Charge', "quotation mark"),
    ],
)
def test_a_bad_row_is_named_and_the_rest_is_read(row, cause):
    data = f"{as_text()}\n{row}\nY,2,2,2,\n".encode()
    ((number, message),) = warnings_in(data)
    assert (number, cause in message) == (6, True)
    assert [card.name for card in cards_in(data)] == ["Żubr", "Iskra", "Jagnię", "Y"]


@pytest.mark.parametrize(
    "header",
    [
        "CardName,ManaCost,ATK,HP,Ability",
        "card_name,card_manacost,card_attack,card_health,card_text",
        "Nazwa karty,Koszt (kryształy),Siła,Punkty życia,Zdolność",
        "Title,Mana,Power,Toughness,Rules Text",
        "Nazwa / Name,Koszt / Cost,⚔,❤,Efekt",
        "name,cost,attack,health,keywords",
    ],
)
def test_other_headings(header):
    data = f"{header}\nRam,2,3,4,Charge\n".encode()
    assert (faces(data), warnings_in(data)) == ([("Ram", 2, 3, 4, "charge")], [])


@pytest.mark.parametrize("heading", ["attack/health", "ATK / HP", "Atak i zdrowie", "P/T", "Statystyki"])
def test_one_column_for_both_numbers(heading):
    assert faces(f"name,cost,{heading}\nRam,2,2 / 3\nBolt,1,-\n") == [("Ram", 2, 2, 3), ("Bolt", 1, None, None)]


def test_unknown_headings_are_guessed_from_their_cells_and_the_player_can_overrule():
    data = "Stwór,koszt,rogi,wełna,co robi,ilustrator\nBaran,2,3,4,Szarża,Ola\n".encode()
    assert faces(data) == [("Baran", 2, 3, 4, "charge")]
    said = [message for _, message in warnings_in(data)]
    assert (sum("guessed" in message for message in said), said[-1]) == (4, "The column “ilustrator” was ignored.")
    assert faces(data, chosen={"rogi": "health", "welna": "attack", "co robi": ""}) == [("Baran", 2, 4, 3)]


def test_a_file_with_no_header_waits_for_the_players_choice():
    assert (faces("Ram,2,3,4\n"), "No header row" in warnings_in(b"Ram,2,3,4\n")[0][1]) == ([], True)
    chosen = {"a": "name", "b": "cost", "c": "attack", "d": "health"}
    assert faces("Ram,2,3,4\n", chosen=chosen) == [("Ram", 2, 3, 4)]


def test_a_type_column_gives_kinds_and_tribes():
    rows = "Ram,Minion,1,1,2\nPuff,Czar,1,0,0\nWolf,Bestia,2,2,2\nImp,Creature — Demon,1,1,1\nAxe,Weapon,2,3,2\n"
    data = f"name,typ,cost,attack,health\n{rows}".encode()
    read = [(card.name, card.kind, *card.tribes) for card in cards_in(data)]
    assert read == [("Ram", "minion"), ("Puff", "spell"), ("Wolf", "minion", "Bestia"), ("Imp", "minion", "Demon")]
    assert [row for row, _ in warnings_in(data)] == [6]


@pytest.mark.parametrize("heading", ["tribe", "Race", "rasa", "Minion type"])
def test_a_tribe_column(heading):
    (card,) = cards_in(f"name,type,cost,attack,health,{heading}\nRam,Minion,1,1,2,Sheep / Hero's Pet\n".encode())
    assert card.tribes == ("Sheep", "Hero's Pet")


def test_a_total_row_is_told_from_a_card_called_sum():
    top = "nazwa;koszt;atak;zdrowie\nKarp;1;1;1\nLin;2;1;2\n"
    assert faces(top + "Sum;3;2;5")[-1] == ("Sum", 3, 2, 5)
    for total in ("Sum;3;2;3", ";3;2;3", "Razem;3;;"):
        assert (len(faces(top + total)), warnings_in((top + total).encode())[0][0]) == (2, 4)


def test_nothing_is_dropped_in_silence():
    data = b"My cards\nname,cost,flavour,empty,text\nA,1,Baa,,\nA,1,,,\nB,1,,,Draw a card, then draw a card.\n"
    causes = ["“My cards” is no card", "“flavour” was ignored", "repeats row 3", "rest of the text"]
    assert [cause in message for cause, (_, message) in zip(causes, warnings_in(data), strict=True)] == [True] * 4
    assert [one.copies for one in read_file(data).cards()] == [2, 1]


@pytest.mark.parametrize(
    ("names", "encoding"), [("Señor Niño,Crème Brûlée,Bjørn", "cp1252"), ("Gąsior,Źrebię,Świstak", "cp1250")]
)
def test_old_encodings(names, encoding):
    data = ("name;cost\n" + "".join(f"{name};1\n" for name in names.split(","))).encode(encoding)
    assert [card.name for card in cards_in(data)] == names.split(",")
    assert "encoding was taken" in warnings_in(data)[0][1]
    assert [card.name for card in cards_in(data, encoding="mac-roman")] != names.split(",")


def test_every_sheet_is_read_or_named():
    header = ["name", "cost", "attack", "health"]
    workbook = book_of([header, ["Ram", 2, 2, 3]], [["koszt", "nazwa"], [1, "Bolt"]], [["Ideas"]], [header, ["Old", 1]])
    workbook["Set 4"].sheet_state = "hidden"
    assert faces(saved(workbook)) == [("Ram", 2, 2, 3), ("Bolt", 1, None, None)]
    assert [warning.sheet for warning in read_file(saved(workbook)).warnings] == ["Set 3", "Set 4"]


def test_merged_cells_and_formulas_with_no_result():
    workbook = book_of(
        [["name", "cost", "attack", "health"], ["Ram", 2, 2, 3], ["Ewe", None, 1, 3], ["Yak", "=1+2", 1, 1]]
    )
    workbook.active.merge_cells("B2:B3")
    assert faces(saved(workbook)) == [("Ram", 2, 2, 3), ("Ewe", 2, 1, 3)]
    ((row, message),) = warnings_in(saved(workbook))
    assert (row, "“=1+2” has no result" in message) == (4, True)


def zip_bomb():
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 50_000_000)
    return out.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"x" * (MAX_BYTES + 1), "larger than 20 MB"),
        (lambda: b"name,cost\n" + b"".join(b"a%d,1\n" % n for n in range(MAX_CARDS + 1)), "more than 50000 cards"),
        (zip_bomb, "unpacks to more"),
        (lambda: b"PK\x03\x04 not really", "damaged"),
        (lambda: b"\x89PNG\x00\x00\x81", "not text"),
        (lambda: b"", "empty"),
        (lambda: b'[{"name": "Ram",', "JSON can't be read"),
        (lambda: b"%PDF-1.7", "camera"),
    ],
)
def test_files_that_are_refused_whole(make, cause):
    with pytest.raises(Fault, match=cause):
        read_file(make())


@pytest.mark.parametrize("seed", range(3))
def test_damaged_files_give_cards_or_faults(seed):
    rng = random.Random(seed)
    for data in ORDINARY.values():
        for _ in range(12):
            broken = bytearray(data)
            for _ in range(rng.randint(1, 5)):
                at = rng.randrange(len(broken))
                broken[at : at + rng.randint(0, 3)] = rng.choice((b"", b'"', b"\n", b",", rng.randbytes(2)))
            try:
                file = read_file(bytes(broken))
                result = file.cards() or file.warnings
            except Fault as fault:
                result = str(fault)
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
            cards_in(f"name,cost,attack,health,text\n{rows}".encode())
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
    for deck in examples.NAMES:
        library = [*library, *(KnownCard(0, one.card, one.text) for one in examples.cards_of(deck, "pl"))]
    data = export(library, describe, separator)
    assert cards_in(data) == [known.card for known in library]
    cells = [cell for row in csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=separator) for cell in row]
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@", "\t", "\r"))]


def test_text_edited_in_a_spreadsheet_wins_over_the_exported_definition():
    card = msgspec.convert(spell({"do": "manual", "text": "Draw a card."}, name="Odd"), Card)
    data = export([KnownCard(0, card)], describe, ",").replace(b"Draw a card.", b"Deal 2 damage.", 1)
    assert cards_in(data) == [msgspec.convert(spell(damage(2), name="Odd"), Card)]


@pytest.mark.slow
def test_cards_check(tmp_path):
    file = tmp_path / "cards.csv"
    file.write_bytes(ORDINARY["Polish Excel"])
    done = run("cards", "check", file)
    assert (done.returncode, msgspec.convert(json.loads(done.stdout)["cards"], list[Card])) == (0, CARDS)
    file.write_text("name,cost\nA,x\nB,1\n")
    assert json.loads(run("cards", "check", file).stdout)["warnings"][0].startswith("Row 2: The cost")
    file.write_text("name,cost\nA,x\n")
    done = run("cards", "check", file)
    assert (done.returncode, done.stdout, done.stderr[:15]) == (1, "", "Row 2: The cost")
    assert run("cards", "check", tmp_path / "missing.csv").stderr.startswith("Can't read")


def test_a_workbook_with_no_calculation_settings():
    workbook = book_of([["name", "type", "cost", "attack", "health"], ["Ram", "Minion.", 2, 2, 3]])
    workbook.calculation = None
    assert cards_in(saved(workbook)) == [msgspec.convert(minion(2, 3, 2, name="Ram"), Card)]


def test_an_older_exports_misreading_is_corrected():
    misread = {"text": "Deal 2 damage.", "card": spell(damage(5), name="Odd")}
    data = as_text([["name", "cost", "text", "definition"], ["Odd", "1", misread["text"], json.dumps(misread)]])
    assert cards_in(data.encode()) == [msgspec.convert(spell(damage(2), cost=1, name="Odd"), Card)]
