"""These routes serve the Learn to play tutorial. Its practice table accepts only the next move of the script."""

import time

from flask import Blueprint, Flask, Response, abort, current_app, make_response, redirect, render_template, request
from markupsafe import Markup
from msgspec.structs import replace
from werkzeug.wrappers import Response as Reply

from companion.engine import legality, moves
from companion.problems import Stale, Unknown
from companion.tables import commands, dispatch
from companion.tables.live_table import Listener
from companion.tutorial.positions import cards, positions
from companion.tutorial.progress import LearnerProgress
from companion.tutorial.script import script
from companion.web.common import bodies, device, language, streams
from companion.web.common.language import _
from companion.web.common.site import site
from companion.web.views import tutorial_screen
from companion.web.views.board import target_previews
from companion.web.views.board.refusal_notices import refusal_notice
from companion.web.views.pad import move_buttons

blueprint = Blueprint("tutorial", __name__, url_prefix="/learn")
_COPIES_OF_A_SUMMON = 4


def _progress() -> LearnerProgress:
    if progress := site().learners.find(device.device_id()):
        return progress
    raise Unknown("That practice game has been cleared away. A new one takes four minutes.")


@blueprint.get("")
def welcome() -> str:
    progress = site().learners.find(device.device_id())
    under_way = progress and 0 < progress.step < len(script().steps)
    gone = not progress and "gone" in request.args
    return render_template("tutorial/welcome.html", under_way=under_way, gone=gone, blue_health=script().blue_health)


@blueprint.post("")
def start() -> Reply:
    device.require_cookies()
    site().new_tables.require_room(request.remote_addr)
    site().learners.start(device.device_id())
    site().new_tables.count(request.remote_addr)
    return redirect(tutorial_screen.PATH, 303)


@blueprint.get("/decks")
def decks() -> str:
    """The cards come straight from the example files, so this page needs no password and reads no library."""
    known = cards(language.current()).values()
    printed = [one for one in known for _copy in range(_COPIES_OF_A_SUMMON if one.card.cost is None else 1)]
    back = tutorial_screen.PATH if site().learners.find(device.device_id()) else "/learn"
    return render_template("library/print.html", printed=printed, title=_("The two example decks"), back=back)


@blueprint.get("/table")
def page() -> Reply | str:
    progress = site().learners.find(device.device_id())
    if progress is None:
        return redirect("/learn?gone", 303)
    screen, viewer = Markup(tutorial_screen.render(progress).decode()), tutorial_screen.viewer_of(progress)
    return render_template("tutorial/page.html", v=viewer, screen=screen, now=time.time(), steps=len(script().steps))


def _is_expected(progress: LearnerProgress, move: commands.Command) -> bool:
    """Tell whether this is the script's next move, wherever in the row a minion was dropped.

    The move may be in either language, because another tab may have changed the language.
    """
    move = replace(move, at=None) if isinstance(move, moves.Play) else move
    return any(move == positions(code)[progress.step].wanted for code in language.LANGUAGES)


@blueprint.post("/table/moves")
def move() -> Response:
    progress, sent = _progress(), bodies.read_json(commands.PageSubmission)
    # A retry, or a tap in a tab that shows an earlier step, only gets the current screen.
    if sent.seq in (None, progress.seq):
        dispatch.require_in_time(sent)
        if sent.seq is None or not _is_expected(progress, sent.move):
            return make_response(_refusal(progress, sent.move), 422)
        progress.go_to(progress.step + 1)
    return make_response(tutorial_screen.render(progress))


def _refusal(progress: LearnerProgress, move: commands.Command) -> str:
    viewer = tutorial_screen.viewer_of(progress)
    if isinstance(move, moves.Action) and (refusal := legality.check(viewer.table.state, "a", move)):
        return refusal_notice(refusal, viewer, "a", forceable=False, aimed=True)
    if isinstance(move, commands.Undo):
        words = _("Nothing needs undoing: you are doing fine. Follow the pointing hand.")
    elif isinstance(move, moves.EndTurn):
        words = _("Not yet: there is more to try in this turn. Follow the pointing hand.")
    else:
        words = _("You could do that in a real game. This time, follow the pointing hand.")
    return render_template("tutorial/kind-word.html", words=words)


@blueprint.get("/table/stream")
def stream() -> Response:
    progress, page_language, shown = _progress(), language.current(), request.args.get("stamp", type=int)
    if reload := streams.reload_if_upgraded():
        return reload
    app: Flask = current_app._get_current_object()  # type: ignore[attr-defined]

    def unsent_events(listener: Listener) -> bytes:
        nonlocal shown
        listener.unsent.clear()
        screen = b""
        if shown != progress.table.stamp:
            shown = progress.table.stamp
            with app.app_context(), language.using(page_language):
                screen = streams.event("screen", tutorial_screen.render(progress))
        return streams.time_event() + screen + streams.event("connected", b"[ab]")

    return streams.stream(progress.table, progress.device_id, unsent_events, streams.time_event)


@blueprint.get("/table/suggestions")
def suggested_cards() -> str:
    position = tutorial_screen.position_of(_progress())
    offers = (move_buttons.card_button(position.state, "a", one.card, one.text) for one in position.hand)
    return render_template("tutorial/suggestions.html", offered=move_buttons.by_price(offers))


@blueprint.post("/table/aims")
def card_aims() -> Response:
    progress, move = _progress(), bodies.read_json(moves.Play)
    if all(move.card != one.card for code in language.LANGUAGES for one in positions(code)[progress.step].hand):
        abort(404)
    return bodies.json_reply(target_previews.for_move(tutorial_screen.viewer_of(progress), "a", move).as_json())


@blueprint.get("/table/pieces/<piece_id>")
def piece(piece_id: str) -> str:
    viewer = tutorial_screen.viewer_of(_progress())
    body, minion = viewer.table.state.body(piece_id), viewer.table.state.minion(piece_id)
    if body is None:
        raise Stale("That minion is no longer on the table.")
    printed = minion and next(
        (one for one in cards(language.current()).values() if one.card.key == minion.card.key), None
    )
    return render_template("tutorial/piece.html", name=viewer.names.piece(body.piece), printed=printed)


@blueprint.get("/table/menu")
def menu() -> str:
    return render_template("tutorial/menu.html")
