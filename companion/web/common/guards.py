"""These checks refuse unsafe or excessive requests, and `add_headers` protects every reply."""

import io
import itertools
from collections.abc import Callable
from typing import IO, TypeVar
from urllib.parse import urlsplit

from flask import Response, request

from companion.problems import Forbidden
from companion.runtime.pacing import paced
from companion.storage import space_limits
from companion.web.common import assets
from companion.web.common.site import site

MAX_BODY = 64 * 1024
_UPLOADS_TO_A_GROUP = frozenset({"card_files.import_file", "pictures.add", "camera.photograph"})
# The three routes added here may store into a group other than the request's, so its free space is checked later.
UPLOADS = _UPLOADS_TO_A_GROUP | {"scan.begin", "scan.add_file", "group_files.import_file"}
_POLICY = "default-src 'self'; base-uri 'none'; object-src 'none'; form-action 'self'; frame-ancestors"

Found = TypeVar("Found")


def refuse_cross_site() -> None:
    if request.method in ("GET", "HEAD", "OPTIONS"):
        return
    origin = request.headers.get("Origin") or request.headers.get("Referer")
    # Browsers send Sec-Fetch-Site only to secure origins, and a server on home Wi-Fi is not one.
    fetched_from = request.headers.get("Sec-Fetch-Site", "same-origin")
    if fetched_from not in ("same-origin", "none") or (origin and _host(origin) not in _own_hosts()):
        raise Forbidden("That request came from another site, so it was refused.")


def require_room_for_upload() -> None:
    """This check runs before the body is read, because a large body is itself buffered on the disk."""
    if request.method == "POST" and request.endpoint in UPLOADS:
        space_limits.require_on_disk(site().registry.db)
        if request.endpoint in _UPLOADS_TO_A_GROUP or not site().settings.groups:
            space_limits.require_in_group(site().db)


def limit_guesses(look_up: Callable[[], Found | None]) -> Found | None:
    """Check a code or a password. Past the limit even a right one is refused, or guessing could still succeed."""
    site().wrong_codes.require_room(request.remote_addr)
    found = look_up()
    if not found:
        site().wrong_codes.count(request.remote_addr)
    return found


def _host(url: str) -> str | None:
    try:
        return urlsplit(url).netloc.lower() or None
    except ValueError:
        return None


def _own_hosts() -> set[str]:
    return {request.host.lower(), _host(site().settings.public_url or "") or request.host.lower()}


def add_headers(response: Response) -> Response:
    response.headers["X-Content-Type-Options"] = "nosniff"
    if response.mimetype == "text/html":
        # The table page keeps the Just count page ready in a frame, in case the connection is lost.
        framed_by = "'self'" if request.path == "/count" else "'none'"
        response.headers.extend({"Content-Security-Policy": f"{_POLICY} {framed_by}", "Referrer-Policy": "same-origin"})
        response.headers["X-Release"] = assets.release()
    response.headers.setdefault("Cache-Control", "no-store")
    return response


class _PacedBody(io.RawIOBase):
    def __init__(self, body: IO[bytes]) -> None:
        self._body, self._turns = body, paced(itertools.count())

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        next(self._turns)
        data = self._body.read(min(len(buffer), MAX_BODY))
        buffer[: len(data)] = data
        return len(data)


def pace_large_body() -> None:
    """Read a large body in small pieces, and let other requests run between them."""
    environ = request.environ
    if (request.content_length or 0) > MAX_BODY or "HTTP_TRANSFER_ENCODING" in environ:
        environ["wsgi.input"] = _PacedBody(environ["wsgi.input"])
