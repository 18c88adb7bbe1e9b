"""These tests cover the limits on positions, groups and the disk, and what housekeeping clears."""

import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from companion.groups import deletion
from companion.storage import space_limits, stored_pictures, stored_scans
from companion.storage.backups import group_restore
from companion.storage.database import Database
from companion.tables import size_limits
from companion.web.common import guards
from tests.scan.support import file_of
from tests.support.game import do, minion

HUGE = minion(1, 5, deathrattle=[do("manual", text="x" * 1000)] * 39)
COUNTED = {
    "tables": "record",
    "entries": "move facts state",
    "replayed": "move facts state",
    "cards": "card text search",
    "card_versions": "card text",
    "decks": "name lines",
    "pictures": "image tile",
    "scans": "review",
    "scanned_cards": "reading crop picture tile",
    "results": "name opponent deck cards",
}


def assert_totals_are_true(db):
    counted = 0
    for kind, columns in COUNTED.items():
        for row in db.execute(f"select {columns.replace(' ', ', ')} from {kind}").fetchall():
            counted += 100 + sum(len(one.encode() if isinstance(one, str) else one or b"") for one in row)
    assert db.execute("select sum(bytes) from groups").fetchone()[0] == counted


def play(browser, card):
    return browser.send({"type": "play", "card": card, "force": True})


def fill(site, browser, megabytes, column="bytes"):
    with site.db.writing():
        site.db.execute(f"update groups set {column} = ? where id = ?", (megabytes * 10**6, browser.record.group))


def test_the_total_follows_games_cards_pictures_and_deletions(public):
    amber, _, _ = public.seat_two()
    other, _, _ = public.seat_two()
    assert amber.post("/pictures", data=file_of()).status_code < 300
    amber.do("play", card=minion(name="Żubr"))
    amber.do("undo")
    amber.do("play", card=minion(name="Żubr"))
    amber.do("concede")
    public.seat_two(start=False)
    assert_totals_are_true(public.db)
    with public.db.writing():
        public.db.execute("update tables set created = 0")
    public.registry.clear_unstarted()
    deletion.delete(public.registry, other.record.group)
    assert_totals_are_true(public.db)


@pytest.mark.parametrize("number", [1, 2])
def test_an_upgrade_counts_what_is_stored(tmp_path, number):
    shutil.copy(Path(__file__).parents[1] / "formats" / f"format-{number}.db", tmp_path / "herdstone.db")
    db = Database(tmp_path)
    assert_totals_are_true(db)
    assert space_limits.group_bytes(db) > 0
    db.close()


def test_a_restored_group_is_counted_once(public, tmp_path):
    amber, _, _ = public.seat_two()
    with closing(sqlite3.connect(public.db.path)) as live, closing(sqlite3.connect(tmp_path / "copy.db")) as copy:
        live.backup(copy)
    group_restore.restore(tmp_path / "copy.db", public.db.path.parent, amber.record.group, "ABC")
    assert_totals_are_true(public.db)


def test_a_fourth_card_of_40_kb_is_refused_and_the_game_goes_on(site):
    amber, _, _ = site.seat_two()
    assert [play(amber, HUGE).status_code for _ in range(3)] == [200] * 3
    refused = play(amber, HUGE)
    assert refused.status_code == 429
    assert "128 kB" in refused.text
    assert len(site.registry.table(amber.table_id).state.minions()) == 3
    amber.do("end_turn")


def test_a_game_stored_past_the_limits_is_played_to_its_end(site, monkeypatch):
    amber, blue, table = site.seat_two()
    with monkeypatch.context() as earlier:
        earlier.setattr(size_limits, "MAX_POSITION", 10**9)
        assert [play(amber, HUGE).status_code for _ in range(7)] == [200] * 7
    fill(site, amber, 20_000)
    fill(site, amber, 20_000, "bytes_at_upgrade")
    assert amber.get(amber.path).status_code == 200
    amber.do("end_turn")
    assert play(blue, HUGE).status_code == 429
    assert play(blue, minion()).status_code == 200
    blue.do("end_turn")
    amber.do("attack", attacker="m1", target="b", force=True)
    blue.do("concede")
    assert site.registry.table(table.id).state.winner == "a"


def test_a_full_group_takes_nothing_new_and_finishes_its_games(public):
    amber, blue, _ = public.seat_two()
    fill(public, amber, 1000)
    for path in ("/tables", "/pictures", "/scan", "/library/import", f"{amber.path}/camera"):
        reply = amber.post(path, data=file_of())
        assert (reply.status_code, "1000 MB" in reply.text) == (429, True), path
    amber.do("end_turn")
    public.seat_two()
    fill(public, amber, 1100)
    assert blue.send({"type": "end_turn"}).status_code == 429
    blue.do("concede")


@pytest.mark.parametrize("restarted", [False, True])
def test_one_game_cannot_fill_its_group(public, monkeypatch, restarted):
    monkeypatch.setattr(size_limits, "LOG_MEGABYTES", 1)
    amber, blue, _ = public.seat_two()
    play(amber, HUGE)
    for health in range(100, 140):  # Each entry holds the card's 39 kB.
        if restarted:
            public.registry.forget([amber.table_id])
        reply = blue.send({"type": "correct", "target": "b", "set": {"health": health}})
    assert (reply.status_code, "log is full (1 MB)" in reply.text.replace("&#39;", "'")) == (429, True)
    assert 10**6 <= space_limits.group_bytes(public.db.within(amber.record.group)) < 1.1 * 10**6
    blue.do("concede")
    amber.open_table()
    blue.join(amber)
    amber.do("start")


def test_a_low_disk_refuses_groups_and_uploads_then_tables_and_never_moves(public, monkeypatch):
    amber, _, _ = public.seat_two()
    disk = SimpleNamespace(total=10**11, free=400 * 10**6)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: disk)
    assert set(public.app.view_functions) >= guards.UPLOADS
    for path in ("/pictures", "/scan", "/library/import", "/groups/import", f"{amber.path}/camera"):
        reply = amber.post(path, data=file_of())
        assert (reply.status_code, "nearly full" in reply.text) == (503, True), path
    assert public.browser().post("/tables").status_code == 503
    assert amber.post("/tables").status_code == 303
    disk.free = 50 * 10**6
    assert amber.post("/tables").status_code == 503
    amber.do("end_turn")


def test_housekeeping_clears_unused_pictures_and_expired_reviews(public):
    amber, _, _ = public.seat_two()
    db, now = public.db.within(amber.record.group), time.time()
    with db.writing():
        for number in range(120):
            stored_pictures.insert(db, f"{number:032x}", now - 25 * 3600, b"whole", b"tile")
        stored_pictures.insert(db, "f" * 32, now - 23 * 3600, b"whole", b"tile")
        for name, expires in (("old", now - 1), ("new", now + 60)):
            stored_scans.insert(db, name, "holder", expires, b"{}")
            stored_scans.add_card(db, name, b"{}", b"crop", None)
    amber.do("play", card=minion(name="Ibex", picture="0" * 32))
    deletion.clear_unused(public.registry)
    assert {row[0] for row in db.execute("select id from pictures")} == {"0" * 32, "f" * 32}
    assert db.execute("select scan_id from scanned_cards").fetchall() == [("new",)]
    assert_totals_are_true(db)


def test_a_downloaded_game_holds_no_control_characters(site):
    amber, _, _ = site.seat_two()
    name = "Żubr\x1b[2J\x9b1m\x07\x7f\u202e"
    amber.do("play", card=minion(name=name))
    text, document = (amber.get(f"{amber.path}/game.{kind}") for kind in ("txt", "json"))
    assert "Żubr" in text.text
    assert (text.text + document.text).replace("\n", "").isprintable()
    assert document.json["entries"][-1]["move"]["card"]["name"] == name
