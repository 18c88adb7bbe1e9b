"""`herdstone tables` lists the running tables, with a one-use link that puts a phone back in each seat."""

import datetime

from companion import terminal
from companion.engine.state import SEATS
from companion.problems import CannotRun
from companion.storage import stored_games
from companion.storage.database import Database
from companion.tables.registry import TableRegistry
from companion.tables.seating import seats
from companion.web.common import addresses, qr
from companion.web.common.site import Settings
from companion.web.words.names import Names

_WITH_QR_CODES = 5


def list_tables(db: Database, settings: Settings, code: str | None) -> None:
    registry = TableRegistry(db)
    tables, damaged = [], []
    for table_id in stored_games.running_table_ids(db):
        try:
            tables.append(registry.table(table_id))
        except stored_games.Damaged:
            damaged.append(stored_games.code_of(db, table_id))
    if damaged:
        print(f"Damaged, and left out: {', '.join(damaged)}. Every other game is fine, and a backup may hold these.")
    if code:
        tables = [table for table in tables if table.record.code == code.upper()]
        if not tables:
            raise CannotRun(f"No running table has the code {code}.")
    base = addresses.reachable(settings)[0]
    # The table played last is printed last, where the terminal still shows it.
    for place, table in reversed(list(enumerate(tables))):
        names = Names(table.record)
        when = datetime.datetime.fromtimestamp(table.last.at).strftime("%Y-%m-%d %H:%M")
        players = {seat: terminal.plain(names.seat(seat)) for seat in SEATS}
        print(f"{table.record.code}  {players['a']} v {players['b']}, turn {table.state.turn}, last move {when}")
        for seat in SEATS if place < _WITH_QR_CODES else ():
            url = f"{base}/k/{seats.issue_seat_key(db, table.id, seat)}"
            print(f"\n  {players[seat]}: {url}\n{qr.for_terminal(url)}")
    if tables:
        print(f"Each link works once, within {seats.SEAT_KEY_MINUTES} minutes. For an older table, add its code.")
    else:
        print("No table is running.")
