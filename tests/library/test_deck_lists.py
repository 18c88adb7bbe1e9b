"""Deck lists are read as people write them and as deck trackers export them."""

import io
import json

import pytest

from companion.library import deck_lists
from companion.library.file_checks import check_deck
from companion.problems import Problem
from tests.library.support import add, listed, make_deck

CODE = "AAECAa0GAsUE" + "x" * 60 + "=="
LISTS = [
    f"### Wet\n# Class: Druid\n# Format: Wild\n#\n# 2x (1) Bog Piper\n# 1x (10) Sleet\n#\n{CODE}\n#\n# Copy it",
    "2x Bog Piper\n1x Sleet",
    "2 Bog Piper\r\n1 Sleet\r\n",
    "Bog Piper x2\nSleet x1",
    "2X Bog Piper\n1: Sleet",
    "**Bog Piper** x2\nSleet = 1",
    "Wet (3 cards)\n2x Bog Piper\nSleet\nTotal 3",
    '{"Bog Piper": 2, "Sleet": 1}',
    "Bog Piper ×2\nSleet",
    "Bog Piper 2\nSleet 1",
    "Bog Piper (2)\nSleet",
    "Bog Piper - 2 szt.\nSleet - 1 szt.",
    "2\tBog Piper\n1\tSleet",
    "Bog Piper\t2\nSleet\t1",
    "Bog Piper,2\nSleet,1",
    "Count;Name;Cost\n2;Bog Piper;3\n1;Sleet;4",
    "sep=;\nMy deck\nCard list;;\nName;Qty;Cost\nBog Piper;2,0;3\nSleet;1E+00;4\nTotal;3;7",
    'name,count\n"Bog\nPiper",2\n<b>Sleet</b>,',
    "Name\nBog Piper\nBog Piper\nSleet",
    '"Bog Piper"\n„Bog Piper”\n“Sleet”',
    "• 2x Bog Piper\n- Sleet",
    "1. Bog Piper\n2. Bog Piper\n3) Sleet",
    "Minions (2)\n2 Bog Piper\n\nCzary:\n1 Sleet",
    "Deck\n2 Bog Piper (FEN) 12\n1 Sleet (M21) 40\n\nSideboard\n1 Other",
    "Bog Piper, Bog Piper, Sleet",
    "2x Bog Piper; 1x Sleet",
    "\ufeff2x Bog\u00a0Piper\u200b\nSleet",
    '["Bog Piper", "Bog Piper", "Sleet"]',
    '{"cards": [{"name": "Bog Piper", "count": 2}, {"name": "Sleet", "count": 1}]}',
]


@pytest.mark.parametrize("text", LISTS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_lists_as_people_write_them(text, encoding, tmp_path, capsys):
    (tmp_path / "deck").write_bytes(text.encode(encoding))
    assert check_deck(tmp_path / "deck") == 0
    assert json.loads(capsys.readouterr().out) == {"names": ["Bog Piper", "Bog Piper", "Sleet"]}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CODE, "holds no names"),
        ("101x Ram", "at most 100"),
        ("a " * 60, "too long"),
        ("name,qty\nRam,two", "no number of copies"),
    ],
)
def test_lists_that_are_refused(text, cause):
    with pytest.raises(Problem, match=cause):
        deck_lists.read(text)


def test_numbers_that_are_no_counts():
    assert deck_lists.read("1 Ram\n2 Ewe\n3 Yak\n4 Hen").names == ["Ram", "Ewe", "Yak", "Hen"]
    assert deck_lists.read("Sheep 1\nSheep 2").names == ["Sheep 1", "Sheep 2"]


def test_a_known_name_is_taken_as_it_stands(site):
    browser, names = site.browser(), ["7 Dwarfs", "Bron", "Ram, the Bold"]
    for name in names:
        add(browser, name)
    assert listed(site, make_deck(browser, *names)) == names


def test_names_match_loosely_and_link_up_later(site):
    browser = site.browser()
    deck = make_deck(browser, "shepherd's zolw")
    add(browser, "Shepherd’s Żółw")
    assert listed(site, deck) == ["Shepherd’s Żółw"]
    assert "Żółw" in browser.reads("/library?q=shepherd's zo\u200blw")


def test_what_a_list_leaves_out_is_said(site):
    browser = site.browser()
    reply = browser.post("/decks", data={"names": "### Wet\nRam\nSideboard\nYak"})
    assert all(part in browser.reads(reply.location) for part in ("Wet", "Not taken as cards", "Yak"))


def test_lines_of_names_and_a_file_beside_them(site):
    sent = {
        "name": "Herd",
        "names": "Cow, Elk, Emu\nHen, Ox, Pig",
        "file": (io.BytesIO(b"name,qty\nYak,2"), "deck.csv"),
    }
    deck = int(site.browser().post("/decks", data=sent).location.split("/")[-1])
    assert listed(site, deck) == ["Cow", "Elk", "Emu", "Hen", "Ox", "Pig", "Yak", "Yak"]


COSTS = {"Goose": 4, "Wren": 1, "Hare": 2, "Ida, Queen of Geese": 7}


def with_library(text):
    return deck_lists.read(text, COSTS.__contains__, COSTS.get).names


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Goose (4)", ["Goose"]),
        ("Hare (2)", ["Hare"]),
        ("Goose (2)", ["Goose"] * 2),
        ("Wren (3)", ["Wren"] * 3),
        ("Goose (4)\nWren (2)", ["Goose", "Wren", "Wren"]),
        ("Goose (4)\nWren (1)\nStranger (2)", ["Goose", "Wren", "Stranger"]),
        ("Goose (2)\nWren (2)\nHare (2)", ["Goose", "Goose", "Wren", "Wren", "Hare", "Hare"]),
        ("Goose (Winter Set)\nWren\nStranger (the Elder)\nHare", ["Goose", "Wren", "Stranger (the Elder)", "Hare"]),
        ("Birds: Goose, Ida, Queen of Geese, Wren", ["Goose", "Ida, Queen of Geese", "Wren"]),
        ("Goose, Wren\nHare", ["Goose", "Wren", "Hare"]),
    ],
)
def test_the_library_settles_brackets_and_commas(text, names):
    assert with_library(text) == names


@pytest.mark.parametrize(
    "text",
    [
        "Goose (4)\nWren (1)\nHare (2)",
        "Goose (10)\nWren [0]\nHare (2)",
        "1x Goose (4)\nWren (1) x1\nHare (2 mana)",
        "Minions: Goose, Wren, Hare",
        "Poddani (2): Goose, Wren\nCzary: Hare",
        "Deck: Farm\nMinions: Goose; Wren\nSpells: 1x Hare\nSideboard: Yak, Emu",
        "Minions:\nGoose, Wren, Hare",
        "Goose (Winter Set)\nWren (Core)\nHare (Zimowy dodatek)",
        "1 Goose [Winter Set]\n1 Wren (FEN) 12\nHare (Core) x1",
        "Goose (Winter Set) 12\nWren (Core) #3\nHare (Core) 104",
        "Goose (4) (Core), Wren (1) (Core), Hare (2) (Winter Set)",
    ],
)
def test_the_list_alone_settles_labels_costs_and_sets(text):
    assert deck_lists.read(text).names == with_library(text) == ["Goose", "Wren", "Hare"]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ida, Queen of Geese", ["Ida, Queen of Geese"]),
        ("2x Ida, Goose Queen", ["Ida, Goose Queen"] * 2),
        ("Ida, Królowa Gęsi x2", ["Ida, Królowa Gęsi"] * 2),
        ("Goose, Wren", ["Goose", "Wren"]),
        ("Goose x2, Wren x1", ["Goose", "Goose", "Wren"]),
        ("Ida: Goose Queen\nWren", ["Ida: Goose Queen", "Wren"]),
    ],
)
def test_punctuation_inside_a_name(text, names):
    assert deck_lists.read(text).names == names


def test_a_cost_in_brackets_is_looked_up_in_the_library(site):
    browser = site.browser()
    add(browser, "Hare", 2)
    assert listed(site, make_deck(browser, "Hare (2)")) == ["Hare"]
