"""These checks compare a table with a count, which is the health and crystals that players kept without the host."""

from companion.engine.facts import Kind
from companion.storage import stored_games
from companion.storage.database import Database
from companion.storage.records import TakeCount
from companion.tables.history import game_log
from companion.tables.live_table import Table


def has_moved_on(db: Database, table: Table, count: TakeCount) -> bool:
    """Tell whether the game has changed since the position that the count began from."""
    last = table.last
    if count.since > last.seq:  # The host has been restored from an older backup.
        return True
    then = stored_games.entry(db, table.id, count.since)
    return (then.head, then.revisions) != (last.head, last.revisions)


def is_superseded(db: Database, table: Table, count: TakeCount) -> bool:
    """Tell whether the table has taken over any count, from either phone, since this count began.

    This function lets other requests run, so it must not be called inside a transaction.
    """
    for seq, facts in game_log.standing_facts(db, table, backwards=True):
        if seq <= count.since:
            break
        if facts and facts[0].kind is Kind.COUNT_TAKEN:
            return True
    return False
