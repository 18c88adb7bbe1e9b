"""These parts measure many tables at once, each with two page streams, while moves arrive at a steady rate."""

import asyncio
import gc
import json
import re
import subprocess
import time
import uuid
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from itertools import cycle
from statistics import median, quantiles

from bench import fixtures
from companion.host.server import raise_open_file_limit
from tests.support.server import JsonTable, Server

TABLES, MOVES_A_SECOND, SECONDS = 500, 50, 50
P99_LIMIT_MS = 25
FIRST_RATE, TRIALS, TRIAL_SECONDS = 200, 6, 8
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
            if self.links[seat][0].at_eof():  # The server closes a connection that has long been idle.
                self.links[seat][1].close()
                self.links[seat] = await asyncio.open_connection("127.0.0.1", self.table.server.port)
            reader, writer = self.links[seat]
            writer.write(f"{self._head('POST', 'moves', seat)}Content-Length: {len(body)}\r\n\r\n{body}".encode())
            head = await reader.readuntil(b"\r\n\r\n")
            length = re.search(rb"Content-Length: (\d+)", head)
            assert head.startswith(b"HTTP/1.1 200"), head
            await reader.readexactly(int(length[1]) if length else 0)


class _LoadedServer:
    """The tables' boards range evenly from one minion a side to seven."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self._times: list[float] = []
        sizes = [1 + number % 7 for number in range(TABLES)]
        self.games = [
            _Game(fixtures.fill(JsonTable.open(server, start=True), size), size, self._times) for size in sizes
        ]
        self._in_turn = cycle(self.games)

    async def play(self, rate: int, seconds: int) -> list[float]:
        """Return each move's milliseconds until the opponent's stream had it."""
        self._times.clear()
        began, moves = time.perf_counter(), []
        for number in range(rate * seconds):
            due = began + number / rate
            await asyncio.sleep(max(0, due - time.perf_counter()))
            moves.append(asyncio.create_task(next(self._in_turn).move(due)))
        await asyncio.wait_for(asyncio.gather(*moves), 120)
        await asyncio.sleep(1)
        return list(self._times)

    def lost(self) -> int:
        return sum(len(game.awaited) + game.seq - game.table.state()["seq"] for game in self.games)

    def megabytes(self) -> float:
        assert self._server.process
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self._server.process.pid)])) * 1024 / 1e6


@asynccontextmanager
async def _loaded_server() -> AsyncIterator[_LoadedServer]:
    raise_open_file_limit()
    with fixtures.fresh_server() as server:
        loaded, listeners = _LoadedServer(server), []
        for game in loaded.games:
            for seat in "ab":
                ready = asyncio.Event()
                listeners.append(asyncio.create_task(game.listen(seat, ready)))
                await ready.wait()
        gc.disable()  # This process's garbage collections would be counted against the server.
        try:
            yield loaded
        finally:
            gc.enable()
            for listener in listeners:
                listener.cancel()


def _p99(times: list[float]) -> float:
    return quantiles(times, n=100)[-1]


async def _measure_steady_load() -> str:
    async with _loaded_server() as loaded:
        times = await loaded.play(MOVES_A_SECOND, SECONDS)
        megabytes = loaded.megabytes()
        latency = f"median {median(times):.1f} ms, p99 {_p99(times):.1f} ms"
        return f"{latency}, {loaded.lost()} of {MOVES_A_SECOND * SECONDS} lost, {megabytes:.0f} MB"


async def _search_highest_rate() -> list[str]:
    """The rate doubles until a trial fails. Later trials bisect between the highest pass and the lowest failure."""
    held, failed, rate, lines = 0, 0, FIRST_RATE, []
    async with _loaded_server() as loaded:
        for _ in range(TRIALS):
            times = await loaded.play(rate, TRIAL_SECONDS)
            holds = len(times) == rate * TRIAL_SECONDS and _p99(times) < P99_LIMIT_MS
            lines.append(f"{rate} moves a second: median {median(times):.1f} ms, p99 {_p99(times):.1f} ms")
            held, failed = (rate, failed) if holds else (held, rate)
            rate = (held + failed) // 2 if failed else rate * 2
        return [*lines, f"the highest held with p99 under {P99_LIMIT_MS} ms is {held}; {loaded.lost()} moves lost"]


def steady_load() -> Iterator[str]:
    yield f"{TABLES} tables, {MOVES_A_SECOND} moves a second: {asyncio.run(_measure_steady_load())}"


def highest_rate() -> Iterator[str]:
    yield from asyncio.run(_search_highest_rate())
