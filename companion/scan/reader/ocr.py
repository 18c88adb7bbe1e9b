"""Three PP-OCR models from rapidocr's wheel find text, tell which way up it is, and read it.

The models are run directly, and rapidocr's own code is never imported. That code would download a missing model, and it
doesn't give each letter's probability, which is needed to tell a sure number from an unsure one.
"""

import importlib.metadata
import string
from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import onnxruntime

from companion.scan.reader.lines import Array, Line

STRIP_HEIGHT = 48
_DETECTION_MODEL = "PP-OCRv6_det_small.onnx"
_ORIENTATION_MODEL = "ch_ppocr_mobile_v2.0_cls_mobile.onnx"
_RECOGNITION_MODEL = "PP-OCRv6_rec_small.onnx"
_ORIENTATION_WIDTH = 192
_MOST_LINES = 400
_ALPHABET = string.ascii_letters + string.digits + "ąćęłńóśźżĄĆĘŁŃÓŚŹŻéèáäöüÉÖÜ .,:;!?'\"()/+-−–—’„”“%&©#*×·•|"
# A digit on a badge has no word around it, so letters of the same shape count as that digit.
_DIGIT_SHAPES = ("0Oo〇○", "1Il", *"23456789")
# A letter that loses its diacritic is read as the plain letter, and ł can also be read as t or i.
_WITH_DIACRITIC = dict(zip("acelnosti", "ąćęłńóśłł", strict=True)) | {"z": "źż"}

cv2.setNumThreads(1)


@cache
def _model(name: str) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 3
    path = importlib.metadata.distribution("rapidocr").locate_file(f"rapidocr/models/{name}")
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])


def _run(name: str, image: Array, width: int = 0) -> Array:
    planes = image[..., ::-1].transpose(2, 0, 1).astype(np.float32) / 127.5 - 1
    padded = np.pad(planes, ((0, 0), (0, 0), (0, max(0, width - image.shape[1]))))
    return np.asarray(_model(name).run(None, {"x": np.ascontiguousarray(padded[None])})[0][0])


@cache
def _columns(chars: str) -> list[int]:
    """Return the model's output column for each character. Column 0 means no character."""
    known = ["", *_model(_RECOGNITION_MODEL).get_modelmeta().custom_metadata_map["character"].splitlines(), " "]
    return [known.index(char) if char in known else 0 for char in chars]


def find_lines(image: Array, longest: int) -> list[Line]:
    """Detect boxes of text without reading them. Each box's direction is along its longer side."""
    shape = np.array(image.shape[1::-1])
    size = np.maximum(1, np.round(shape * longest / shape.max() / 32)).astype(int) * 32
    odds = _run(_DETECTION_MODEL, cv2.resize(image, tuple(size), interpolation=cv2.INTER_AREA))[0]
    count, labels, stats, _ = cv2.connectedComponentsWithStats((odds > 0.25).astype(np.uint8))
    lines = []
    for label in sorted(range(1, count), key=lambda label: -stats[label, cv2.CC_STAT_AREA])[:_MOST_LINES]:
        left, top, width, height, area = stats[label]
        rows, columns = np.nonzero(labels[top : top + height, left : left + width] == label)
        if area < 8 or odds[rows + top, columns + left].mean() < 0.45:
            continue
        points = (np.column_stack((columns + left, rows + top)) + 0.5) * shape / size
        centre, sides, degrees = cv2.minAreaRect(points.astype(np.float32))
        angle = np.radians((degrees + 90 * (sides[1] > sides[0]) + 90) % 180 - 90)
        short, long = np.sort(sides) + shape[0] / size[0]
        # The model marks only a line's core, so a margin is added.
        margin = 1.7 * long * short / (long + short)
        lines.append(Line(np.array(centre), np.array((np.cos(angle), np.sin(angle))), long + margin, short + margin))
    return lines


def right_way_up(image: Array, line: Line) -> Line:
    """Turn the line the right way up by a quick guess, and set its confidence to how clear that guess was."""
    strip = line.cut_from(image, STRIP_HEIGHT)[:, :_ORIENTATION_WIDTH]
    kept, turned = (_run(_ORIENTATION_MODEL, view, _ORIENTATION_WIDTH)[0] for view in (strip, strip[::-1, ::-1]))
    return replace(line if kept >= turned else line.turned(), confidence=float(abs(kept - turned)))


def _decoded(odds: Array) -> tuple[Array, Array, Array]:
    """Return the steps at which characters start, the characters' indexes, and each one's highest probability."""
    best = odds.argmax(axis=1)
    starts = np.flatnonzero(np.diff(best, prepend=-1))
    peaks = np.maximum.reduceat(odds.max(axis=1), starts)
    written = best[starts] > 0
    return starts[written], best[starts][written] - 1, peaks[written]


def _diacritic_odds(odds: Array) -> float:
    """Return the highest probability of a letter with a diacritic at any step where its plain letter won.

    The columns of `odds` are "no character" and then the alphabet.
    """
    highest = 0.0
    for step in odds[odds.argmax(axis=1) > 0, 1:]:
        variants = _WITH_DIACRITIC.get(_ALPHABET[step.argmax()].lower(), "")
        highest = max(highest, float(sum(step[_ALPHABET.index(char)] for char in variants + variants.upper())))
    return highest


def read_line(image: Array, line: Line) -> Line:
    odds = _run(_RECOGNITION_MODEL, line.cut_from(image, STRIP_HEIGHT))[:, [0, *_columns(_ALPHABET)]]
    steps, chars, peaks = _decoded(odds)
    text = "".join(_ALPHABET[char] for char in chars)
    kept = slice(len(text) - len(text.lstrip()), len(text.rstrip()))
    offsets = ((steps + 0.5) / len(odds) - 0.5) * line.length
    weakest = float(min((peak for char, peak in zip(text, peaks, strict=True) if char.isalpha()), default=1))
    confidence = float(peaks.mean()) if text else 0.0
    read = replace(line, text=text[kept], offsets=offsets[kept], confidence=confidence, weakest=weakest)
    return replace(read, diacritic_odds=_diacritic_odds(odds))


def read_digits(strip: Array) -> tuple[str, float]:
    """Return the digits in a strip, and the probability that it shows those and nothing else."""
    odds = _run(_RECOGNITION_MODEL, strip)
    nothing = odds[:, [0, *_columns(" ")]].sum(axis=1)
    digits = [odds[:, [column for column in _columns(shapes) if column]].sum(axis=1) for shapes in _DIGIT_SHAPES]
    merged = np.column_stack((nothing, *digits))
    _, chars, peaks = _decoded(merged)
    return "".join(map(str, chars)), float(min(peaks.min(initial=1), merged.sum(axis=1).min())) if len(chars) else 0.0
