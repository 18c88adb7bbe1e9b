"""The "May I?" sheet tries a move on every target, and logs nothing."""

from flask import Blueprint, render_template, request

from companion.engine import previews
from companion.engine.cards import MAX_NAME, Card
from companion.engine.state import HEROES, MAX_CRYSTALS
from companion.runtime.pacing import pause
from companion.web.common.bodies import number_in
from companion.web.views.disputes import may_i
from companion.web.views.viewer import viewer_at

blueprint = Blueprint("may_i", __name__, url_prefix="/t/<table_id>")


@blueprint.get("/may-i")
def try_a_move(table_id: str) -> str:
    viewer = viewer_at(table_id)
    query = request.args.get("spell", "").strip()[:MAX_NAME]
    known, more = may_i.known_spells(viewer, query)
    pause()
    now = viewer.table.state
    seat = HEROES.get(request.args.get("seat", "")) or viewer.seat or now.active
    state = now if seat == now.active else previews.on_own_turn(now, seat)
    amount, cost = number_in("amount", 3, 10), number_in("cost", 0, MAX_CRYSTALS)
    chosen = request.args.get("what", "")
    options: dict[str, str | Card] = {
        "hero": "hero",
        **{minion.id: minion.id for minion in state.sides[seat].minions},
        **{kind: may_i.spell(kind, amount, cost) for kind in may_i.SPELLS},
        **known,
    }
    what = options.get(chosen)
    modes = may_i.modes(what) if isinstance(what, Card) else ()
    mode = min(number_in("mode", 0, 9), max(0, len(modes) - 1))
    return render_template(
        "sheets/may-i.html",
        v=viewer,
        seat=seat,
        state=state,
        later=state is not now,
        chosen=chosen,
        amount=amount,
        cost=cost,
        spell_kinds=may_i.SPELLS,
        known=known,
        more=more,
        query=query,
        modes=modes,
        mode=mode,
        verdicts=may_i.outcomes(viewer, state, seat, what, mode) if what else [],
    )
