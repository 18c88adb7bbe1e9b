"""These functions decide who may use a group's library, and create a group for a browser that has none."""

from flask import g, request

from companion.groups import membership
from companion.problems import Forbidden, OverLimit, Unknown
from companion.storage import stored_groups
from companion.storage.database import FIRST_GROUP
from companion.storage.stored_groups import NO_GROUP
from companion.tables.seating import seats
from companion.web.common import device, password
from companion.web.common.site import site


def own_groups() -> list[int]:
    """The one last chosen first."""
    if "groups" not in g:
        g.groups = (
            stored_groups.ids_of_device(site().registry.db, device.device_id())
            if site().settings.groups
            else [FIRST_GROUP]
        )
    return list(g.groups)


def _belongs() -> bool:
    group = site().db.group
    return group == NO_GROUP or group in own_groups()


def has_access() -> bool:
    """Whether this browser may see and edit the library of the request's group."""
    return _belongs() and password.is_logged_in()


def require_access() -> None:
    if not _belongs():
        raise Forbidden("Only the group's members can do that. Ask one of them to let you in.")
    if g.get("foreign"):  # the address names another group's card or deck
        raise Unknown("There is nothing at this address.")
    password.require_login()
    g.passed = request.method == "POST"
    if g.passed and site().db.group not in (NO_GROUP, *own_groups()[:1]):
        # The page that follows a change shows the group that was changed.
        membership.choose(site().db, device.device_id())


def require_group() -> int:
    """The request's group, made now if the browser has none. Storing anything in `site().db` makes it too."""
    require_access()
    db = site().db
    if db.group == NO_GROUP:
        with db.writing():
            pass
    return db.group


def newcomer(name: str = "") -> membership.Newcomer:
    return membership.Newcomer(
        device.device_id(), name or seats.last_used_name(site().registry.db, device.device_id()), device.kind()
    )


def require_room_for_a_group() -> None:
    if not site().new_groups.has_room(request.remote_addr):
        raise OverLimit("Too many groups were made from this address. Try again in an hour, or join one by its link.")


def found_group(*, another: bool = False) -> int:
    g.pop("groups", None)
    if not another and (own := own_groups()):  # a second request of the same browser was quicker
        return own[0]
    require_room_for_a_group()
    group = membership.create_group(site().registry.db, newcomer())
    site().new_groups.count(request.remote_addr)
    g.pop("groups", None)
    return group
