"""A stored move against boardgame.io's move in memory, in alternating rounds."""

import json
import shutil
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from bench import rig
from tests.support.server import JsonTable, free_port

YARDSTICK = Path(__file__).with_name("boardgame")
ROUNDS, WARM_UP = 4, 100


def against_boardgame_io() -> Iterator[str]:
    npm = shutil.which("npm")
    assert npm, "The comparison needs Node.js and npm."
    subprocess.run([npm, "install", "--silent", "--no-audit", "--no-fund"], cwd=YARDSTICK, check=True)
    with rig.fresh_server() as server:
        table = rig.fill(JsonTable.open(server, start=True))
        yield "2 ms apart, the peer relaying our state: " + _race(table, table.state(), 2, 400)
        yield "20 ms apart, the peer relaying one number: " + _race(table, {}, 20, 200)


def _race(table: JsonTable, peers_state: object, pause_ms: int, moves: int) -> str:
    ours: list[float] = []
    theirs: list[float] = []
    command = ["node", "relay.js", str(free_port()), json.dumps(peers_state)]
    with subprocess.Popen(command, cwd=YARDSTICK, stdout=subprocess.DEVNULL) as other:
        try:
            time.sleep(2)
            for _ in range(ROUNDS):
                ours += rig.relay_times(table, moves, pause_ms / 1000)[WARM_UP:]
                printed = subprocess.check_output([*command, str(moves), str(pause_ms)], cwd=YARDSTICK, timeout=120)
                theirs += json.loads(printed)[WARM_UP:]
        finally:
            other.kill()
    return f"median {median(ours):.2f} ms, stored; boardgame.io {median(theirs):.2f} ms, in memory"
