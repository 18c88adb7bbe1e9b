"""A group is deleted when a member asks, or when it has stayed empty. Unused pictures and scans are cleared too."""

import itertools
import time
from collections.abc import Callable
from functools import partial

from companion.groups import membership
from companion.runtime.pacing import paced, pause
from companion.scan import unsaved_scans
from companion.scan.pictures import UNUSED_SECONDS
from companion.storage import group_deletion, stored_groups, stored_pictures
from companion.storage.database import FIRST_GROUP, Database
from companion.tables.registry import TableRegistry

EMPTY_DAYS = 7
_PICTURES_AT_ONCE = 50


def _in_steps(db: Database, step: Callable[[], bool]) -> None:
    for _ in paced(itertools.count()):
        with db.writing():
            if not step():
                return


def delete(registry: TableRegistry, group: int) -> None:
    """Delete a group in small steps.

    Nobody can reach it after the first step, and `clear_unused` finishes a deletion that was cut short.
    """
    db = registry.db.within(group)
    with db.writing():
        stored_groups.set_key(db, None)
        stored_groups.delete_phones(db)
    # A table that is still being played may open its rematch meanwhile.
    while table_ids := group_deletion.table_ids(db):
        for table_id in paced(table_ids):
            _in_steps(db, partial(group_deletion.delete_some_entries, db, table_id))
            with db.writing():
                group_deletion.delete_table(db, table_id)
            registry.forget([table_id])
    for kind in group_deletion.sql_tables(db):
        _in_steps(db, partial(group_deletion.delete_some, db, kind))
        pause()
    with db.writing():
        if group == FIRST_GROUP:  # A server without groups needs the first group, so it is only emptied.
            stored_groups.set_key(db, membership.new_key())
            stored_groups.set_name(db, "")
            stored_groups.set_table_defaults(db, stored_groups.TableDefaults())
        else:
            group_deletion.delete_group(db)


def clear_unused(registry: TableRegistry) -> None:
    """Finish interrupted deletions, and delete old empty groups, expired scans and unused pictures."""
    for group in paced(group_deletion.without_key(registry.db)):
        delete(registry, group)
    for group in paced(group_deletion.made_before(registry.db, time.time() - EMPTY_DAYS * 24 * 3600)):
        if group_deletion.is_empty(registry.db.within(group)):
            delete(registry, group)
    unsaved_scans.clear_expired(registry.db)
    before = time.time() - UNUSED_SECONDS
    for group in paced(stored_pictures.groups_with_unplayed(registry.db, before)):
        db = registry.db.within(group)
        _in_steps(db, partial(stored_pictures.delete_unused, db, before, _PICTURES_AT_ONCE))


def unused_first_group_key(db: Database) -> str | None:
    """Return the key to what was stored before the server had groups, until a phone has joined that group."""
    first = db.within(FIRST_GROUP)
    group = stored_groups.group(first)
    return group.key if group and not stored_groups.phones(first) and not group_deletion.is_empty(first) else None
