"""The edge finder proposes card-shaped quadrilaterals ("quads") made of a picture's straight edges.

Tracing whole outlines fails where cards touch, so it proposes any four edges that fit, and `outlines` chooses.
"""

from typing import NamedTuple

import cv2
import numpy as np

from companion.scan.reader.lines import Array, Line, normal

CARD_SHAPE = 88 / 63
_SHAPES = (1.18, 1.72)  # This range of height to width allows for perspective, inner frames and taller cards.
_PIXELS = 900
_MARGIN = 4
_MOST_TOPS = 10_000
_MOST_QUADS = 15_000
_KEY_WEIGHTS = np.sqrt((2, 3, 5, 7, 11, 13, 17, 19))  # These weights turn eight whole numbers into one key.
_STEEPEST = np.tan(np.radians(13))
_NARROWEST = 60


def _fit_line(xs: Array, ys: Array) -> Array:
    """Return the slope and intercept by least squares. `np.polyfit` is too slow on so few points."""
    x, y = xs.sum() / len(xs), ys.sum() / len(ys)
    slope = (xs - x) @ (ys - y) / ((xs - x) @ (xs - x))
    return np.array((slope, y - slope * x))


def _clearest(places: Array, clearness: Array, most: int) -> Array:
    """Keep only the clearest candidate at each place, because an edge found twice would multiply the quads."""
    order = np.argsort(-clearness)
    _, distinct = np.unique(np.round(places[order] / 6) @ _KEY_WEIGHTS[: places.shape[1]], return_index=True)
    return np.asarray(order[np.sort(distinct)[:most]])


class _ParallelEdges(NamedTuple):
    """These edges run roughly the same way. Each follows the line `across = start + slope * along`."""

    start: Array
    slope: Array
    seen: Array  # Each row is a running sum of how clearly one edge shows along its length.

    def share(self, edge: Array, since: Array, until: Array) -> Array:
        middle = self.seen.shape[1] // 2
        first, last = (np.clip(end + middle, 0, 2 * middle).astype(int) for end in (since, until))
        return np.asarray((self.seen[edge, last] - self.seen[edge, first]) / np.maximum(until - since, 1))


class Edges:
    def __init__(self, image: Array, lines: list[Line]) -> None:
        self._scale = _PIXELS / max(image.shape[:2])
        small = cv2.resize(image, None, fx=self._scale, fy=self._scale, interpolation=cv2.INTER_AREA)
        # A card may reach the picture's own edge, so that counts as half an edge.
        small = cv2.copyMakeBorder(small, _MARGIN, _MARGIN, _MARGIN, _MARGIN, cv2.BORDER_CONSTANT, value=(255, 0, 255))
        self._middle = np.array(small.shape[1::-1]) / 2
        self._trust = np.full(small.shape[:2], 0.5, np.float32)
        self._trust[2 * _MARGIN : -2 * _MARGIN, 2 * _MARGIN : -2 * _MARGIN] = 1
        for line in lines:
            if line.is_long:
                core = Line(line.centre, line.direction, line.length - line.height, line.height * 0.7)
                cv2.fillConvexPoly(self._trust, np.round(core.corners() * self._scale + _MARGIN).astype(np.int32), 0)
        soft = cv2.GaussianBlur(small.astype(np.float32), (0, 0), 0.7)
        slopes = np.stack([cv2.Sobel(soft, cv2.CV_32F, *axis) / 4 for axis in ((1, 0), (0, 1))], axis=-1)
        steepest = (slopes**2).sum(axis=-1).argmax(axis=-1)
        self._slopes = np.take_along_axis(slopes, steepest[..., None, None], axis=2)[:, :, 0]
        detector = cv2.createLineSegmentDetector(cv2.LSD_REFINE_STD, 0.8, 0.6, 1.2)
        found = [detector.detect(np.ascontiguousarray(small[..., channel]))[0] for channel in range(3)]
        pieces = np.concatenate([np.zeros((0, 2, 2)), *(part.reshape(-1, 2, 2) for part in found if part is not None)])
        middles = pieces.mean(axis=1).astype(int).clip(0, np.array(small.shape[1::-1]) - 1)
        lengths = np.hypot(*(pieces[:, 1] - pieces[:, 0]).T) * (self._trust[middles[:, 1], middles[:, 0]] > 0)
        self._pieces = pieces[np.argsort(-lengths)[: int((lengths > 22).sum())]] - self._middle

    def _family(self, along: Array, across: Array, most: int) -> _ParallelEdges:
        xs, ys = self._pieces @ along, self._pieces @ across
        parallel = np.abs(ys[:, 1] - ys[:, 0]) < _STEEPEST * np.abs(xs[:, 1] - xs[:, 0])
        xs, ys = xs[parallel], ys[parallel]
        fits: list[Array] = []
        while len(xs) and len(fits) < 4 * most:
            slope = (ys[0, 1] - ys[0, 0]) / (xs[0, 1] - xs[0, 0])
            joined = np.abs(ys - ys[0, 0] - slope * (xs - xs[0, 0])).max(axis=1) < 1.3
            fits.append(_fit_line(xs[joined].ravel(), ys[joined].ravel()))
            xs, ys = xs[~joined], ys[~joined]
        slopes, starts = np.array(fits or [np.zeros(2)]).T
        reach = int(np.hypot(*self._middle))
        steps = np.arange(-reach, reach + 1)
        points = steps[:, None] * along + (starts[:, None] + slopes[:, None] * steps)[..., None] * across
        steep, flat = (np.abs(self._slopes @ axis.astype(np.float32)) for axis in (across, along))
        strength = cv2.dilate(np.clip((steep - 3) / 12, 0, 1) * (steep > 2.5 * flat), np.ones((2, 2))) * self._trust
        seen = cv2.remap(strength, (points + self._middle + 0.5).astype(np.float32), None, cv2.INTER_LINEAR)
        # An edge is ranked by its best stretch, so that a card's short edge beats a table's long, faint grain.
        best = np.argsort(-cv2.blur(seen, (120, 1)).max(axis=1) - seen.mean(axis=1) / 4)[:most]
        return _ParallelEdges(starts[best], slopes[best], seen[best].cumsum(axis=1))

    def quads(self, direction: Array, most_edges: int) -> tuple[Array, Array]:
        """Return the quads for text that runs in `direction`, and how much of each side is visible.

        Each quad's corners run clockwise from its top left.
        """
        down = normal(direction)
        rows, columns = self._family(direction, down, most_edges), self._family(down, direction, most_edges)
        x = (columns.start + columns.slope * rows.start[:, None]) / (1 - columns.slope * rows.slope[:, None])
        y = rows.start[:, None] + rows.slope[:, None] * x

        every = np.arange(len(x))[:, None, None]
        spans = rows.share(every, x[:, :, None], x[:, None, :]) * (x[:, None, :] - x[:, :, None] > _NARROWEST)
        spans *= np.abs(columns.slope[:, None] - columns.slope) < 0.17
        top, left, right = np.nonzero(spans > 0.4)
        width = x[top, right] - x[top, left]
        walls = [columns.share(side, y[top, side], y[top, side] + width * 1.3) for side in (left, right)]
        walled = np.flatnonzero(np.minimum(*walls) > 0.35)
        ends = np.column_stack([axis[top, side][walled] for axis in (x, y) for side in (left, right)])
        kept = walled[_clearest(ends, (spans[top, left, right] + sum(walls))[walled], _MOST_TOPS)]
        top, left, right, width = top[kept], left[kept], right[kept], width[kept]

        height = (y[:, left] + y[:, right] - y[top, left] - y[top, right]) / 2
        shape = 2 * height / np.maximum(width + x[:, right] - x[:, left], 1)
        level = np.abs(rows.slope[:, None] - rows.slope[top]) < 0.15
        bottom, which = np.nonzero((shape > _SHAPES[0]) & (shape < _SHAPES[1]) & level & (spans[:, left, right] > 0.3))
        top, left, right = top[which], left[which], right[which]

        walls = [columns.share(side, y[top, side], y[bottom, side]) for side in (left, right)]
        shown = np.column_stack((spans[top, left, right], spans[bottom, left, right], *walls))
        crossings = (np.column_stack((top, top, bottom, bottom)), np.column_stack((left, right, right, left)))
        corners = x[crossings][..., None] * direction + y[crossings][..., None] * down
        best = _clearest(corners.reshape(-1, 8), shown.sum(axis=1), _MOST_QUADS)
        return (corners[best] + self._middle - _MARGIN + 0.5) / self._scale, shown[best]
