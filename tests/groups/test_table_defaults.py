"""These tests cover who changes a group's house rules and options, and that an upgrade keeps them."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from companion.engine.state import Options
from companion.storage import stored_groups
from companion.storage.backups import whole_database
from companion.storage.stored_groups import TableDefaults
from tests.groups.support import as_script, group_of, link
from tests.support.client import Site
from tests.support.server import ROOT

FORMATS = ROOT / "tests" / "formats"


@pytest.fixture
def pair(public):
    ola, guest = public.browser(), public.browser()
    ola.open_table()
    ola.propose("add_house_rule", text="Tea")
    guest.join(ola)
    return ola, guest


def test_a_guests_changes_stay_at_the_table_and_dropping_needs_a_yes(pair):
    ola, guest = pair
    guest.propose("drop_house_rule", text=" Tea")
    assert ola.record.house_rules == ("Tea",)
    ola.answer()
    guest.propose("add_house_rule", text="Coffee")
    guest.propose("set_option", option="free_order", value=True)
    assert as_script(guest, {"type": "configure", "options": {"own_die": True}}) == 200
    ola.propose("limit_turns", seconds=60)
    assert ola.record.house_rules == ("Coffee",)
    assert stored_groups.table_defaults(group_of(ola)) == TableDefaults(("Tea",), 60)
    ola.open_table()
    guest.join(ola)
    assert (ola.record.house_rules, ola.site.registry.table(ola.table_id).state.options) == (("Tea",), Options())


def test_a_script_with_the_link_begins_with_the_defaults(public, pair):
    opened = public.call("POST", "/api/tables", {"group": link(pair[0]), "options": {"own_die": True}})[1]
    state = public.call("GET", f"/api/tables/{opened['table']}", token=opened["token"])[1]
    assert (state["house_rules"], state["options"]["own_die"]) == (["Tea"], True)


def test_without_groups_every_browser_changes_the_defaults_and_no_script_does(site, table):
    table.do("a", "propose", terms={"to": "add_house_rule", "text": "Coffee"})
    table.do("b", "propose", terms={"to": "add_house_rule", "text": "Coffee"})
    ola, jan = site.browser(), site.browser()
    ola.open_table()
    ola.propose("add_house_rule", text="Tea")
    jan.open_table()
    assert jan.record.house_rules == ("Tea",)


@pytest.mark.parametrize("sample", ["format-1", "format-2"])
def test_an_upgrade_keeps_every_browsers_house_rules(tmp_path, sample):
    old = shutil.copy(FORMATS / f"{sample}.db", tmp_path / "old.db")
    table_id = json.loads((FORMATS / f"{sample}.json").read_text())["running"]["table"]
    with closing(sqlite3.connect(old)) as stored, stored:
        stored.execute(
            "update tables set record = json_set(record, '$.house_rules', json(?), '$.notices', json(?)) where id = ?",
            ('["Żubr"]', '[{"to": "a", "ending": "reunited"}]', table_id),
        )
    whole_database.restore(tmp_path / "old.db", tmp_path / "data")
    site = Site(tmp_path / "data")
    (browser := site.browser()).open_table()
    assert set(browser.record.house_rules) == {"Goats never lie", "Żubr"}
    assert site.registry.table(table_id).record.notices == ()
    site.db.close()
