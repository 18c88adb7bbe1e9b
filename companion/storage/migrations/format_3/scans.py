"""This step adds the storage for scans that await their review."""

from sqlite_utils import Database

_STATEMENTS = (
    # This table is created first, so that deleting a group removes these pictures in batches and not in one cascade.
    """create table scanned_cards (
        scan_id text not null references scans (id) on delete cascade, number integer not null,
        group_id integer not null, reading blob not null, crop blob not null, picture blob, tile blob,
        primary key (scan_id, number))""",
    "create index scanned_cards_group on scanned_cards (group_id)",
    """create table scans (
        id text primary key, group_id integer not null, holder text not null, expires real not null,
        cards integer not null default 0, review blob not null)""",
    "create index scans_group on scans (group_id)",
    "create index scans_holder on scans (holder)",
    "create index scans_expires on scans (expires)",
)


def migrate(db: Database) -> None:
    for statement in _STATEMENTS:
        db.execute(statement)
