"""This route answers rules questions in the JSON interface."""

from typing import Any

from flask import Blueprint, Response, request

from companion.rulebook import entries
from companion.rulebook.search import SearchResult
from companion.tables.seating import seats
from companion.web.common import bodies, device, language
from companion.web.routes.rules import viewer_in_query
from companion.web.views.rules import search_results
from companion.web.views.viewer import Viewer

blueprint = Blueprint("api_rules", __name__)


def _result(result: SearchResult) -> dict[str, Any]:
    words = entries.book(language.current()).rules[result.rule]
    return {
        "rule": result.rule,
        "title": words.title,
        "question": result.question,
        "verdict": {True: "yes", False: "no", None: None}[result.verdict],
        "answer": result.answer,
        "is_direct": result.is_direct,
        "is_ruling": result.ruling,
        "printed": words.printed,
        "ruling": words.ruling,
        "section": entries.rules()[result.rule].section or None,
    }


@blueprint.get("/api/rules")
def rules() -> Response:
    viewer = viewer_in_query()
    if viewer and (token := device.bearer_token()):
        viewer = Viewer.for_device(viewer.table, seats.device_id_of(token))
    reply = search_results.ask(request.args.get("q", "").strip(), viewer)
    return bodies.json_reply(
        {
            "results": [_result(result) for result in reply.results],
            "basis": reply.basis,
            "position": reply.live.lines if reply.live else None,
            "nearest": reply.nearest,
            "house_rules": reply.house_rules,
            "cards": [known.card for known in reply.cards],
            "how_to": getattr(reply.topic, language.current())[1] if reply.topic else None,
        }
    )
