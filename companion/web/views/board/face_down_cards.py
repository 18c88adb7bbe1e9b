"""A cookie records which cards of its deck a browser has laid face down.

The server never stores a face-down card, so only that cookie can remove one from the list of cards left.
"""

from urllib.parse import unquote

from flask import request

from companion.engine.state import Seat
from companion.tables.history import game_log
from companion.web.common.site import site
from companion.web.views.viewer import Viewer


def played_keys(viewer: Viewer, seat: Seat) -> tuple[str, ...]:
    """Return the keys of the cards that the seat has played. js/pad.js writes "seq key" for each face-down one."""
    lines = [line.partition(" ") for line in unquote(request.cookies.get(f"face_down_{seat}", "")).splitlines()]
    standing = set(map(str, game_log.standing(site().db, viewer.table))) if lines else set()
    return (*viewer.table.state.sides[seat].played, *(key for seq, _, key in lines if seq in standing))
