"""These functions create a group, add phones to it, and manage its name and its link."""

import secrets
import time
from typing import NamedTuple

from companion.problems import OverLimit, Unknown
from companion.storage import space_limits, stored_groups
from companion.storage.database import Database
from companion.storage.stored_groups import Group

MAX_PHONES = 100
MAX_GROUPS_A_BROWSER = 20
MAX_GROUP_NAME = 40


class Newcomer(NamedTuple):
    device_id: str
    name: str
    device: str


def new_key() -> str:
    return secrets.token_hex(16)


def existing(db: Database) -> Group:
    group = stored_groups.group(db)
    if group is None:
        raise Unknown("This group has been deleted.")
    return group


def create_group(db: Database, founder: Newcomer | None) -> int:
    """Create a group and return its id. A script's table gets a group with no founder, and so sees nobody's cards."""
    space_limits.require_on_disk(db)
    with db.writing():
        group = stored_groups.insert(db, new_key(), time.time())
        if founder:
            join(db.within(group), founder)
    return group


def join(db: Database, newcomer: Newcomer) -> None:
    """Add the browser to the group if it is not a member yet, and make this the group that it uses."""
    with db.writing():
        existing(db)
        if not stored_groups.has_phone(db, newcomer.device_id):
            if len(stored_groups.phones(db)) >= MAX_PHONES:
                raise OverLimit("A group holds at most %(limit)s phones. Remove one first.", limit=MAX_PHONES)
            if len(stored_groups.ids_of_device(db, newcomer.device_id)) >= MAX_GROUPS_A_BROWSER:
                raise OverLimit(
                    "A phone can be in at most %(limit)s groups. Leave one first.", limit=MAX_GROUPS_A_BROWSER
                )
            stored_groups.add_phone(db, *newcomer, time.time())
        stored_groups.delete_admissions(db, newcomer.device_id)
        stored_groups.delete_removal(db, newcomer.device_id)
        stored_groups.delete_copy_offers(db, newcomer.device_id)
        choose(db, newcomer.device_id)


def choose(db: Database, device_id: str) -> None:
    with db.writing():
        stored_groups.choose(db, device_id, time.time())


def name_phone(db: Database, device_id: str, name: str) -> None:
    with db.writing():
        stored_groups.name_phone(db, device_id, name)


def rename(db: Database, name: str) -> None:
    with db.writing():
        stored_groups.set_name(
            db, " ".join("".join(c if c.isprintable() else " " for c in name).split())[:MAX_GROUP_NAME]
        )


def should_keep_link(db: Database) -> bool:
    """Tell whether to remind the group's only phone to save the link, since losing it would lose the group."""
    return (
        not stored_groups.is_link_kept(db)
        and len(stored_groups.phones(db)) == 1
        and stored_groups.has_something_to_lose(db)
    )


def mark_link_kept(db: Database) -> None:
    with db.writing():
        stored_groups.mark_link_kept(db)


def replace_link(db: Database) -> None:
    """Give the group a new link, and cancel unfinished admissions and offers to copy its cards."""
    with db.writing():
        existing(db)
        stored_groups.set_key(db, new_key())
        stored_groups.delete_admissions(db)
        stored_groups.delete_copy_offers(db)
