"""Replies to forms that htmx sends, so that the browser's history holds no POST for Back to send again."""

from flask import Response, make_response, redirect
from flask_htmx import make_response as htmx_response

from companion.web.common.bodies import htmx

_AS_THE_PAGE = {"HX-Retarget": "main", "HX-Reselect": "main", "HX-Reswap": "outerHTML show:top showTarget:body"}


def page(markup: str, status: int = 200) -> Response:
    return make_response(markup, status, _AS_THE_PAGE if htmx else {})


def go_to(address: str) -> Response:
    return make_response(htmx_response(redirect=address) if htmx else redirect(address, 303))
