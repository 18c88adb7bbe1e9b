"""The end of a group: deleted by a member, or expired because it holds nothing. What it no longer uses goes too."""

import itertools
import time
from collections.abc import Callable
from functools import partial

from companion.groups import membership
from companion.runtime.pacing import paced, pause
from companion.scan import keeping
from companion.scan.pictures import UNUSED_SECONDS
from companion.storage import groups, pictures, purging
from companion.storage.database import FIRST_GROUP, Database
from companion.tables.hall import Hall

EMPTY_DAYS = 7
_PICTURES_AT_ONCE = 50


def _in_steps(db: Database, step: Callable[[], bool]) -> None:
    for _ in paced(itertools.count()):
        with db.writing():
            if not step():
                return


def delete(hall: Hall, group: int) -> None:
    """Nobody can reach it after the first step. If the rest is cut short, `keep_house` finishes it."""
    db = hall.db.within(group)
    with db.writing():
        groups.set_key(db, None)
        groups.delete_phones(db)
    # A table that is still being played may open its rematch meanwhile.
    while table_ids := purging.table_ids(db):
        for table_id in paced(table_ids):
            _in_steps(db, partial(purging.thin_log, db, table_id))
            with db.writing():
                purging.delete_table(db, table_id)
            hall.forget([table_id])
    for kind in purging.kinds(db):
        _in_steps(db, partial(purging.delete_some, db, kind))
        pause()
    with db.writing():
        if group == FIRST_GROUP:  # a server without groups needs it
            groups.set_key(db, membership.new_key())
            groups.set_name(db, "")
            groups.set_customs(db, groups.Customs())
        else:
            purging.delete_group(db)


def keep_house(hall: Hall) -> None:
    for group in paced(purging.without_key(hall.db)):
        delete(hall, group)
    for group in paced(purging.made_before(hall.db, time.time() - EMPTY_DAYS * 24 * 3600)):
        if purging.is_empty(hall.db.within(group)):
            delete(hall, group)
    keeping.clear_expired(hall.db)
    before = time.time() - UNUSED_SECONDS
    for group in paced(pictures.groups_with_unplayed(hall.db, before)):
        db = hall.db.within(group)
        _in_steps(db, partial(pictures.delete_unused, db, before, _PICTURES_AT_ONCE))


def unclaimed_key(db: Database) -> str | None:
    """The link to what was stored before the server had groups, for as long as nobody has used it."""
    first = db.within(FIRST_GROUP)
    group = groups.group(first)
    return group.key if group and not groups.phones(first) and not purging.is_empty(first) else None
