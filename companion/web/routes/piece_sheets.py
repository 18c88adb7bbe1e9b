"""These sheets show one hero or one minion in detail, and what the players must do with their paper cards."""

from flask import Blueprint, render_template, request
from markupsafe import Markup

from companion.engine import legality, moves
from companion.engine.state import HEROES, OTHER, Minion
from companion.library import card_editing, suggestions
from companion.problems import Stale
from companion.tables.history import dead_minions, game_log
from companion.web.common.site import site
from companion.web.views.board import face_down_cards, hero_marks, prompts, strip, target_previews, tiles
from companion.web.views.board.refusal_notices import refusal_notice
from companion.web.views.disputes import log_rows
from companion.web.views.viewer import Viewer, viewer_at

blueprint = Blueprint("pieces", __name__, url_prefix="/t/<table_id>")
_HISTORY_LINES = 80
_DEAD_OFFERED = 20
_HERO_STATUSES = ("frozen", "immune", "shield", "elusive", "stealth", "cannot_attack", "poisonous", "lifesteal")


@blueprint.get("/pieces/<piece_id>")
def piece(table_id: str, piece_id: str) -> str:
    viewer = viewer_at(table_id)
    state, names = viewer.table.state, viewer.names
    minion, seat = state.minion(piece_id), HEROES.get(piece_id)
    if minion is None and seat is None:
        raise Stale("That minion is no longer on the table.")
    happened = game_log.piece_history(site().db, viewer.table, piece_id)[-_HISTORY_LINES:]
    card = prompts.credited_prompt(viewer)
    context = {
        "v": viewer,
        "state": state,
        "names": names,
        "history_lines": [(seq, log_rows.detail(fact, names)) for seq, fact in happened],
        "for_card": card is not None,
        "counter_names": hero_marks.counters_to_offer(state, piece_id),
    }
    if minion:
        opened = request.args.get("badge")
        return render_template(
            "sheets/minion.html",
            minion=minion,
            text=card_editing.printed_text(site().db, minion.card),
            badges=sorted(tiles.badges(minion), key=lambda badge: badge != opened),
            opened=opened,
            cannot_attack=_why_it_cannot_attack(viewer, minion),
            **context,
        )
    assert seat
    deck, side = viewer.deck(seat), state.sides[seat]
    return render_template(
        "sheets/hero.html",
        seat=seat,
        actor=card.seat if card else viewer.seat,
        left=deck and suggestions.unplayed(deck, face_down_cards.played_keys(viewer, seat)),
        hero_statuses=tuple(dict.fromkeys((*_HERO_STATUSES, *side.keywords))),
        lasting=hero_marks.lasting_effects(state, seat, names),
        dead=[piece for piece in dead_minions.dead(site().db, viewer.table) if piece.side == seat][:_DEAD_OFFERED],
        **context,
    )


@blueprint.get("/chores")
def paper_chores(table_id: str) -> str:
    viewer = viewer_at(table_id)
    return render_template("sheets/chores.html", v=viewer, strip=strip.content(viewer))


def _why_it_cannot_attack(viewer: Viewer, minion: Minion) -> Markup | None:
    if viewer.seat != minion.side:
        return None
    refusal = legality.check(viewer.table.state, minion.side, moves.Attack(minion.id, OTHER[minion.side]))
    return (
        refusal_notice(refusal, viewer, minion.side, forceable=True)
        if refusal and target_previews.stops_every_target(refusal)
        else None
    )
