"""A glyph is a blot of one colour that is shaped like a number. Glyphs are searched for separately, because text
detection misses two lone digits in five.
"""

from itertools import permutations
from typing import NamedTuple

import cv2
import numpy as np

from companion.scan.reader.lines import HEIGHT, WIDTH, Array

_HEIGHTS = (0.024 * HEIGHT, 0.15 * HEIGHT)
_SCALE = 0.55
_MOST_BLOTS = 150


class Glyph(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float
    contrast: float = 0  # The contrast with the surrounding pixels runs from 0 to 1.
    light: bool = False
    ink: Array | None = None  # These are the coordinates of the glyph's pixels.
    parts: tuple["Glyph", ...] = ()  # A two-digit glyph keeps the two blots that it was joined from.

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def centre(self) -> Array:
        return np.array(((self.left + self.right) / 2, (self.top + self.bottom) / 2))

    def overlap(self, other: "Glyph") -> float:
        """Return the overlapping area as a share of the smaller box."""
        across = min(self.right, other.right) - max(self.left, other.left)
        down = min(self.bottom, other.bottom) - max(self.top, other.top)
        return max(across, 0) * max(down, 0) / min(self.width * self.height, other.width * other.height)

    def is_like(self, other: "Glyph") -> bool:
        slack = 0.14 * (self.bottom - self.top)
        return (
            abs(self.left - other.left) < slack
            and abs(self.top - other.top) < slack
            and abs(self.right - other.right) < slack
            and abs(self.bottom - other.bottom) < slack
        )


def _glyph(plane: Array, points: Array, box: Array, light: bool) -> Glyph | None:
    left, top, width, height = map(int, box)
    fill = len(points) / width / height
    if not _HEIGHTS[0] < height / _SCALE < _HEIGHTS[1] or not 0.12 < width / height < 1.9 or fill < 0.22:
        return None
    mask = np.zeros((height + 6, width + 6), np.uint8)
    mask[points[:, 1] - top + 3, points[:, 0] - left + 3] = 1
    # A digit is made of strokes; a badge or a patch of art is thicker.
    if cv2.distanceTransform(mask, cv2.DIST_L2, 3).max() > 0.19 * height + 1:
        return None
    patch = cv2.getRectSubPix(plane, mask.shape[::-1], (left + (width - 1) / 2, top + (height - 1) / 2))
    around = patch[cv2.dilate(mask, np.ones((5, 5), np.uint8)) > cv2.dilate(mask, np.ones((3, 3), np.uint8))]
    contrast = (int(np.sort(around)[len(around) // 4]) - int(np.sort(patch[mask > 0])[len(points) // 3])) / 255
    if contrast < 0.1:
        return None
    corners = [side / _SCALE for side in (left, top, left + width, top + height)]
    return Glyph(corners[0], corners[1], corners[2], corners[3], float(contrast), light, (points + 0.5) / _SCALE)


def _colour(card: Array, blot: Glyph) -> Array:
    """Return the colour of the blot's core, because its rim is blurred into the background."""
    assert blot.ink is not None
    pixels = card[tuple(blot.ink.astype(int).clip(0, (WIDTH - 1, HEIGHT - 1)).T[::-1])].astype(np.float32)
    order = np.argsort(pixels.sum(axis=1) * (-1 if blot.light else 1))
    return np.asarray(pixels[order[: len(order) // 2 + 1]].mean(axis=0))


def in_other_ink(card: Array, one: Glyph, other: Glyph) -> bool:
    """Tell whether two blots differ in colour. A number's digits share a colour, and a nearby icon seldom does."""
    if one.ink is None or other.ink is None:
        return False
    apart = np.abs(_colour(card, one) - _colour(card, other)).max() / 255
    return one.light != other.light or bool(apart > 0.1 + 0.25 * max(one.contrast, other.contrast))


def _joined(first: Glyph, second: Glyph) -> Glyph | None:
    """Join two blots into one number. They need only be mostly level, because old-style digits vary in height."""
    height = max(first.height, second.height)
    level = min(first.bottom, second.bottom) - max(first.top, second.top)
    if first.light != second.light or level < 0.6 * height or not -0.15 < (second.left - first.right) / height < 0.5:
        return None
    if second.right - first.left > 1.9 * height or min(first.contrast, second.contrast) < 0.55 * max(
        first.contrast, second.contrast
    ):
        return None
    top, bottom = min(first.top, second.top), max(first.bottom, second.bottom)
    contrast, ink = (
        (first.contrast + second.contrast) / 2,
        np.concatenate([glyph.ink for glyph in (first, second) if glyph.ink is not None]),
    )
    return Glyph(first.left, top, second.right, bottom, contrast, first.light, ink, (first, second))


def find_glyphs(card: Array) -> list[Glyph]:
    """Return single blots and neighbouring pairs, with the clearest first."""
    small = cv2.resize(card, None, fx=_SCALE, fy=_SCALE, interpolation=cv2.INTER_AREA)
    grey = cv2.cvtColor(small, cv2.COLOR_RGB2GRAY)
    finder = cv2.MSER.create(delta=4, min_area=25, max_area=4000, max_variation=0.5, min_diversity=0.1)
    finder.setPass2Only(True)
    found, seen = [], set()
    # White stands out from a bright colour in the weakest channel, and black from a deep one in the strongest.
    for plane, light in (
        (grey, False),
        (255 - grey, True),
        (small.max(axis=2), False),
        (255 - small.min(axis=2), True),
    ):
        for points, box in zip(*finder.detectRegions(255 - plane), strict=True):
            if (key := (light, *box)) not in seen and (
                glyph := _glyph(plane, np.asarray(points), np.asarray(box), light)
            ):
                found.append(glyph)
                seen.add(key)
    distinct: list[Glyph] = []
    for glyph in sorted(found, key=lambda glyph: -glyph.contrast):
        if not any(glyph.light == kept.light and glyph.is_like(kept) for kept in distinct):
            distinct.append(glyph)
    del distinct[_MOST_BLOTS:]
    pairs = [pair for first, second in permutations(distinct, 2) if (pair := _joined(first, second))]
    pairs = [pair for pair in pairs if not in_other_ink(card, *pair.parts)]
    return sorted(distinct + pairs, key=lambda glyph: -glyph.contrast)
