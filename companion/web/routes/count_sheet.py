"""This sheet compares numbers from the Just count page with the table's, before and after they are proposed."""

import msgspec
from flask import Blueprint, render_template, request

from companion.problems import Malformed
from companion.storage.records import TakeCount
from companion.tables import offline_counts
from companion.web.common.site import site
from companion.web.views import count_preview
from companion.web.views.viewer import viewer_at

blueprint = Blueprint("counts", __name__, url_prefix="/t/<table_id>")


@blueprint.get("/count")
def sheet(table_id: str) -> str:
    """`terms` is a `take_count` proposal as JSON. The sheet's `data-offer` tells the page whether to offer it."""
    viewer = viewer_at(table_id)
    table = viewer.table
    try:
        count = msgspec.json.decode(request.args.get("terms", ""), type=TakeCount)
    except msgspec.DecodeError:
        raise Malformed("The table can't take those numbers.") from None
    superseded = offline_counts.is_superseded(site().db, table, count)
    waiting = [proposal for proposal in table.record.proposals if isinstance(proposal.terms, TakeCount)]
    shown = count_preview.preview(viewer, count)
    needless = shown.possible and shown.before == shown.after
    is_open = viewer.own and shown.possible and not (waiting or needless)
    return render_template(
        "sheets/count.html",
        v=viewer,
        terms=count,
        shown=shown,
        needless=needless,
        proposal=next((proposal for proposal in waiting if proposal.terms == count), None),
        offer="closed" if superseded else "open" if is_open else "not-now",
        change=count_preview.change,
    )
