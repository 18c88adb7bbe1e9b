"""Automatic backups are never overwritten, and are pruned to stay within their share of the disk."""

import os
import shutil
from datetime import datetime, timedelta
from types import SimpleNamespace

import pytest

from companion.storage import data_folder
from companion.storage.backups import automatic, whole_database
from companion.storage.database import Database
from tests.groups.support import add_card


@pytest.fixture
def database(tmp_path):
    Database(tmp_path).close()
    (tmp_path / "backups").mkdir()
    return tmp_path / data_folder.FILE_NAME


def plant(database, *names, size=0):
    for name in names:
        (database.parent / "backups" / name).write_bytes(bytes(size))


def names(database):
    return {path.name for path in data_folder.backups(database.parent)}


def test_later_backups_leave_an_earlier_one_as_it_was(site, table):
    automatic.add(site.db.path)
    (first,) = data_folder.backups(site.db.path.parent)
    before = first.read_bytes()
    for _ in range(8):
        table.damage_by_hand("b")
        automatic.add(site.db.path)
    assert first.read_bytes() == before
    assert len(names(site.db.path)) == 9


def test_months_of_hourly_backups_thin_to_hours_days_and_weeks(database):
    sunday = datetime(2020, 3, 29, 23)
    plant(database, *(f"{sunday - timedelta(hours=n):%Y-%m-%d-%H%M%S}.db" for n in range(24 * 60)))
    others = {"2019-01-01-000000-format-1.db", "2019-01-01-000000-before-restore.db", "2019 mine.db", "2019-99-99.db"}
    plant(database, "2019-01-01.db", *others)
    automatic.add(database)
    hours = {f"2020-03-29-{hour:02}0000.db" for hour in range(24)}
    days = {f"2020-03-{day}-000000.db" for day in range(24, 30)}
    mondays = {f"2020-{day}-000000.db" for day in ("03-23", "03-16", "03-09", "03-02", "02-24")}
    assert {name for name in names(database) if name < "2021"} == hours | days | mondays | others


def test_restarts_after_a_mistake_keep_the_last_backup_from_before_it(database):
    evening = {f"2020-03-27-20{minute:02}00.db" for minute in range(12)}
    plant(database, *evening, "2020-03-26-200000.db", "2020-03-26-200100.db")
    automatic.add(database)
    assert {name for name in names(database) if name < "2021"} == evening | {"2020-03-26-200000.db"}


def test_a_day_of_restarts_gives_way_to_older_backups_on_a_small_disk(database, monkeypatch):
    size = database.stat().st_size
    older = {"2020-03-02.db", "2020-03-09.db"}
    plant(database, *older, *(f"2020-03-27-20{minute:02}00.db" for minute in range(30)), size=size)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(total=100 * size, free=50 * size))
    automatic.add(database)
    assert (len(names(database)), older <= names(database)) == (10, True)


def test_backups_from_the_future_neither_stop_nor_push_out_the_others(database):
    future = [f"2999-01-{day:02}-120000.db" for day in range(1, 29)]
    plant(database, "2020-01-01.db", *future)
    for name in future:
        os.utime(database.parent / "backups" / name, (4e9, 4e9))
    automatic.add(database)
    newest = data_folder.backups(database.parent)[-1]
    assert (newest.name < "2999", newest.stat().st_size > 0) == (True, True)
    assert {"2020-01-01.db", future[-1]} <= names(database)


@pytest.mark.parametrize(("disk_in_backups", "kept"), [(45, 4), (10, 2)])
def test_the_series_takes_a_tenth_of_the_disk_but_keeps_two(database, monkeypatch, disk_in_backups, kept):
    size = database.stat().st_size
    total = disk_in_backups * size
    plant(database, *(f"2020-01-0{day}.db" for day in range(1, 8)), size=size)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(total=total, free=total // 2))
    automatic.add(database)
    assert (len(names(database)), "2020-01-07.db" in names(database)) == (kept, True)


def test_a_backup_names_damaged_cards_and_decks(site, tmp_path):
    ola = site.browser()
    ram, _ = add_card(ola, "Ram"), add_card(ola, "Ewe")
    for name in ("Herd", "Flock"):
        ola.post("/decks", data={"name": name, "names": "Ram"})
    with site.db.writing():
        site.db.execute("update cards set card = cast(x'7bff' as text) where id = ?", (ram,))
        site.db.execute("update decks set lines = '[1]', name = name || char(27) where name = 'Herd'")
    assert whole_database.back_up(site.db.path.parent, tmp_path / "copy.db") == [
        f"card {ram} ('ram', in group 1)",
        r"deck 1 ('Herd\x1b', in group 1)",
    ]
