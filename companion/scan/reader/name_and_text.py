"""These functions sort a card's lines into its name, its rules text, its tribe and everything else."""

import re
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from companion.case_folding import fold
from companion.scan.reader import lettering, spelling, type_and_flavour
from companion.scan.reader.glyphs import Glyph
from companion.scan.reader.lines import HEIGHT, Line

_SURE = 0.93
_SURE_LETTER = 0.8  # Each letter of a name must be this sure, because no word list can correct a name.
_POSSIBLE_DIACRITIC = 0.005  # The model strongly favours plain letters, so even low odds suggest a lost diacritic.
_SMALLEST_TYPE = 26
_QUOTED = re.compile(r"[\"„“'].*[\"”“'][.!?]?(?: ?[-–—].*)?")
_REMINDER = re.compile(r"\([^)]*\)")
_SMALL_PRINT = re.compile(
    r"©|\(c\)|\b\d{3} ?/ ?\d{2,3}\b|^\d\d/\d\d\b|herdstone|"
    r"^(?:il+us\w*|rys|art|artist|grafika|nr|no)[.:]|^#\d|www\."
)
_LETTER_FOR_A_DIGIT = re.compile(r"\b[IlO]\b|[+/][^\W\d]\b")
_MINUS = re.compile(r"(?<!\w)[-−–]\d")  # A faint plus sign can be read as a minus.
_LABEL = re.compile(r"(?:koszt|atak|zdrowie|zycie|cost|attack|health|atk|hp):?")


class NameAndText(NamedTuple):
    name: str = ""
    text: str = ""
    tribe: str = ""
    kind: str = ""  # This is "spell" or "minion" if the card says so.
    unsure: tuple[str, ...] = ()
    name_place: float = 0  # This is the name's distance from the top of the card.


def _without_numbers(line: Line, boxes: list[Glyph]) -> Line:
    """Remove the card's numbers from a line, because a number beside the name is often detected as part of it."""
    kept = np.ones(len(line.text), bool)
    for box in boxes:
        if abs(box.centre[1] - line.centre[1]) < (line.height + box.height) / 2 - 8:
            kept &= np.abs(line.letter_places() - box.centre[0]) > box.width / 2 + 0.2 * box.height
    text = "".join(np.array(list(line.text))[kept])
    ends = slice(len(text) - len(text.lstrip()), len(text.rstrip()))
    return replace(line, text=text[ends], offsets=line.offsets[kept][ends])


def _size(line: Line) -> float:
    """Estimate the font size from both the box's height and the letters' spacing, since either alone is rough."""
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
            text, weakest = f"{first.text} {line.text}", min(first.weakest, line.weakest)
            first = replace(first, text=text, offsets=offsets, confidence=sure, weakest=weakest)
            first = replace(first, diacritic_odds=max(first.diacritic_odds, line.diacritic_odds))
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
    """Join rows into one text. A keyword on a line of its own gets a full stop, because it is a whole sentence."""
    text = ""
    for last, row in zip([None, *rows], rows, strict=False):
        if last and re.search(r"[^\W\d]-$", text) and row.text[0].islower():
            text = text[:-1] + row.text
        else:
            ends = last and spelling.is_keywords(last.text) and text[-1].isalnum() and row.text[0].isupper()
            text += (". " if ends else " ") + row.text
    return text.strip()


def _name_score(block: list[Line], first: bool, usual_place: float | None) -> float:
    text = _joined(block)
    merit = 2.5 * np.log(max(map(_size, block))) + 0.5 * first - 0.3 * (len(block) - 1) - 0.6 * (len(text) > 40)
    merit -= 0.9 * bool(re.search(r"[.:]$|:|[+\d]", text)) + 0.8 * spelling.is_keywords(text) + 0.8 * text[0].islower()
    merit -= 0.4 * spelling.known_share(text) + 1.5 * (sum(row.letters for row in block) < 3)
    if usual_place is not None:
        merit += 1.5 * (abs(np.mean([row.centre[1] for row in block]) - usual_place) < 0.04 * HEIGHT)
    return float(merit)


def _stands_alone(row: Line, rows: list[Line]) -> bool:
    """Tell whether the row neither ends the sentence above it nor begins the one below."""
    goes_on = any(_runs_on(row, below) and not below.text[0].isupper() for below in rows)
    return not goes_on and not _ends_a_sentence(row, rows)


def _tribe_among(rows: list[Line], numbers: list[Glyph]) -> tuple[Line | None, bool]:
    """Return the row that names the tribe, and whether that is sure. An unknown word could be a home-made keyword."""

    def is_certain(row: Line) -> bool:
        level = [box.centre[0] for box in numbers if abs(box.centre[1] - row.centre[1]) < box.height]
        between = len(level) > 1 and min(level) < row.centre[0] < max(level)
        text = [other for other in rows if other is not row and type_and_flavour.has_game_words(other.text)]
        on_a_banner = bool(text) and all(lettering.on_other_background(row, other) for other in text)
        return between or on_a_banner or type_and_flavour.is_known_tribe(row.text)

    bare = [row for row in rows if type_and_flavour.could_be_a_tribe(row.text)]
    for row in filter(is_certain, bare):
        if _stands_alone(row, [other for other in rows if not lettering.on_other_background(row, other)]):
            return row, row.confidence >= _SURE
    alone = (row for row in bare if [row] in _blocks(rows) and not (_is_a_footnote(row) or row.is_italic))
    return next(alone, None), False


def _passages(rows: list[Line]) -> list[list[Line]]:
    """Split blocks into passages wherever a sentence ends and the italics change or a quotation begins."""
    passages: list[list[Line]] = []
    for block in _blocks(rows):
        for last, row in zip([None, *block], block, strict=False):
            ended = last and (last.text[-1] in ".!?)" or spelling.is_keywords(last.text))
            changes = last and (row.is_italic != last.is_italic or row.text[0] in '"„“')
            # A row that starts with a small letter or an attribution's dash continues the passage, even after a gap.
            goes_on = passages and (row.text[0].islower() or row.text[0] in "-–—")
            if not goes_on and (not last or (ended and changes)):
                passages.append([])
            passages[-1].append(row)
    return passages


def _without_flavour(rows: list[Line]) -> tuple[list[Line], bool]:
    """Return the rows of the rules, and whether that is sure. It is sure only if print style and words agree."""
    passages = _passages(rows)
    rules = [
        passage for passage in passages if type_and_flavour.is_plainly_rules(spelling.correct_text(_joined(passage)))
    ]
    upright_rules = any(not passage[0].is_italic for passage in rules)
    kept: list[Line] = []
    sure = True
    for passage in passages:
        text = spelling.correct_text(_joined(passage))
        unfinished = kept and _ends_a_sentence(passage[0], kept[-1:])
        italic, quoted = passage[0].is_italic, bool(_QUOTED.fullmatch(text))
        set_apart, of_the_game = quoted or (italic and upright_rules), type_and_flavour.has_game_words(text)
        if passage in rules or unfinished or (of_the_game and not set_apart):
            kept += passage
            continue
        sure &= set_apart and not of_the_game
        is_a_sentence = len(text.split()) > 3
        if not (set_apart or (is_a_sentence and (italic or (kept and passage is passages[-1])))):
            kept += passage
    return kept, sure and not _may_hold_flavour(kept, passages)


def _may_hold_flavour(kept: list[Line], passages: list[list[Line]]) -> bool:
    """Tell whether italics or a quotation may be flavour text, which can be worded like a rule.

    A reminder in brackets doesn't count.
    """
    italics = " ".join(row.text for row in kept if row.is_italic)
    quoted = any(any(row is passage[0] for row in kept) and _QUOTED.fullmatch(_joined(passage)) for passage in passages)
    return quoted or bool(re.search(r"\w", _REMINDER.sub("", italics)))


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


def read_name_and_text(lines: list[Line], numbers: list[Glyph], usual_place: float | None = None) -> NameAndText:
    trimmed = [_without_numbers(line, numbers) for line in lines if line.text]
    legible = [line for line in trimmed if not _is_noise(line)]
    # A line of fewer than three letters counts only if it continues a longer line.
    wordy = [line for line in legible if line.letters >= 3]
    rows = _rows([line for line in legible if line.letters >= 3 or any(_runs_on(other, line) for other in wordy)])
    kind = tribe = ""
    for row in rows if len(rows) > 1 else ():
        could_be_the_name = " " in row.text and row is rows[0] and _size(row) > 0.9 * max(map(_size, rows))
        if (said := type_and_flavour.type_line(row.text)) and not could_be_the_name and _stands_alone(row, rows):
            kind, tribe = said
            rows = [other for other in rows if other is not row]
            break
    if not (blocks := _blocks(rows)):
        return NameAndText(kind=kind, unsure=("name", "text"))
    name = max(blocks, key=lambda block: _name_score(block, block is blocks[0], usual_place))
    if _holds_text_too(name):
        blocks.insert(blocks.index(name) + 1, name[1:])
        del name[1:]
    rest = [row for block in blocks if block is not name for row in block]
    rest = [row for row in rest if not (type_and_flavour.is_a_rarity(row.text) and _stands_alone(row, rest))]
    label, sure_of_tribe = (None, True) if tribe else _tribe_among(rest, numbers)
    tribe = type_and_flavour.as_a_tribe(label.text) if label else tribe
    rest = [row for block in _blocks(rest) if not _is_a_footnote(block[0]) for row in block if row is not label]
    body, sure_of_text = _without_flavour(rest)
    guessed_tribe = label is not None and not sure_of_tribe
    title, text = _joined(name), _joined(body)
    if not (typeset := all(row.is_typeset for row in (*name, *body))):
        title, text = spelling.correct_name(title), spelling.correct_text(text)
    lost = any(
        line.is_long and line.length > 4 * line.height and line.confidence < 0.55 and line.centre[1] < 0.88 * HEIGHT
        for line in lines
    )
    doubts = {
        "name": any(row.confidence < _SURE or row.weakest < _SURE_LETTER for row in name)
        or any(row.diacritic_odds > _POSSIBLE_DIACRITIC for row in name)
        or bool(re.search(r"[.:]$|:|\d", title)),
        "tribe": guessed_tribe,
        "text": lost
        or guessed_tribe
        or not sure_of_text
        or (not typeset and (spelling.has_unknown_word(text) or bool(_MINUS.search(text))))
        or bool(_LETTER_FOR_A_DIGIT.search(text))
        or min((row.confidence for row in body), default=1) < _SURE,
    }
    unsure = tuple(field for field, doubted in doubts.items() if doubted)
    return NameAndText(title, text, tribe, kind, unsure, float(np.mean([row.centre[1] for row in name])))


def _ends_a_sentence(row: Line, rows: list[Line]) -> bool:
    unfinished = (above for above in rows if not spelling.is_keywords(above.text))
    return any(_runs_on(above, row) and spelling.known_share(above.text) > 0.6 for above in unfinished)


def _holds_text_too(name: list[Line]) -> bool:
    """Tell whether the name's block runs on into the text, as it does when both are in the same font."""
    if len(name) < 2 or name[0].text[-1] in ".,:" or not name[1].text[0].isupper():
        return False
    return len(name) > 2 or bool(re.search(r"[.:\d]", _joined(name))) or spelling.is_keywords(name[1].text)


def _runs_on(line: Line, scrap: Line) -> bool:
    across, down = scrap.centre - line.centre
    beside = abs(down) < 0.4 * line.height and abs(across) < (line.length + scrap.length) / 2 + line.height / 2
    below = 0 < down < 1.6 * _size(line) and abs(across) < line.length / 2 and line.text[-1] != "."
    return line is not scrap and bool(beside or below) and scrap.height < 1.5 * line.height
