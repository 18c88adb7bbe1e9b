"""The group's page shows who beat whom, and how each deck and card has done."""

from typing import Any

from flask import Blueprint, abort, render_template

from companion.engine.state import MAX_CRYSTALS
from companion.groups import standings
from companion.library import decks
from companion.runtime.pacing import paced
from companion.storage import stored_cards, stored_groups
from companion.storage.database import NO_GROUP
from companion.web.common import bodies, group_access, request_group
from companion.web.common.site import site

blueprint = Blueprint("group", __name__)
blueprint.before_request(group_access.require_access)
ID = "<int(max=999999999999):group_id>"
_ROWS_IN_SUMMARY = {"players": 20, "rivalries": 20, "decks": 12, "cards": 40}
_A_PAGE = 60


@blueprint.app_template_global()
def group_among_several() -> stored_groups.Group | None:
    """Return the group whose cards the page shows, but only if the browser is in more than one group."""
    return stored_groups.group(site().db) if len(request_group.own_groups()) > 1 else None


@blueprint.app_template_global()
def has_groups() -> bool:
    return site().settings.groups


def require_own_group(group_id: int | None) -> None:
    """Answer 404 for somebody else's group, exactly as for a group that doesn't exist."""
    if group_id is not None and (group_id != site().db.group or group_id == NO_GROUP):
        abort(404)


def _cost_curve(deck_id: int) -> list[int]:
    lines = decks.with_cards(site().db, deck_id).lines
    costs = [line.card.cost for line in lines if line.card and line.card.cost is not None]
    return standings.cost_curve(costs, MAX_CRYSTALS)


@blueprint.get("/group")
@blueprint.get(f"/groups/{ID}")
@blueprint.get(f"/groups/{ID}/<any(players, rivalries, decks, cards):part>")
def page(group_id: int | None = None, part: str | None = None) -> str:
    require_own_group(group_id)
    db, number = site().db, bodies.number_in("page", highest=10**6)
    counted = standings.of_group(db)
    rows: dict[str, list[Any]] = {name: [] for name in _ROWS_IN_SUMMARY}
    more = {}
    for name in [part] if part else _ROWS_IN_SUMMARY:
        start, size = (number * _A_PAGE, _A_PAGE) if part else (0, _ROWS_IN_SUMMARY[name])
        rows[name] = getattr(counted, name)[start : start + size]
        if len(getattr(counted, name)) > start + size:
            more[name] = f"/groups/{db.group}/{name}" + (f"?page={number + 1}" if part else "")
    return render_template(
        "groups/page.html",
        **rows,
        more=more,
        part=part,
        group=stored_groups.group(db),
        games=counted.games,
        defaults=stored_groups.table_defaults(db),
        curves={score.id: _cost_curve(score.id) for score in paced(rows["decks"]) if score.id},
        faces={score.id: stored_cards.by_id(db, score.id) for score in rows["cards"] if score.id},
        several=len(request_group.own_groups()) > 1,
    )
