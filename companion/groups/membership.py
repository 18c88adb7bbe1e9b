"""Who belongs to a group: making one, and joining by its link."""

import secrets
import time
from typing import NamedTuple

from companion.problems import OverLimit, Unknown
from companion.storage import groups, room
from companion.storage.database import Database
from companion.storage.groups import Group

MAX_PHONES = 100
MAX_GROUPS_A_BROWSER = 20
MAX_GROUP_NAME = 40


class Newcomer(NamedTuple):
    holder: str
    name: str
    device: str


def new_key() -> str:
    return secrets.token_hex(16)


def existing(db: Database) -> Group:
    group = groups.group(db)
    if group is None:
        raise Unknown("This group has been deleted.")
    return group


def found(db: Database, founder: Newcomer | None) -> int:
    """A script's table gets a group with no founder, so that it sees nobody's cards."""
    room.require_on_disk(db)
    with db.writing():
        group = groups.insert(db, new_key(), time.time())
        if founder:
            join(db.within(group), founder)
    return group


def join(db: Database, newcomer: Newcomer) -> None:
    """The group becomes the browser's chosen one, also if it belonged already."""
    with db.writing():
        existing(db)
        if not groups.has_phone(db, newcomer.holder):
            if len(groups.phones(db)) >= MAX_PHONES:
                raise OverLimit("A group holds at most %(limit)s phones. Remove one first.", limit=MAX_PHONES)
            if len(groups.ids_of_holder(db, newcomer.holder)) >= MAX_GROUPS_A_BROWSER:
                raise OverLimit(
                    "A phone can be in at most %(limit)s groups. Leave one first.", limit=MAX_GROUPS_A_BROWSER
                )
            groups.add_phone(db, *newcomer, time.time())
        groups.delete_admissions(db, newcomer.holder)
        groups.delete_removal(db, newcomer.holder)
        groups.delete_rescues(db, newcomer.holder)
        choose(db, newcomer.holder)


def choose(db: Database, holder: str) -> None:
    with db.writing():
        groups.choose(db, holder, time.time())


def name_phone(db: Database, holder: str, name: str) -> None:
    with db.writing():
        groups.name_phone(db, holder, name)


def rename(db: Database, name: str) -> None:
    with db.writing():
        groups.set_name(db, " ".join("".join(c if c.isprintable() else " " for c in name).split())[:MAX_GROUP_NAME])


def should_keep_link(db: Database) -> bool:
    """With its only phone, the group would be lost too."""
    return not groups.is_link_kept(db) and len(groups.phones(db)) == 1 and groups.has_something_to_lose(db)


def mark_link_kept(db: Database) -> None:
    with db.writing():
        groups.mark_link_kept(db)


def replace_link(db: Database) -> None:
    """Whatever was offered under the old link lapses with it."""
    with db.writing():
        existing(db)
        groups.set_key(db, new_key())
        groups.delete_admissions(db)
        groups.delete_rescues(db)
