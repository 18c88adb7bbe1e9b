"""The host may set a password. A browser that has typed it gets a signed cookie, and is not asked again."""

import hmac

from flask import Response, g, request

from companion.problems import Unidentified
from companion.storage import stored_groups
from companion.web.common import device, guards
from companion.web.common.site import site

COOKIE = "pass"
_COOKIE_PREFIX = "s."


class PasswordNeeded(Unidentified):
    pass


def _equal_in_constant_time(one: str, other: str) -> bool:
    return hmac.compare_digest(one.encode(errors="replace"), other.encode(errors="replace"))


def is_correct(text: str) -> bool:
    return bool(guards.limit_guesses(lambda: _equal_in_constant_time(text, site().settings.password or "")))


def _expected_cookie() -> str:
    """Return the cookie's value.

    Nobody can make it without the server's secret, so a wrong one isn't counted as a guess.
    """
    key = stored_groups.signing_secret(site().registry.db) + (site().settings.password or "")
    return _COOKIE_PREFIX + hmac.new(key.encode(errors="replace"), device.secret().encode(), "sha256").hexdigest()


def log_in() -> None:
    """The browser is logged in for the rest of this request, and `send_cookie` keeps it logged in afterwards."""
    g.password_cookie = _expected_cookie()


def send_cookie(response: Response) -> Response:
    if "password_cookie" in g:
        device.set_lasting_cookie(response, COOKIE, g.password_cookie)
    return response


def is_logged_in() -> bool:
    """Every browser counts as logged in when the host has set no password."""
    if not site().settings.password:
        return True
    sent = g.get("password_cookie", request.cookies.get(COOKIE, ""))
    return bool(sent) and _equal_in_constant_time(sent, _expected_cookie())


def require_login() -> None:
    if not is_logged_in():
        raise PasswordNeeded("This needs the host's password.")
