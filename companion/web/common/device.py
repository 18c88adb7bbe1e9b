"""A browser is identified by a secret in its cookie, and a script by its bearer token."""

from flask import Response, g, request

from companion.problems import Unidentified
from companion.tables.seating import seats

COOKIE = "device"
_COOKIE_SECONDS = 400 * 24 * 3600  # Browsers keep no cookie for longer than this.
_SHORTEST_SECRET = 32
_KINDS = ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")


class CookiesNeeded(Unidentified):
    pass


def secret() -> str:
    """A new browser gets its secret with its first page, so that two quick taps on Join come from one device."""
    if "device" not in g:
        sent = request.cookies.get(COOKIE, "")
        g.device = sent if len(sent) >= _SHORTEST_SECRET and sent.isascii() else seats.new_secret()
    return str(g.device)


def device_id() -> str:
    return seats.device_id_of(secret())


def kind() -> str:
    return next((name for name in _KINDS if name in request.user_agent.string), "")


def bearer_token() -> str | None:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return token.strip() or None if scheme.lower() == "bearer" else None


def require_cookies() -> None:
    """Refuse a form that comes without the cookie that its page set, because that browser would lose its seat."""
    if secret() != request.cookies.get(COOKIE):
        raise CookiesNeeded("This window keeps no cookies, so it could not keep a seat. No seat was taken.")


def set_lasting_cookie(response: Response, name: str, value: str) -> None:
    response.set_cookie(name, value, _COOKIE_SECONDS, httponly=True, samesite="Lax", secure=request.is_secure)


def send_cookie(response: Response) -> Response:
    """Send a new secret. The home page also renews an old one, so that a browser in use never loses its games."""
    if "device" in g and (g.device != request.cookies.get(COOKIE) or request.path == "/"):
        set_lasting_cookie(response, COOKIE, g.device)
    return response
