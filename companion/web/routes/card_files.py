"""Importing a card file after a preview, and exporting the library."""

import base64
import binascii
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from flask import Blueprint, Response, redirect, render_template, request
from gevent import get_hub
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.wrappers import Response as Reply

from companion.library import collection
from companion.library.files import exporting, importing
from companion.library.files.faults import MAX_BYTES, Fault, Faults
from companion.library.files.reading import read_file
from companion.problems import Malformed
from companion.storage import cards
from companion.web.plumbing import language, visitor
from companion.web.plumbing.site import site
from companion.web.words import cards as card_words
from companion.web.words.faults import fault_words

blueprint = Blueprint("card_files", __name__, url_prefix="/library")
blueprint.before_request(visitor.require_pass)
_PREVIEWED = 200
# The confirming form carries the file again, in base 64, so nothing is stored before the player agrees.
_LARGEST_FORM = MAX_BYTES * 3 // 2

Result = TypeVar("Result")


def _sent_file() -> bytes:
    request.max_content_length = request.max_form_memory_size = _LARGEST_FORM
    try:
        if "confirmed" in request.form:
            return base64.b64decode(request.form["confirmed"])
        upload = request.files.get("file")
        return upload.read() if upload and upload.filename else request.form.get("rows", "").encode()
    except RequestEntityTooLarge:
        raise Faults(Fault("The file is larger than 5 MB.")) from None
    except (binascii.Error, ValueError):
        raise Malformed("That request can't be understood.") from None


def _aside(work: Callable[[], Result]) -> Result:
    """In a thread, so that ten thousand cards hold up nobody's game."""
    spoken = language.current()

    def run() -> Result | Faults:
        try:
            with language.speaking(spoken):
                return work()
        except Faults as faults:  # gevent would print one raised in its thread
            return faults

    result: Result | Faults = get_hub().threadpool.apply(run)
    if isinstance(result, Faults):
        raise result
    return result


@blueprint.route("/import", methods=["GET", "POST"])
def import_file() -> Reply | str | tuple[str, int]:
    if request.method == "GET":
        return render_template("library/import.html")
    data = b""
    try:
        data = _sent_file()
        found = _aside(partial(read_file, data, collection.summon_only(site().db)))
    except Faults as error:
        pasted = request.form.get("rows", "") if data else ""
        return render_template(
            "library/import.html", faults=[fault_words(fault) for fault in error.faults], rows=pasted
        ), 400
    if "confirmed" in request.form:
        stored = importing.store(site().db, found)
        return redirect(f"/library?imported={sum(step.change != 'same' for step in stored)}", 303)
    steps = importing.plan(site().db, found)
    return render_template(
        "library/preview.html",
        steps=sorted(steps, key=lambda step: ("changed", "new", "same").index(step.change))[:_PREVIEWED],
        counts=Counter(step.change for step in steps),
        data=base64.b64encode(data).decode(),
    )


@blueprint.get("/export.csv")
def export() -> Response:
    # Where the comma is the decimal mark, Excel splits at semicolons.
    separator = ";" if language.current() == "pl" else ","
    body = _aside(partial(exporting.export, cards.matching(site().db), card_words.text, separator))
    return Response(
        body, mimetype="text/csv", headers={"Content-Disposition": 'attachment; filename="herdstone-cards.csv"'}
    )
