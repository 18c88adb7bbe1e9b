"""Who is asking: a browser by its cookie, a script by its token, the host's friends by the password."""

import hmac
from collections.abc import Callable
from typing import TypeVar

from flask import Response, g, request

from companion.groups import membership
from companion.problems import Forbidden, OverLimit, Unidentified, Unknown
from companion.storage import stored_groups
from companion.storage.database import FIRST_GROUP
from companion.storage.stored_groups import NO_GROUP
from companion.tables.seating import seats
from companion.web.common.site import site

DEVICE_COOKIE = "device"
PASS_COOKIE = "pass"
_SIGNED = "s."
_KEPT_SECONDS = 400 * 24 * 3600  # the longest that browsers allow
_SHORTEST_SECRET = 32
_DEVICES = ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")

Found = TypeVar("Found")


class PasswordNeeded(Unidentified):
    pass


class CookiesNeeded(Unidentified):
    pass


def device_secret() -> str:
    """Given out with the first page, so that two quick taps on Join come from one device."""
    if "device" not in g:
        sent = request.cookies.get(DEVICE_COOKIE, "")
        g.device = sent if len(sent) >= _SHORTEST_SECRET and sent.isascii() else seats.new_secret()
    return str(g.device)


def device_id() -> str:
    return seats.device_id_of(device_secret())


def require_cookies() -> None:
    """For a form whose page gave the cookie out. A seat given to a browser that drops it would be nobody's."""
    if device_secret() != request.cookies.get(DEVICE_COOKIE):
        raise CookiesNeeded("This window keeps no cookies, so it could not keep a seat. No seat was taken.")


def remember(response: Response, name: str, value: str) -> None:
    response.set_cookie(name, value, _KEPT_SECONDS, httponly=True, samesite="Lax", secure=request.is_secure)


def keep_cookies(response: Response) -> Response:
    # Renewed by the home page, so that a browser in use never loses its games.
    if "device" in g and (g.device != request.cookies.get(DEVICE_COOKIE) or request.path == "/"):
        remember(response, DEVICE_COOKIE, g.device)
    if g.get("new_pass"):
        remember(response, PASS_COOKIE, g.new_pass)
    elif "new_pass" in g:
        response.delete_cookie(PASS_COOKIE)
    return response


def bearer() -> str | None:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return token.strip() or None if scheme.lower() == "bearer" else None


def guess(look_up: Callable[[], Found | None]) -> Found | None:
    """Try a code or a password. Past the limit a right one is refused too, or guessing would still pay."""
    site().wrong_codes.require_room(request.remote_addr)
    found = look_up()
    if not found:
        site().wrong_codes.count(request.remote_addr)
    return found


def same(one: str, other: str) -> bool:
    return hmac.compare_digest(one.encode(errors="replace"), other.encode(errors="replace"))


def is_password(text: str) -> bool:
    return bool(guess(lambda: same(text, site().settings.password or "")))


def _device_signed_with(secret: str) -> str:
    key = secret + (site().settings.password or "")
    return hmac.new(key.encode(errors="replace"), device_secret().encode(), "sha256").hexdigest()


def _pass_for_device() -> str:
    """Nobody can make one without the server's secret, so a wrong one is no guess at the password."""
    return _SIGNED + _device_signed_with(stored_groups.signing_secret(site().registry.db))


def give_pass() -> None:
    g.new_pass = _pass_for_device()


def knows_password() -> bool:
    if not site().settings.password:
        return True
    sent = g.get("new_pass", request.cookies.get(PASS_COOKIE, ""))
    if sent and not sent.startswith(_SIGNED) and site().wrong_codes.has_room(request.remote_addr):
        # An earlier release's pass is made of the password alone. It counts as one guess, and is exchanged or dropped.
        sent = g.new_pass = _pass_for_device() if guess(lambda: same(sent, _device_signed_with(""))) else ""
    return bool(sent) and same(sent, _pass_for_device())


def require_password() -> None:
    if not knows_password():
        raise PasswordNeeded("This needs the host's password.")


def own_groups() -> list[int]:
    """The one last chosen first."""
    if "groups" not in g:
        g.groups = (
            stored_groups.ids_of_device(site().registry.db, device_id()) if site().settings.groups else [FIRST_GROUP]
        )
    return list(g.groups)


def _belongs() -> bool:
    group = site().db.group
    return group == NO_GROUP or group in own_groups()


def has_pass() -> bool:
    """Whether this browser may see and edit the library of the request's group."""
    return _belongs() and knows_password()


def require_pass() -> None:
    if not _belongs():
        raise Forbidden("Only the group's members can do that. Ask one of them to let you in.")
    if g.get("foreign"):  # the address names another group's card or deck
        raise Unknown("There is nothing at this address.")
    require_password()
    g.passed = request.method == "POST"
    if g.passed and site().db.group not in (NO_GROUP, *own_groups()[:1]):
        # The page that follows a change shows the group that was changed.
        membership.choose(site().db, device_id())


def require_group() -> int:
    """The request's group, made now if the browser has none. Storing anything in `site().db` makes it too."""
    require_pass()
    db = site().db
    if db.group == NO_GROUP:
        with db.writing():
            pass
    return db.group


def device_kind() -> str:
    return next((kind for kind in _DEVICES if kind in request.user_agent.string), "")


def newcomer(name: str = "") -> membership.Newcomer:
    return membership.Newcomer(
        device_id(), name or seats.last_used_name(site().registry.db, device_id()), device_kind()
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
