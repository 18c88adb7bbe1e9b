"""The reader starts here. It goes through a photo or a PDF page by page, and yields its progress and the cards."""

from collections.abc import Iterator

import numpy as np
import pypdfium2

from companion.problems import Problem
from companion.scan import photos
from companion.scan.reader import faces, ocr, pdfs
from companion.scan.reader.lines import Array, Line, merge_lines
from companion.scan.reader.outlines import Outline, find_cards, holds
from companion.scan.reader_messages import MAX_PAGES, BlankPage, Progress, Report, StrayText, Unreadable

_PHOTO_PIXELS = 2600
_SEARCHED_PIXELS = 1152
_SMALL_PRINT = 0.75  # A line below this share of the cards' usual line height is taken for a page's header or footer.
_MOST_STRAY_LINES = 8
_MOST_QUOTED_LETTERS = 40


def _oriented(image: Array, line: Line) -> Line:
    if line.is_long:
        return ocr.right_way_up(image, line)
    if line.length < 1.25 * line.height:
        return line
    # A short line is read at once, because a short name may be the only words on a card.
    return ocr.read_line(image, ocr.right_way_up(image, line))


def _without_false_lines(image: Array, lines: list[Line]) -> list[Line]:
    """Drop very tall lines that don't read as text. Busy art and the numbers of touching cards can cause them."""
    usual = np.median([line.height for line in lines if line.is_long] or [np.inf])

    def is_real(line: Line) -> bool:
        if line.text or line.height < (1.5 if line.is_long else 4) * usual:
            return True
        read = ocr.read_line(image, line)
        return read.confidence > 0.6 and (read.letters > 2 or not line.is_long)

    return list(filter(is_real, lines))


def _stray_text(image: Array, lines: list[Line], outlines: list[Outline]) -> str:
    """Return the tallest readable line that lies outside every card, or "". It may belong to a missed card."""
    words = [line for line in lines if line.is_long]
    centres, heights = np.array([line.centre for line in words]), np.array([line.height for line in words])
    held = holds(np.array([outline.corners for outline in outlines]), centres).any(axis=0)
    outside = np.flatnonzero(~held & (heights > _SMALL_PRINT * np.median(heights[held])))
    for index in outside[np.argsort(-heights[outside])][:_MOST_STRAY_LINES]:
        line = words[index] if words[index].text else ocr.read_line(image, words[index])
        if line.letters >= 3 and line.confidence > 0.8:
            return "".join(filter(str.isprintable, line.text))[:_MOST_QUOTED_LETTERS]
    return ""


def _read_page(image: Array, typeset: list[Line], page: int, pages: int) -> Iterator[Report]:
    yield Progress(page, pages)
    lines = merge_lines(typeset, ocr.find_lines(image, _SEARCHED_PIXELS))
    lines = [line if line.text else _oriented(image, line) for line in lines]
    lines = _without_false_lines(image, lines)
    outlines, found = find_cards(image, lines), []
    for done, outline in enumerate(outlines):
        yield Progress(page, pages, done, len(outlines))
        found.append(faces.read_face(image, outline, lines))
    readings = faces.read_together(found)
    yield from readings
    if not readings:
        yield BlankPage(page)
    elif words := _stray_text(image, lines, outlines):
        yield StrayText(words)


def _read_pdf(data: bytes) -> Iterator[Report]:
    try:
        document = pypdfium2.PdfDocument(data)
        if len(document) > MAX_PAGES:
            yield Unreadable("pages")
            return
        document.init_forms()
        for number, page in enumerate(document, 1):
            yield from _read_page(*pdfs.render_page(page), number, len(document))
            page.close()
    except pypdfium2.PdfiumError as error:
        yield Unreadable("password" if "password" in str(error).lower() else "pdf")


def read_file(data: bytes) -> Iterator[Report]:
    if photos.is_pdf(data):
        yield from _read_pdf(data)
        return
    try:
        image = np.asarray(photos.decode(data, _PHOTO_PIXELS))
    except Problem:
        yield Unreadable("picture")
        return
    yield from _read_page(image, [], 1, 1)
