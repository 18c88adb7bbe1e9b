"""One group comes back from a backup, and the others are not rolled back."""

import shutil
from contextlib import closing

import pytest

from companion.cli import main
from companion.storage import group_deletion, stored_cards, stored_decks, stored_games, stored_groups, stored_results
from companion.storage.backups import copying, whole_database
from companion.storage.database import Database
from tests.groups.support import add_card, begin, group_of, names_in
from tests.scan.support import file_of
from tests.support.client import Site
from tests.support.game import minion
from tests.support.server import ROOT, Server


@pytest.fixture
def host(tmp_path):
    site = Site(tmp_path / "host", groups=True)
    yield site
    site.db.close()


def furnish(site, name, member=None):
    member, guest = member or site.browser(), site.browser()
    add_card(member, name, picture=member.post("/pictures", data=file_of()).json["picture"])
    add_card(member, "Shepherd")
    db = group_of(member)
    with db.writing():
        stored_cards.remove(db, stored_cards.by_key(db, "@shepherd").id)
        stored_cards.bring_back(db, db.execute("select max(id) from cards").fetchone()[0])
    member.post("/decks", data={"name": "Herd", "names": name})
    member.open_table(name="Ola")
    guest.join(member, name="Jan")
    member.do("pick_deck", deck=stored_decks.every(db)[0].id)
    member.do("configure", first="a")
    member.do("start")
    member.do("play", card=minion(name=name, cost=1))
    guest.do("concede")
    return member


def rows(db):
    kinds = db.execute("select name from sqlite_master where type = 'table' and name != 'sqlite_sequence'").fetchall()
    return {kind: sorted(db.execute(f"select * from {kind}").fetchall(), key=repr) for (kind,) in kinds}


def restore(site, file, *group):
    return main(["restore-group", str(file), *map(str, group), "--data", str(site.db.path.parent)])


def test_a_backups_groups_are_listed_with_no_data_folder(tmp_path, capsys):
    sample, data = ROOT / "tests" / "formats" / "format-2.db", tmp_path / "none"
    file = shutil.copy(sample, tmp_path / "backup.db")
    assert main(["restore-group", str(file), "--data", str(data)]) == 0
    assert ("Group 1:" in capsys.readouterr().out, data.exists()) == (True, False)


def test_a_deleted_group_comes_back_row_for_row_and_the_others_keep_what_is_new(host, tmp_path, capsys):
    ola, other = furnish(host, "Ram"), furnish(host, "Ewe")
    group = group_of(ola).group
    whole_database.back_up(host.db.path.parent, file := tmp_path / "copy.db")
    add_card(other, "Later")
    begin(other, host.browser())
    before = rows(host.db)
    ola.post(f"/groups/{group}/delete")
    assert rows(host.db) != before
    assert restore(host, file) == 0
    assert f"Group {group}: name '', players ['Ola']" in capsys.readouterr().out
    assert restore(host, file, group) == 0
    assert rows(host.db) == before
    assert "Ram" in ola.reads("/library")


@pytest.mark.parametrize("newcomer", [False, True])
def test_both_groups_read_as_before_when_the_other_was_busy_after_the_mistake(host, tmp_path, newcomer):
    def pages(member):
        db = group_of(member)
        own = (f"/decks/{stored_decks.every(db)[0].id}", f"/library/{stored_cards.by_key(db, '@shepherd').id}")
        return [member.reads(path) for path in ("/library", "/group", "/", *own)]

    if not newcomer:
        add_card(other := host.browser(), "Lamb")
    ola = furnish(host, "Ram")
    group, hers = group_of(ola).group, pages(ola)
    whole_database.back_up(host.db.path.parent, file := tmp_path / "copy.db")
    ola.post(f"/groups/{group}/delete")
    other = furnish(host, "Ewe", None if newcomer else other)
    theirs = pages(other)
    assert restore(host, file, group) == 0
    assert (pages(ola), pages(other)) == (hers, theirs)
    add_card(ola, "Later")
    assert ("Ram" in hers[0], "Later" in pages(ola)[0], pages(other)) == (True, True, theirs)


def test_a_group_that_still_exists_is_replaced_after_a_backup(host, tmp_path):
    ola = furnish(host, "Ram")
    whole_database.back_up(host.db.path.parent, file := tmp_path / "copy.db")
    before, db = rows(host.db), group_of(ola)
    add_card(ola, "Later")
    begin(ola, host.browser())
    with db.writing():
        stored_groups.set_key(db, "another")
    assert restore(host, file, db.group) == 0
    assert rows(host.db) == before
    (kept,) = host.db.path.parent.glob("backups/*-before-restore.db")
    assert b"Later" in kept.read_bytes()


def test_ids_and_codes_that_another_group_has_taken_are_changed_everywhere(host, tmp_path):
    elsewhere = Site(tmp_path / "elsewhere", groups=True)
    ola, other = furnish(elsewhere, "Ram"), furnish(host, "Ewe")
    old, code = group_of(ola), stored_games.code_of(host.db, other.table_id)
    assert old.group == group_of(other).group
    key, ram_then = stored_groups.group(old).key, stored_cards.by_key(old, "@ram").id
    with old.writing():
        old.execute("update tables set code = ?", (code,))
        old.execute("update cards set links = json_object('@ram', ?) where key = '@shepherd'", (ram_then,))
    whole_database.back_up(old.path.parent, file := tmp_path / "copy.db")
    copied = rows(old)
    elsewhere.db.close()
    before = rows(host.db)
    for _ in range(2):
        assert restore(host, file, old.group) == 0
    after = rows(host.db)
    assert all(set(before[kind]) <= set(after[kind]) for kind in before)
    # `card_totals` is left out, because the empty first group has a total too.
    kinds = {*group_deletion.sql_tables(host.db), "entries", "plays"} - {"card_totals"}
    assert {kind: len(after[kind]) - len(before[kind]) for kind in kinds} == {kind: len(copied[kind]) for kind in kinds}
    db = host.db.within(stored_groups.by_key(host.db, key).id)
    assert names_in(db) == ["Ram", "Shepherd"]
    ram, (deck,), record = stored_cards.by_key(db, "@ram"), stored_decks.every(db), stored_games.table(db, ola.table_id)
    assert (record.group, record.code) == (db.group, stored_games.code_of(db, ola.table_id))
    assert record.code != code
    assert (record.players["a"].deck.id, record.players["a"].deck.lines[0].id) == (deck.id, ram.id)
    assert deck.lines[0].id == ram.id
    assert stored_results.cards_of(db, ola.table_id, "a") == (f"{ram.id}@ram",)
    query = "select links from cards where group_id = ? and key = '@shepherd'"
    assert db.execute(query, (db.group,)).fetchall() == [(f'{{"@ram":{ram.id}}}',)]
    strays = (
        "select 1 from card_versions join cards on cards.id = card_id where cards.group_id != card_versions.group_id"
    )
    assert not db.execute(strays).fetchall()


@pytest.mark.parametrize("number", [1, 2])
def test_a_backup_in_an_older_format_is_upgraded_but_not_changed(host, tmp_path, number):
    file = ROOT / "tests" / "formats" / f"format-{number}.db"
    before = file.read_bytes()
    assert restore(host, file, 1) == 0
    whole_database.restore(file, tmp_path / "whole")
    with closing(Database(tmp_path / "whole")) as whole:
        assert names_in(host.db) == names_in(whole) != []
        assert group_deletion.table_ids(host.db) == group_deletion.table_ids(whole)
    assert (file.read_bytes(), stored_games.damaged_ids(host.db)) == (before, [])


def test_a_wrong_number_or_file_changes_nothing(host, tmp_path, capsys):
    whole_database.back_up(host.db.path.parent, file := tmp_path / "copy.db")
    before = rows(host.db)
    assert [restore(host, file, 7), restore(host, file, 10**30), restore(host, tmp_path / "none.db", 1)] == [1, 1, 1]
    assert (capsys.readouterr().err.count("has no group"), rows(host.db)) == (2, before)


def abandon_a_copy(data):
    (left := data / ".restoring-killed").mkdir()
    (left / "herdstone.db").write_bytes(b"half")


@pytest.mark.parametrize("number", [(), (1,)])
def test_the_copy_that_a_killed_restore_left_is_cleared_by_the_next(host, tmp_path, number):
    whole_database.back_up(data := host.db.path.parent, file := tmp_path / "copy.db")
    abandon_a_copy(data)
    assert restore(host, file, *number) == 0
    assert not list(data.glob(".restoring-*"))


def test_a_starting_server_clears_an_abandoned_copy_but_not_one_in_use(host):
    with copying.scratch_folder(data := host.db.path.parent) as in_use:
        copying.clear_unfinished(data)
        assert in_use.is_dir()
    abandon_a_copy(data)
    copying.clear_unfinished(data)
    assert not list(data.glob(".restoring-*"))


def test_restoring_a_group_is_refused_under_a_running_server(tmp_path, capsys):
    with Server(tmp_path / "data") as server:
        whole_database.back_up(server.folder, file := tmp_path / "copy.db")
        assert main(["restore-group", str(file), "1", "--data", str(server.folder)]) == 1
    assert "Stop it" in capsys.readouterr().err
