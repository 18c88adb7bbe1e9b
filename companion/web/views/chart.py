"""The chart lays out both heroes' health by turn as coordinates for an SVG."""

import math
from typing import NamedTuple

from companion.engine.state import HERO_HEALTH, Seat
from companion.tables.history.recap import Recap

LEFT, RIGHT, TOP, BOTTOM = 30, 296, 10, 130
_MOST_TURN_LABELS = 8


class Chart(NamedTuple):
    lines: dict[Seat, list[tuple[float, float]]]
    levels: list[tuple[int, float]]  # Each is a health value and its y coordinate.
    turns: list[tuple[int, float]]  # Each is a turn number and its x coordinate.


def health_chart(recap: Recap) -> Chart:
    series = {seat: totals.health for seat, totals in recap.totals.items()}
    last = max(1, len(series["a"]) - 1)
    highest = max(HERO_HEALTH, *series["a"], *series["b"])

    def across(turn: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * turn / last, 1)

    def down(health: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * health / highest, 1)

    return Chart(
        {seat: [(across(turn), down(health)) for turn, health in enumerate(values)] for seat, values in series.items()},
        [(level, down(level)) for level in (0, highest // 2, highest)],
        [(turn, across(turn)) for turn in range(last, 0, -math.ceil(last / _MOST_TURN_LABELS))],
    )
