"""Where the cards are: outlines of one size that don't overlap, and that hold the picture's text between them."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from companion.scan.reader.edges import CARD_SHAPE, Edges
from companion.scan.reader.lines import Array, Line, normal

MOST_CARDS = 20
_MOST_DIRECTIONS = 10
_SAME_DIRECTION = np.cos(np.radians(6))
_SAME_SIZE = 1.17
_MOST_RECONSIDERED = 12_000
_GUESSED = 0.3  # an outline that only the text suggests counts as this much of a visible one
_PROBES = np.array(list(product((0.09, 0.5, 0.91), repeat=2)))


class Outline(NamedTuple):
    corners: Array  # clockwise from the card's top left
    visible: bool


def _within(quads: Array, points: Array) -> tuple[Array, Array]:
    """How far across and down each quad each point lies, from 0 to 1."""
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


def _warp(quads: Array) -> Array:
    """How far from a rectangle: perspective explains a little, and a wrong edge the rest."""
    sides = np.roll(quads, -1, axis=1) - quads
    sides /= np.linalg.norm(sides, axis=-1, keepdims=True)
    return np.asarray(np.abs((sides * np.roll(sides, 1, axis=1)).sum(axis=-1)).max(axis=1))


def _directions(words: list[Line]) -> list[Array]:
    found: list[Array] = []
    for line in sorted(words, key=lambda line: -line.length):
        if all(abs(line.direction @ known) < _SAME_DIRECTION for known in found):
            found.append(line.direction)
    return found[:_MOST_DIRECTIONS]


def _grids(lines: list[Line], direction: Array) -> Iterator[Array]:
    """For cards with no edges to see, as on a sheet with only crop marks: the text's extent, cut into equal cells."""
    axes = np.array((direction, normal(direction)))
    points = np.concatenate([line.corners() for line in lines]) @ axes.T
    low, high = points.min(axis=0), points.max(axis=0)
    for counts in product(range(1, 5), range(1, 4)):
        cell = (high - low) / (np.array(counts) - (0.1, 0.08))
        start = low - cell * (0.05, 0.04)
        if counts == (1, 1):  # a spell's text may stop well short of its right and bottom edges
            cell = np.array((1, CARD_SHAPE)) * max(cell[0], cell[1] / CARD_SHAPE)
        if 1.2 < cell[1] / cell[0] < 1.6:
            for place in product(*map(range, counts)):
                yield (start + (np.array(place) + np.array(((0, 0), (1, 0), (1, 1), (0, 1)))) * cell) @ axes


def _judged(quads: Array, shown: Array, lines: list[Line]) -> tuple[Array, Array, Array]:
    """Each quad the right way up, how much it is like a card, and which lines it holds."""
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
    # The one thing that the rulebook fixes: the cost is top left.
    has_cost = (held & ~long & (across < 0.25) & (down < 0.2)).any(axis=1)
    # A quad that has slipped up a sheet has the attack and health of the card above, over its own cost.
    short, left = held & ~long, across < 0.27
    slipped = (short & (down < 0.11)).any(axis=1) * (short & left & (down > 0.19) & (down < 0.33)).any(axis=1)
    slipped = slipped * (0.3 + (short & (across > 0.7) & (down < 0.11)).any(axis=1))
    type_size = (words * heights).max(axis=1) / width
    quality = (
        (0.7 * shown.mean(axis=1) + 0.3 * shown.min(axis=1))
        + 0.2 * has_cost
        - 0.25 * slipped
        + 0.06 * np.minimum(held.sum(axis=1), 9)
        - 0.2 * (cut + askew)
        - 1.2 * np.maximum(_warp(quads) - 0.05, 0)
        - 1.5 * np.maximum(np.abs(np.log(height / width / CARD_SHAPE / 1.01)) - 0.03, 0)
    ) * (words.any(axis=1) & (type_size > 0.035) & (type_size < 0.26))
    return np.where(turned[:, None, None], np.roll(quads, 2, axis=1), quads), quality, held


def _apart(quads: Array, order: Array) -> list[int]:
    """The first quad in this order, then the first that is clear of it, and so on."""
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
    """One tempting but wrong quad displaces its neighbours, so each in turn is done without."""
    chosen = _apart(quads, order)
    for index in list(chosen):
        others = order[np.abs(quads[order] - quads[index]).max(axis=(1, 2)) > 0.1 * _size(quads[[index]])[0]]
        if len(others) and merit(instead := _apart(quads, others)) > merit(chosen):
            chosen, order = instead, others
    return chosen


def _in_reading_order(outlines: list[Outline]) -> list[Outline]:
    downs = np.array([outline.corners[3] - outline.corners[0] for outline in outlines])
    down = downs[(downs @ downs.T).sum(axis=1).argmax()]  # the way that most cards lie
    down /= np.hypot(*down)
    step = _size(outlines[0].corners[None])[0][0] / 2
    rows: list[list[Outline]] = []
    for outline in sorted(outlines, key=lambda outline: outline.corners.mean(axis=0) @ down):
        if not rows or (outline.corners - rows[-1][-1].corners).mean(axis=0) @ down > step:
            rows.append([])
        rows[-1].append(outline)
    return [card for row in rows for card in sorted(row, key=lambda card: -card.corners.mean(axis=0) @ normal(down))]


def find_cards(image: Array, lines: list[Line]) -> list[Outline]:
    words = [line for line in lines if line.is_long]
    if not words:
        return []
    edges, directions = Edges(image, lines), _directions(words)
    guesses = np.array(list(_grids(lines, directions[0])))
    offers = [(guesses, np.full((len(guesses), 4), _GUESSED)), *map(edges.quads, directions)]
    judged = [_judged(*offer, lines) for offer in offers]
    quads, quality, held = (np.concatenate(part) for part in zip(*judged, strict=True))
    widths, heights = _size(quads)
    ranked = np.argsort(-quality)[: int((quality > 0.3).sum())]
    weights = np.sqrt([line.length for line in lines]) * [1 if line.is_long else 0.6 for line in lines]

    def merit(chosen: list[int]) -> float:
        covered = held[chosen].any(axis=0) @ weights / weights.sum()
        return float(covered**2 * (quality[chosen] ** 2).sum() / len(chosen) ** 0.6)

    sizes = 1.08 ** np.unique(np.round(np.log(widths[ranked]) / np.log(1.08)))
    choices = [_apart(quads, ranked[np.abs(np.log(widths[ranked] / size)) < np.log(_SAME_SIZE)]) for size in sizes]
    if not choices:
        return []
    chosen = max(choices, key=merit)
    if len(chosen) > 2:  # the cards of one picture have one shape
        shapes = np.log(heights / widths)
        quality = np.maximum(quality - 2 * np.maximum(np.abs(shapes - np.median(shapes[chosen])) - 0.04, 0), 0)
        ranked = np.argsort(-quality)[: int((quality > 0.3).sum())]
        alike = ranked[np.abs(np.log(widths[ranked] / np.median(widths[chosen]))) < np.log(_SAME_SIZE)]
        chosen = _improved(quads, alike[:_MOST_RECONSIDERED], merit) if len(alike) else chosen
    return _in_reading_order([Outline(quads[index], index >= len(guesses)) for index in chosen])
