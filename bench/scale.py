"""These parts measure whether a long game or many stored games slow a move down, and how soon the server starts."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from statistics import median

from bench import fixtures, large_data
from companion.storage.database import Database
from tests.support.server import JsonTable, Server

ROUNDS, MOVES = 10, 20
ENTRIES_A_STORED_GAME = 60


def _ratio(pairs: list[tuple[JsonTable, JsonTable]]) -> str:
    small: list[float] = []
    large: list[float] = []
    for one, other in pairs:
        small += fixtures.relay_times(one, MOVES)
        large += fixtures.relay_times(other, MOVES)
    return f"{median(large) / median(small):.2f} times ({median(large):.2f} ms against {median(small):.2f} ms)"


def _table_at(server: Server, entries: int) -> JsonTable:
    table = fixtures.fill(JsonTable.open(server, start=True))
    fixtures.relay_times(table, entries - table.state()["seq"])
    return table


@contextmanager
def _archive(games: int) -> Iterator[Server]:
    """Yield a stopped server whose folder holds copies of one finished game."""
    with fixtures.data_folder() as folder:
        with Server(folder) as server:
            model = _table_at(server, ENTRIES_A_STORED_GAME)
            model.do("a", "concede")
            server.stop()
        with closing(Database(folder)) as db:
            large_data.copy_game(db, model.id, games - 1)
        yield server


def long_games_and_many_games() -> Iterator[str]:
    with fixtures.fresh_server() as server:
        long = _table_at(server, 2900)
        yield "entry 3,000 against 30: " + _ratio([(_table_at(server, 20), long) for _ in range(ROUNDS)])
    with _archive(10) as few, _archive(10_000) as many:
        yield f"start with 10,000 stored games: {_seconds_to_start(many):.2f} s"
        with few, many:
            pairs = [(_table_at(few, 20), _table_at(many, 20)) for _ in range(ROUNDS)]
            yield "10,000 stored games against 10: " + _ratio(pairs)


def _seconds_to_start(server: Server) -> float:
    times = []
    for _ in range(5):
        began = time.perf_counter()
        with server:
            times.append(time.perf_counter() - began)
            server.stop()
    return median(times)


def start_up() -> Iterator[str]:
    with fixtures.data_folder() as folder:
        yield f"median {_seconds_to_start(Server(folder)):.2f} s until /healthz answers"
