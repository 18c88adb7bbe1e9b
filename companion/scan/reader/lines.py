"""A line of text is a tilted box in a picture. Once it has been read, it also holds its letters and their positions."""

from dataclasses import dataclass, field, replace
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
WIDTH, HEIGHT = 630, 880  # A straightened card has this size in pixels.


def normal(direction: Array) -> Array:
    """Return the direction that is down the page for text that runs in `direction`."""
    return np.array((-direction[1], direction[0]))


def projected(points: Array, view: Array) -> Array:
    return np.asarray(cv2.perspectiveTransform(np.asarray(points, np.float64).reshape(1, -1, 2), view)[0])


@dataclass(frozen=True, eq=False)
class Line:
    centre: Array
    direction: Array
    length: float
    height: float
    text: str = ""
    offsets: Array = field(default_factory=lambda: np.zeros(0))  # Each letter lies this far from the centre.
    confidence: float = 1.0
    is_typeset: bool = False  # A typeset line comes from a PDF's text layer, so it is exact.
    weakest: float = 1.0  # This is the probability of the least certain letter.
    diacritic_odds: float = 0.0  # This is the highest probability that a letter read as plain has a diacritic.
    is_italic: bool = False
    background: Array = field(default_factory=lambda: np.zeros(3))

    @property
    def is_long(self) -> bool:
        """Tell whether the box is long enough to show which way its text runs. The box of a lone number isn't."""
        return self.length > 1.7 * self.height or self.letters > 2

    @property
    def letters(self) -> int:
        return sum(char.isalpha() for char in self.text)

    @property
    def pitch(self) -> float:
        """Return the mean distance from one letter to the next."""
        return float(np.ptp(self.offsets)) / (len(self.text) - 1) if len(self.text) > 1 else self.height / 2

    def corners(self) -> Array:
        along, down = self.direction * self.length / 2, normal(self.direction) * self.height / 2
        return np.asarray(self.centre + np.array((-along - down, along - down, along + down, down - along)))

    def holds(self, point: Array) -> bool:
        away = point - self.centre
        return bool(
            abs(away @ self.direction) < self.length / 2 and abs(away @ normal(self.direction)) < self.height / 2
        )

    def letter_places(self) -> Array:
        """Return each letter's x coordinate. The line must be horizontal on the card."""
        return np.asarray(self.centre[0] + self.offsets * self.direction[0])

    def turned(self) -> "Line":
        return replace(self, direction=-self.direction)

    def seen_through(self, view: Array) -> "Line":
        first, second, third, fourth = projected(self.corners(), view)
        along = (second + third - first - fourth) / 2
        length, height = float(np.hypot(*along)), float(np.hypot(*(third + fourth - first - second))) / 2
        offsets = self.offsets * length / self.length
        return replace(
            self, centre=(first + third) / 2, direction=along / length, length=length, height=height, offsets=offsets
        )

    def cut_from(self, image: Array, height: int) -> Array:
        width = int(np.clip(height * self.length / self.height, 8, 1600))
        scale = max(1, round(self.height / height))  # Warping straight to a smaller size would skip pixels.
        target = np.array(((0, 0), (width, 0), (width, height)), np.float32) * scale
        view = cv2.getAffineTransform(self.corners()[:3].astype(np.float32), target)
        size = (width * scale, height * scale)
        strip = cv2.warpAffine(image, view, size, flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
        return cv2.resize(strip, (width, height), interpolation=cv2.INTER_AREA)


def upright(left: float, top: float, right: float, bottom: float) -> Line:
    centre = np.array(((left + right) / 2, (top + bottom) / 2))
    return Line(centre, np.array((1.0, 0.0)), right - left, bottom - top)


def merge_lines(trusted: list[Line], others: list[Line]) -> list[Line]:
    """Return the trusted lines, and those of the others that don't overlap them."""
    return trusted + [
        line for line in others if not any(known.holds(line.centre) or line.holds(known.centre) for known in trusted)
    ]
