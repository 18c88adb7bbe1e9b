"""The application in this process, as scripts and as browsers reach it."""

import html
import re
import uuid

from jinja2 import BytecodeCache

from companion.storage.database import Database
from companion.tables.hall import Hall
from companion.web.app import create_app
from companion.web.plumbing.site import Settings
from tests.support.server import JsonTable


class CompiledOnce(BytecodeCache):
    """Each test has its own application, and compiling its templates again would take a third of the suite's time."""

    def __init__(self):
        self.code = {}

    def load_bytecode(self, bucket):
        bucket.code = self.code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self.code[bucket.key, bucket.checksum] = bucket.code


TEMPLATES = CompiledOnce()


class Site:
    def __init__(self, folder, **settings):
        self.db = Database(folder)
        self.hall = Hall(self.db)
        self.app = create_app(self.hall, Settings(**{"host": "127.0.0.1", **settings}))
        self.app.jinja_env.bytecode_cache = TEMPLATES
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
        return self.site.hall.table(self.table_id).record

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
