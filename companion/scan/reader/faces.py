"""Each card on a page is first read by itself. The cards share a layout, so each then helps to place the others'
numbers.

A card's "pair" is its attack and health, before it is known which is which.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from companion.scan import pictures
from companion.scan.reader import hearts, lettering, numbers, ocr, spelling
from companion.scan.reader.glyphs import Glyph
from companion.scan.reader.lines import HEIGHT, WIDTH, Array, Line, merge_lines
from companion.scan.reader.name_and_text import NameAndText, read_name_and_text
from companion.scan.reader.numbers import SURE, PrintedNumber
from companion.scan.reader.outlines import Outline
from companion.scan.reader_messages import Reading

_MARGIN = 14  # A number's badge may overhang the frame that was taken for the card's edge.
_MIDDLE = np.array((WIDTH, HEIGHT)) / 2
_SEARCHED_PIXELS = 512
_MOST_LINES = 30
_CROP_PIXELS = 560
_SAME_PLACE = 0.075 * WIDTH
_MIN_PAIR_MERIT = 1.25


@dataclass
class Face:
    image: Array
    lines: list[Line]
    found: list[PrintedNumber]
    cost: PrintedNumber | None
    pair: tuple[PrintedNumber | None, PrintedNumber | None] = (None, None)
    askew: bool = False  # The card's outline is misplaced, so part of the card may be cut off.
    is_pair_trusted: bool = False  # The pair's position is confirmed by other cards, or is very clear.


class _Pair(NamedTuple):
    merit: float
    first: PrintedNumber
    second: PrintedNumber


def _straighten(image: Array, corners: Array) -> tuple[Array, Array]:
    inner = np.array(((0, 0), (1, 0), (1, 1), (0, 1))) * (WIDTH - 2 * _MARGIN, HEIGHT - 2 * _MARGIN) + _MARGIN
    view = cv2.getPerspectiveTransform(corners.astype(np.float32), inner.astype(np.float32))
    # Warping straight to a smaller size would skip pixels.
    scale = max(1, round(np.hypot(*corners[1] - corners[0]) / WIDTH))
    size, larger = (WIDTH * scale, HEIGHT * scale), np.diag((scale, scale, 1.0)) @ view
    card = cv2.warpPerspective(image, larger, size, flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    return cv2.resize(card, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA), view


def _level(line: Line) -> Line:
    """Make a short box horizontal. Its detected direction is unreliable, and a lone digit's box stands on end."""
    if line.is_long and abs(line.direction[0]) > 0.9:
        return line
    width, height = np.ptp(line.corners(), axis=0)
    return replace(line, direction=np.array((1.0, 0.0)), length=width, height=height)


def _lines_on(card: Array, from_the_page: list[Line]) -> list[Line]:
    """Detect lines on the straightened card and add the page's, because detection seldom misses a line in both."""
    seen = [_level(line) for line in ocr.find_lines(card, _SEARCHED_PIXELS) if _is_on_the_card(line)]
    lines = merge_lines([line for line in from_the_page if line.is_typeset], seen[:_MOST_LINES])
    spare = [line for line in from_the_page if line.is_long and abs(line.direction[0]) > 0.95]
    lines = merge_lines(lines, [line if line.direction[0] > 0 else line.turned() for line in spare])
    return [lettering.with_print_style(card, line if line.is_typeset else ocr.read_line(card, line)) for line in lines]


def _is_on_the_card(line: Line) -> bool:
    return bool((np.abs(line.centre - _MIDDLE) < _MIDDLE - _MARGIN).all())


def _is_upside_down(card: Array, lines: list[Line]) -> bool:
    def legibility(line: Line) -> float:
        return line.letters * line.confidence**3 * (1 + spelling.known_share(line.text))

    if typeset := sum(line.letters * line.direction[0] for line in lines if line.is_typeset):
        return bool(typeset < 0)
    longest = sorted((line for line in lines if line.length > 1.2 * line.height), key=lambda line: -line.length)[:2]
    if any(line.letters > 8 and line.confidence > 0.97 and spelling.known_share(line.text) > 0.5 for line in longest):
        return False
    if longest and all(line.letters < 6 for line in longest):  # Short words read well either way up.
        guess = ocr.right_way_up(card, max(longest, key=legibility))
        if guess.confidence > 0.5:
            return bool(guess.direction[0] < 0)
    turned = sum(legibility(ocr.read_line(card, line.turned())) for line in longest)
    return turned > 1.2 * sum(map(legibility, longest))


def _read_face(image: Array, corners: Array, on_the_page: list[Line]) -> Face:
    for turn in (0, 2):
        card, view = _straighten(image, np.roll(corners, turn, axis=0))
        own = list(filter(_is_on_the_card, (line.seen_through(view) for line in on_the_page)))
        lines = _lines_on(card, own)
        if turn or not _is_upside_down(card, lines):
            break
    found = numbers.candidates(card, lines)
    return Face(card, lines, found, numbers.cost_among(found))


def _words_read(face: Face) -> float:
    return sum(line.letters * line.confidence**3 for line in face.lines)


def _uprightness(face: Face) -> float:
    """Return a score that is above 0 if the card's words are the right way up."""
    words = [line for line in face.lines if line.letters >= 3]
    judged = (line if line.is_typeset else ocr.right_way_up(face.image, line) for line in words)
    return float(sum(line.letters * line.confidence * line.direction[0] for line in judged))


def read_face(image: Array, outline: Outline, on_the_page: list[Line]) -> Face:
    """Read one card. If it shows no clear cost, also try it upside down and with its other possible outlines.

    Only the words decide which way is up, because an inverted summon-only card has its health where a cost would be.
    """
    face = _read_face(image, outline.corners, on_the_page)
    if face.cost and face.cost.odds > SURE:
        return face
    turned = [np.roll(outline.corners, 2, axis=0)] if _words_read(face) < 12 and _uprightness(face) < 1 else []
    for corners in (*turned, *outline.others):
        other = _read_face(image, corners, on_the_page)
        has_cost = other.cost and other.cost.strength > 0.7
        if has_cost and _words_read(other) > 0.95 * _words_read(face) and _uprightness(other) >= 0:
            return other
    return face


def _near(one: Glyph, other: Glyph) -> bool:
    return bool(np.hypot(*one.centre - other.centre) < _SAME_PLACE) and numbers.size_difference(one, other) < 0.45


def _alike(one: _Pair, other: _Pair) -> bool:
    return _near(one.first.box, other.first.box) and _near(one.second.box, other.second.box)


def _number_at(face: Face, usual: Glyph) -> PrintedNumber | None:
    """Return the number at the place where other cards have one, and read that place again if none was found."""
    there = [number for number in face.found if _near(number.box, usual)]
    if there:
        return max(there, key=lambda number: number.strength)
    middle, reach = usual.centre[0], 0.7 * usual.height
    number = numbers.read_number(face.image, Glyph(middle - reach, usual.top, middle + reach, usual.bottom, 0.3))
    worded = any(line.letters >= 3 and line.holds(usual.centre) for line in face.lines)
    return number if number and number.odds > 0.5 and not worded else None


def _has_rival(best: _Pair, offered: list[_Pair]) -> bool:
    values = (best.first.value, best.second.value)
    return any(pair.merit > best.merit - 0.08 and (pair.first.value, pair.second.value) != values for pair in offered)


def _shares_one(pair: _Pair, placed: tuple[PrintedNumber | None, PrintedNumber | None]) -> bool:
    both = zip((pair.first, pair.second), placed, strict=True)
    return any(other and other.value == own.value and other.box.overlap(own.box) > 0 for own, other in both)


def _choose_pairs(faces: list[Face]) -> None:
    offers = [[_Pair(*pair) for pair in numbers.pairs_among(face.found, face.cost) if pair[0] > 0.8] for face in faces]

    def support(pair: _Pair) -> int:
        return sum(any(_alike(pair, other) for other in offered) for offered in offers) - 1

    def merit(pair: _Pair) -> float:
        return pair.merit + 0.25 * min(support(pair), 3)

    usual = max((pair for offered in offers for pair in offered), key=merit, default=None)
    for face, offered in zip(faces, offers, strict=True):
        best = max(offered, key=merit, default=None)
        if usual and support(usual) and merit(usual) > 1.7 and not (best and merit(best) > 1.8):
            face.pair, face.is_pair_trusted = (
                (_number_at(face, usual.first.box), _number_at(face, usual.second.box)),
                True,
            )
            # An outline that is a little too large moves the far number out of its usual place.
            if (
                best
                and best.merit > _MIN_PAIR_MERIT
                and sum(map(bool, face.pair)) == 1
                and _shares_one(best, face.pair)
            ):
                face.pair, face.is_pair_trusted = (
                    (best.first, best.second),
                    best.merit > 1.45 and not _has_rival(best, offered),
                )
        elif best and merit(best) > _MIN_PAIR_MERIT:
            face.pair, face.is_pair_trusted = (
                (best.first, best.second),
                merit(best) > 1.45 and (support(best) > 0 or not _has_rival(best, offered)),
            )


def _health_lead(face: Face) -> float:
    """Score how much more the pair's second number looks like health than its first."""
    first, second = face.pair
    if not (first and second):
        return 0
    return hearts.heart_score(face.image, second.box, first.box) - hearts.heart_score(face.image, first.box, second.box)


def _boxes(face: Face) -> list[Glyph]:
    return [number.box for number in (face.cost, *face.pair) if number]


def _illustration(face: Face) -> Array:
    """Return the card's art, which is a tall and varied band with no words in it, or else the whole card."""
    taken = np.zeros(HEIGHT, bool)
    taken[: 3 * _MARGIN] = taken[-3 * _MARGIN :] = True
    for line in face.lines:
        if line.letters >= 3:
            taken[max(0, int(line.centre[1] - 0.9 * line.height)) : int(line.centre[1] + 0.9 * line.height)] = True
    edges = np.flatnonzero(np.diff(taken)).reshape(-1, 2)
    bands = [face.image[top:bottom, 4 * _MARGIN : -4 * _MARGIN] for top, bottom in edges if bottom - top > HEIGHT / 5]
    band = max(bands, key=lambda band: len(band) * band[::8, ::8].std(axis=(0, 1)).mean(), default=face.image)
    # The blank top of the text panel often lies under the art, so plain rows are trimmed.
    rows = np.flatnonzero(band[:, WIDTH // 8 : -WIDTH // 8].std(axis=1).max(axis=1) > 14)
    return band[rows[0] : rows[-1]] if len(rows) > HEIGHT / 6 else face.image


def _could_be_a_minion(face: Face, wording: NameAndText) -> bool:
    if wording.kind:
        return wording.kind == "minion"
    clear = 0.9 if face.is_pair_trusted else 0.75
    strays = [number for number in face.found if number is not face.cost and number.strength > clear]
    stray = any(not face.cost or numbers.size_difference(number.box, face.cost.box) < 0.3 for number in strays)
    return stray or face.askew or not face.cost or not wording.text or hearts.shows_a_heart(face.image)


def _reading(face: Face, wording: NameAndText, lead: float) -> Reading:
    attack, health = face.pair if lead > -0.2 else face.pair[::-1]
    if not (attack and health) and (wording.kind == "spell" or max(n.odds if n else 0 for n in face.pair) < 0.6):
        attack = health = None
    chosen = {"cost": face.cost, "attack": attack, "health": health}
    unsure = {field for field, number in chosen.items() if not number or number.odds < SURE}
    if not attack and not health and not _could_be_a_minion(face, wording):
        unsure -= {"attack", "health"}
    elif attack and health:
        either_way = -0.35 < lead < -0.1 and attack.value != health.value
        if either_way or not face.is_pair_trusted or wording.kind == "spell":
            unsure |= {"attack", "health"}
    unsure |= {field for field, number in chosen.items() if number and not numbers.is_plausible(number, face.cost)}
    # Finding only half a pair suggests a misplaced outline, so any number may be a neighbouring card's.
    if bool(attack) != bool(health):
        unsure |= set(chosen)
    if face.askew and not (attack and health):  # Its cost may really be a neighbouring card's number.
        unsure.add("cost")
    # If a spell seems to have attack and health, those digits were probably cut out of its text.
    cut_from_the_text = wording.kind == "spell" and attack and health and "text" not in wording.unsure
    doubted_words = (*wording.unsure, "text") if cut_from_the_text else wording.unsure
    values = {field: number.value if number else None for field, number in chosen.items()}
    if values["health"] == 0:
        unsure.add("health")
    return Reading(
        wording.name,
        values["cost"],
        values["attack"],
        values["health"],
        wording.text,
        wording.tribe,
        (*doubted_words, *(field for field in chosen if field in unsure)),
        pictures.as_webp(Image.fromarray(face.image), _CROP_PIXELS),
        pictures.from_image(Image.fromarray(_illustration(face))),
    )


def read_together(faces: list[Face]) -> list[Reading]:
    """Read a page's cards together. A page with no numbers is taken for rules or card backs, and gives no cards."""
    _choose_pairs(faces)
    if not any((face.cost and face.cost.strength > 0.6) or all(face.pair) for face in faces):
        return []
    costs = sorted((face.cost for face in faces if face.cost), key=lambda cost: cost.box.centre.sum())
    for face in faces:
        if len(costs) > 2:
            usual = costs[len(costs) // 2].box
            if not (face.cost and _near(face.cost.box, usual)):
                face.cost = _number_at(face, usual) or (face.cost if face.cost and face.cost.strength > 0.7 else None)
            face.askew = bool(face.cost and np.hypot(*face.cost.box.centre - usual.centre) > 0.06 * WIDTH)
    places = [read_name_and_text(face.lines, _boxes(face)).name_place for face in faces]
    usual_place = float(np.median(places)) if len(faces) > 2 else None
    leads = [_health_lead(face) for face in faces]
    shared = sum(leads) / max(sum(map(bool, leads)), 1)
    return [
        _reading(face, read_name_and_text(face.lines, _boxes(face), usual_place), 0.7 * shared + 0.3 * (lead or shared))
        for face, lead in zip(faces, leads, strict=True)
    ]
