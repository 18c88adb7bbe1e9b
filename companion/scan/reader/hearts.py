"""The health is the number printed on a heart. The rulebook gives it no fixed place, so the reader looks for hearts."""

from collections.abc import Iterator
from functools import cache

import cv2
import numpy as np

from companion.scan.reader.glyphs import Glyph
from companion.scan.reader.lines import Array

_PATCH = 96
_REACH = 2.3  # The heart may lie beside its number, up to this many digit heights away.
_GRID = 24


@cache
def _heart() -> Array:
    turn = np.linspace(0, 2 * np.pi, 80)
    down = -13 * np.cos(turn) + 5 * np.cos(2 * turn) + 2 * np.cos(3 * turn) + np.cos(4 * turn)
    points = np.column_stack((np.sin(turn) ** 3, down))
    points = (points - points.min(axis=0)) / np.ptp(points, axis=0) * (_GRID - 1)
    return np.asarray(cv2.fillPoly(np.zeros((_GRID, _GRID), np.uint8), [np.round(points).astype(np.int32)], 1))


def _likeness(outline: Array) -> float:
    """Score a shape's likeness to a heart from 0 to 1. The notch matters, because discs and shields overlap one too."""
    left, top, width, height = cv2.boundingRect(outline)
    if not 0.8 < width / height < 1.45:
        return 0
    filled = cv2.fillPoly(np.zeros((height, width), np.uint8), [outline - (left, top)], 1)
    shape = cv2.resize(filled.astype(np.float32), (_GRID, _GRID), interpolation=cv2.INTER_AREA)
    overlap = np.minimum(shape, _heart()).sum() / np.maximum(shape, _heart()).sum()
    lobes = min(shape[:3, 4:8].mean(), shape[:3, 16:20].mean())
    notch = lobes - shape[:3, 11:13].mean()
    return float(np.clip((overlap - 0.68) / 0.14, 0, 1) * np.clip(0.35 + 2 * notch, 0, 1))


def _outlines(patch: Array, narrowest: float, widest: float) -> Iterator[Array]:
    lab = cv2.cvtColor(cv2.GaussianBlur(patch, (0, 0), 0.7), cv2.COLOR_RGB2LAB)
    for plane in (lab[..., 0], lab[..., 1]):
        for level in np.linspace(plane.min(), plane.max(), 10)[1:-1]:
            for mask in (plane > level, plane < level):
                for outline in cv2.findContours(mask.astype(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
                    if len(outline) > 8 and narrowest < cv2.boundingRect(outline)[2] < widest:
                        yield outline


def heart_score(card: Array, number: Glyph, other: Glyph) -> float:
    """Score up to 1 for a heart's shape at the number, and up to 0.6 more for red behind it."""
    side = round(2 * _REACH * number.height)
    patch = cv2.resize(cv2.getRectSubPix(card, (side, side), tuple(number.centre)), (_PATCH, _PATCH))
    digit = _PATCH / 2 / _REACH
    shape = 0.0
    for outline in _outlines(patch, 0.6 * digit, 0.97 * _PATCH):
        place = number.centre + (outline.mean(axis=(0, 1)) - _PATCH / 2) * side / _PATCH
        if np.hypot(*place - number.centre) < np.hypot(*place - other.centre):
            shape = max(shape, _likeness(outline))
    near = slice(round(_PATCH / 2 - 0.7 * digit), round(_PATCH / 2 + 0.7 * digit))
    red, green, blue = patch[near, near].astype(np.float32).transpose(2, 0, 1)
    return shape + 0.6 * float(((red > 1.45 * green + 8) & (green < blue + 0.17 * red) & (red > blue)).mean())


def shows_a_heart(card: Array) -> bool:
    """Look for a heart anywhere on the card. A card with one is a minion, even if its numbers couldn't be read."""
    small = cv2.resize(card, None, fx=0.4, fy=0.4, interpolation=cv2.INTER_AREA)
    return any(_likeness(outline) > 0.85 for outline in _outlines(small, 0.07 * small.shape[1], 0.3 * small.shape[1]))
