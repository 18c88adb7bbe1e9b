"""A refusal as the page shows it: the reason, its rule, and the one-tap ways forward."""

from flask import current_app
from markupsafe import Markup

from companion.engine.refusals import Reason, Refusal
from companion.engine.state import Seat
from companion.web.language import _
from companion.web.views.viewer import Viewer
from companion.web.words import refusals


def _repair(refusal: Refusal, viewer: Viewer, seat: Seat) -> dict[str, object] | None:
    """With `retry`, the page makes the refused move again once the repair has landed."""
    if refusal.reason == Reason.NOT_YOUR_TURN:
        return {"label": _("Start my turn"), "move": {"type": "take_turn"}, "retry": True}
    if refusal.reason == Reason.HAND_EMPTY:
        return {
            "label": _("Recount my hand"),
            "move": {"type": "correct", "target": seat, "set": {"hand": 1}},
            "retry": True,
        }
    if refusal.option:
        terms = {
            "to": "set_option",
            "option": refusal.option,
            "value": not getattr(viewer.table.state.options, refusal.option),
        }
        label = _("Play in free order") if refusal.option == "free_order" else _("Change this option")
        return {"label": label, "move": {"type": "propose", "terms": terms}, "retry": viewer.both}
    return None


def refusal_notice(refusal: Refusal, viewer: Viewer, seat: Seat, *, forceable: bool) -> Markup:
    html = current_app.jinja_env.get_template("table/refusal.html").render(
        words=refusals.why(refusal, viewer.names),
        rule=None if refusal.stale else refusal.rule,
        table_id=viewer.table.id,
        repair=_repair(refusal, viewer, seat),
        forceable=forceable and not refusal.binding,
    )
    return Markup(html)
