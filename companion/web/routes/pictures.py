"""These routes store and serve the pictures on cards."""

from flask import Blueprint, Response, request
from werkzeug.exceptions import RequestEntityTooLarge

from companion.problems import Unknown
from companion.scan import photos, pictures
from companion.storage import stored_pictures
from companion.web.common import bodies, group_access
from companion.web.common.site import site

blueprint = Blueprint("pictures", __name__, url_prefix="/pictures")


def sent_file() -> bytes:
    """Return the request's whole body, which is the uploaded file."""
    request.max_content_length = photos.MAX_BYTES + 1
    try:
        return request.get_data()
    except RequestEntityTooLarge:
        raise photos.too_large() from None


@blueprint.post("")
def add() -> Response:
    group_access.require_access()
    picture = pictures.from_file(sent_file())
    with group_access.transaction_in_group() as db:
        pictures.store(db, picture)
    return bodies.json_reply({"picture": picture.id}, 201)


@blueprint.get("/<picture_id>")
def show(picture_id: str) -> Response:
    image = stored_pictures.image(site().db, picture_id, tile=request.args.get("size") == "tile")
    if image is None:
        raise Unknown("There is nothing at this address.")
    return Response(image, mimetype="image/webp", headers={"Cache-Control": "private, max-age=31536000, immutable"})
