"""A refusal notice shows why a move was refused, links to the rule and offers one-tap ways forward."""

from typing import NamedTuple

from flask import current_app
from markupsafe import Markup

from companion.engine.refusals import Reason, Refusal
from companion.engine.state import Seat
from companion.web.common.language import _
from companion.web.common.render_cache import per_language
from companion.web.views.viewer import Viewer
from companion.web.words import refusal_words


class _Line(NamedTuple):
    reason: Reason
    words: str
    rule: str | None


def refusal_notice(refusal: Refusal, viewer: Viewer, seat: Seat, *, forceable: bool, aimed: bool = False) -> Markup:
    """Render a refusal. If it holds for every target, reasons about one target appear only when `aimed` is set."""
    also = [no for no in refusal.also if aimed or refusal.depends_on_target or not no.depends_on_target]
    switch = refusal.option and (refusal.option, not getattr(viewer.table.state.options, refusal.option))
    lines = tuple(
        _Line(no.reason, refusal_words.why(no, viewer.names), None if no.stale else no.rule) for no in (refusal, *also)
    )
    forceable = forceable and not any(no.binding for no in (refusal, *also))
    return _render(lines, forceable, switch, seat, viewer.both)


@per_language
def _render(
    lines: tuple[_Line, ...], forceable: bool, switch: tuple[str, bool] | None, seat: Seat, for_both: bool
) -> Markup:
    """The HTML is cached, because every board carries a few notices and they seldom change."""
    # With `retry`, the page sends the refused move again once the repair has been accepted.
    repair, reason = None, lines[0].reason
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
    return Markup(template.render(lines=lines, repair=repair, forceable=forceable))
