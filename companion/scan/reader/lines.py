"""A line of text, as a tilted box that may know its letters."""

from dataclasses import dataclass, field, replace
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
WIDTH, HEIGHT = 630, 880  # of a straightened card


def normal(direction: Array) -> Array:
    """Down the page, for text that runs this way."""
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
    offsets: Array = field(default_factory=lambda: np.zeros(0))  # of each letter, from the centre
    confidence: float = 1.0
    is_typeset: bool = False  # from a PDF's text layer, and so exact
    weakest: float = 1.0  # the odds of its least sure letter
    is_italic: bool = False
    background: Array = field(default_factory=lambda: np.zeros(3))  # the colour that it is printed on

    @property
    def is_long(self) -> bool:
        """Only a long box shows which way it runs. A lone number's doesn't."""
        return self.length > 1.7 * self.height or self.letters > 2

    @property
    def letters(self) -> int:
        return sum(char.isalpha() for char in self.text)

    @property
    def pitch(self) -> float:
        """From one letter to the next."""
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
        """Across the card, for a line that is upright on it."""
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
        scale = max(1, round(self.height / height))  # warping alone would skip pixels
        target = np.array(((0, 0), (width, 0), (width, height)), np.float32) * scale
        view = cv2.getAffineTransform(self.corners()[:3].astype(np.float32), target)
        size = (width * scale, height * scale)
        strip = cv2.warpAffine(image, view, size, flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
        return cv2.resize(strip, (width, height), interpolation=cv2.INTER_AREA)


def upright(left: float, top: float, right: float, bottom: float) -> Line:
    centre = np.array(((left + right) / 2, (top + bottom) / 2))
    return Line(centre, np.array((1.0, 0.0)), right - left, bottom - top)


def merge_lines(trusted: list[Line], others: list[Line]) -> list[Line]:
    """The first lines, and those of the others that lie elsewhere."""
    return trusted + [
        line for line in others if not any(known.holds(line.centre) or line.holds(known.centre) for known in trusted)
    ]
