"""A count is the score that a phone kept while it was offline. This view shows what accepting it would change."""

from typing import NamedTuple

from companion.engine import taking_a_count
from companion.engine.refusals import Refusal
from companion.engine.state import SEATS, State
from companion.storage.records import TakeCount
from companion.tables import offline_counts
from companion.web.common.language import _
from companion.web.common.site import site
from companion.web.views.viewer import Viewer
from companion.web.words import refusal_words


class CountPreview(NamedTuple):
    before: State
    after: State
    warnings: list[str]
    possible: bool


def preview(viewer: Viewer, count: TakeCount) -> CountPreview:
    state, names = viewer.table.state, viewer.names
    try:
        after = taking_a_count.apply_count(state, state.active, count.turn, count.sides).state
    except Refusal as refusal:
        return CountPreview(state, state, [refusal_words.why(refusal, names)], possible=False)
    warnings = []
    if after.winner == "draw":
        warnings.append(_("This ends the game in a draw."))
    elif after.winner:
        warnings.append(_("This ends the game: %(player)s wins.", player=names.seat(after.winner)))
    if offline_counts.has_moved_on(site().db, viewer.table, count):
        warnings.append(_("The table has changed since this count began."))
    if count.turn < state.turn:
        warnings.append(_("The count is from an earlier turn, so only health is taken over."))
    return CountPreview(state, after, warnings, possible=True)


def change(before: object, after: object) -> str:
    return (f"{before}" if before == after else f"{before} → {after}").replace("-", "−")


def summary(viewer: Viewer, count: TakeCount) -> str:
    """Describe the change briefly enough for a banner."""
    before, after, warnings, _possible = preview(viewer, count)
    health = (
        f"{viewer.names.seat(seat)} {change(before.sides[seat].health, after.sides[seat].health)}" for seat in SEATS
    )
    return " ".join([f"{', '.join(health)}.", *warnings[:1]])
