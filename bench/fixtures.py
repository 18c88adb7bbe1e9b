"""The benchmark's parts share these helpers, which start a server, fill a board and time moves."""

import io
import json
import subprocess
import sys
import tarfile
import tempfile
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.support.server import ROOT, JsonTable, Server


@contextmanager
def data_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder) / "data"


@contextmanager
def checkout(commit: str) -> Iterator[Path]:
    """Unpack an earlier commit into a temporary folder."""
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder)
        yield Path(folder)


@contextmanager
def fresh_server(root: Path = ROOT) -> Iterator[Server]:
    with data_folder() as folder, Server(folder, program=[sys.executable, str(root / "app.py")]) as server:
        yield server


def fill(table: JsonTable, minions: int = 7) -> JsonTable:
    """Give both seats minions that can all attack, and that never run out of Health."""
    for seat in "ab":
        table.summon(seat, 1, 999, minions, name="Mountain Goat", deathrattle=[{"do": "draw", "amount": 1}])
    table.pass_turns(2)
    return table


def relay_times(table: JsonTable, moves: int) -> list[float]:
    """Return the milliseconds from sending each move until the other seat's JSON stream is read and parsed."""
    stream, connection = table.stream("b"), table.server.connect()
    stream.next_state()
    headers = {"Authorization": f"Bearer {table.tokens['a']}"}
    times = []
    for number in range(moves):
        effect = {"do": "heal" if number % 2 else "damage", "amount": 1, "to": "any"}
        body = json.dumps({"id": uuid.uuid4().hex, "move": {"type": "effect", "effect": effect, "target": "m8"}})
        began = time.perf_counter()
        connection.request("POST", f"{table.path}/moves", body.encode(), headers)
        stream.next_state()
        times.append((time.perf_counter() - began) * 1000)
        reply = connection.getresponse()
        assert (reply.read(), reply.status)[1] == 200
        time.sleep(0.002)
    stream.close()
    connection.close()
    return times
