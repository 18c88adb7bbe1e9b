"""On a print sheet the cards lie edge to edge, and the lines between them may not show. These functions propose grids
of cards for such a sheet.
"""

from collections.abc import Iterator
from itertools import product

import cv2
import numpy as np

from companion.scan.reader.edges import CARD_SHAPE
from companion.scan.reader.lines import Array, Line, normal, projected

_UNIT = np.array(((0, 0), (1, 0), (1, 1), (0, 1)), np.float32)
_SLACK = 0.06  # A corner may be off by this share of a card's width, as an inner frame can be taken for the edge.


def _cells(view: Array, columns: range, rows: range) -> Array:
    return np.array([projected(_UNIT + place, view) for place in product(columns, rows)])


def grids_around_text(lines: list[Line], direction: Array) -> Iterator[Array]:
    """Divide the text's bounding box into equal cells, in every way that gives the cells a card's shape."""
    axes = np.array((direction, normal(direction)))
    points = np.concatenate([line.corners() for line in lines]) @ axes.T
    low, high = points.min(axis=0), points.max(axis=0)
    for counts in product(range(1, 6), range(1, 4)):
        cell = (high - low) / (np.array(counts) - (0.1, 0.08))
        start = low - cell * (0.05, 0.04)
        if counts == (1, 1):  # A spell's text may stop well short of the card's right and bottom edges.
            cell = np.array((1, CARD_SHAPE)) * max(cell[0], cell[1] / CARD_SHAPE)
        if 1.2 < cell[1] / cell[0] < 1.6:
            yield np.array([(start + (_UNIT + place) * cell) @ axes for place in product(*map(range, counts))])


def divide_block(block: Array, count: int) -> Array:
    """Divide a quad into `count` by `count` cards. Such a block has the same shape as a single card."""
    return _cells(cv2.getPerspectiveTransform(_UNIT * count, block.astype(np.float32)), range(count), range(count))


def fit_grid(quads: Array) -> Array | None:
    """Return the grid that most of these cards lie on, with one more cell on each side, or None if there is none."""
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
