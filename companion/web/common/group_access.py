"""These functions decide who may use a group's library, and create a group for a browser that has none.

Looking at a page creates no group. A route that stores something calls `ensure_group` or `transaction_in_group`.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from flask import request

from companion.groups import membership
from companion.problems import Forbidden, OverLimit, Unknown
from companion.storage.database import NO_GROUP, Database
from companion.tables.seating import seats
from companion.web.common import device, password, request_group
from companion.web.common.site import site


def _is_open_to_browser(group: int) -> bool:
    return group == NO_GROUP or group in request_group.own_groups()


def has_access() -> bool:
    """Tell whether this browser may see and edit the library of the request's group."""
    return _is_open_to_browser(site().db.group) and password.is_logged_in()


def require_access() -> None:
    if not _is_open_to_browser(site().db.group):
        raise Forbidden("Only the group's members can do that. Ask one of them to let you in.")
    if not _is_open_to_browser(request_group.group_in_address()):
        raise Unknown("There is nothing at this address.")
    password.require_login()


def switch_to_request_group() -> None:
    """Make the request's group the browser's chosen one, so that the page after a change shows what was changed."""
    if site().db.group not in (NO_GROUP, *request_group.own_groups()[:1]):
        membership.choose(site().db, device.device_id())


def newcomer(name: str = "") -> membership.Newcomer:
    device_id = device.device_id()
    return membership.Newcomer(device_id, name or seats.last_used_name(site().registry.db, device_id), device.kind())


def require_room_for_a_group() -> None:
    if not site().new_groups.has_room(request.remote_addr):
        raise OverLimit("Too many groups were made from this address. Try again in an hour, or join one by its link.")


def create_group() -> int:
    """Create a group with this browser as its only member, whether or not it has other groups."""
    require_room_for_a_group()
    group = membership.create_group(site().registry.db, newcomer())
    site().new_groups.count(request.remote_addr)
    request_group.forget_own_groups()
    return group


def ensure_group() -> Database:
    """Return `site().db`, after creating a group if the browser has none.

    The group stays if the request fails later, so call this after every check that could refuse the request.
    """
    if site().db.group == NO_GROUP:
        with site().registry.db.writing():
            request_group.forget_own_groups()  # A quicker request of this browser may have created one meanwhile.
            own = request_group.own_groups()
            group = own[0] if own else create_group()
        request_group.set_group(group)
    return site().db


@contextmanager
def transaction_in_group() -> Iterator[Database]:
    """Open a transaction that begins with `ensure_group`, so that a refused or failed write leaves no new group."""
    group_before = site().db.group
    try:
        with site().registry.db.writing():
            yield ensure_group()
    except BaseException:
        request_group.set_group(group_before)
        raise
