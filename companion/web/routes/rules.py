"""These routes show the rulebook, as whole pages or as sheets at a table. `?table=` applies that table's options."""

from typing import Any

from flask import Blueprint, abort, render_template, request

from companion.rulebook import entries, search
from companion.runtime import tasks
from companion.runtime.pacing import pause
from companion.web.common.extensions import htmx
from companion.web.views.board import tiles
from companion.web.views.rules import example_position, search_results
from companion.web.views.viewer import Viewer, viewer_at

blueprint = Blueprint("rules", __name__, url_prefix="/rules")


def viewer_in_query() -> Viewer | None:
    return viewer_at(table_id) if (table_id := request.args.get("table")) else None


def _context() -> dict[str, Any]:
    viewer = viewer_in_query()
    return {
        "frame": "rules/sheet.html" if htmx else "rules/page.html",
        "v": viewer,
        "question": request.args.get("q", "").strip(),
        "options": search_results.options_of(viewer),
        "usual_options": search.USUAL_OPTIONS,
        "table": viewer.table.id if viewer else None,
        "rules": entries.rules(),
    }


def _search_context() -> dict[str, Any]:
    context = _context()
    return {**context, "longest": search.MAX_QUESTION, "reply": search_results.ask(context["question"], context["v"])}


@blueprint.get("")
def index() -> str:
    tasks.spawn(search.load_index)  # The index loads while the player types.
    return render_template("rules/index.html", **_search_context())


@blueprint.get("/results")
def results() -> str:
    return render_template("rules/results.html", **_search_context(), in_sheet="page" not in request.args)


@blueprint.get("/show")
def show() -> str:
    found = _search_context()
    result = next((one for one in found["reply"].results if one.script), None)
    if result is None or (shown := example_position.from_script(result.script, found["options"])) is None:
        abort(404)
    pause()
    return render_template("rules/show.html", **found, result=result, shown=shown, tile=tiles.tile)


@blueprint.get("/overview")
def overview() -> str:
    return render_template("rules/overview.html", **_context())


@blueprint.get("/hearthstone")
def hearthstone() -> str:
    return render_template("rules/hearthstone.html", **_context())


@blueprint.get("/<rule_id>")
def rule(rule_id: str) -> str:
    if rule_id not in entries.rules():
        abort(404)
    return render_template("rules/rule.html", rule_id=rule_id, **_context())
