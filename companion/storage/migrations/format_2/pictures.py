"""This step adds the storage for cards' pictures."""

from sqlite_utils import Database

_STATEMENTS: tuple[str, ...] = (
    """create table pictures (
        id text not null, group_id integer not null, created real not null, played integer not null default 0,
        tile blob not null, image blob not null, primary key (id, group_id))""",
    "create index pictures_group on pictures (group_id, played, created, id)",
    # A game holds copies of its cards, so their pictures must outlast any change in the library.
    """create trigger pictures_played after insert on entries when instr(new.move || new.facts, '"picture"') begin
        update pictures set played = 1
        where not played and group_id = (select group_id from tables where id = new.table_id) and id in (
            select atom from json_tree('[' || new.move || ',' || new.facts || ']') where key = 'picture');
    end""",
)


def migrate(db: Database) -> None:
    for statement in _STATEMENTS:
        db.execute(statement)
