"""A club night: many tables, each with two page streams, and the pages' own moves at a steady rate."""

import asyncio
import gc
import json
import re
import subprocess
import time
import uuid
from collections.abc import Iterator
from statistics import median, quantiles

from bench import rig
from companion.host.serving import raise_open_file_limit
from tests.support.server import JsonTable

TABLES, MOVES_A_SECOND, SECONDS = 500, 200, 60
_SEQ = re.compile(rb'data-seq="(\d+)"')


class _Game:
    """Each minion attacks, then the turn ends. A move's time runs from when it was due, so delays are not hidden."""

    def __init__(self, table: JsonTable, minions: int, times: list[float]) -> None:
        self.table, self.minions, self.times = table, minions, times
        self.seq: int = table.state()["seq"]
        self.made = 0
        self.awaited: dict[tuple[str, int], float] = {}
        self.links: dict[str, tuple[asyncio.StreamReader, asyncio.StreamWriter]] = {}
        self.turn = asyncio.Lock()

    def _head(self, method: str, path: str, seat: str) -> str:
        cookies = f"device={self.table.tokens[seat]}; language={'pl' if seat == 'b' else 'en'}"
        return f"{method} /t/{self.table.id}/{path} HTTP/1.1\r\nHost: bench\r\nCookie: {cookies}\r\n"

    async def listen(self, seat: str, ready: asyncio.Event) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", self.table.server.port, limit=1 << 20)
        self.links[seat] = await asyncio.open_connection("127.0.0.1", self.table.server.port)
        writer.write(f"{self._head('GET', 'stream', seat)}\r\n".encode())
        while line := await reader.readline():
            if found := _SEQ.search(line, 0, 400):
                ready.set()
                for key in [key for key in self.awaited if key[0] == seat and key[1] <= int(found[1])]:
                    self.times.append((time.perf_counter() - self.awaited.pop(key)) * 1000)

    async def move(self, due: float) -> None:
        async with self.turn:
            turns, step = divmod(self.made, self.minions + 1)
            own, enemy = (1, self.minions + 1) if turns % 2 == 0 else (self.minions + 1, 1)
            seat, other = "ab" if turns % 2 == 0 else "ba"
            attack = {"type": "attack", "attacker": f"m{own + step}", "target": f"m{enemy + step}"}
            move = attack if step < self.minions else {"type": "end_turn"}
            body = json.dumps({"id": uuid.uuid4().hex, "seq": self.seq, "move": move})
            self.made, self.seq = self.made + 1, self.seq + 1
            self.awaited[other, self.seq] = due
            reader, writer = self.links[seat]
            writer.write(f"{self._head('POST', 'moves', seat)}Content-Length: {len(body)}\r\n\r\n{body}".encode())
            head = await reader.readuntil(b"\r\n\r\n")
            length = re.search(rb"Content-Length: (\d+)", head)
            assert head.startswith(b"HTTP/1.1 200"), head
            await reader.readexactly(int(length[1]) if length else 0)


async def _play(games: list[_Game]) -> None:
    listeners = []
    for game in games:
        for seat in "ab":
            ready = asyncio.Event()
            listeners.append(asyncio.create_task(game.listen(seat, ready)))
            await ready.wait()
    began, moves = time.perf_counter(), []
    for number in range(MOVES_A_SECOND * SECONDS):
        due = began + number / MOVES_A_SECOND
        await asyncio.sleep(max(0, due - time.perf_counter()))
        moves.append(asyncio.create_task(games[number % len(games)].move(due)))
    await asyncio.wait_for(asyncio.gather(*moves), 120)
    await asyncio.sleep(1)
    for listener in listeners:
        listener.cancel()


def club_night() -> Iterator[str]:
    """Boards run evenly from one minion a side to seven."""
    raise_open_file_limit()
    times: list[float] = []
    with rig.fresh_server() as server:
        sizes = [1 + number % 7 for number in range(TABLES)]
        games = [_Game(rig.fill(JsonTable.open(server, start=True), size), size, times) for size in sizes]
        gc.disable()  # this process's own collections would be counted against the server
        asyncio.run(_play(games))
        gc.enable()
        assert server.process
        kilobytes = int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(server.process.pid)]))
        lost = sum(len(game.awaited) + game.seq - game.table.state()["seq"] for game in games)
    latency = f"median {median(times):.1f} ms, p99 {quantiles(times, n=100)[-1]:.1f} ms"
    yield f"{latency}, {lost} of {MOVES_A_SECOND * SECONDS} lost, {kilobytes / 1000:.0f} MB"
