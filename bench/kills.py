"""This part kills the server during moves, checkpoints, backups, imports and migrations, and counts what is lost."""

import base64
import contextlib
import io
import itertools
import json
import multiprocessing
import os
import random
import shutil
import sqlite3
import threading
import time
from collections import Counter
from collections.abc import Iterator
from http.client import HTTPException
from pathlib import Path
from unittest import mock
from urllib.parse import urlencode

from bench import fixtures
from companion.host import database_upkeep, server, warm_up
from companion.storage.data_folder import FILE_NAME
from companion.web.common.site import Settings
from tests.support.server import ROOT, JsonTable, Server

KILLS = int(os.environ.get("KILLS", 1000))
KILLS_A_FOLDER = 20
MIGRATION_KILLS_A_FOLDER = 5
CARDS_A_FILE = 150
_SAMPLE = ROOT / "tests" / "formats" / "format-1"
_CUT_OFF = (OSError, HTTPException, json.JSONDecodeError)


def _serve(port: int, folder: Path) -> None:
    """Run the real server with constant checkpoints and backups, so that kills fall inside both."""
    database_upkeep.CHECKPOINT_EVERY, database_upkeep.FIRST_BACKUP_AFTER, database_upkeep.BACK_UP_EVERY = (
        0.005,
        0,
        0.001,
    )
    # Warming up is skipped, or the server would be killed before any import stored a card.
    with contextlib.redirect_stdout(io.StringIO()), mock.patch.object(warm_up, "warm_up"):
        server.serve(Settings("127.0.0.1", port), folder)


class _KillableServer:
    """The server is forked from a process that has imported the app, since 1,000 full starts would take too long."""

    def __init__(self, folder: Path) -> None:
        self.client = Server(folder)
        self._forks = multiprocessing.get_context("forkserver")
        self._forks.set_forkserver_preload([__name__, "bench.preloaded"])

    def launch(self) -> None:
        self._process = self._forks.Process(target=_serve, args=(self.client.port, self.client.folder))
        self._process.start()

    def wait_until_serving(self) -> None:
        while self._process.is_alive():
            with contextlib.suppress(OSError):
                self.client.call("GET", "/healthz")
                return
            time.sleep(0.002)
        raise AssertionError("the server refused to start")

    def kill(self) -> None:
        self._process.kill()
        self._process.join()


def _import(client: Server, batch: int) -> None:
    rows = "name,cost,attack,health\n" + "".join(f"Batch {batch} no {n},1,1,1\n" for n in range(CARDS_A_FILE))
    with contextlib.closing(client.connect()) as connection:
        form = urlencode({"confirmed": base64.b64encode(rows.encode())})
        connection.request("POST", "/library/import", form, {"Content-Type": "application/x-www-form-urlencoded"})
        status = connection.getresponse().status
    assert status == 303, status


def _format_of(folder: Path) -> int:
    """The format is read from a copy, so that the next start finds the files as the kill left them."""
    with fixtures.data_folder() as copy:
        shutil.copytree(folder, copy)
        with contextlib.closing(sqlite3.connect(copy / FILE_NAME)) as db:
            return int(db.execute("select count(*) from _sqlite_migrations").fetchone()[0])


def _kill_migrations(killable: _KillableServer, rng: random.Random, counts: Counter[str]) -> None:
    """Each kill falls after the backup's folder appears, which is the migration's first step."""
    folder = killable.client.folder
    for _ in range(MIGRATION_KILLS_A_FOLDER):
        if not folder.exists() or _format_of(folder) > 1:
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            shutil.copy(_SAMPLE.with_suffix(".db"), folder / FILE_NAME)
        shutil.rmtree(folder / "backups", ignore_errors=True)
        killable.launch()
        while not (folder / "backups").exists():
            time.sleep(0.0005)
        time.sleep(rng.uniform(0, 0.03))
        killable.kill()
        counts["around a migration"] += 1
        counts["of those, before it was committed"] += _format_of(folder) == 1


def _one_folder(folder: Path, rng: random.Random, counts: Counter[str]) -> None:
    killable = _KillableServer(folder)
    client = killable.client
    _kill_migrations(killable, rng, counts)
    killable.launch()
    killable.wait_until_serving()
    for stored in json.loads(_SAMPLE.with_suffix(".json").read_text()).values():
        counts["lost"] += stored["state"]["seq"] - JsonTable(client, stored["table"], stored["tokens"]).state()["seq"]
    table = fixtures.fill(JsonTable.open(client, start=True))
    confirmed, imported, batches = [table.state()], list[int](), itertools.count()

    def play() -> None:
        with contextlib.suppress(*_CUT_OFF):
            while True:
                confirmed.append(table.do("a", "correct", target="b", set={"deck": len(confirmed) % 999}))

    def import_files() -> None:
        with contextlib.suppress(*_CUT_OFF):
            for batch in batches:
                _import(client, batch)
                imported.append(batch)

    for number in range(KILLS_A_FOLDER - MIGRATION_KILLS_A_FOLDER):
        workers = [threading.Thread(target=work) for work in (play, import_files)[: 1 + (number % 3 == 0)]]
        awaited = imported if len(workers) > 1 else confirmed
        began, before = time.monotonic(), len(awaited)
        for worker in workers:
            worker.start()
        # One move or import is timed first, so that the kill can fall anywhere within the next on any machine.
        while len(awaited) == before and workers[-1].is_alive():
            time.sleep(0.002)
        time.sleep(rng.uniform(0, time.monotonic() - began))
        killable.kill()
        for worker in workers:
            worker.join()
        counts["during imports and moves" if len(workers) > 1 else "during moves"] += 1
        killable.launch()
        killable.wait_until_serving()
        now = table.state()
        # The move in flight may have been stored without being confirmed.
        counts["lost"] += now != confirmed[-1] and now["seq"] != confirmed[-1]["seq"] + 1
        confirmed.append(now)
    killable.kill()
    counts["confirmed"] += len(confirmed) - (KILLS_A_FOLDER - MIGRATION_KILLS_A_FOLDER) - 1
    with contextlib.closing(sqlite3.connect(folder / FILE_NAME)) as db:
        assert db.execute("pragma integrity_check").fetchone() == ("ok",)
        for batch in imported:
            (found,) = db.execute("select count(*) from cards where key like ?", (f"@batch {batch} no %",)).fetchone()
            counts["lost"] += CARDS_A_FILE - found
    counts["imports"] += len(imported)


def at_random_moments() -> Iterator[str]:
    rng, counts = random.Random(1), Counter[str]()
    for _ in range(KILLS // KILLS_A_FOLDER):
        with fixtures.data_folder() as folder:
            _one_folder(folder, rng, counts)
    lost, moves, imports = counts.pop("lost"), counts.pop("confirmed"), counts.pop("imports")
    yield f"{KILLS} kills: " + ", ".join(f"{count} {when}" for when, count in counts.items())
    yield f"{lost} lost of {moves} confirmed moves and {imports} confirmed imports"
