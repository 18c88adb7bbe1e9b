"""The part of the table page that is pushed after every change: lobby, set-up, board or result."""

import logging
from functools import lru_cache
from typing import Any

from flask import current_app

from companion.engine.facts import Kind
from companion.engine.state import SEATS, Seat
from companion.storage import decks, records
from companion.tables import history, opening, recap, seats
from companion.web import language
from companion.web.site import site
from companion.web.views import aims, chart, tiles
from companion.web.views.viewer import Viewer
from companion.web.words import cards, facts, terms

log = logging.getLogger(__name__)


def render(viewer: Viewer) -> str:
    """On one line, as an event's data must be."""
    return _cached(_Key(viewer))


class _Key:
    """A mover's reply and their own stream want the same screen, a moment apart."""

    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer
        self._key = (viewer.table.stamp, viewer.holder, language.current())

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Key) and self._key == other._key


@lru_cache(maxsize=16)
def _cached(key: _Key) -> str:
    return fresh(key.viewer)


def fresh(viewer: Viewer) -> str:
    table = viewer.table
    phase = table.state.phase
    if phase == "setup":
        name, context = ("setup", _setup(viewer)) if seats.both_held(table.record) else ("lobby", {})
    else:
        name, context = ("board", _board(viewer)) if phase == "playing" else ("result", _result(viewer))
    html = current_app.jinja_env.get_template(f"screens/{name}.html").render(
        context,
        screen=name,
        v=viewer,
        names=viewer.names,
        record=table.record,
        state=table.state,
        last=table.last,
        headline=facts.headline(table.last.facts, viewer.names),
        undo=_undo(viewer),
        claim=seats.open_claim(table.record),
        proposal=_proposal(viewer, table.record.proposal),
        declined=_proposal(viewer, table.record.declined),
    )
    return html.replace("\n", " ").replace("\r", " ")


def _proposal(viewer: Viewer, proposal: records.Proposal | None) -> str:
    if proposal is None:
        return ""
    move = ""
    if isinstance(proposal.terms, records.Rewind):
        move = facts.headline(history.entry(site().db, viewer.table, proposal.terms.before).facts, viewer.names)
    return terms.proposal(proposal.terms, move)


def _undo(viewer: Viewer) -> dict[str, object] | None:
    head = viewer.table.head
    if viewer.seat is None or not head.is_move or viewer.table.record.rematch:
        return None
    alone = viewer.both or history.may_undo_alone(head, viewer.seat)
    move = {"type": "undo"} if alone else {"type": "propose", "terms": {"to": "rewind", "before": head.seq}}
    return {"alone": alone, "move": move, "what": facts.briefly(head.facts, viewer.names)}


def _setup(viewer: Viewer) -> dict[str, Any]:
    return {
        "decks": decks.every(site().db) if viewer.own else [],
        "tossed": viewer.table.last.facts[0].kind == Kind.STARTER_TOSSED,
    }


def _board(viewer: Viewer) -> dict[str, Any]:
    state, last, seat = viewer.table.state, viewer.table.last, viewer.seat
    prompt = state.prompt
    return {
        "tiles": {
            side: [tiles.tile(minion, state, tappable=True) for minion in state.sides[side].minions] for side in SEATS
        },
        "aims": _aims(viewer, seat) if seat else None,
        "aftermath": facts.aftermath(last.facts, viewer.names),
        "paper": facts.paper(last.facts, viewer.names, viewer.seats or SEATS),
        "overridden": bool(last.facts) and last.facts[-1].kind == Kind.OVERRIDDEN,
        "unused_attacks": sum(
            bool(minion.attacks_left and minion.attack) for minion in state.sides[state.active].minions
        ),
        "prompt_words": prompt and (prompt.instruction or ", ".join(map(cards.effect, prompt.effects))),
    }


def _aims(viewer: Viewer, seat: Seat) -> dict[str, object] | None:
    try:
        return aims.on_the_board(viewer, seat).as_json()
    except Exception:  # a fault in the rules must never stop a stored game from opening
        log.exception("Couldn't work out the previews")
        return None


def _result(viewer: Viewer) -> dict[str, Any]:
    table = viewer.table
    story = recap.recap(history.standing_entries(site().db, table), table.last)
    return {
        "recap": story,
        "chart": chart.health_chart(story),
        "sources": recap.SOURCES,
        "score": opening.score(table.record, table.state.winner),
    }
