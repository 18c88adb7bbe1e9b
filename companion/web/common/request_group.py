"""Which group a request is about."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask import g, has_request_context, request

from companion.storage import stored_groups
from companion.storage.database import FIRST_GROUP, Database
from companion.storage.stored_groups import NO_GROUP
from companion.web.common import group_access
from companion.web.common.site import site


class _Unfounded(Database):
    """The empty library of a browser with no group. What is first stored in it makes the group, or neither is made."""

    def __init__(self, db: Database) -> None:
        vars(self).update(vars(db), group=NO_GROUP)

    @contextmanager
    def writing(self) -> Iterator[None]:
        founding = self.group == NO_GROUP and g.get("passed", False)
        try:
            with super().writing():
                if founding:
                    self.group = group_access.found_group()
                yield
        except BaseException:
            if founding:
                self.group = NO_GROUP
                g.pop("groups", None)
            raise


def database() -> Database:
    """What `site().db` gives."""
    if not has_request_context():
        return site().registry.db.within(NO_GROUP if site().settings.groups else FIRST_GROUP)
    db: Database | None = g.get("db")
    if db is None:
        whole, group = site().registry.db, _group()
        db = g.db = _Unfounded(whole) if group == NO_GROUP else whole.within(group)
    return db


def _group() -> int:
    """The table's; or that of the card, deck or group in the address, for a member; or the one last chosen."""
    named = request.view_args or {}
    if "table_id" in named:
        return site().registry.table(named["table_id"]).record.group
    if not site().settings.groups:
        return FIRST_GROUP
    own = group_access.own_groups()
    wanted = named.get("group_id") or request.args.get("group", type=int)
    if "card_id" in named:
        wanted = stored_groups.owner_of(site().registry.db, "cards", named["card_id"])
    elif "deck_id" in named:
        wanted = stored_groups.owner_of(site().registry.db, "decks", named["deck_id"])
    g.foreign = bool(wanted) and wanted not in own
    return int(wanted) if wanted in own else own[0] if own else NO_GROUP
