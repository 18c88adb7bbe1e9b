"""Sheets for a dispute: the log, one entry's arithmetic, and a challenge."""

from typing import Any

from flask import Blueprint, render_template, request

from companion.tables import history
from companion.web.plumbing.site import site
from companion.web.views import log, tiles
from companion.web.views.viewer import Viewer, viewer_at

blueprint = Blueprint("disputes", __name__, url_prefix="/t/<table_id>")
_PAGE = 40


@blueprint.get("/log")
def entries(table_id: str) -> str:
    viewer = viewer_at(table_id)
    table = viewer.table
    last = max(0, min(request.args.get("to", table.last.seq, type=int), table.last.seq))
    first = max(0, last - _PAGE + 1)
    rows = log.rows(viewer, first, last)
    return render_template("sheets/log.html", v=viewer, rows=rows[::-1], older=first - 1)


def _before_and_after(viewer: Viewer, seq: int) -> dict[str, Any]:
    db, table = site().db, viewer.table
    entry = history.entry(db, table, seq)
    return {
        "row": log.row(entry, viewer.names, set(history.standing(db, table))),
        "before": history.entry(db, table, max(0, seq - 1)).state,
        "tile": tiles.tile,
    }


@blueprint.get("/log/<int:seq>")
def entry(table_id: str, seq: int) -> str:
    viewer = viewer_at(table_id)
    return render_template("sheets/entry.html", v=viewer, **_before_and_after(viewer, seq))


@blueprint.get("/challenge")
def challenge(table_id: str) -> str:
    """A challenged rule is shown with the last move, which is what set the dispute off."""
    viewer = viewer_at(table_id)
    open_one = viewer.table.record.challenge
    seq = viewer.table.head.seq if open_one is None or open_one.entry is None else open_one.entry
    return render_template("sheets/challenge.html", v=viewer, challenge=open_one, **_before_and_after(viewer, seq))
