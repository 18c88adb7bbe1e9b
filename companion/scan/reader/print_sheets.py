"""Cards that lie edge to edge, as on a print sheet, where the lines between them may not show."""

from collections.abc import Iterator
from itertools import product

import cv2
import numpy as np

from companion.scan.reader.edges import CARD_SHAPE
from companion.scan.reader.lines import Array, Line, normal, projected

_UNIT = np.array(((0, 0), (1, 0), (1, 1), (0, 1)), np.float32)
_SLACK = 0.06  # of a card's width: its frame's inner edge may have been taken for the outer one


def _cells(view: Array, columns: range, rows: range) -> Array:
    return np.array([projected(_UNIT + place, view) for place in product(columns, rows)])


def grids_around_text(lines: list[Line], direction: Array) -> Iterator[Array]:
    """The text's extent, cut into equal cells in each way that gives them a card's shape."""
    axes = np.array((direction, normal(direction)))
    points = np.concatenate([line.corners() for line in lines]) @ axes.T
    low, high = points.min(axis=0), points.max(axis=0)
    for counts in product(range(1, 6), range(1, 4)):
        cell = (high - low) / (np.array(counts) - (0.1, 0.08))
        start = low - cell * (0.05, 0.04)
        if counts == (1, 1):  # a spell's text may stop well short of its right and bottom edges
            cell = np.array((1, CARD_SHAPE)) * max(cell[0], cell[1] / CARD_SHAPE)
        if 1.2 < cell[1] / cell[0] < 1.6:
            yield np.array([(start + (_UNIT + place) * cell) @ axes for place in product(*map(range, counts))])


def divide_block(block: Array, count: int) -> Array:
    """A block of three by three cards, or two by two, has the shape of one."""
    return _cells(cv2.getPerspectiveTransform(_UNIT * count, block.astype(np.float32)), range(count), range(count))


def fit_grid(quads: Array) -> Array | None:
    """The grid that most of these cards lie on, if there is one, with a cell to spare on each side."""
    best, most = None, max(11, 0.55 * 4 * len(quads))
    for first in quads:
        same_way = (quads[:, 1] - quads[:, 0]) @ (first[1] - first[0]) > 0
        corners = np.where(same_way[:, None, None], quads, np.roll(quads, 2, axis=1)).reshape(-1, 2)
        places = np.floor(projected(quads.mean(axis=1), cv2.getPerspectiveTransform(first.astype(np.float32), _UNIT)))
        if np.abs(places).max() > 6:
            continue
        slack = _SLACK * float(np.hypot(*first[1] - first[0]))
        view, fits = cv2.findHomography(
            (places[:, None] + _UNIT).reshape(-1, 2), corners, cv2.RANSAC, slack, maxIters=200
        )
        if view is not None and fits.sum() > most:
            low, high = places.min(axis=0).astype(int), places.max(axis=0).astype(int)
            best, most = _cells(view, range(low[0] - 1, high[0] + 2), range(low[1] - 1, high[1] + 2)), fits.sum()
    return best
