"""One damaged game, card or deck affects only itself, and is reported."""

import sqlite3
from contextlib import closing

import pytest

from companion import seat_links
from companion.storage import stored_games
from companion.storage.backups import whole_database
from companion.web.common.site import Settings
from tests.library.support import add, library, make_deck
from tests.support.client import Site
from tests.support.server import ROOT

SPOIL = "update {} set {column} = cast(substr({column}, 1, 9) || x'ff' || substr({column}, 11) as text) where {} = ?"


@pytest.mark.parametrize(
    ("place", "column"), [(("tables", "id"), "record"), *((("entries", "table_id"), c) for c in ("state", "facts"))]
)
def test_one_bad_byte_in_a_game(site, capsys, place, column):
    amber, blue, spoiled = site.seat_two()
    code = amber.record.code
    with site.db.writing():
        site.db.execute(SPOIL.format(*place, column=column), (spoiled.id,))
    site.registry.forget([spoiled.id])
    reply = amber.get(amber.path)
    assert (reply.status_code, "This game is damaged" in reply.text) == (503, True)
    assert "damaged" in amber.reads("/")
    amber.open_table()
    blue.join(amber)
    amber.do("start")
    with site.app.app_context():
        seat_links.list_tables(site.db, Settings(), None)
    listed = capsys.readouterr().out
    assert (f"Damaged, and left out: {code}." in listed, f"{amber.record.code}  Amber v Blue" in listed) == (True, True)
    assert stored_games.damaged_ids(site.db) == [spoiled.id]


def test_one_bad_byte_in_a_card_a_deck_and_a_result(site, caplog):
    amber, blue, _ = site.seat_two()
    ram, _ = add(amber, "Ram"), add(amber, "Yak")
    deck = make_deck(amber, "Ram", "Yak")
    blue.do("concede")
    with site.db.writing():
        for kind, column, row in (("cards", "card", ram), ("decks", "lines", deck), ("results", "cards", 1)):
            site.db.execute(SPOIL.format(kind, "rowid", column=column), (row,))
    pages = ("/library", f"/library/{ram}", "/library/export.csv", "/decks", "/group", "/groups/1/export")
    assert {amber.get(page).status_code for page in pages} == {200}
    assert f"deck {deck} is damaged" in caplog.text
    add(amber, "Ram", attack=4, at=ram)
    assert library(site) == [("Ram", 4), ("Yak", 1)]


def test_a_damaged_card_stops_no_migration(tmp_path):
    whole_database.restore(ROOT / "tests" / "formats" / "format-1.db", tmp_path)
    with closing(sqlite3.connect(tmp_path / "herdstone.db")) as old, old:
        old.execute(SPOIL.format("cards", "id", column="card"), (1,))
    site = Site(tmp_path)
    assert len(library(site)) == 35
    site.db.close()


def test_a_damaged_deck_stops_no_migration(tmp_path):
    whole_database.restore(ROOT / "tests" / "formats" / "format-1.db", tmp_path)
    with closing(sqlite3.connect(tmp_path / "herdstone.db")) as old, old:
        old.execute(SPOIL.format("decks", "id", column="lines"), (1,))
    site = Site(tmp_path)
    assert "0 of 32 cards" in site.browser().reads("/decks/1")
    site.db.close()
