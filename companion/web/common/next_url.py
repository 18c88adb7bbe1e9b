"""Where a browser was going when the password or the language came between."""

import re
from urllib.parse import urlencode, urlsplit

from flask import request

from companion.web.common.extensions import htmx

_OWN_PAGE = re.compile(r"(/|(/[\w.-]+)+)(\?[\w%=&+.~*/:,-]*)?", re.ASCII)


def requested_page() -> str:
    """Only ever a page of this site."""
    path = request.values.get("next", "")
    return path if _OWN_PAGE.fullmatch(path) else "/"


def current_page() -> str:
    """The page on screen: for a form or a fragment, the one that sent it."""
    if request.method == "GET" and not htmx:
        return request.full_path.removesuffix("?")
    try:
        sender = urlsplit(request.referrer or "/")
    except ValueError:
        return "/"
    return f"{sender.path}?{sender.query}".removesuffix("?")


def no_cookies_page() -> str:
    """It shows the link to open elsewhere. A code's or a key's form is sent to that link itself."""
    link = request.path if request.path.startswith(("/j/", "/k/", "/g/")) else current_page()
    return "/no-cookies?" + urlencode({"next": link}, safe="/")


def _new_table_fields() -> dict[str, str]:
    return {field: request.form[field][:100] for field in ("name", "display") if field in request.form}


def refused_login_page(refused: str) -> str:
    """A refusal is a page that answers a GET, so Back has no password to send again."""
    return "/login?" + urlencode({"next": requested_page(), **_new_table_fields(), "refused": refused}, safe="/")


def login_page() -> str:
    if request.endpoint == "home.create_table":
        return "/login?" + urlencode({"next": request.path, **_new_table_fields()}, safe="/")
    return "/login?" + urlencode({"next": current_page()}, safe="/")
