"""The Just count page keeps two players' numbers by itself, and needs no server once it has loaded."""

from flask import Blueprint, Response, make_response, render_template

from companion.engine.state import MAX_MINIONS

blueprint = Blueprint("count", __name__)


@blueprint.get("/count")
def page() -> Response:
    """The browser may store this page, so that Back reopens it without the host even over plain HTTP."""
    return make_response(render_template("count.html", places=MAX_MINIONS), {"Cache-Control": "private, no-cache"})
