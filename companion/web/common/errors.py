"""Every error becomes a reply in the reader's language: JSON for a script, and a notice or a page for a browser."""

import logging
import sqlite3

import msgspec
from flask import Flask, Response, make_response, render_template, request
from werkzeug.exceptions import HTTPException

from companion.problems import Malformed, Problem, TooLarge, Unknown, Unsaved
from companion.web.common import bodies, form_replies, next_url
from companion.web.common.device import CookiesNeeded
from companion.web.common.extensions import htmx
from companion.web.common.language import _
from companion.web.common.password import PasswordNeeded

logger = logging.getLogger(__name__)


def message_for(problem: Problem) -> str:
    return _(problem.message, **problem.slots)


def _reply(problem: Problem, status: int | None = None) -> Response:
    status = status or problem.status
    if request.path.startswith("/api/"):
        response = bodies.json_reply({"error": problem.error, "message": message_for(problem)}, status)
    elif isinstance(problem, PasswordNeeded | CookiesNeeded):
        page = next_url.login_page() if isinstance(problem, PasswordNeeded) else next_url.no_cookies_page()
        response = form_replies.go_to(page)
    else:
        template = "parts/problem.html" if htmx else "error.html"
        response = make_response(render_template(template, message=message_for(problem)), status)
    if status == 429:
        response.headers["Retry-After"] = "60"
    return response


def _http_error(error: HTTPException) -> Response:
    if error.code == 404:
        return _reply(Unknown("There is nothing at this address."))
    if error.code == 413:
        return _reply(TooLarge("That is too large to accept."))
    return _reply(Malformed("That request can't be understood."), error.code)


def _unexpected(error: Exception) -> Response:
    # A path may hold a secret code or key, so only the route's pattern is logged.
    logger.error("Failed on %s %s", request.method, request.url_rule, exc_info=error)
    if isinstance(error, sqlite3.DatabaseError | msgspec.DecodeError):
        return _reply(Unsaved("The host's database can't be read here. The host may need to restore a backup."))
    return _reply(Unsaved("Something went wrong on the host, and nothing was changed."), 500)


def install(app: Flask) -> None:
    app.register_error_handler(Problem, _reply)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(Exception, _unexpected)
