"""Forms are sent by htmx, so that Back finds no POST to send again. These functions answer them."""

import flask_htmx
from flask import Response, make_response, redirect

from companion.web.common.extensions import htmx


def page(markup: str, status: int = 200) -> Response:
    """Answer with a whole page. If htmx asked, the page's `main` replaces the one on the screen."""
    if not htmx:
        return make_response(markup, status)
    # flask-htmx has no argument for HX-Reselect, and refuses a swap that has modifiers.
    headers = {"HX-Reselect": "main", "HX-Reswap": "outerHTML show:top showTarget:body"}
    response: Response = flask_htmx.make_response(markup, status, headers, retarget="main")
    return response


def fragment(markup: str, status: int, target: str) -> Response:
    """Answer htmx with new contents for the element that the selector `target` finds."""
    response: Response = flask_htmx.make_response(markup, status, retarget=target, reswap="innerHTML")
    return response


def go_to(address: str) -> Response:
    return make_response(flask_htmx.make_response(redirect=address) if htmx else redirect(address, 303))
