"""A line's slant and background colour are measured here. They tell flavour from rules, and a banner from the text."""

from dataclasses import replace

import cv2
import numpy as np

from companion.scan.reader.lines import Array, Line

_STRIP_HEIGHT = 40
_SHEARS = np.linspace(-0.1, 0.4, 11)
_ITALIC = 0.09  # Some italics lean by only 7 degrees, which is a shear of 0.12.
_FEWEST_LETTERS = 8  # In fewer letters, diagonal strokes could be mistaken for a slant.


def _slant(ink: Array) -> float:
    """Return the shear that makes the strokes most upright."""

    def sharpness(shear: float) -> float:
        view = np.array(((1, shear, -shear * _STRIP_HEIGHT / 2), (0, 1, 0)))
        return float((np.diff(cv2.warpAffine(ink, view, ink.shape[::-1]).sum(axis=0)) ** 2).sum())

    return float(max(_SHEARS, key=sharpness))


def with_print_style(card: Array, line: Line) -> Line:
    if line.letters < 3:
        return line
    strip = line.cut_from(card, _STRIP_HEIGHT).astype(np.float32)
    background = np.median(strip, axis=(0, 1))
    ink = np.abs(strip - background).mean(axis=2).astype(np.float32)
    return replace(line, background=background, is_italic=line.letters >= _FEWEST_LETTERS and _slant(ink) > _ITALIC)


def on_other_background(one: Line, other: Line) -> bool:
    """Tell whether two lines' backgrounds differ by more than uneven light would explain."""
    return bool(
        np.abs(one.background - other.background).max() > 0.25 * max(one.background.max(), other.background.max(), 100)
    )
