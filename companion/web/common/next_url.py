"""These functions remember where a browser was going, so that it gets there after logging in or changing language."""

import re
from urllib.parse import urlencode, urlsplit

from flask import request

from companion.web.common.extensions import htmx

_OWN_PAGE = re.compile(r"(/|(/[\w.-]+)+)(\?[\w%=&+.~*/:,-]*)?", re.ASCII)


def requested_page() -> str:
    """Return the request's `next` parameter if it is a page of this site, or else the home page."""
    path = request.values.get("next", "")
    return path if _OWN_PAGE.fullmatch(path) else "/"


def current_page() -> str:
    """Return the page on the browser's screen. For a form or a fragment, that is the page that sent the request."""
    if request.method == "GET" and not htmx:
        return request.full_path.removesuffix("?")
    try:
        sender = urlsplit(request.referrer or "/")
    except ValueError:
        return "/"
    return f"{sender.path}?{sender.query}".removesuffix("?")


def no_cookies_page() -> str:
    """Return the address of the page that shows a link to open in another browser.

    The forms of /j/, /k/ and /g/ links are posted to the link itself, so the request's path is the link to show.
    """
    link = request.path if request.path.startswith(("/j/", "/k/", "/g/")) else current_page()
    return "/no-cookies?" + urlencode({"next": link}, safe="/")


def _new_table_fields() -> dict[str, str]:
    return {field: request.form[field][:100] for field in ("name", "display") if field in request.form}


def refused_login_page(refused: str) -> str:
    """A refused password redirects to this page, so that Back has no password to send again."""
    return "/login?" + urlencode({"next": requested_page(), **_new_table_fields(), "refused": refused}, safe="/")


def login_page() -> str:
    if request.endpoint == "home.create_table":
        return "/login?" + urlencode({"next": request.path, **_new_table_fields()}, safe="/")
    return "/login?" + urlencode({"next": current_page()}, safe="/")
