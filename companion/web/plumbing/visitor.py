"""Who is asking: a browser by its cookie, a script by its token, the host's guests by the password."""

import hmac
from collections.abc import Callable
from typing import TypeVar

from flask import Response, g, request

from companion.problems import Unidentified
from companion.tables import seats
from companion.web.plumbing.site import site

DEVICE_COOKIE = "device"
PASS_COOKIE = "pass"
_KEPT_SECONDS = 400 * 24 * 3600  # the longest that browsers allow
_SHORTEST_SECRET = 32

Found = TypeVar("Found")


class PasswordNeeded(Unidentified):
    pass


def device_secret() -> str:
    """Given out with the first page, so that two quick taps on Join come from one device."""
    if "device" not in g:
        sent = request.cookies.get(DEVICE_COOKIE, "")
        g.device = sent if len(sent) >= _SHORTEST_SECRET and sent.isascii() else seats.new_secret()
    return str(g.device)


def holder() -> str:
    return seats.holder_of(device_secret())


def remember(response: Response, name: str, value: str) -> None:
    response.set_cookie(name, value, _KEPT_SECONDS, httponly=True, samesite="Lax", secure=request.is_secure)


def keep_device(response: Response) -> Response:
    # Renewed by the home page, so that a browser in use never loses its games.
    if "device" in g and (g.device != request.cookies.get(DEVICE_COOKIE) or request.path == "/"):
        remember(response, DEVICE_COOKIE, g.device)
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


def pass_for_device() -> str:
    return hmac.new((site().settings.password or "").encode(), device_secret().encode(), "sha256").hexdigest()


def has_pass() -> bool:
    if not site().settings.password:
        return True
    sent = request.cookies.get(PASS_COOKIE)
    return bool(sent and guess(lambda: same(sent, pass_for_device())))


def require_pass() -> None:
    if not has_pass():
        raise PasswordNeeded("This needs the host's password.")
