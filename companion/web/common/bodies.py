"""These functions read JSON and numbers from a request, and write JSON for a reply or a page."""

from typing import TypeVar

import msgspec
from flask import Response, request
from markupsafe import Markup

from companion.problems import Malformed

Shape = TypeVar("Shape")


def read_json(shape: type[Shape]) -> Shape:
    try:
        return msgspec.json.decode(request.get_data() or b"{}", type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Malformed("That request is malformed: %(detail)s", detail=str(error)[:300]) from None
    except RecursionError:
        raise Malformed("That request is nested too deep.") from None


def number_in(name: str, default: int = 0, highest: int = 10**12 - 1) -> int:
    """Read a whole number, such as a row's id or a page number, from the query or the form."""
    number = request.values.get(name, default, type=int)
    if not 0 <= number <= highest:
        raise Malformed("That request can't be understood.")
    return number


def json_reply(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value, enc_hook=str), status, mimetype="application/json")


def json_attribute(value: object) -> Markup:
    """Encode JSON for an HTML attribute in single quotes, where its double quotes need no escaping."""
    text = msgspec.json.encode(value, enc_hook=str).decode()
    return Markup(text.replace("&", "&amp;").replace("'", "&#39;").replace("<", "&lt;").replace(">", "&gt;"))
