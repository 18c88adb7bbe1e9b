"""Groups of friends. All that format 1 holds becomes the first group."""

from sqlite_utils import Database

_STATEMENTS: tuple[str, ...] = (
    "create table groups (id integer primary key autoincrement)",
    "insert into groups (id) values (1)",
    "alter table tables add column group_id integer not null default 1",
    "alter table cards add column group_id integer not null default 1",
    "alter table decks add column group_id integer not null default 1",
)


def migrate(db: Database) -> None:
    for statement in _STATEMENTS:
        db.execute(statement)
