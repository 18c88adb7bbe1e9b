"""`create_app` builds the Flask application, with its request hooks and every blueprint in `routes`."""

import importlib
import pkgutil

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from companion.tables.registry import TableRegistry
from companion.web import routes
from companion.web.common import (
    assets,
    device,
    errors,
    extensions,
    guards,
    language,
    next_url,
    password,
    request_group,
    templating,
)
from companion.web.common.site import ROOT, Settings, Site


def create_app(registry: TableRegistry, settings: Settings) -> Flask:
    app = Flask(__name__, static_folder=None, template_folder=ROOT / "templates")
    app.config["MAX_CONTENT_LENGTH"] = guards.MAX_BODY
    app.extensions["herdstone"] = Site(settings, registry, request_group.database)
    if settings.behind_proxy:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=1, x_proto=1)  # type: ignore[method-assign]
    extensions.install(app)
    templating.install(app)
    app.add_template_global(next_url.current_page)
    language.install(app)
    errors.install(app)
    app.before_request(guards.refuse_cross_site)
    app.before_request(guards.require_room_for_upload)
    app.before_request(guards.pace_large_body)
    app.after_request(guards.add_headers)
    app.after_request(device.send_cookie)
    app.after_request(password.send_cookie)
    app.register_blueprint(assets.blueprint)
    for module in pkgutil.iter_modules(routes.__path__):
        app.register_blueprint(importlib.import_module(f"{routes.__name__}.{module.name}").blueprint)
    return app
