"""The registry loads tables, keeps recent ones in memory and deletes those that never started."""

import time
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

from msgspec.structs import replace

from companion.problems import Unknown
from companion.runtime.pacing import paced
from companion.storage import stored_games
from companion.storage.database import Database
from companion.tables import results
from companion.tables.change import TableChange
from companion.tables.live_table import Table

UNSTARTED_HOURS = 24
_KEPT_IN_MEMORY = 256


def no_such_table() -> Unknown:
    return Unknown(
        "There is no such table. One goes with its group, or after %(hours)s hours if it never started.",
        hours=UNSTARTED_HOURS,
    )


class TableRegistry:
    def __init__(self, db: Database) -> None:
        self.db = db
        # A table has one object for as long as any request or stream holds it.
        self._open: WeakValueDictionary[str, Table] = WeakValueDictionary()
        self._recent: OrderedDict[str, Table] = OrderedDict()

    def table(self, table_id: str) -> Table:
        table = self._open.get(table_id) or self._load(table_id)
        self._recent[table_id] = table
        self._recent.move_to_end(table_id)
        if len(self._recent) > _KEPT_IN_MEMORY:
            self._recent.popitem(last=False)
        return table

    def _load(self, table_id: str) -> Table:
        record = stored_games.table(self.db, table_id)
        if record is None:
            raise no_such_table()
        last = stored_games.last_entry(self.db, table_id)
        if record.rematch and not stored_games.exists(self.db, record.rematch):
            record = replace(record, rematch=None)  # The rematch never started, and has been deleted.
        table = self._open[table_id] = Table(record, last, stored_games.head(self.db, table_id, last))
        return table

    @contextmanager
    def changing(self, table: Table) -> Iterator[TableChange]:
        """Commit a change to the table, and only then tell the phones. An exception leaves the table as it was."""
        with self.db.writing():
            if table.id not in self._open:
                raise no_such_table()
            change = TableChange(self.db, table)
            yield change
            results.update_group(change)
            if change.record is not table.record:
                stored_games.update_table(self.db, change.record)
        if change.record is not table.record or change.last is not table.last:
            table.publish(change.record, change.last, change.head)

    def clear_unstarted(self) -> None:
        for table_id in paced(stored_games.unstarted_ids(self.db, time.time() - UNSTARTED_HOURS * 3600)):
            with self.db.writing():
                cleared = stored_games.delete_if_unstarted(self.db, table_id)
            self.forget([table_id] if cleared else [])

    def forget(self, table_ids: list[str]) -> None:
        """Drop deleted tables from memory, close their streams and clear the rematch links that lead to them."""
        for table_id in table_ids:
            self._recent.pop(table_id, None)
            if table := self._open.pop(table_id, None):
                for listener in table.listeners:
                    listener.hang_up()
        gone = set(table_ids)
        for table in [table for table in self._open.values() if table.record.rematch in gone]:
            table.publish(replace(table.record, rematch=None), table.last, table.head)
