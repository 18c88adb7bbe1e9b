"""This step prepares each group's table defaults, with which a new table begins in format 3.

In format 2, each browser on a server without groups had its own house rules. They are gathered into the first group, so
that none is lost.
"""

import json
from contextlib import suppress

from sqlite_utils import Database

_MOST_RULES = 20
# Beside `max`, SQLite takes the other columns from the row that holds the maximum.
_EACH_BROWSERS_LAST_TABLE = """
    select cast(record as blob), cast(state as blob) from tables
    join entries on table_id = id and seq = (select max(seq) from entries where table_id = id)
    where id in (select table_id from (select table_id, max(joined) from members group by holder))
        and group_id = 1 and at > ? order by at desc"""
_WITH_NOTICE = "select id, cast(record as blob) from tables where instr(record, '\"reunited\"')"
_DAMAGE = (ValueError, KeyError, TypeError, AttributeError)


def migrate(db: Database) -> None:
    if not db.execute("select 1 from phones where group_id = 1").fetchone():
        _gather(db)
    for table_id, stored in db.execute(_WITH_NOTICE).fetchall():
        with suppress(*_DAMAGE):
            record = json.loads(stored)
            record["notices"] = [notice for notice in record["notices"] if notice["ending"] != "reunited"]
            db.execute("update tables set record = ? where id = ?", (json.dumps(record, ensure_ascii=False), table_id))


def _gather(db: Database) -> None:
    """House rules are merged, but options and the turn limit can't be.

    The group keeps those that it last agreed, or else takes the latest table's.
    """
    stored, imported = db.execute("select customs, imported from groups where id = 1").fetchone()
    defaults = json.loads(stored)
    rules = list(defaults.get("house_rules", ()))
    for stored_record, stored_state in db.execute(_EACH_BROWSERS_LAST_TABLE, (imported,)):
        with suppress(*_DAMAGE):
            record, state = json.loads(stored_record), json.loads(stored_state)
            rules += record.get("house_rules", ())
            defaults = defaults or {"turn_limit": record.get("turn_limit", 0), "options": state.get("options", {})}
    defaults["house_rules"] = list(dict.fromkeys(rules))[:_MOST_RULES]
    db.execute("update groups set customs = ? where id = 1", (json.dumps(defaults, ensure_ascii=False),))
