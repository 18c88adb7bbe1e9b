"""These routes serve the web app manifest, the service worker, and the page that opens without a connection."""

import json

from flask import Blueprint, Response, make_response, render_template

from companion.web.common import assets, bodies, language
from companion.web.common.language import _

blueprint = Blueprint("offline", __name__)
_BACKGROUND = "#101b18"
_NEEDED_OFFLINE = (
    *("css/shared.css", "icons/icon.svg"),
    *("css/table.css", "css/offline.css", "js/offline.js"),
    *("css/count.css", "js/count/page.js"),
)


@blueprint.get("/manifest.webmanifest")
def manifest() -> Response:
    icons = [
        {"src": assets.url("icons/icon.svg"), "sizes": "any", "type": "image/svg+xml"},
        *(
            {"src": assets.url(f"icons/icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png"}
            for size in (192, 512)
        ),
    ]
    # An iPhone gives a "standalone" app its own cookies, so the app would lack a seat taken by scanning a QR code.
    page = {
        "id": "/",
        "start_url": "/",
        "display": "minimal-ui",
        "background_color": _BACKGROUND,
        "theme_color": _BACKGROUND,
    }
    names = {"name": "Herdstone Companion", "short_name": "Herdstone"}
    shortcuts = [{"name": _("Just count"), "url": "/count", "icons": icons[1:2]}]
    response = bodies.json_reply({**names, "icons": icons, "shortcuts": shortcuts, **page})
    response.mimetype = "application/manifest+json"
    return response


@blueprint.get("/service-worker.js")
def service_worker() -> Response:
    """The script contains the release's hash, so browsers replace it after every upgrade."""
    release = {"name": assets.release(), "files": [assets.url(name) for name in _NEEDED_OFFLINE]}
    script = f"const RELEASE = {json.dumps(release)};\n{assets.source('js/service-worker.js')}"
    return Response(script, mimetype="text/javascript")


@blueprint.get("/offline")
def offline() -> Response:
    return make_response(render_template("offline.html"), {"Content-Language": language.current()})
