"""This step adds the storage for amended moves, and lets a table hold several proposals, seat requests and notices."""

from sqlite_utils import Database

_ONE_TO_MANY = """update tables
    set record = json_remove(json_set(record, '$.{new}', json_array({item})), '$.{old}')
    where case when json_valid(record) then json_type(record, '$.{old}') = 'object' end"""
_NOTICE = """json_object(
    'to', json_extract(record, '$.declined.by'), 'ending', 'declined',
    'terms', json_extract(record, '$.declined.terms'))"""

_STATEMENTS = (
    "alter table entries add column revisions text not null default '[]'",
    """create table replayed (
        table_id text not null references tables on delete cascade, revision integer not null, seq integer not null,
        parent integer not null, move text not null, facts text not null, state text not null)""",
    "create index replayed_versions on replayed (table_id, seq, revision)",
    # These two indexes find the moves in force without reading any row, and the rows are large.
    "create index replayed_parents on replayed (table_id, revision, seq, parent)",
    "create index entries_parents on entries (table_id, seq, parent)",
    _ONE_TO_MANY.format(old="proposal", new="proposals", item="json_extract(record, '$.proposal')"),
    _ONE_TO_MANY.format(old="claim", new="claims", item="json_extract(record, '$.claim')"),
    _ONE_TO_MANY.format(old="declined", new="notices", item=_NOTICE),
)


def migrate(db: Database) -> None:
    for statement in _STATEMENTS:
        db.execute(statement)
