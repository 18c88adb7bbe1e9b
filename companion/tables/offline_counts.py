"""A count that was kept without the host, beside the table that it began from."""

from companion.engine.facts import Kind
from companion.storage import stored_games
from companion.storage.database import Database
from companion.storage.records import TakeCount
from companion.tables.history import game_log
from companion.tables.live_table import Table


def has_moved_on(db: Database, table: Table, count: TakeCount) -> bool:
    """Whether the game is no longer as it was on the board that the count began from."""
    last = table.last
    if count.since > last.seq:  # the host came back from an older backup
        return True
    then = stored_games.entry(db, table.id, count.since)
    return (then.head, then.revisions) != (last.head, last.revisions)


def is_superseded(db: Database, table: Table, count: TakeCount) -> bool:
    """Whether the table has since taken over a count, this one or the other phone's. It yields to the loop."""
    for seq, facts in game_log.standing_facts(db, table, backwards=True):
        if seq <= count.since:
            break
        if facts and facts[0].kind is Kind.COUNT_TAKEN:
            return True
    return False
