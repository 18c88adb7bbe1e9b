"""This part measures the cost of drawing a board on which every attack sets off many abilities."""

import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any

from bench import fixtures
from companion.web.views import screen
from companion.web.views.viewer import Viewer
from tests.support.client import Site
from tests.support.costly_boards import TANGLES, fill_with

ROUNDS = 40


def _milliseconds(folder: Path, card: dict[str, Any]) -> tuple[float, float]:
    """Return the CPU time of drawing the board, and of serving the whole page, for the attacker's phone."""
    site = Site(folder)
    amber, _, table = site.seat_two()
    fill_with(table, card)
    live, boards, pages = site.registry.table(table.id), list[float](), list[float]()
    for _ in range(ROUNDS):
        with site.app.test_request_context():
            began = time.process_time()
            screen.render_uncached(Viewer.for_device(live, live.record.players["a"].device_id or ""))
            boards.append(time.process_time() - began)
        table.do("a", "rename", name=str(len(pages)))  # Without a change, the screen would come from the cache.
        began = time.process_time()
        amber.get(amber.path)
        pages.append(time.process_time() - began)
    return median(boards) * 1000, median(pages) * 1000


def tangled_boards() -> Iterator[str]:
    times = {}
    for name, card in TANGLES.items():
        with fixtures.data_folder() as folder:
            times[name] = board, page = _milliseconds(folder, card)
        plain_board, plain_page = times["plain"]
        yield (
            f"{name}: page {page:.1f} ms, {page / plain_page:.1f} times plain; "
            f"board alone {board:.1f} ms, {board / plain_board:.1f} times"
        )
