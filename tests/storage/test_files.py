"""Backups restore whole, and a damaged or newer database is refused and left unchanged."""

import sqlite3
import threading
from contextlib import closing

import pytest

from companion.problems import CannotRun
from companion.storage.data_folder import FILE_NAME
from companion.storage.database import Database
from tests.support.server import JsonTable, Server, run


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def execute(statement):
    def spoil(path):
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.execute(statement)

    return spoil


def overwrite(at, data):
    return lambda path: path.write_bytes(path.read_bytes()[:at] + data + path.read_bytes()[at + len(data) :])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (execute("pragma user_version = 99"), "newer release"),
        (
            execute("insert into _sqlite_migrations (migration_set, name) values ('herdstone', 'later')"),
            "newer release",
        ),
        (execute("drop table _sqlite_migrations"), "not a Herdstone"),
        (overwrite(0, b"not a database at all"), "damaged"),
        (overwrite(4096 * 4, b"\xff" * 8192), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:10_000]), "damaged"),
    ],
)
def test_a_newer_or_damaged_database_is_refused_untouched(tmp_path, spoil, cause):
    Database(tmp_path).close()
    spoil(tmp_path / FILE_NAME)
    before = contents(tmp_path)
    with pytest.raises(CannotRun, match=cause):
        Database(tmp_path)
    assert contents(tmp_path) == before


def test_a_backup_made_while_moves_land_restores_whole(server, tmp_path):
    table = JsonTable.open(server, start=True)
    server.call("POST", "/library/example")
    states, stop = [table.state()], threading.Event()

    def keep_playing():
        while not stop.is_set() and len(states) < 3000:
            states.append(table.damage_by_hand("b", 0))

    playing = threading.Thread(target=keep_playing)
    playing.start()
    backed_up = run("backup", tmp_path / "copy.db", "--data", server.folder)
    stop.set()
    playing.join()
    assert backed_up.returncode == 0, backed_up.stderr
    assert run("restore", tmp_path / "copy.db", "--data", tmp_path / "new").returncode == 0
    with Server(tmp_path / "new") as restored:
        assert JsonTable(restored, table.id, table.tokens).state() in states
        assert "A legal deck" in restored.call("GET", "/decks/1")[1]


def test_backup_and_restore_never_overwrite(tmp_path):
    data, copy, junk = tmp_path / "data", tmp_path / "copy.db", tmp_path / "junk.db"
    Database(data).close()
    junk.write_text("precious")
    assert run("backup", copy, "--data", data).returncode == 0
    before = contents(data)
    for arguments, cause in (
        (("backup", junk, "--data", data), "already exists"),
        (("backup", tmp_path / "x.db", "--data", tmp_path / "nowhere"), "no Herdstone data"),
        (("restore", copy, "--data", data), "not empty"),
        (("restore", junk, "--data", tmp_path / "fresh"), "damaged"),
    ):
        done = run(*arguments)
        assert (done.returncode, cause in done.stderr, done.stderr.count("\n")) == (1, True, 1)
    assert (contents(data), junk.read_text(), (tmp_path / "fresh").exists()) == (before, "precious", False)


def test_a_backup_names_a_damaged_game(site, table, tmp_path):
    whole = JsonTable.open(site, start=True)
    with site.db.writing():
        site.db.execute("update entries set state = replace(state, 'sides', 'sid') where table_id = ?", (table.id,))
    done = run("backup", tmp_path / "copy.db", "--data", site.db.path.parent)
    assert (done.returncode, table.id in done.stderr, whole.id in done.stderr) == (0, True, False)
