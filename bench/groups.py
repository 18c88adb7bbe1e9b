"""This part measures whether many other groups slow one group down."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median

from bench import fixtures, large_data
from tests.groups.support import begin, group_of
from tests.support.client import Site
from tests.support.game import damage, heal, spell

GROUPS, CARDS_A_GROUP, ROUNDS = 5000, 60, 300


def _actions(site: Site, others: int) -> dict[str, Callable[[int], object]]:
    """The measured group is created halfway through the others, so that its rows are neither first nor last."""
    large_data.add_groups(site.db, others // 2, CARDS_A_GROUP)
    member, guest = site.browser(), site.browser()
    begin(member, guest)
    large_data.add_cards(group_of(member), CARDS_A_GROUP)
    large_data.add_groups(site.db, others - others // 2, CARDS_A_GROUP)
    spells = spell(damage(1), name="Gale"), spell(heal(1), name="Balm")

    def play(number: int) -> None:
        member.do("correct", target="a", set={"hand": 5})
        member.do("play", card=spells[number % 2], target="b")

    return {
        "two moves on the page, one a library card": play,
        "the library's page": lambda _: member.get("/library"),
    }


def many_against_one() -> Iterator[str]:
    """The two sites take turns in one process, and their CPU times are compared."""
    with ExitStack() as stack:
        folders: list[Path] = [stack.enter_context(fixtures.data_folder()) for _ in range(2)]
        sites = [Site(folder, groups=True) for folder in folders]
        for site in sites:
            stack.enter_context(closing(site.db))
        one, many = _actions(sites[0], 0), _actions(sites[1], GROUPS - 1)
        for site in sites:
            site.db.execute("pragma wal_checkpoint(truncate)").fetchall()
        for name in one:
            times: tuple[list[float], list[float]] = [], []
            for number in range(ROUNDS):
                for actions, taken in zip((one, many), times, strict=True):
                    began = time.process_time()
                    actions[name](number)
                    taken.append((time.process_time() - began) * 1000)
            alone, among = map(median, times)
            figures = f"{among / alone:.2f} times ({among:.2f} ms against {alone:.2f} ms)"
            yield f"{name}, {GROUPS:,} groups against 1: {figures}"
