"""Every request is about one group, and `site().db` sees only that group. These functions work out which one."""

from flask import g, has_request_context, request

from companion.storage import stored_groups
from companion.storage.database import FIRST_GROUP, NO_GROUP, Database
from companion.web.common import device
from companion.web.common.site import site


def database() -> Database:
    """Return what `site().db` gives. A browser with no group gets NO_GROUP, which is empty and can't be written."""
    if not has_request_context():
        return site().registry.db.within(NO_GROUP if site().settings.groups else FIRST_GROUP)
    db: Database | None = g.get("db")
    if db is None:
        db = g.db = site().registry.db.within(_find_group())
    return db


def set_group(group: int) -> None:
    """Make `site().db` see this group for the rest of the request."""
    g.db = site().registry.db.within(group)
    forget_own_groups()


def own_groups() -> list[int]:
    """Return the browser's groups. The first is the one that it chose last."""
    if not site().settings.groups:
        return [FIRST_GROUP]
    if "groups" not in g:
        g.groups = stored_groups.ids_of_device(site().registry.db, device.device_id())
    return list(g.groups)


def forget_own_groups() -> None:
    g.pop("groups", None)


def group_in_address() -> int:
    """Return the group that the address names, by its id or by one of its cards or decks, or else NO_GROUP."""
    named = request.view_args or {}
    if "table_id" in named or not site().settings.groups:
        return NO_GROUP
    if "card_id" in named:
        return stored_groups.owner_of(site().registry.db, "cards", named["card_id"])
    if "deck_id" in named:
        return stored_groups.owner_of(site().registry.db, "decks", named["deck_id"])
    return named.get("group_id") or request.args.get("group", NO_GROUP, type=int)


def _find_group() -> int:
    """Return the request's group, which on a table's pages is the table's.

    Any other page uses the group that its URL names if the browser is a member, and otherwise the browser's chosen
    group.
    """
    if table_id := (request.view_args or {}).get("table_id"):
        return site().registry.table(table_id).record.group
    own, wanted = own_groups(), group_in_address()
    return wanted if wanted in own else own[0] if own else NO_GROUP
