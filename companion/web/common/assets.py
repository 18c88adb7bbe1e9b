"""Static files are minified once, and browsers cache them until the next release.

Each folder of styles is also served as one file.
"""

import hashlib
import mimetypes
from functools import cache, lru_cache

from flask import Blueprint, Response, abort, request
from rcssmin import cssmin
from rjsmin import jsmin

from companion.web.common import script_bundles
from companion.web.common.site import ROOT

blueprint = Blueprint("assets", __name__)
STATIC = ROOT / "static"
# On Windows, `mimetypes` reads the registry, where these two types are often wrong.
_TYPES = {"js": "text/javascript", "css": "text/css"}


@cache
def _files() -> dict[str, bytes]:
    paths = sorted(path for path in STATIC.rglob("*") if path.is_file())
    files = {path.relative_to(STATIC).as_posix(): path.read_bytes() for path in paths}
    for folder in sorted({name.rpartition("/")[0] for name in files if name.endswith(".css")}):
        files[f"{folder}.css"] = b"".join(body for name, body in files.items() if name.startswith(f"{folder}/"))
    return files


@cache
def release() -> str:
    """Return a hash of all scripts, styles and templates, by which an open page notices an upgrade."""
    templates = (path.read_bytes() for path in sorted((ROOT / "templates").rglob("*.html")))
    return hashlib.sha256(b"".join((*_files().values(), *templates))).hexdigest()[:8]


def source(name: str) -> str:
    return _files()[name].decode()


def _is_script(name: str) -> bool:
    return name.startswith("js/") and name.endswith(".js") and name in _files()


@lru_cache(maxsize=256)
def _minified(name: str, after: str) -> bytes:
    if _is_script(name):
        return str(jsmin(script_bundles.bundle(name, source, after))).encode()
    return bytes(cssmin(_files()[name])) if name.endswith(".css") else _files()[name]


def url(name: str) -> str:
    return f"/static/{release()}/{name}"


@blueprint.get("/static/<version>/<path:name>")
def serve(version: str, name: str) -> Response:
    after = request.args.get("after", "")
    if name not in _files() or (after and not _is_script(after)):
        abort(404)
    body = _minified(name, after)
    mimetype = _TYPES.get(name.rpartition(".")[2]) or mimetypes.guess_type(name)[0] or "text/plain"
    response = Response(body, mimetype=mimetype)
    if version == release():
        response.headers["Cache-Control"] = "max-age=31536000, immutable"
    if mimetype.startswith("video/"):  # Safari plays only a video that it can fetch in ranges.
        response.make_conditional(request, accept_ranges=True, complete_length=len(body))
    return response
