"""The rules search, in the JSON interface."""

from flask import Blueprint, Response, request

from companion.rulebook import entries
from companion.rulebook.search import search
from companion.web.plumbing import bodies, language

blueprint = Blueprint("api_rules", __name__)


@blueprint.get("/api/rules")
def rules() -> Response:
    book = entries.book(language.current()).rules
    results = [
        {
            "rule": result.rule,
            "title": book[result.rule].title,
            "answer": result.answer,
            "is_ruling": result.ruling,
            "printed": book[result.rule].printed,
            "ruling": book[result.rule].ruling,
            "section": entries.rules()[result.rule].section or None,
        }
        for result in search(request.args.get("q", ""), language.current())
    ]
    return bodies.reply({"results": results})
