"""These helpers run the real program in its own process on loopback, and drive it through the JSON interface."""

import json
import os
import signal
import socket
import subprocess
import sys
import uuid
from http.client import HTTPConnection
from pathlib import Path

from tests.support.waiting import wait_until

ROOT = Path(__file__).parents[2]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def run(*arguments, **options):
    command = [sys.executable, str(ROOT / "app.py"), *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, encoding="utf-8", timeout=60, **options)


class Server:
    def __init__(self, folder, *arguments, env=None, program=None):
        self.folder = Path(folder)
        self.port = free_port()
        self.arguments = arguments
        self.env = {**os.environ, "PYTHONUTF8": "1", **(env or {})}
        self.program = program or [sys.executable, str(ROOT / "app.py")]
        self.output = self.folder.with_name(self.folder.name + ".log")
        self.process = None

    def start(self):
        address = ["--host", "127.0.0.1", "--port", str(self.port), "--data", str(self.folder)]
        with self.output.open("a") as output:
            self.process = subprocess.Popen(
                [*self.program, *address, *self.arguments],
                stdout=output,
                stderr=output,
                env=self.env,
                cwd=self.folder.parent,
            )
        try:
            wait_until(lambda: self.process.poll() is not None or self._answers(), 30)
            assert self.process.poll() is None
        except AssertionError:
            self.kill()
            raise AssertionError(f"the server didn't start:\n{self.log()}") from None
        return self

    def _answers(self):
        try:
            return self.call("GET", "/healthz")
        except OSError:
            return None

    def log(self):
        return self.output.read_text("utf-8")

    def stop(self):
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGTERM if os.name == "nt" else signal.SIGINT)
        return self.process.wait(10)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    def connect(self):
        return HTTPConnection("127.0.0.1", self.port, timeout=20)

    def call(self, method, path, body=None, token=None, headers=None):
        connection = self.connect()
        try:
            headers = {**(headers or {}), **({"Authorization": f"Bearer {token}"} if token else {})}
            connection.request(method, path, None if body is None else json.dumps(body), headers)
            reply = connection.getresponse()
            text = reply.read().decode()
            return reply.status, json.loads(text) if "json" in reply.getheader("Content-Type", "") else text
        finally:
            connection.close()


class JsonTable:
    """This drives a table through the JSON interface of any object that has a `call` method."""

    def __init__(self, server, table, tokens):
        self.server, self.id, self.tokens = server, table, tokens
        self.path = f"/api/tables/{table}"

    @classmethod
    def open(cls, server, options=None, start=False):
        status, made = server.call("POST", "/api/tables", {"first": "a", "options": options or {}})
        assert status == 201, made
        _, joined = server.call("POST", f"/api/tables/{made['table']}/join", {"invite": made["invite"]})
        table = cls(server, made["table"], {"a": made["token"], "b": joined["token"]})
        table.invite = made["invite"]
        if start:
            table.do("a", "start")
        return table

    def send(self, seat, move, **envelope):
        body = {"id": uuid.uuid4().hex, "move": move, **envelope}
        return self.server.call("POST", f"{self.path}/moves", body, self.tokens[seat])

    def do(self, seat, kind, **fields):
        status, state = self.send(seat, {"type": kind, **fields})
        assert status == 200, state
        return state

    def summon(self, seat, attack, health, count=1, **abilities):
        card = {"kind": "minion", "cost": None, "attack": attack, "health": health, **abilities}
        return self.do(seat, "effect", effect={"do": "summon", "card": card, "count": count})

    def damage_by_hand(self, target, amount=1, seat="a"):
        return self.do(seat, "effect", effect={"do": "damage", "amount": amount, "to": "any"}, target=target)

    def crystals(self, seat, count=7):
        return self.do(seat, "correct", target=seat, set={"crystals": count, "ready": count})

    def pass_turns(self, count=2):
        for _ in range(count):
            self.do(self.state()["active"], "end_turn")

    def state(self):
        status, state = self.server.call("GET", self.path, token=self.tokens["a"])
        assert status == 200, state
        return state

    def stream(self, seat):
        return Stream(self.server, f"{self.path}/events", {"Authorization": f"Bearer {self.tokens[seat]}"})


class Stream:
    def __init__(self, server, path, headers):
        self.connection = server.connect()
        self.connection.request("GET", path, headers=headers)
        self.reply = self.connection.getresponse()

    def next_state(self):
        """Return the next state, or None once the server has ended the stream."""
        while line := self.reply.readline():
            if line.startswith(b"data: "):
                return json.loads(line[6:])
        return None

    def close(self):
        self.reply.close()
        self.connection.close()


def wait_for_port(port):
    def is_listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    wait_until(is_listening)
