"""A file is recognised as cards, a deck list or both, whichever page it is uploaded on."""

import html
import io
import json
import re

import openpyxl
import pytest

from companion.storage import stored_decks
from tests.library.support import add, card_called, confirm, deck_of, give, library, listed, make_deck
from tests.support.client import words

CARDS = [["name", "cost", "attack", "health", "text"], ["Ram", 2, 2, 3, "Charge"], ["Ewe", 1, 1, 1, ""]]
PLACES = ("/library/import", "/decks")


def csv(rows):
    return "\n".join(",".join(map(str, row)) for row in rows).encode()


def workbook(**sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


RECORDS = [dict(zip(CARDS[0], row, strict=True)) for row in CARDS[1:]]
BOTH = ["Ram", "Ram", "Yak"]
FILES = {
    "csv": (csv(CARDS), ["Ewe", "Ram"]),
    "workbook": (workbook(Cards=CARDS, Notes=[["Ask Ola"], ["Print on Friday"]]), ["Ewe", "Ram"]),
    "json": (json.dumps(RECORDS).encode(), ["Ewe", "Ram"]),
    "list sheet first": (workbook(Mine=[["name", "qty"], ["Ram", 2], ["Yak", 1]], Cards=CARDS), BOTH),
    "list with costs": (workbook(Cards=CARDS, Mine=[["name", "cost", "qty"], ["Ram", 2, 2], ["Yak", 5, 1]]), BOTH),
    "bare list sheet": (workbook(Cards=CARDS, Mine=[["2x Ram"], ["Yak"]]), BOTH),
    "list below": (csv([*CARDS, [], ["name", "count"], ["Ram", 2], ["Yak", 1]]), BOTH),
    "json with names": (json.dumps({"cards": RECORDS, "deck": BOTH}).encode(), BOTH),
    "json with counts": (json.dumps({"cards": RECORDS, "deck": {"Ram": 2, "Yak": 1}}).encode(), BOTH),
    "a row with only a name": (
        csv([[*CARDS[0], "qty"], [*CARDS[1], 1], [*CARDS[2], 1], ["Yak", "", "", "", "", 2], ["Total", *[""] * 4, 4]]),
        ["Ewe", "Ram", "Yak", "Yak"],
    ),
}


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("kind", FILES)
def test_cards_and_their_list_are_both_kept(site, place, kind):
    browser, (data, deck) = site.browser(), FILES[kind]
    preview = give(browser, place, data)
    assert library(site) == []
    assert deck_of(site, confirm(browser, preview, as_deck="", deck="Flock")) == deck
    assert (library(site), card_called(site, "Ram").card.keywords) == ([("Ewe", 1), ("Ram", 2)], ("charge",))


@pytest.mark.parametrize(
    "data",
    [
        b"2x Ram\nYak",
        b"Ram,2\nYak,1",
        b"name,qty\nRam,2\nYak,1",
        b"name,cost,count\nRam,2,2\nYak,5,1",
        b'["Ram", "Ram", "Yak"]',
        b"### Flock\n# 2x (2) Ram\n# 1x (5) Yak",
        workbook(Mine=[["Ram", 2], ["Yak", 1]]),
    ],
    ids=range(7),
)
def test_a_list_makes_the_same_deck_in_either_place(site, data):
    browser = site.browser()
    names = re.search(r'<textarea name="names"[^>]*>(.*?)</textarea>', give(browser, PLACES[0], data).text, re.S)[1]
    assert stored_decks.every(site.db) == []
    assert deck_of(site, browser.post("/decks", data={"name": "One", "names": html.unescape(names)})) == BOTH
    assert (deck_of(site, give(browser, "/decks", data, name="Two")), library(site)) == (BOTH, [])


def test_names_typed_beside_a_card_file_join_its_deck(site):
    browser = site.browser()
    preview = give(browser, "/decks", csv(CARDS), names="Yak")
    assert deck_of(site, confirm(browser, preview, as_deck="", deck="Flock")) == ["Ewe", "Ram", "Yak"]


def test_card_rows_pasted_into_a_deck_are_added_to_it(site):
    browser = site.browser()
    deck = make_deck(browser, "Yak")
    confirm(browser, browser.post(f"/decks/{deck}", data={"names": csv(CARDS).decode()}), as_deck="")
    assert (sorted(listed(site, deck)), len(library(site))) == (["Ewe", "Ram", "Yak"], 2)


def test_card_rows_with_no_header_are_not_taken_for_a_list(site):
    assert "No header row" in words(give(site.browser(), "/decks", csv(CARDS[1:]), name="Flock").text)
    assert stored_decks.every(site.db) == []


def test_a_deck_is_legal_only_once_its_names_are_cards(site):
    browser, names = site.browser(), [f"Sheep {one}{two}" for one in "abcd" for two in "abcdefgh"]
    for name in names[1:]:
        add(browser, name)
    page = f"/decks/{make_deck(browser, *names)}"
    assert "A legal deck" not in browser.reads(page)
    add(browser, names[0])
    assert "A legal deck" in browser.reads(page)
