"""A PDF's page is rendered as pixels, and its text layer is turned into lines that need no OCR."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pypdfium2
from pypdfium2 import raw

from companion.scan.reader.lines import Array, Line, normal

_PIXELS = 2400
_MOST_CHARACTERS = 12_000
_MOST_LINES = 400


class _Letter(NamedTuple):
    char: str
    foot: Array  # The letter starts at this point on the baseline.
    direction: Array
    width: float
    size: float
    spaced: bool


def _letters(page: pypdfium2.PdfPage, scale: float) -> Iterator[_Letter]:
    left, bottom, right, top = page.get_bbox()
    turn = np.radians(page.get_rotation())
    view = scale * np.array(((np.cos(turn), np.sin(turn)), (np.sin(turn), -np.cos(turn))))
    origin = (np.array(((left, bottom), (left, top), (right, bottom), (right, top))) @ view.T).min(axis=0)
    layer, spaced, matrix = page.get_textpage(), False, raw.FS_MATRIX()
    met: dict[str, list[Array]] = defaultdict(list)
    x, y = raw.c_double(), raw.c_double()
    for index in range(min(layer.count_chars(), _MOST_CHARACTERS)):
        code = raw.FPDFText_GetUnicode(layer, index)
        char = "-" if code == 2 else chr(min(code, 0xFFFF))  # pdfium gives 2 for a hyphen at a line's end.
        if char.isspace():
            spaced = spaced or not raw.FPDFText_IsGenerated(layer, index)
            continue
        raw.FPDFText_GetMatrix(layer, index, matrix)
        raw.FPDFText_GetCharOrigin(layer, index, x, y)
        along = view @ (matrix.a, matrix.b)
        size = abs(raw.FPDFText_GetFontSize(layer, index)) * float(np.hypot(*along))
        if size > 1:
            direction, foot = along / np.hypot(*along), view @ (x.value, y.value) - origin
            # A drop shadow or an outline is the same letter again, a little to one side.
            if met[char] and np.abs(met[char][-_MOST_LINES:] - foot).max(axis=1).min() < 0.14 * size:
                continue
            met[char].append(foot)
            box = np.reshape(layer.get_charbox(index, loose=True), (2, 2)) @ view.T
            yield _Letter(char, foot, direction, abs((box[1] - box[0]) @ direction), size, spaced)
        spaced = False


def _follows(last: _Letter, letter: _Letter) -> bool:
    step = letter.foot - last.foot
    level = abs(step @ normal(last.direction)) < 0.3 * last.size and letter.direction @ last.direction > 0.95
    return bool(level and -0.1 * last.size < step @ last.direction < last.width + 0.8 * last.size)


def _is_spaced(last: _Letter, letter: _Letter) -> bool:
    gap = (letter.foot - last.foot) @ last.direction - last.width
    return bool(letter.spaced or gap > 0.12 * last.size)


def _line(run: list[_Letter]) -> Line:
    first, size = run[0], max(letter.size for letter in run)
    text, places = "", []
    for last, letter in zip([None, *run], run, strict=False):
        chars = " " * (last is not None and _is_spaced(last, letter)) + unicodedata.normalize("NFKC", letter.char)
        text += chars
        places += [(letter.foot - first.foot) @ first.direction + letter.width / 2] * len(chars)
    length = places[-1] + run[-1].width / 2
    centre = first.foot + first.direction * length / 2 - normal(first.direction) * 0.34 * size
    return Line(
        centre, first.direction, length + 0.3 * size, 1.2 * size, text, np.array(places) - length / 2, is_typeset=True
    )


def _typeset(page: pypdfium2.PdfPage, scale: float) -> list[Line]:
    runs: list[list[_Letter]] = []
    for letter in _letters(page, scale):
        if not runs or not _follows(runs[-1][-1], letter):
            runs.append([])
        runs[-1].append(letter)
    lines: list[Line] = []
    for line in map(_line, runs[:_MOST_LINES]):
        # A font with no map to Unicode gives nonsense, which is better read from the pixels.
        legible = line.text.isprintable() and all(ord(char) < 0x250 or not char.isalpha() for char in line.text)
        if legible and any(map(str.isalnum, line.text)):
            lines.append(line)
    return lines


def render_page(page: pypdfium2.PdfPage) -> tuple[Array, list[Line]]:
    scale = _PIXELS / max(*page.get_size(), 1)
    image = np.asarray(page.render(scale=scale).to_pil().convert("RGB"))
    if min(image.shape[:2]) < _PIXELS / 20:
        return np.full((64, 64, 3), 255, np.uint8), []
    return image, _typeset(page, scale)
