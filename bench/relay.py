"""This part times a saved move until the other page's stream has it, against boardgame.io's unsaved relay."""

import json
import shutil
import subprocess
import time
import uuid
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import median

from bench import fixtures
from tests.support.server import JsonTable, Stream, free_port, wait_for_port

BOARDGAME_FOLDER = Path(__file__).with_name("boardgame")
ROUNDS, MOVES, WARM_UP, PAUSE_MS = 5, 250, 100, 20


def against_boardgame_io() -> Iterator[str]:
    npm = shutil.which("npm")
    assert npm, "The comparison needs Node.js and npm."
    subprocess.run([npm, "install", "--silent", "--no-audit", "--no-fund"], cwd=BOARDGAME_FOLDER, check=True)
    port = free_port()
    peer = ["node", "relay.js", str(port)]
    ours: list[float] = []
    theirs: list[float] = []
    ratios = []
    with (
        fixtures.fresh_server() as server,
        subprocess.Popen(peer, cwd=BOARDGAME_FOLDER, stdout=subprocess.DEVNULL) as other,
    ):
        try:
            table = fixtures.fill(JsonTable.open(server, start=True))
            wait_for_port(port)
            for _ in range(ROUNDS):
                our_round = _page_to_page(table)[WARM_UP:]
                printed = subprocess.check_output([*peer, str(MOVES), str(PAUSE_MS)], cwd=BOARDGAME_FOLDER, timeout=120)
                their_round = json.loads(printed)[WARM_UP:]
                ratios.append(median(our_round) / median(their_round))
                ours += our_round
                theirs += their_round
        finally:
            other.kill()
    yield f"median {median(ours):.2f} ms, synced; boardgame.io {median(theirs):.2f} ms, in memory"
    yield f"{median(ours) / median(theirs):.2f} times its time; {min(ratios):.2f} to {max(ratios):.2f} by round"


def _await_screen(stream: Stream, seq: int) -> None:
    while b'data-seq="%d"' % seq not in (line := stream.reply.readline()):
        assert line, "The stream ended."


def _page_to_page(table: JsonTable) -> list[float]:
    """Return the milliseconds from sending each move until the other seat's screen is read. Both pages listen."""
    cookies = {seat: {"Cookie": f"device={token}"} for seat, token in table.tokens.items()}
    seq, times = table.state()["seq"], []
    with (
        closing(Stream(table.server, f"/t/{table.id}/stream", cookies["a"])) as own,
        closing(Stream(table.server, f"/t/{table.id}/stream", cookies["b"])) as other,
        closing(table.server.connect()) as connection,
    ):
        for number in range(MOVES):
            effect = {"do": "heal" if number % 2 else "damage", "amount": 1, "to": "any"}
            move = {"type": "effect", "effect": effect, "target": "m8"}
            body = json.dumps({"id": uuid.uuid4().hex, "seq": seq, "move": move}).encode()
            seq += 1
            began = time.perf_counter()
            connection.request("POST", f"/t/{table.id}/moves", body, cookies["a"])
            _await_screen(other, seq)
            times.append((time.perf_counter() - began) * 1000)
            reply = connection.getresponse()
            assert (reply.read(), reply.status)[1] == 200
            _await_screen(own, seq)
            time.sleep(PAUSE_MS / 1000)
    return times
