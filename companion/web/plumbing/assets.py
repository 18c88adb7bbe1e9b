"""Static files, compressed once and cached by browsers until they change. A folder of styles is served as one."""

import gzip
import hashlib
import mimetypes
import re
from functools import cache
from pathlib import Path

from flask import Blueprint, Response, abort, request

from companion.web.plumbing.site import ROOT

blueprint = Blueprint("assets", __name__)
STATIC = ROOT / "static"
# Windows takes its types from the registry, where these two are often wrong.
_TYPES = {"js": "text/javascript", "css": "text/css"}
_COMMENT_LINE = re.compile(rb"//|/\*|\*/|\* [^{]")


def _trimmed(path: Path) -> bytes:
    """Our own scripts and styles go out without their indentation and their comment lines."""
    if path.suffix not in (".js", ".css") or path.parent.name == "vendor":
        return path.read_bytes()
    lines = (line.strip() for line in path.read_bytes().splitlines())
    return b"".join(line + b"\n" for line in lines if line and not _COMMENT_LINE.match(line))


@cache
def _files() -> dict[str, bytes]:
    paths = sorted(path for path in STATIC.rglob("*") if path.is_file())
    files = {path.relative_to(STATIC).as_posix(): _trimmed(path) for path in paths}
    for folder in {name.rpartition("/")[0] for name in files if name.endswith(".css")}:
        files[f"{folder}.css"] = b"".join(body for name, body in files.items() if name.startswith(f"{folder}/"))
    return files


@cache
def _version() -> str:
    return hashlib.sha256(b"".join(_files().values())).hexdigest()[:8]


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(_files()[name], 9)


def url(name: str) -> str:
    return f"/static/{_version()}/{name}"


@blueprint.get("/static/<version>/<path:name>")
def serve(version: str, name: str) -> Response:
    if name not in _files():
        abort(404)
    packed = request.accept_encodings["gzip"] and not name.endswith(".png")
    mimetype = _TYPES.get(name.rpartition(".")[2]) or mimetypes.guess_type(name)[0] or "text/plain"
    response = Response(_compressed(name) if packed else _files()[name], mimetype=mimetype)
    response.headers["Vary"] = "Accept-Encoding"
    if packed:
        response.content_encoding = "gzip"
    if version == _version():
        response.headers["Cache-Control"] = "max-age=31536000, immutable"
    return response
