"""Which of its deck's cards a browser has laid face down.

The table stores nothing of such a card, so only this browser's cookie can tick it off the deck.
"""

from urllib.parse import unquote

from flask import request

from companion.engine.state import Seat
from companion.tables.history import game_log
from companion.web.common.site import site
from companion.web.views.viewer import Viewer


def played_keys(viewer: Viewer, seat: Seat) -> tuple[str, ...]:
    """The keys of all that the seat has played. js/pad.js writes a line "seq key" for each face-down card."""
    lines = [line.partition(" ") for line in unquote(request.cookies.get(f"face_down_{seat}", "")).splitlines()]
    standing = set(map(str, game_log.standing(site().db, viewer.table))) if lines else set()
    return (*viewer.table.state.sides[seat].played, *(key for seq, _, key in lines if seq in standing))
