"""The overview at the top of the Rules page sums up the game in a few lines."""

import re

import pytest

from companion.rulebook import entries
from companion.rulebook.entries import LANGUAGES
from tests.support.client import words

# Each entry gives a line's rule, the printed book's numbers in it, and whether it rests on a ruling.
LINES = [
    ("game-end", [28, 0], True),
    ("setup", [32, 3, 4], False),
    ("turn-order", [], True),
    ("crystals", [1, 7], False),
    ("minion-exhausted", [2], False),
    ("hero-attack", [3, 2, 2], False),
    ("combat", [4], False),
    ("combat", [0], False),
    ("intercept", [], False),
]


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_line_has_the_books_numbers_and_leads_to_its_rule(site, language):
    reader = site.browser(language)
    overview = reader.get("/rules").text.split('id="overview"')[1].split("</ul>")[0]
    lines = re.findall(r'<a href="/rules/([\w-]+)"[^>]*>(.*?)</a>', overview, re.DOTALL)
    shown = [(rule, [*map(int, re.findall(r"\d+", words(line)))], "mark ruling" in line) for rule, line in lines]
    assert shown == LINES
    assert {reader.get(f"/rules/{rule}").status_code for rule, _ in lines} == {200}


@pytest.mark.parametrize("language", LANGUAGES)
def test_winning_is_the_first_rule(site, language):
    assert (
        re.findall(r'class="answer" href="/rules/([\w-]+)', site.browser(language).get("/rules").text)[0] == "game-end"
    )
    assert next(iter(entries.book(language).rules)) == "game-end"


def test_the_overview_follows_a_tables_order_of_play(site):
    amber, _, table = site.seat_two(start=False)
    path = f"/rules/overview?table={table.id}"
    assert "in this order" in amber.reads(path)
    table.do("a", "configure", options={"free_order": True})
    assert ("in this order" in amber.reads(path), "may be mixed" in amber.reads(path)) == (False, True)
