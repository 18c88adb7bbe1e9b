"""A group that is restored from the attached database `old` gets new ids where other rows have taken its own.

All ids of one SQL table shift by the same amount. That keeps their order, and a reference to a deleted row still refers
to no row.
"""

from typing import Any

import msgspec

from companion.storage import stored_cards
from companion.storage.database import Database

_REFERRING_COLUMNS = {
    "cards": ("card_id", "merged_into"),
    "decks": ("deck_id",),
    "card_versions": ("undone_after",),
    "card_changes": ("change_id", "undone_by"),
}


def last_id(db: Database, schema: str, sql_table: str) -> int:
    query = f"select ifnull(max(seq), 0) from {schema}.sqlite_sequence where name = ?"
    return int(db.execute(query, (sql_table,)).fetchall()[0][0])


def _shift(db: Database, sql_table: str, group: int) -> int:
    """Return the amount to add to the group's ids in this table.

    Every id that the group may refer to is also reserved, so that no new row is given one.
    """
    query = f"select 1 from old.{sql_table} where group_id = ? and id in (select id from main.{sql_table}) limit 1"
    last = last_id(db, "main", sql_table)
    shift = last if db.execute(query, (group,)).fetchall() else 0
    db.execute("delete from main.sqlite_sequence where name = ?", (sql_table,))
    db.execute(
        "insert into main.sqlite_sequence values (?, ?)", (sql_table, max(last, last_id(db, "old", sql_table) + shift))
    )
    return shift


def prepare(db: Database, group: int, target: int) -> dict[str, str]:
    """Return the SQL expression for each changed column's new value.

    The key is `table.column`, or just `column` if the expression applies in every table.
    """
    numbered = [row[0] for row in db.execute("select name from old.sqlite_sequence where name != 'groups'")]
    shifts = dict.fromkeys(_REFERRING_COLUMNS, 0) | {sql_table: _shift(db, sql_table, group) for sql_table in numbered}
    values = {"groups.id": str(target), "group_id": str(target)}
    values["groups.bytes"] = "0"  # Triggers count the bytes again as the rows arrive.
    for sql_table, shift in shifts.items():
        values[f"{sql_table}.id"] = f"id + {shift}"
        values |= {
            column: f"iif({column}, {column} + {shift}, {column})" for column in _REFERRING_COLUMNS.get(sql_table, ())
        }
    documents = _Documents(target, shifts["cards"], shifts["decks"])
    db.define("renumbered", documents.rewritten)
    for column in ("cards.links", "card_versions.links", "decks.lines", "results.cards", "tables.record"):
        name = column.partition(".")[2]
        code = "code" if name == "record" else "null"
        values[column] = f"cast(renumbered('{name}', cast({name} as blob), {code}) as text)"
    values["scans.review"] = "renumbered('review', cast(review as blob), null)"
    return values


class _Documents(msgspec.Struct):
    """This class rewrites the ids inside stored JSON."""

    group: int
    card_shift: int
    deck_shift: int

    def rewritten(self, column: str, stored: bytes, code: str | None) -> bytes:
        try:
            return msgspec.json.encode(self._changed(column, msgspec.json.decode(stored), code))
        except (msgspec.DecodeError, ValueError, TypeError, LookupError, AttributeError):
            return stored  # An empty or damaged document is copied as it is.

    def _changed(self, column: str, document: Any, code: str | None) -> Any:
        match column:
            case "links":
                return {key: self._card(card_id) for key, card_id in document.items()}
            case "lines":
                return self._lines(document)
            case "cards":
                return [f"{self._card(card_id) or ''}{key}" for card_id, key in map(stored_cards.unpinned, document)]
            case "review":
                document["review"]["card_id"] = self._card(document["review"]["card_id"])
            case "record":
                document |= {"group": self.group, "code": code}
                for deck in filter(None, (player.get("deck") for player in document["players"].values())):
                    deck["id"] = deck["id"] and deck["id"] + self.deck_shift
                    deck["lines"] = self._lines(deck.get("lines", []))
        return document

    def _card(self, card_id: int) -> int:
        return card_id and card_id + self.card_shift

    def _lines(self, lines: list[dict[str, Any]]) -> list[dict[str, Any]]:
        return [line | {"id": self._card(line["id"])} if line.get("id") else line for line in lines]
