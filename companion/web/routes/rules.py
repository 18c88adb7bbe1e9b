"""The rulebook: whole pages by themselves, sheets at a table. `?table=` brings in that table's options."""

from typing import Any

from flask import Blueprint, abort, render_template, request

from companion.engine.state import Options
from companion.folding import fold
from companion.rulebook import entries
from companion.rulebook.search import MAX_QUESTION, search
from companion.web.plumbing import language
from companion.web.plumbing.bodies import htmx
from companion.web.views.viewer import viewer_at

blueprint = Blueprint("rules", __name__, url_prefix="/rules")
_SHORTEST_MATCHED_WORD = 4


def _context() -> dict[str, Any]:
    viewer = viewer_at(table_id) if (table_id := request.args.get("table")) else None
    return {
        "frame": "rules/sheet.html" if htmx else "rules/page.html",
        "v": viewer,
        "options": viewer.table.state.options if viewer else Options(),
        "suffix": f"?table={viewer.table.id}" if viewer else "",
        "rules": entries.rules(),
    }


def _found() -> dict[str, Any]:
    context = _context()
    question = request.args.get("q", "").strip()
    stems = {word[:5] for word in fold(question[:MAX_QUESTION]).split() if len(word) >= _SHORTEST_MATCHED_WORD}
    house_rules = context["v"].table.record.house_rules if context["v"] else ()
    return {
        **context,
        "question": question,
        "longest": MAX_QUESTION,
        "results": search(question, language.current()) if question else [],
        "house_rules": [rule for rule in house_rules if not question or any(stem in fold(rule) for stem in stems)],
    }


@blueprint.get("")
def index() -> str:
    return render_template("rules/index.html", **_found())


@blueprint.get("/results")
def results() -> str:
    return render_template("rules/results.html", **_found())


@blueprint.get("/turn")
def turn() -> str:
    return render_template("rules/turn.html", **_context())


@blueprint.get("/hearthstone")
def hearthstone() -> str:
    return render_template("rules/hearthstone.html", **_context())


@blueprint.get("/<rule_id>")
def rule(rule_id: str) -> str:
    if rule_id not in entries.rules():
        abort(404)
    return render_template("rules/rule.html", rule_id=rule_id, **_context())
