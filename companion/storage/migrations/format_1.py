"""This migration creates the first schema."""

from sqlite_utils import Database

_STATEMENTS = (
    """create table tables (
        id text primary key, code text not null unique, created real not null,
        started integer not null default 0, record text not null)""",
    "create index tables_unstarted on tables (created) where not started",
    """create table entries (
        table_id text not null references tables on delete cascade, seq integer not null,
        request text, seat text not null, at real not null, head integer not null, parent integer,
        used text not null, turn_used real not null, move text not null, facts text not null, state text not null,
        primary key (table_id, seq))""",
    "create unique index entries_request on entries (table_id, request)",
    """create table members (
        holder text not null, table_id text not null references tables on delete cascade,
        joined real not null, hidden integer not null default 0, primary key (holder, table_id))""",
    "create index members_table on members (table_id)",
    """create table seat_keys (
        key text primary key, table_id text not null references tables on delete cascade,
        seat text not null, expires real not null)""",
    """create table cards (
        id integer primary key autoincrement, key text not null, cost integer, search text not null,
        card text not null, text text not null default '', uses integer not null default 0,
        kept integer not null default 0, removed integer not null default 0)""",
    "create unique index cards_key on cards (key) where not removed",
    "create index cards_cost on cards (cost, uses) where not removed",
    """create table plays (
        table_id text not null references tables on delete cascade, seq integer not null,
        card_id integer not null references cards on delete cascade, holder text not null,
        replaced text, replaced_text text)""",
    "create index plays_entry on plays (table_id, seq)",
    "create index plays_card on plays (card_id)",
    "create index plays_holder on plays (holder)",
    "create table decks (id integer primary key autoincrement, name text not null, lines text not null)",
)


def migrate(db: Database) -> None:
    for statement in _STATEMENTS:
        db.execute(statement)
