"""These tests cover the data folder.

The database file is complete by itself, a used folder is never mistaken for a new one, and every error names its cause.
"""

import os
import shutil
import signal
import sqlite3
import subprocess
import threading
import time
from contextlib import closing
from pathlib import PureWindowsPath

import gevent
import pytest
from gevent.event import Event

from companion.host import database_upkeep, shutdown
from companion.host.server import give_up_option
from companion.problems import CannotRun
from companion.storage import data_folder, integrity, prepare
from companion.storage.backups import automatic, whole_database
from companion.storage.data_folder import FILE_NAME
from companion.storage.database import Database
from tests.support.client import Site
from tests.support.server import ROOT, JsonTable, Server, run
from tests.support.waiting import wait_until

FORMAT_1 = ROOT / "tests" / "formats" / "format-1.db"


def state_in_a_copy(data, table, tmp_path):
    copied = tmp_path / f"copy-{time.monotonic_ns()}"
    copied.mkdir()
    shutil.copy(data / FILE_NAME, copied)
    site = Site(copied)
    status, state = site.call("GET", table.path, token=table.tokens["a"])
    site.db.close()
    return state if status == 200 else None


@pytest.mark.parametrize("name", [name for name in ("SIGHUP", "SIGTERM", "SIGINT") if os.name != "nt"])
def test_the_file_alone_holds_everything_after_an_orderly_stop(server, tmp_path, name):
    table = JsonTable.open(server, start=True)
    confirmed = [table.damage_by_hand("b") for _ in range(5)][-1]
    server.process.send_signal(getattr(signal, name))
    assert server.process.wait(10) == 0
    assert state_in_a_copy(server.folder, table, tmp_path) == confirmed
    whole_database.restore(data_folder.backups(server.folder)[-1], tmp_path / "restored")
    assert state_in_a_copy(tmp_path / "restored", table, tmp_path) == confirmed


@pytest.mark.skipif(os.name == "nt", reason="Windows lets nobody move an open file")
def test_a_file_that_is_moved_away_takes_every_confirmed_move_along(server, tmp_path):
    table = JsonTable.open(server, start=True)
    confirmed = table.damage_by_hand("b")
    (server.folder / FILE_NAME).rename(tmp_path / FILE_NAME)
    status, reply = table.send("a", {"type": "end_turn"})
    assert (status, "moved or deleted" in reply["message"]) == (503, True)
    server.stop()
    assert state_in_a_copy(tmp_path, table, tmp_path) == confirmed
    assert not (server.folder / FILE_NAME).exists()


@pytest.mark.slow
def test_soon_after_the_last_move_the_file_alone_holds_everything_and_has_a_backup(server, tmp_path):
    table = JsonTable.open(server, start=True)
    confirmed = table.damage_by_hand("b")
    assert database_upkeep.CHECKPOINT_EVERY < database_upkeep.FIRST_BACKUP_AFTER < 10
    wait_until(lambda: data_folder.backups(server.folder), 30)
    assert state_in_a_copy(server.folder, table, tmp_path) == confirmed
    whole_database.restore(data_folder.backups(server.folder)[-1], tmp_path / "restored")
    assert state_in_a_copy(tmp_path / "restored", table, tmp_path) == confirmed


def test_a_closed_window_waits_for_the_server_to_finish():
    asked, done, answers = Event(), threading.Event(), []
    handle = shutdown.console_handler(asked, done)
    assert handle(0) is False  # Python itself handles Ctrl-C.
    windows = threading.Thread(target=lambda: answers.append(handle(2)))
    windows.start()
    with gevent.Timeout(4):  # The timer also keeps the event loop alive while only a thread can wake it.
        asked.wait()
    assert answers == []
    done.set()
    windows.join()
    assert answers == [True]


def header_only(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("pragma journal_mode = wal")


@pytest.mark.parametrize("spoil", [os.unlink, header_only, lambda path: path.write_bytes(b"")])
def test_a_folder_that_has_held_data_is_not_taken_for_new_and_its_backup_is_named(tmp_path, spoil):
    Database(tmp_path).close()
    automatic.add(tmp_path / FILE_NAME)
    spoil(tmp_path / FILE_NAME)
    (newest,) = data_folder.backups(tmp_path)
    with pytest.raises(CannotRun, match=newest.name):
        Database(tmp_path)
    (tmp_path / FILE_NAME).unlink(missing_ok=True)
    whole_database.restore(newest, tmp_path)
    Database(tmp_path).close()


def test_an_empty_file_copied_into_a_new_folder_is_refused(tmp_path):
    (tmp_path / FILE_NAME).touch()
    with pytest.raises(CannotRun, match="is empty"):
        Database(tmp_path)


@pytest.mark.parametrize("at", [3, 20, 45, 9000])
def test_a_bad_byte_in_the_wal_is_reported(site, table, tmp_path, caplog, at):
    table.damage_by_hand("b")
    crashed = tmp_path / "crashed"
    crashed.mkdir()
    shutil.copy(site.db.path, crashed)
    wal_bytes = bytearray(site.db.path.with_name(f"{FILE_NAME}-wal").read_bytes())
    wal_bytes[at] ^= 0xFF
    (crashed / f"{FILE_NAME}-wal").write_bytes(wal_bytes)
    Database(crashed).close()
    assert "are lost" in caplog.text
    assert [path.read_bytes() for path in (crashed / "backups").iterdir()] == [wal_bytes]


def test_a_sound_wal_is_not_reported(site, table, caplog):
    Database(site.db.path.parent).close()
    assert not caplog.text


def test_a_wal_that_was_restarting_at_a_kill_is_not_reported(site, table, tmp_path, caplog):
    wal = site.db.path.with_name(f"{FILE_NAME}-wal")
    site.db.execute("pragma wal_checkpoint(passive)")
    old_frames = wal.read_bytes()[32:]
    table.damage_by_hand("b")
    crashed = tmp_path / "crashed"
    crashed.mkdir()
    shutil.copy(site.db.path, crashed)
    (crashed / wal.name).write_bytes(wal.read_bytes()[:32] + old_frames)
    Database(crashed).close()
    assert not caplog.text


def test_a_migration_that_is_killed_halfway_is_made_again(tmp_path, monkeypatch):
    def die_with_pages_written(connection):
        connection.executescript(
            "pragma cache_size = 1; begin; insert into _sqlite_migrations values (2, 'herdstone', 'format_2', '');"
            "update cards set text = zeroblob(9000)"
        )
        shutil.copytree(tmp_path / "data", tmp_path / "killed")
        raise InterruptedError

    whole_database.restore(FORMAT_1, tmp_path / "data")
    monkeypatch.setattr(prepare, "_migrate", die_with_pages_written)
    with pytest.raises(CannotRun):
        Database(tmp_path / "data")
    monkeypatch.undo()
    site = Site(tmp_path / "killed")
    assert "A legal deck" in site.browser().reads("/decks/1")
    site.db.close()


def test_no_migration_runs_under_another_server(tmp_path):
    whole_database.restore(FORMAT_1, tmp_path)
    with data_folder.reserved(tmp_path):
        assert "Another server" in run("tables", "--data", tmp_path).stderr
    assert integrity.require_sound(tmp_path / FILE_NAME) == 1


def test_an_upgrade_is_refused_while_another_process_has_the_file_open_and_loses_nothing(tmp_path):
    whole_database.restore(FORMAT_1, tmp_path)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as other:
        other.executescript("pragma journal_mode = wal; update decks set name = 'Before' where id = 1")
        assert "Another server" in run("--port", "0", "--host", "127.0.0.1", "--data", tmp_path).stderr
        assert (integrity.require_sound(tmp_path / FILE_NAME), data_folder.backups(tmp_path)) == (1, [])
        other.executescript("update decks set name = name || ' and after' where id = 1")
        # A copy of both files is what a kill of the other process would leave.
        shutil.copytree(tmp_path, killed := tmp_path / "killed", ignore=shutil.ignore_patterns("killed", "*-shm"))
    Database(killed).close()
    (backup,) = data_folder.backups(killed)
    for file in (killed / FILE_NAME, backup):
        with closing(integrity.read_only(file)) as connection:
            assert connection.execute("select name from decks where id = 1").fetchone() == ("Before and after",)


def test_a_write_by_another_process_fails_no_move(site, table):
    with closing(sqlite3.connect(site.db.path, timeout=0)) as other, site.db.writing():
        site.db.execute("select count(*) from entries").fetchall()
        with pytest.raises(sqlite3.OperationalError, match="locked"):
            other.execute("delete from seat_keys")
        site.db.execute("delete from seat_keys")


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=3m", "tmpfs", disk]
    if not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("making a small disk needs Linux and root")
    yield disk
    subprocess.run(["umount", "-l", disk], check=True)


@pytest.mark.slow
def test_a_full_disk_is_called_full_and_can_be_backed_up(small_disk, tmp_path):
    data = small_disk / "data"
    with Server(data) as server:
        table = JsonTable.open(server, start=True)
        confirmed = table.damage_by_hand("b")
    (data / f"{FILE_NAME}-shm").unlink()
    with pytest.raises(OSError, match="No space"):
        (small_disk / "filler").write_bytes(bytes(4_000_000))
    refused = run("--port", "0", "--host", "127.0.0.1", "--data", data)
    assert ("is full" in refused.stderr, "restore" in refused.stderr.lower()) == (True, False)
    assert run("backup", tmp_path / "safe" / FILE_NAME, "--data", data).returncode == 0
    assert state_in_a_copy(tmp_path / "safe", table, tmp_path) == confirmed
    assert "disk is full" in run("backup", small_disk / "copy.db", "--data", data).stderr


@pytest.mark.parametrize(
    ("path", "address"),
    [(r"\\nas\gry\a b.db", "file:////nas/gry/a%20b.db"), (r"C:\gry\a#.db", "file:///C:/gry/a%23.db")],
)
def test_a_windows_path_makes_a_uri_with_no_host(path, address):
    assert integrity.file_uri(PureWindowsPath(path)) == address


def test_dead_phones_time_out_on_every_system():
    assert [give_up_option(system) for system in ("linux", "darwin", "win32")] == [(18, 15000), (128, 15), (5, 15)]
