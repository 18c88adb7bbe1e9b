"""The cards on a page are found by choosing outlines of one size that don't overlap and that together hold its text."""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

import numpy as np

from companion.scan.reader import print_sheets
from companion.scan.reader.edges import CARD_SHAPE, Edges
from companion.scan.reader.lines import Array, Line, normal

MOST_CARDS = 20
_MOST_DIRECTIONS = 10
# The search time grows with the cube of the edges, for each direction that cards lie in.
_MOST_EDGES, _FEWER_EDGES = 110, 80
_SAME_DIRECTION = np.cos(np.radians(7))
_SAME_SIZE = 1.17
_MOST_RECONSIDERED = 12_000
_MOST_LINES = 14
_ON_A_SHEET = 0.85
_GUESSED = 0.4  # An outline guessed from the text alone counts as this much of a visible one.
_PROBES = np.array(list(product((0.09, 0.5, 0.91), repeat=2)))


class Outline(NamedTuple):
    corners: Array  # The corners run clockwise from the card's top left.
    others: tuple[Array, ...] = ()  # These outlines are tried if the first shows no cost.


def _within(quads: Array, points: Array) -> tuple[Array, Array]:
    """Return how far across and down each quad each point lies, from 0 to 1."""
    sides = np.roll(quads, -1, axis=1) - quads
    inward = np.stack((-sides[..., 1], sides[..., 0]), axis=-1) / np.linalg.norm(sides, axis=-1, keepdims=True)
    planes = np.concatenate((inward, -(inward * quads).sum(axis=-1, keepdims=True)), axis=-1).astype(np.float32)
    spots = np.vstack((points.T, np.ones(len(points)))).astype(np.float32)
    top, right, bottom, left = np.ascontiguousarray(planes.transpose(1, 0, 2)) @ spots
    return left / np.maximum(left + right, 1), top / np.maximum(top + bottom, 1)


def holds(quads: Array, points: Array) -> Array:
    across, down = _within(quads, points)
    return np.asarray(np.maximum(np.abs(across - 0.5), np.abs(down - 0.5)) < 0.5)


def _size(quads: Array) -> tuple[Array, Array]:
    sides = np.linalg.norm(np.roll(quads, -1, axis=1) - quads, axis=-1)
    return sides[:, 0::2].mean(axis=1), sides[:, 1::2].mean(axis=1)


def _distance(quads: Array, other: Array) -> Array:
    return np.asarray(np.abs(quads - other).max(axis=(1, 2)))


def _warp(quads: Array) -> Array:
    """Measure how far each quad is from a rectangle. Perspective explains a little, and more suggests a wrong edge."""
    sides = np.roll(quads, -1, axis=1) - quads
    sides /= np.linalg.norm(sides, axis=-1, keepdims=True)
    return np.asarray(np.abs((sides * np.roll(sides, 1, axis=1)).sum(axis=-1)).max(axis=1))


def _directions(words: list[Line]) -> list[Array]:
    found: list[Array] = []
    for line in sorted(words, key=lambda line: -line.length):
        if all(abs(line.direction @ known) < _SAME_DIRECTION for known in found):
            found.append(line.direction)
    return found[:_MOST_DIRECTIONS]


def _score_quads(quads: Array, shown: Array, lines: list[Line]) -> tuple[Array, Array, Array, Array]:
    """Return each quad turned upright, its likeness to a card, the lines that it holds, and where its words begin."""
    centres, directions = np.array([line.centre for line in lines]), np.array([line.direction for line in lines])
    lengths, heights, sureness = np.array([(line.length, line.height, line.confidence) for line in lines]).T
    long = np.array([line.is_long for line in lines])
    width, height = _size(quads)
    across, down = _within(quads, centres)
    held = np.maximum(np.abs(across - 0.5), np.abs(down - 0.5)) < 0.5
    along = (quads[:, 1] - quads[:, 0] + quads[:, 2] - quads[:, 3]) / 2 / width[:, None] @ directions.T
    words = held & long & (np.abs(along) > 0.95)
    turned = (words * along * sureness * np.sqrt(lengths)).sum(axis=1) < 0
    across, down = (np.where(turned[:, None], 1 - place, place) for place in (across, down))

    reach = directions * np.maximum(lengths - heights, 0)[:, None] / 2
    cut = (holds(quads, (centres - reach)[long]) != holds(quads, (centres + reach)[long])).sum(axis=1)
    cut += (long & (np.abs(across - 0.5) < 0.5) & (np.abs(np.abs(down - 0.5) - 0.5) < 0.012)).sum(axis=1)
    askew = (held & long & ~words & (lengths > 3 * heights)).sum(axis=1)
    # The rulebook fixes only one position: the cost is at the top left.
    has_cost = (held & ~long & (across < 0.25) & (down < 0.2)).any(axis=1)
    # A quad that sits too high on a sheet holds the attack and health of the card above, and then its own cost.
    short, left = held & ~long, across < 0.27
    slipped = (short & (down < 0.11)).any(axis=1) * (short & left & (down > 0.19) & (down < 0.33)).any(axis=1)
    slipped = slipped * (0.3 + (short & (across > 0.7) & (down < 0.11)).any(axis=1))
    type_size = (words * heights).max(axis=1) / width
    quality = (
        (0.7 * shown.mean(axis=1) + 0.3 * shown.min(axis=1))
        + 0.2 * has_cost
        - 0.25 * slipped
        - 0.04 * np.maximum((held & long).sum(axis=1) - _MOST_LINES, 0)
        + 0.06 * np.minimum(held.sum(axis=1), 9)
        - 0.2 * (cut + askew)
        - 1.2 * np.maximum(_warp(quads) - 0.05, 0)
        - 1.5 * np.maximum(np.abs(np.log(height / width / CARD_SHAPE / 1.01)) - 0.03, 0)
    ) * (words.any(axis=1) & (type_size > 0.035) & (np.where(words, heights, np.inf).min(axis=1) < 0.22 * width))
    return (
        np.where(turned[:, None, None], np.roll(quads, 2, axis=1), quads),
        quality,
        held,
        np.where(words, down, 1).min(axis=1),
    )


def _non_overlapping(quads: Array, order: Array) -> list[int]:
    """Take the quads in this order, skipping each one that overlaps a quad already taken."""
    across, down = _PROBES.T[:, :, None]
    first, second, third, fourth = quads[order].transpose(1, 0, 2)[:, :, None]
    probes = (first + (second - first) * across) * (1 - down) + (fourth + (third - fourth) * across) * down
    chosen: list[int] = []
    while len(order) and len(chosen) < MOST_CARDS:
        chosen.append(order[0])
        clear = ~holds(quads[order[:1]], probes.reshape(-1, 2)).reshape(len(order), -1).any(axis=1)
        order, probes = order[clear], probes[clear]
    return chosen


def _improved(quads: Array, order: Array, merit: Callable[[list[int]], float]) -> list[int]:
    """Try leaving out each chosen quad in turn, because one wrong quad with a high score displaces its neighbours."""
    chosen = _non_overlapping(quads, order)
    for index in list(chosen):
        others = order[_distance(quads[order], quads[index]) > 0.1 * _size(quads[[index]])[0]]
        if len(others) and merit(instead := _non_overlapping(quads, others)) > merit(chosen):
            chosen, order = instead, others
    return chosen


def _in_reading_order(outlines: list[Outline]) -> list[Outline]:
    downs = np.array([outline.corners[3] - outline.corners[0] for outline in outlines])
    down = downs[(downs @ downs.T).sum(axis=1).argmax()]  # Most cards lie this way.
    down /= np.hypot(*down)
    step = _size(outlines[0].corners[None])[0][0] / 2
    rows: list[list[Outline]] = []
    for outline in sorted(outlines, key=lambda outline: outline.corners.mean(axis=0) @ down):
        if not rows or (outline.corners - rows[-1][-1].corners).mean(axis=0) @ down > step:
            rows.append([])
        rows[-1].append(outline)
    return [card for row in rows for card in sorted(row, key=lambda card: -card.corners.mean(axis=0) @ normal(down))]


class _Candidates:
    """The candidates are all the quads that might be cards, with their scores."""

    def __init__(self, lines: list[Line]) -> None:
        self._lines = lines
        self._weights = np.array([line.length**0.5 * (1 if line.is_long else 0.6) for line in lines])
        self.quads: Array = np.zeros((0, 4, 2))
        self.quality: Array = np.zeros(0)
        self._heads: Array = np.zeros(0)
        self._held: Array = np.zeros((0, len(lines)), bool)

    def add(self, quads: Array, shown: Array | float) -> list[int]:
        """Add the quads that look at all like a card, and return their indexes."""
        quads, quality, held, heads = _score_quads(quads, np.broadcast_to(shown, (len(quads), 4)), self._lines)
        likely, first = quality > 0.3, len(self.quads)
        self.quads = np.concatenate((self.quads, quads[likely]))
        self.quality = np.concatenate((self.quality, quality[likely]))
        self._held = np.concatenate((self._held, held[likely]))
        self._heads = np.concatenate((self._heads, heads[likely]))
        return list(range(first, len(self.quads)))

    def merit(self, chosen: list[int]) -> float:
        if not chosen:
            return 0
        covered = self._held[chosen].any(axis=0) @ self._weights / self._weights.sum()
        # Cards with the same layout all have their names at the same height.
        level = np.mean(self._off_level(chosen)[chosen] < 0.025)
        return float(covered**2 * (self.quality[chosen] ** 2).sum() / len(chosen) ** 0.6 * (0.55 + 0.45 * level))

    def _off_level(self, chosen: list[int]) -> Array:
        return np.asarray(np.abs(self._heads - np.median(self._heads[chosen])))

    def as_wide_as(self, width: float) -> Array:
        """Return the indexes of the quads of about this width, with the best first."""
        alike = np.flatnonzero(np.abs(np.log(_size(self.quads)[0] / width)) < np.log(_SAME_SIZE))
        return np.asarray(alike[np.argsort(-self.quality[alike])[:_MOST_RECONSIDERED]])

    def favour_similar(self, chosen: list[int]) -> None:
        widths, heights = _size(self.quads)
        shapes = np.log(heights / widths)
        unlike = np.maximum(np.abs(shapes - np.median(shapes[chosen])) - 0.04, 0)
        unlike += np.clip(self._off_level(chosen) - 0.02, 0, 0.08)
        self.quality = np.maximum(self.quality - 2 * unlike, 0.05)

    def alternatives(self, index: int) -> tuple[Array, ...]:
        """Return the next best outlines of the same card."""
        order = np.argsort(-self.quality)
        order = order[self._held[order] @ (self._weights * self._held[index]) > 0.7 * self._weights @ self._held[index]]
        found, step = [index], 0.15 * _size(self.quads[[index]])[0]
        while len(found) < 3 and len(order := order[_distance(self.quads[order], self.quads[found[-1]]) > step]):
            found.append(order[0])
        return tuple(self.quads[found[1:]])


def _blocks(quads: Array, shown: Array, words: list[Line]) -> list[int]:
    """Return the clearest quads that hold nearly all the words, since each may be the outline of a whole sheet."""
    clear = np.flatnonzero(shown.min(axis=1) > 0.6)
    clear = clear[holds(quads[clear], np.array([line.centre for line in words])).mean(axis=1) > 0.8]
    found: list[int] = []
    while len(clear) and len(found) < 6:
        found.append(clear[0])
        clear = clear[_distance(quads[clear], quads[clear[0]]) > 0.03 * _size(quads[clear[:1]])[0]]
    return found


def find_cards(image: Array, lines: list[Line]) -> list[Outline]:
    words = [line for line in lines if line.is_long]
    if not words:
        return []
    edges, directions, candidates = Edges(image, lines), _directions(words), _Candidates(lines)
    guesses = print_sheets.grids_around_text(lines, directions[0])
    in_view = (cells for cells in guesses if np.abs(cells / image.shape[1::-1] - 0.5).max() < 0.65)
    grids = [candidates.add(cells, _GUESSED if len(cells) > 2 else _GUESSED / 2) for cells in in_view]
    for direction in directions:
        quads, shown = edges.quads(direction, _MOST_EDGES if len(directions) < 3 else _FEWER_EDGES)
        candidates.add(quads, shown)
        for block, count in product(_blocks(quads, shown, words) if direction is directions[0] else (), (2, 3)):
            grids.append(
                candidates.add(print_sheets.divide_block(quads[block], count), _ON_A_SHEET * shown[block].mean())
            )
    if not len(candidates.quads):
        return []
    sizes = 1.08 ** np.unique(np.round(np.log(_size(candidates.quads)[0]) / np.log(1.08)))
    chosen = max(
        [*grids, *(_non_overlapping(candidates.quads, candidates.as_wide_as(size)) for size in sizes)],
        key=candidates.merit,
    )
    if len(chosen) == 1:
        return [Outline(candidates.quads[chosen[0]], candidates.alternatives(chosen[0]))]
    if len(chosen) == 2:
        return _in_reading_order([Outline(candidates.quads[index]) for index in chosen])
    candidates.favour_similar(chosen)
    if len(alike := candidates.as_wide_as(np.median(_size(candidates.quads[chosen])[0]))):
        chosen = max(chosen, _improved(candidates.quads, alike, candidates.merit), key=candidates.merit)
    if (cells := print_sheets.fit_grid(candidates.quads[chosen])) is not None:
        grids.append(candidates.add(cells, _ON_A_SHEET))
    # A grid is preferred if it explains the text about as well.
    grid = max(grids, key=candidates.merit, default=[])
    # Cards with no cost and few words are easily missed, so a grid that finds more cards needs a lower score.
    enough = 0.6 if cells is not None and len(grid) > len(chosen) else 0.8
    chosen = grid if candidates.merit(grid) > enough * candidates.merit(chosen) else chosen
    return _in_reading_order([Outline(candidates.quads[index]) for index in chosen[:MOST_CARDS]])
