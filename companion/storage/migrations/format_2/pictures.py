"""Cards' pictures."""

from sqlite_utils import Database

_STATEMENTS: tuple[str, ...] = (
    """create table pictures (
        group_id integer not null, id text not null, created real not null, image blob not null,
        primary key (group_id, id))""",
)


def migrate(db: Database) -> None:
    for statement in _STATEMENTS:
        db.execute(statement)
