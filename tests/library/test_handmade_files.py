"""Card files and deck lists are read in the shapes that people make by hand."""

import io
import json

import openpyxl
import pytest

from companion.library import deck_lists
from tests.library.support import cards_in

FACE = {"name": "Ram", "cost": 2, "attack": 1, "health": 3}
HEADER = "Name,Cost,Attack,Health"


def numbers(text):
    return [(card.name, card.cost, card.attack, card.health) for card in cards_in(text.encode())]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Cost,HP/ATK\nRam,2,3/1",
        "Nazwa;Koszt;Statystyki (życie/atak)\nRam;2;3/1",
        "Name,Cost,ATK/HP\nRam,2,1/3",
        "Name,Cost,Stats,\n,,Attack,Health\nRam,2,1,3",
        f"{HEADER},Type\nRam,2,1,3,Minion\nAxe,2,3,2,Equipment",
    ],
)
def test_attack_and_health_follow_the_header(text):
    assert numbers(text) == [("Ram", 2, 1, 3)]


@pytest.mark.parametrize(
    "text",
    [
        f"{HEADER},,{HEADER}\nRam,2,1,3,,Ewe,4,5,6",
        json.dumps([FACE, {"title": "Ewe", "mana": 4, "atk": 5, "hp": 6}]),
    ],
)
def test_a_card_in_other_columns_is_kept(text):
    assert numbers(text) == [("Ram", 2, 1, 3), ("Ewe", 4, 5, 6)]


def test_the_power_of_a_spell_is_no_attack():
    assert numbers(f"{HEADER},Power\nRam,2,1,3,\nZap,1,,,2") == [("Ram", 2, 1, 3), ("Zap", 1, None, None)]


@pytest.mark.parametrize(
    "more",
    [
        {"mechanics": ["TAUNT", "DIVINE_SHIELD", "BATTLECRY"], "text": "Battlecry: Draw a card."},
        {"keywords": "['Taunt', 'Divine Shield']", "text": "Battlecry: Draw a card."},
        {"keywords": "Taunt, Divine Shield", "effects": {"battlecry": "Draw a card."}},
        {"cechy": "nie", "text": "Taunt, Divine Shield. Battlecry: Draw a card."},
        {"old text": "Battlecry: Deal 2 damage.", "new text": "Taunt, Divine Shield. Battlecry: Draw a card."},
    ],
)
def test_every_ability_arrives_once(more):
    (card,) = cards_in(json.dumps([FACE | more]).encode())
    assert (set(card.keywords), len(card.entry), card.note or "") == ({"intercept", "shield"}, 1, "")


def test_a_sheet_of_tokens_is_summon_only():
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.active.title = "Tokeny"
    book.active.append(list(FACE))
    book.active.append(list(FACE.values()))
    book.save(out)
    assert [card.cost for card in cards_in(out.getvalue())] == [None]


@pytest.mark.parametrize(
    ("text", "names", "guess"),
    [
        ("Ram (2)\nEwe (1)", "Ram Ram Ewe", "copies"),
        ("Ram (3)\nEwe (1)", "Ram Ewe", "costs"),
        ("Ram (2)\nEwe (1)\nTotal: 2 cards", "Ram Ewe", ""),
        ("Ram (3)\nEwe (1)\nRazem: 4", "Ram Ram Ram Ewe", ""),
        ("Minions (1)\nRam (2)\nSpells (1)\nZap (2)", "Ram Zap", ""),
        ("Minions (3)\nRam (2)\nEwe (1)\nSpells (1)\nZap (1)", "Ram Ram Ewe Zap", ""),
        ("1 mana:\nEwe (1)\n2 mana:\nRam (2)", "Ewe Ram", ""),
        ("Koszt 5\nEwe (1)\nRam (2)", "Ewe Ram Ram", ""),
        ("Name,Cost\nRam (2),2\nEwe (2),5", "Ram Ewe Ewe", ""),
        ("Goose (4)\nRam (2)", "Goose Ram", ""),
        ("Goose - 4\nWren - 1", "Goose Wren", ""),
        ("Goose,4\nWren,1", "Goose Wren", ""),
        ("4x Goose\n1x Wren", "Goose Goose Goose Goose Wren", ""),
        ("Ram (5) - Charge, Taunt\nEwe (1): Draw a card", "Ram Ewe", ""),
        ("Ram 2/3\n2x Ewe (1/1)", "Ram Ewe Ewe", ""),
        ("My Flock\n=====\nRam\nEwe", "Ram Ewe", ""),
    ],
)
def test_a_deck_list_is_settled_or_says_what_it_guessed(text, names, guess):
    costs = {"Goose": 4, "Wren": 1}
    listed = deck_lists.read(text, costs.__contains__, costs.get)
    assert (listed.names, listed.guess) == (names.split(), guess)


def test_a_whole_deck_of_cheap_cards_has_one_of_each():
    assert len(deck_lists.read("\n".join(f"Ram {n}a ({n % 2 + 1})" for n in range(32))).names) == 32


def test_the_deck_page_says_what_was_guessed(site):
    page = site.app.test_client().post(
        "/decks", data={"name": "Flock", "names": "Ram (2)\nEwe (1)"}, follow_redirects=True
    )
    assert "taken as copies" in page.text.partition('role="status"')[2].partition("</p>")[0]
