"""This step lets a group record its removed phones, and whether a member has saved its link.

The table `rescues` lists the devices that took over the seat of a group's only phone. They are offered a copy of the
group.
"""

from sqlite_utils import Database

_STATEMENTS = (
    """create table removals (
        group_id integer not null references groups, holder text not null, at real not null,
        primary key (group_id, holder))""",
    """create table rescues (
        holder text not null, group_id integer not null references groups, primary key (holder, group_id))""",
    "alter table groups add column link_kept integer not null default 0",
)


def migrate(db: Database) -> None:
    for statement in _STATEMENTS:
        db.execute(statement)
