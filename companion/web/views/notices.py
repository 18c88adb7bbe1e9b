"""A refusal as the page shows it: the reason, its rule, and the one-tap ways forward."""

from flask import current_app
from markupsafe import Markup

from companion.engine.refusals import Reason, Refusal
from companion.engine.state import Seat
from companion.web.plumbing.kept import per_language
from companion.web.plumbing.language import _
from companion.web.views.viewer import Viewer
from companion.web.words import refusals


def refusal_notice(refusal: Refusal, viewer: Viewer, seat: Seat, *, forceable: bool) -> Markup:
    switch = refusal.option and (refusal.option, not getattr(viewer.table.state.options, refusal.option))
    words, rule = refusals.why(refusal, viewer.names), None if refusal.stale else refusal.rule
    forceable = forceable and not refusal.binding
    return _render(words, rule, forceable, refusal.reason, switch, seat, viewer.both)


@per_language
def _render(
    words: str,
    rule: str | None,
    forceable: bool,
    reason: Reason,
    switch: tuple[str, bool] | None,
    seat: Seat,
    for_both: bool,
) -> Markup:
    """Every board carries a few of these, and they seldom change."""
    # With `retry`, the page makes the refused move again once the repair has landed.
    repair = None
    if reason == Reason.NOT_YOUR_TURN:
        repair = {"label": _("Start my turn"), "move": {"type": "take_turn"}, "retry": True}
    elif reason == Reason.HAND_EMPTY:
        move = {"type": "correct", "target": seat, "set": {"hand": 1}}
        repair = {"label": _("Recount my hand"), "move": move, "retry": True}
    elif switch:
        terms = {"to": "set_option", "option": switch[0], "value": switch[1]}
        label = _("Play in free order") if switch[0] == "free_order" else _("Change this option")
        repair = {"label": label, "move": {"type": "propose", "terms": terms}, "retry": for_both}
    template = current_app.jinja_env.get_template("table/refusal.html")
    return Markup(template.render(words=words, rule=rule, repair=repair, forceable=forceable))
