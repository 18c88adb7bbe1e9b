"""These helpers run the application in this process, and call it as a script or as a browser would."""

import copy
import html
import re
import uuid

from companion.storage.database import Database
from companion.tables.registry import TableRegistry
from companion.web.app import create_app
from companion.web.common import request_group, site
from companion.web.common.site import Settings
from tests.support.server import JsonTable

_built = []


def _app_for(registry, settings):
    """Compiling routes and templates for every test would double the suite's time, so copies of one app share them."""
    if settings.behind_proxy:  # The proxy middleware is bound to one app, so it can't be shared.
        return create_app(registry, settings)
    if not _built:
        _built.append(create_app(registry, settings))
    app = copy.copy(_built[0])
    app.extensions = app.extensions | {"herdstone": site.Site(settings, registry, request_group.database)}
    return app


class Site:
    def __init__(self, folder, **settings):
        self.db = Database(folder)
        self.registry = TableRegistry(self.db)
        self.app = _app_for(self.registry, Settings(**{"host": "127.0.0.1", **settings}))
        self.client = self.app.test_client()

    def call(self, method, path, body=None, token=None, headers=None):
        headers = {**(headers or {}), **({"Authorization": f"Bearer {token}"} if token else {})}
        reply = self.client.open(path, method=method, json=body, headers=headers)
        return reply.status_code, reply.json if reply.is_json else reply.text

    def browser(self, language="en"):
        return Browser(self, language)

    def seat_two(self, start=True):
        amber, blue = self.browser(), self.browser()
        amber.open_table()
        blue.join(amber)
        table = JsonTable(self, amber.table_id, {"a": amber.secret, "b": blue.secret})
        table.do("a", "configure", first="a")
        if start:
            table.do("a", "start")
            table.crystals("a")
        return amber, blue, table


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


class Browser:
    def __init__(self, site, language):
        self.site = site
        self.client = site.app.test_client()
        self.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = language
        self.get, self.post = self.client.get, self.client.post
        self.get("/")
        self.table_id = None

    @property
    def secret(self):
        return self.client.get_cookie("device").value

    @property
    def path(self):
        return f"/t/{self.table_id}"

    @property
    def record(self):
        return self.site.registry.table(self.table_id).record

    def open_table(self, **form):
        self.table_id = self.post("/tables", data=form).location.split("/")[-1]

    def join(self, host, **form):
        self.table_id = self.post(f"/j/{host.record.code}", data=form).location.split("/")[-1]

    def send(self, move, **envelope):
        body = {"id": uuid.uuid4().hex, "move": move, **envelope}
        return self.post(f"{self.path}/moves", json=body, headers={"HX-Request": "true"})

    def do(self, kind, envelope=None, **fields):
        reply = self.send({"type": kind, **fields}, **(envelope or {}))
        assert reply.status_code == 200, words(reply.text)
        return reply

    def propose(self, to, **terms):
        return self.do("propose", terms={"to": to, **terms})

    def answer(self, accept=True):
        return self.do("answer", proposal=self.record.proposal.id, accept=accept)

    def reads(self, path):
        reply = self.get(path)
        assert reply.status_code == 200, words(reply.text)
        return words(reply.text)
