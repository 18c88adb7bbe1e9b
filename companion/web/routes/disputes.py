"""These sheets help to settle a dispute. They show the log, its entries, challenges, amendments and proposals."""

from typing import Any

from flask import Blueprint, render_template, request

from companion.engine.facts import POSITION_REPLACING_KINDS
from companion.storage.records import Amend, Entry, Rewind
from companion.tables.disputes import challenges, proposals
from companion.tables.history import game_log, replaying, taking_back
from companion.web.common.site import site
from companion.web.views.board import banners, tiles
from companion.web.views.disputes import amendment, differences, log_rows
from companion.web.views.viewer import Viewer, viewer_at
from companion.web.words import dispute_words

blueprint = Blueprint("disputes", __name__, url_prefix="/t/<table_id>")
_PAGE = 40


@blueprint.get("/log")
def entries(table_id: str) -> str:
    viewer = viewer_at(table_id)
    table = viewer.table
    last = max(0, min(request.args.get("to", table.last.seq, type=int), table.last.seq))
    first = max(0, last - _PAGE + 1)
    rows = list(log_rows.LogView(viewer).rows(first, last))
    return render_template("sheets/log.html", v=viewer, rows=rows[::-1], older=first - 1)


def _before_and_after(viewer: Viewer, seq: int) -> dict[str, Any]:
    db, table = site().db, viewer.table
    entry = game_log.entry(db, table, seq)
    before = game_log.position_before(db, table, entry)
    returns = not entry.is_move and entry.facts[0].kind in POSITION_REPLACING_KINDS
    return {
        "row": log_rows.LogView(viewer).row(entry),
        "before": before,
        "changes": differences.between(before, entry.state, viewer.names) if returns else None,
        "tile": tiles.tile,
    }


@blueprint.get("/log/<int:seq>")
def entry(table_id: str, seq: int) -> str:
    """With `paper` in the query, the sheet begins with what an amendment requires of the paper cards."""
    viewer = viewer_at(table_id)
    return render_template(
        "sheets/entry-paper.html" if "paper" in request.args else "sheets/entry.html",
        v=viewer,
        **_before_and_after(viewer, seq),
    )


@blueprint.get("/challenge")
def challenge(table_id: str) -> str:
    """A challenge of a rule names no entry, so it is shown with the last move, which started the dispute."""
    viewer = viewer_at(table_id)
    open_one = viewer.table.record.challenge
    seq = viewer.table.head.seq if open_one is None or open_one.entry is None else open_one.entry
    record = viewer.table.record
    return render_template(
        "sheets/challenge.html",
        v=viewer,
        challenge=open_one,
        may_close=open_one and viewer.own and challenges.may_close(record, viewer.own, open_one),
        **_before_and_after(viewer, seq),
    )


def _amendable_entry(viewer: Viewer, seq: int) -> Entry:
    """Return the entry if it is a move that is still in effect, or if a replay can take it back. Refuse others."""
    viewer.require_seat()
    if not taking_back.needs_replay(site().db, viewer.table, seq):
        replaying.standing_from(site().db, viewer.table, seq)
    return game_log.entry(site().db, viewer.table, seq)


@blueprint.get("/log/<int:seq>/amend")
def amend(table_id: str, seq: int) -> str:
    viewer = viewer_at(table_id)
    entry = _amendable_entry(viewer, seq)
    if not entry.is_move:
        return _outcome("sheets/entry-take-back.html", viewer, Rewind(seq), row=log_rows.LogView(viewer).row(entry))
    headline, editor = log_rows.one_line(entry.facts, viewer.names), amendment.editor(viewer, entry)
    return render_template("sheets/entry-amend.html", v=viewer, entry=entry, headline=headline, **editor)


def _outcome(template: str, viewer: Viewer, terms: Amend | Rewind | None, **context: object) -> str:
    outcome = amendment.outcome(viewer, terms) if terms else {}
    return render_template(template, v=viewer, tile=tiles.tile, dropping=dispute_words.dropping, **outcome, **context)


@blueprint.get("/log/<int:seq>/amended")
def amended(table_id: str, seq: int) -> str:
    viewer = viewer_at(table_id)
    return _outcome(
        "sheets/entry-amended.html", viewer, amendment.terms_from_form(_amendable_entry(viewer, seq), request.args)
    )


@blueprint.get("/proposals")
def waiting_proposals(table_id: str) -> str:
    viewer = viewer_at(table_id)
    return render_template("sheets/proposals.html", v=viewer, banners=banners.all_banners(viewer))


@blueprint.get("/proposals/<proposal_id>")
def proposed_amendment(table_id: str, proposal_id: str) -> str:
    viewer = viewer_at(table_id)
    viewer.require_seat()
    proposal = proposals.find(viewer.table.record, proposal_id)
    terms = proposals.terms_needing_replay(site().db, viewer.table, proposal.terms) if proposal else None
    if terms is None:
        return _outcome("sheets/entry-proposed.html", viewer, None)
    entry = game_log.entry(site().db, viewer.table, terms.entry if isinstance(terms, Amend) else terms.before)
    row, headline = log_rows.LogView(viewer).row(entry), log_rows.one_line(entry.facts, viewer.names)
    return _outcome("sheets/entry-proposed.html", viewer, terms, proposal=proposal, headline=headline, row=row)
