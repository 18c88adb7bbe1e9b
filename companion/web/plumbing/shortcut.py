"""A script's move, stored and relayed before Flask builds a request around it, which is a fifth of a move's time.

Only success is answered here. Anything else changes nothing, and goes on to the route, which has the words for it.
"""

import io
import re
from collections.abc import Iterable
from contextlib import suppress
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import gevent
import msgspec

from companion.tables import commands, play, seats
from companion.tables.hall import Hall
from companion.web.plumbing.guards import MAX_BODY
from companion.web.views.state_json import state_json

_MOVES = re.compile(r"/api/tables/([^/]+)/moves")
_SENT_BY_BROWSERS = frozenset({"HTTP_ORIGIN", "HTTP_REFERER", "HTTP_SEC_FETCH_SITE"})
_HEADERS = [("Content-Type", "application/json"), ("X-Content-Type-Options", "nosniff"), ("Cache-Control", "no-store")]
_read = msgspec.json.Decoder(commands.Submission).decode


def _moved(hall: Hall, table_id: str, token: str, body: bytes) -> bytes:
    table = hall.table(table_id)
    play.submit(hall, table, seats.holder_of(token), _read(body))
    record, last = table.record, table.last
    gevent.sleep(0)  # the other seat is waiting; the mover already knows
    return msgspec.json.encode(state_json(record, last))


def around(app: WSGIApplication, hall: Hall) -> WSGIApplication:
    def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        found = environ["REQUEST_METHOD"] == "POST" and _MOVES.fullmatch(environ["PATH_INFO"])
        if not found or not _SENT_BY_BROWSERS.isdisjoint(environ):
            return app(environ, start_response)
        scheme, _, token = environ.get("HTTP_AUTHORIZATION", "").partition(" ")
        length = environ.get("CONTENT_LENGTH", "")
        if scheme == "Bearer" and length.isdecimal() and int(length) <= MAX_BODY:
            with suppress(Exception):
                body = environ["wsgi.input"].read(int(length))
                environ["wsgi.input"] = io.BytesIO(body)
                reply = _moved(hall, found[1], token, body)
                start_response("200 OK", [*_HEADERS, ("Content-Length", str(len(reply)))])
                return [reply]
        return app(environ, start_response)

    return serve
