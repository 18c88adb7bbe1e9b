"""These queries read and write groups, their phones and their admissions. `db.group` says which group is meant."""

from typing import Annotated, Literal, NamedTuple

import msgspec
from msgspec import Meta

from companion.engine.cards import Value
from companion.engine.state import Options
from companion.storage.database import NO_GROUP, Database
from companion.storage.records import HouseRuleText
from companion.storage.stored_games import as_json

MAX_HOUSE_RULES = 20
Step = Literal["asked", "offered"]


class TableDefaults(Value, frozen=True):
    """Each new table of a group begins with these settings."""

    house_rules: Annotated[tuple[HouseRuleText, ...], Meta(max_length=MAX_HOUSE_RULES)] = ()
    turn_limit: Annotated[int, Meta(ge=0, le=900)] = 0
    options: Options = Options()


class Group(NamedTuple):
    id: int
    key: str  # This is the secret in the group's link.
    name: str
    created: float


class Phone(NamedTuple):
    id: int
    device_id: str
    name: str
    device: str
    joined: float


class Admission(NamedTuple):
    step: Step
    device: str


_GROUP = "select groups.id, key, groups.name, created from groups"


def insert(db: Database, key: str, now: float) -> int:
    return db.execute("insert into groups (key, created) values (?, ?)", (key, now)).lastrowid or 0


def group(db: Database) -> Group | None:
    """Return the group, or None once its deletion has begun, since deletion clears its key first."""
    row = db.execute(f"{_GROUP} where id = ? and key is not null", (db.group,)).fetchone()
    return Group(*row) if row else None


def by_key(db: Database, key: str) -> Group | None:
    row = db.execute(f"{_GROUP} where key = ?", (key,)).fetchone() if key.isascii() else None
    return Group(*row) if row else None


def of_device(db: Database, device_id: str) -> list[Group]:
    """Return the device's groups, the most recently chosen first."""
    query = f"{_GROUP} join phones on group_id = groups.id where holder = ? order by chosen desc"
    return [Group(*row) for row in db.execute(query, (device_id,))]


def ids_of_device(db: Database, device_id: str) -> list[int]:
    return [
        row[0] for row in db.execute("select group_id from phones where holder = ? order by chosen desc", (device_id,))
    ]


def owner_of(db: Database, what: Literal["cards", "decks"], row_id: int) -> int:
    row = db.execute(f"select group_id from {what} where id = ?", (row_id,)).fetchone()
    return int(row[0]) if row else NO_GROUP


def set_key(db: Database, key: str | None) -> None:
    db.execute("update groups set key = ?, link_kept = 0 where id = ?", (key, db.group))


def set_name(db: Database, name: str) -> None:
    db.execute("update groups set name = ? where id = ?", (name, db.group))


def table_defaults(db: Database) -> TableDefaults:
    row = db.execute("select customs from groups where id = ?", (db.group,)).fetchone()
    return msgspec.json.decode(row[0], type=TableDefaults) if row else TableDefaults()


def set_table_defaults(db: Database, agreed: TableDefaults) -> None:
    db.execute("update groups set customs = ? where id = ?", (as_json(agreed), db.group))


def is_link_kept(db: Database) -> bool:
    return bool(db.execute("select 1 from groups where id = ? and link_kept", (db.group,)).fetchone())


def mark_link_kept(db: Database) -> None:
    db.execute("update groups set link_kept = 1 where id = ?", (db.group,))


def has_something_to_lose(db: Database) -> bool:
    queries = (f"select 1 from {name} where group_id = ? limit 1" for name in ("cards", "decks", "results"))
    return any(db.execute(query, (db.group,)).fetchone() for query in queries)


def phones(db: Database) -> list[Phone]:
    query = "select id, holder, name, device, joined from phones where group_id = ? order by id"
    return [Phone(*row) for row in db.execute(query, (db.group,))]


def has_phone(db: Database, device_id: str) -> bool:
    return bool(db.execute("select 1 from phones where group_id = ? and holder = ?", (db.group, device_id)).fetchone())


def add_phone(db: Database, device_id: str, name: str, device: str, now: float) -> None:
    query = "insert into phones (group_id, holder, name, device, joined, chosen) values (?, ?, ?, ?, ?, ?)"
    db.execute(query, (db.group, device_id, name, device, now, now))


def choose(db: Database, device_id: str, now: float) -> None:
    # The time is made later than that of the device's other groups, even if the clock is coarse.
    db.execute(
        """update phones set chosen = max(:now, (select max(chosen) + 0.001 from phones where holder = :holder))
           where group_id = :group and holder = :holder""",
        {"now": now, "holder": device_id, "group": db.group},
    )


def name_phone(db: Database, device_id: str, name: str) -> None:
    db.execute("update phones set name = ? where group_id = ? and holder = ?", (name, db.group, device_id))


def delete_phone(db: Database, phone_id: int) -> None:
    db.execute("delete from phones where group_id = ? and id = ?", (db.group, phone_id))


def delete_phones(db: Database) -> None:
    db.execute("delete from phones where group_id = ?", (db.group,))


def tables_naming(db: Database, device_id: str) -> list[str]:
    """Return the ids of the group's tables at which this device has sat, and whose records still name it."""
    query = """select id from members join tables on id = table_id
               where holder = :holder and group_id = :group and instr(record, :holder)"""
    return [row[0] for row in db.execute(query, {"holder": device_id, "group": db.group})]


def add_removal(db: Database, device_id: str, now: float) -> None:
    db.execute("insert or replace into removals (group_id, holder, at) values (?, ?, ?)", (db.group, device_id, now))


def was_removed(db: Database, device_id: str, since: float) -> bool:
    query = "select 1 from removals where group_id = ? and holder = ? and at >= ?"
    return bool(db.execute(query, (db.group, device_id, since)).fetchone())


def delete_removal(db: Database, device_id: str) -> None:
    db.execute("delete from removals where group_id = ? and holder = ?", (db.group, device_id))


def add_copy_offer(db: Database, device_id: str) -> None:
    db.execute("insert or ignore into rescues (holder, group_id) values (?, ?)", (device_id, db.group))


def copy_offers(db: Database, device_id: str) -> list[int]:
    """Return the groups that this device is offered a copy of, because it took over their only phone's seat."""
    query = "select id from rescues join groups on id = group_id where holder = ? and key is not null"
    return [row[0] for row in db.execute(query, (device_id,))]


def delete_copy_offers(db: Database, device_id: str | None = None) -> None:
    db.execute("delete from rescues where group_id = ? and holder = ifnull(?, holder)", (db.group, device_id))


def admission(db: Database, device_id: str, since: float) -> Admission | None:
    query = "select step, device from admissions where group_id = ? and holder = ? and at > ?"
    row = db.execute(query, (db.group, device_id, since)).fetchone()
    return Admission(*row) if row else None


def set_admission(db: Database, device_id: str, begun: Admission, now: float) -> None:
    query = "insert or replace into admissions (group_id, holder, step, device, at) values (?, ?, ?, ?, ?)"
    db.execute(query, (db.group, device_id, *begun, now))


def delete_admissions(db: Database, device_id: str | None = None) -> None:
    db.execute("delete from admissions where group_id = ? and holder = ifnull(?, holder)", (db.group, device_id))


def signing_secret(db: Database) -> str:
    return str(db.execute("select secret from signing").fetchone()[0])
