"""One damaged game affects only itself, and is reported."""

import pytest

from companion import rescue
from companion.storage import games
from companion.web.plumbing.site import Settings

SPOIL = "update {} set {column} = cast(substr({column}, 1, 9) || x'ff' || substr({column}, 11) as text) where {} = ?"


@pytest.mark.parametrize(
    ("place", "column"), [(("tables", "id"), "record"), *((("entries", "table_id"), c) for c in ("state", "facts"))]
)
def test_one_bad_byte(site, capsys, place, column):
    amber, blue, spoiled = site.seat_two()
    code = amber.record.code
    with site.db.writing():
        site.db.execute(SPOIL.format(*place, column=column), (spoiled.id,))
    site.hall.forget([spoiled.id])
    reply = amber.get(amber.path)
    assert (reply.status_code, "This game is damaged" in reply.text) == (503, True)
    assert "damaged" in amber.reads("/")
    amber.open_table()
    blue.join(amber)
    amber.do("start")
    with site.app.app_context():
        rescue.list_tables(site.db, Settings(), None)
    listed = capsys.readouterr().out
    assert (f"Damaged, and left out: {code}." in listed, f"{amber.record.code}  Amber v Blue" in listed) == (True, True)
    assert games.damaged_ids(site.db) == [spoiled.id]
