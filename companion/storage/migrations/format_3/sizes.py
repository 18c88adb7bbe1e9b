"""This step counts each group's bytes. Triggers maintain the total, so reading it stays quick as the group grows."""

from sqlite_utils import Database

_ROW = 100  # This many bytes are counted for a row's numbers, ids and index entries.
_OF_A_GAME = {"entries": ("move", "facts", "state"), "replayed": ("move", "facts", "state")}
_OF_A_GROUP = {
    "tables": ("record",),
    "cards": ("card", "text", "search"),
    "card_versions": ("card", "text"),
    "decks": ("name", "lines"),
    "pictures": ("image", "tile"),
    "scans": ("review",),
    "scanned_cards": ("reading", "crop", "picture", "tile"),
    "results": ("name", "opponent", "deck", "cards"),
}


def _size(row: str, columns: tuple[str, ...]) -> str:
    return " + ".join([str(_ROW), *(f"ifnull(length(cast({row}.{column} as blob)), 0)" for column in columns)])


def _group(row: str, kind: str) -> str:
    return f"(select group_id from tables where id = {row}.table_id)" if kind in _OF_A_GAME else f"{row}.group_id"


def migrate(db: Database) -> None:
    db.execute("alter table groups add column bytes integer not null default 0")
    db.execute("alter table groups add column bytes_at_upgrade integer not null default 0")
    for kind, columns in (_OF_A_GAME | _OF_A_GROUP).items():
        held = f"select sum({_size(kind, columns)}), {_group(kind, kind)} as owner from {kind} group by owner"
        for size, group in db.execute(held).fetchall():
            db.execute("update groups set bytes = bytes + ? where id = ?", (size, group))
        add, take = (
            f"update groups set bytes = bytes {sign} ({_size(row, columns)}) where id = {_group(row, kind)};"
            for sign, row in (("+", "new"), ("-", "old"))
        )
        db.execute(f"create trigger {kind}_size_added after insert on {kind} begin {add} end")
        db.execute(f"create trigger {kind}_size_taken after delete on {kind} begin {take} end")
        changed = f"update of {', '.join(columns)} on {kind}"
        db.execute(f"create trigger {kind}_size_changed after {changed} begin {take} {add} end")
    for kind, columns in _OF_A_GAME.items():
        # Rows that a cascade deletes can't find their group, so their size is subtracted before their table is deleted.
        db.execute(
            f"""create trigger {kind}_size_taken_with_table before delete on tables begin
                update groups set bytes = bytes - (
                    select ifnull(sum({_size(kind, columns)}), 0) from {kind} where table_id = old.id)
                where id = old.group_id; end"""
        )
    db.execute("update groups set bytes_at_upgrade = bytes")
