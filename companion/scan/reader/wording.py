"""Which of a card's lines are its name, which its text, and which neither."""

import re
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from companion.folding import fold
from companion.scan.reader import mending
from companion.scan.reader.glyphs import Glyph
from companion.scan.reader.lines import HEIGHT, Line

_SURE = 0.93
_SMALLEST_TYPE = 26
_KIND = re.compile(r"(?:(?P<spell>zaklecie|czar|spell)|poddany|stronnik|minion|creature)\b(?: ?[-–—·•:|/] ?(.{,30}))?")
_SMALL_PRINT = re.compile(
    r"©|\(c\)|\b\d{3} ?/ ?\d{2,3}\b|^\d\d/\d\d\b|herdstone|"
    r"^(?:il+us\w*|rys|art|artist|grafika|nr|no)[.:]|^#\d|www\."
)
_LETTER_FOR_A_DIGIT = re.compile(r"\b[IlO]\b|[+/][^\W\d]\b")
_LABEL = re.compile(r"(?:koszt|atak|zdrowie|zycie|cost|attack|health|atk|hp):?")


class Wording(NamedTuple):
    name: str = ""
    text: str = ""
    tribe: str = ""
    kind: str = ""  # "spell" or "minion", where the card says so
    unsure: tuple[str, ...] = ()
    name_place: float = 0  # down the card


def _without(line: Line, boxes: list[Glyph]) -> Line:
    """A number beside the name is often seen as part of its line."""
    kept = np.ones(len(line.text), bool)
    for box in boxes:
        if abs(box.centre[1] - line.centre[1]) < (line.height + box.height) / 2 - 8:
            kept &= np.abs(line.letter_places() - box.centre[0]) > box.width / 2 + 0.2 * box.height
    text = "".join(np.array(list(line.text))[kept])
    ends = slice(len(text) - len(text.lstrip()), len(text.rstrip()))
    return replace(line, text=text[ends], offsets=line.offsets[kept][ends])


def _size(line: Line) -> float:
    """Of the type, from both the box and the letters' spacing, since either alone is rough."""
    widths = [0.55 if char in "ijlłtfrI.,:;' " else 1.3 if char.isupper() or char in "mw" else 1 for char in line.text]
    if len(widths) < 3:
        return line.height * 0.7
    by_spacing = 1.85 * np.ptp(line.offsets) / (sum(widths) - (widths[0] + widths[-1]) / 2)
    return float(by_spacing**0.7 * (line.height * 0.75) ** 0.3)


def _rows(lines: list[Line]) -> list[Line]:
    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.centre[1]):
        if not rows or line.centre[1] - rows[-1][0].centre[1] > 0.4 * min(line.height, rows[-1][0].height):
            rows.append([])
        rows[-1].append(line)
    joined = []
    for row in rows:
        first, *others = sorted(row, key=lambda line: line.centre[0])
        for line in others:
            places = line.letter_places() - first.centre[0]
            offsets = np.concatenate((first.offsets, places[:1], places))
            sure = min(first.confidence, line.confidence)
            first = replace(first, text=f"{first.text} {line.text}", offsets=offsets, confidence=sure)
        joined.append(first)
    return joined


def _blocks(rows: list[Line]) -> list[list[Line]]:
    blocks: list[list[Line]] = []
    for row in rows:
        last = blocks[-1][-1] if blocks else None
        close = last and row.centre[1] - last.centre[1] < 1.75 * min(_size(row), _size(last))
        if not (last and close and (abs(np.log(_size(row) / _size(last))) < 0.17 or not row.text[0].isupper())):
            blocks.append([])
        blocks[-1].append(row)
    return blocks


def _joined(rows: list[Line]) -> str:
    """A keyword on a line of its own is a sentence, though it has no full stop."""
    text = ""
    for last, row in zip([None, *rows], rows, strict=False):
        if last and re.search(r"[^\W\d]-$", text) and row.text[0].islower():
            text = text[:-1] + row.text
        else:
            ends = last and mending.is_keywords(last.text) and text[-1].isalnum() and row.text[0].isupper()
            text += (". " if ends else " ") + row.text
    return text.strip()


def _as_a_name(block: list[Line], first: bool, usual_place: float | None) -> float:
    text = _joined(block)
    merit = 2.5 * np.log(max(map(_size, block))) + 0.5 * first - 0.3 * (len(block) - 1) - 0.6 * (len(text) > 40)
    merit -= 0.9 * bool(re.search(r"[.:]$|:|[+\d]", text)) + 0.8 * mending.is_keywords(text) + 0.8 * text[0].islower()
    merit -= 0.4 * mending.known_share(text) + 1.5 * (sum(row.letters for row in block) < 3)
    if usual_place is not None:
        merit += 1.5 * (abs(np.mean([row.centre[1] for row in block]) - usual_place) < 0.04 * HEIGHT)
    return float(merit)


def _is_a_tribe(block: list[Line]) -> bool:
    text = _joined(block)
    bare = len(block) == 1 and re.fullmatch(r"[^\W\d]{3,}(?:[ ·•,/]+[^\W\d]+){,2}", text) and text[0].isupper()
    return bool(
        bare and not mending.is_keywords(text) and (" " not in text or "·" in text or not mending.known_share(text))
    )


def _is_a_footnote(line: Line) -> bool:
    return bool(line.centre[1] > 0.88 * HEIGHT and _size(line) < _SMALLEST_TYPE)


def _is_noise(line: Line) -> bool:
    if not line.text or abs(line.direction[0]) < 0.9:
        return True
    if line.letters < 3:
        return line.confidence < 0.8 or not re.search(r"\d[./]|[+−-]\d|^\w{2}\.?$|^\d$", line.text)
    if _is_a_footnote(line) and line.confidence < _SURE:
        return True
    return line.confidence < 0.55 or bool(_SMALL_PRINT.search(fold(line.text)) or _LABEL.fullmatch(fold(line.text)))


def read_wording(lines: list[Line], numbers: list[Glyph], usual_place: float | None = None) -> Wording:
    trimmed = [_without(line, numbers) for line in lines if line.text]
    legible = [line for line in trimmed if not _is_noise(line)]
    # A scrap of two characters counts only as the end of a sentence.
    wordy = [line for line in legible if line.letters >= 3]
    rows = _rows([line for line in legible if line.letters >= 3 or any(_runs_on(other, line) for other in wordy)])
    kind = tribe = ""
    for row in rows if len(rows) > 1 else ():
        if (said := _KIND.fullmatch(fold(row.text))) and not _ends_a_sentence(row, rows):
            kind, tribe = "spell" if said["spell"] else "minion", row.text[-len(said[2]) :] if said[2] else ""
            rows = [other for other in rows if other is not row]
            break
    if not (blocks := _blocks(rows)):
        return Wording(kind=kind, unsure=("name", "text"))
    name = max(blocks, key=lambda block: _as_a_name(block, block is blocks[0], usual_place))
    if _holds_text_too(name):
        blocks.insert(blocks.index(name) + 1, name[1:])
        del name[1:]
    rest = [block for block in blocks if block is not name and not _is_a_footnote(block[0])]
    if label := next(filter(_is_a_tribe, rest), None):
        tribe = tribe or label[0].text.replace(" · ", ", ")
        rest.remove(label)
    body = [row for block in rest for row in block]
    title, text = _joined(name), _joined(body)
    if not all(row.is_typeset for row in (*name, *body)):
        title, text = mending.mended_name(title), mending.mended(text)
    lost = any(
        line.is_long and line.length > 4 * line.height and line.confidence < 0.55 and line.centre[1] < 0.88 * HEIGHT
        for line in lines
    )
    doubts = {
        "name": min(row.confidence for row in name) < _SURE or bool(re.search(r"[.:]$|:|\d", title)),
        "text": lost
        or bool(_LETTER_FOR_A_DIGIT.search(text))
        or min((row.confidence for row in body), default=1) < _SURE,
    }
    unsure = tuple(field for field, doubted in doubts.items() if doubted)
    return Wording(title, text, tribe, kind, unsure, float(np.mean([row.centre[1] for row in name])))


def _ends_a_sentence(row: Line, rows: list[Line]) -> bool:
    return any(_runs_on(above, row) and mending.known_share(above.text) > 0.6 for above in rows)


def _holds_text_too(name: list[Line]) -> bool:
    """A name in the text's own type, right above it."""
    if len(name) < 2 or name[0].text[-1] in ".,:" or not name[1].text[0].isupper():
        return False
    return len(name) > 2 or bool(re.search(r"[.:\d]", _joined(name))) or mending.is_keywords(name[1].text)


def _runs_on(line: Line, scrap: Line) -> bool:
    across, down = scrap.centre - line.centre
    beside = abs(down) < 0.4 * line.height and abs(across) < (line.length + scrap.length) / 2 + line.height / 2
    below = 0 < down < 1.6 * _size(line) and abs(across) < line.length / 2 and line.text[-1] != "."
    return line is not scrap and bool(beside or below) and scrap.height < 1.5 * line.height
