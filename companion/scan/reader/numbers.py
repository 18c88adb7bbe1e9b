"""These functions find everything on a card that reads as a number, and choose its cost, attack and health."""

import re
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import cv2
import numpy as np

from companion.scan.reader import ocr
from companion.scan.reader.glyphs import Glyph, find_glyphs, in_other_ink
from companion.scan.reader.lines import HEIGHT, WIDTH, Array, Line, upright

SURE = 0.85
_PLAUSIBLE = 0.3
_MOST_TRIED = 10
_HIGHEST_SURE = 30
_DOUBTED = SURE - 0.05
_HIGHEST_COST = 10
_BONUS = re.compile(r"[+−-]\d+ ?/ ?[+−-]?\d|\d ?/ ?\d+\.")  # A text's last line may be only a bonus, such as +1/+1.
_MOST_OVER_COST = 7


class PrintedNumber(NamedTuple):
    value: int
    odds: float
    box: Glyph
    is_typeset: bool = False
    is_unconfirmed: bool = False  # The number read as two digits, but one of them wasn't confirmed when read alone.

    @property
    def strength(self) -> float:
        """Score how much this looks like a printed number, and not like a stroke of art that reads as 1 or 0."""
        return (
            self.odds
            * (0.5 + min(self.box.contrast, 0.5))
            * (0.85 if self.value in (0, 1, 11) and self.box.contrast < 1 else 1)
        )


def in_cost_corner(box: Glyph) -> bool:
    return bool(box.centre[0] < 0.27 * WIDTH and box.centre[1] < 0.2 * HEIGHT)


def _is_in_a_sentence(box: Glyph, lines: list[Line]) -> bool:
    """Tell whether the box is part of the text. At a line's end it is, unless it stands apart or is much taller."""
    for line in lines:
        if _BONUS.search(line.text) and line.holds(box.centre):
            return True
        if line.letters < 3 or not line.holds(box.centre):
            continue
        places = line.letter_places()
        letters = places[[char.isalpha() for char in line.text]]
        if letters[0] < box.centre[0] < letters[-1]:
            return True
        own = (places > box.left - 3) & (places < box.right + 3)
        if (own & [char.isalpha() and char not in "OolI" for char in line.text]).any():
            return True
        gap = np.maximum(box.left - places[~own], places[~own] - box.right).min(initial=WIDTH)
        pitch = float(np.median(np.diff(places)))
        if gap < 1.9 * pitch and box.height < 2 * pitch and not in_cost_corner(box):
            return True
    return False


def _strip(card: Array, box: Glyph, margin: float) -> Array:
    room = margin * box.height
    line = upright(box.left - room, box.top - room, box.right + room, box.bottom + room)
    return line.cut_from(card, ocr.STRIP_HEIGHT)


def _isolated_ink(card: Array, box: Glyph) -> Array:
    """Draw only the blot, black on white, so that claw marks behind it add no strokes."""
    assert box.ink is not None
    near = np.zeros(card.shape[:2], np.uint8)
    near[tuple(box.ink.astype(int).clip(0, (WIDTH - 1, HEIGHT - 1)).T[::-1])] = 255
    near = _strip(cv2.dilate(near, np.ones((5, 5), np.uint8)), box, 0.25)
    grey = cv2.cvtColor(_strip(card, box, 0.25), cv2.COLOR_RGB2GRAY).astype(np.float32)
    grey = -grey if box.light else grey
    dark, pale = np.percentile(grey[near > 127], (10, 92))
    ink = np.clip((pale - grey) / max(pale - dark, 1), 0, 1) * near
    return np.asarray(cv2.cvtColor((255 - ink).astype(np.uint8), cv2.COLOR_GRAY2RGB))


def _views(card: Array, box: Glyph) -> Iterator[Array]:
    yield _strip(card, box, 0.2)
    if box.ink is not None:
        yield _isolated_ink(card, box)
    yield _strip(card, box, 0.36)


def _read_by_vote(card: Array, box: Glyph) -> PrintedNumber | None:
    """Read several views of a number. It is sure only if two agree or the blot is very clear, and none disagrees."""
    votes: dict[str, list[float]] = {}
    for tried, view in enumerate(_views(card, box)):
        digits, odds = ocr.read_digits(view)
        if 0 < len(digits) < 3 and odds > 0.03:
            votes.setdefault(digits, []).append(odds)
        hopeless = max(map(max, votes.values()), default=0) < 0.1 and (tried == 1 or box.contrast < 0.25)
        if hopeless or any(len(cast) == 2 and min(cast) > 0.9 for cast in votes.values()):
            break
    if not votes:
        return None
    digits = max(votes, key=lambda digits: sum(votes[digits]))
    best, *others = sorted(votes.pop(digits), reverse=True)
    # A badge's outline can spoil the other views of a blot that is clear in itself.
    second = max([*others, 0.6 if box.contrast > (0.45 if others else 0.6) else 0.3])
    odds = (0.7 * best + 0.3 * second) - 0.5 * max((max(cast) for cast in votes.values()), default=0) ** 2
    if int(digits) > _HIGHEST_SURE or digits != str(int(digits)):
        odds = min(odds, 0.5)
    return PrintedNumber(int(digits), odds, box) if odds > _PLAUSIBLE else None


def _digit_odds(card: Array, box: Glyph, side: int, digit: str) -> float:
    """Return the probability that the box's left or right half is this digit, with the other half hidden."""
    left, right = ((box.left, box.centre[0]), (box.centre[0], box.right))[side]
    half = upright(left - 2, box.top - 0.2 * box.height, right + 2, box.bottom + 0.2 * box.height)
    views = [half.cut_from(card, ocr.STRIP_HEIGHT), *(_isolated_ink(card, blot) for blot in box.parts[side : side + 1])]
    return max((odds for digits, odds in map(ocr.read_digits, views) if digits == digit), default=0)


def read_number(card: Array, box: Glyph) -> PrintedNumber | None:
    """Read a number. Almost any mark beside a digit reads as a second one, so each of two is also checked alone."""
    number = _read_by_vote(card, box)
    if number is None or number.value < 10:
        return number
    weaker = min(_digit_odds(card, box, side, digit) for side, digit in enumerate(str(number.value)))
    if box.parts and weaker < 0.1 and number.odds < 0.98:
        return None
    return number if weaker > SURE else number._replace(odds=min(number.odds, _DOUBTED), is_unconfirmed=True)


def is_plausible(number: PrintedNumber, cost: PrintedNumber | None) -> bool:
    """Tell whether a number is in the usual range. One from a PDF's text layer is exact, however unusual."""
    highest = _HIGHEST_COST if number is cost else _MOST_OVER_COST + (min(cost.value, _HIGHEST_COST) if cost else 2)
    return number.is_typeset or number.value <= highest


def _box(line: Line) -> Glyph:
    (x, y), height = line.centre, 0.3 * line.height
    width = max(line.length / 2 - 0.2 * line.height, 0.6 * height)
    return Glyph(x - width, y - height, x + width, y + height, 0.3)


def _typeset_numbers(lines: list[Line]) -> Iterator[PrintedNumber]:
    for line in lines:
        if line.is_typeset and line.text.isdecimal() and len(line.text) < 4:
            yield PrintedNumber(int(line.text), 1, _box(line)._replace(contrast=1), is_typeset=True)


def _is_settled(box: Glyph, found: list[PrintedNumber]) -> bool:
    """Tell whether a sure number already covers the box, so that the box need not be read.

    The box is still read if it may add a digit to that number, or may hold the number without its badge.
    """
    for number in found:
        known = number.box
        if number.odds > SURE and box.overlap(known) > 0.3:
            longer = (
                size_difference(box, known) < 0.3
                and box.width > known.width + 0.25 * known.height
                and number.value < 10
            )
            tighter = known.height > 1.4 * box.height and np.hypot(*box.centre - known.centre) < 0.3 * box.height
            if not (longer or tighter) or box.contrast < 0.55 * known.contrast:
                return True
    return False


def candidates(card: Array, lines: list[Line]) -> list[PrintedNumber]:
    found = list(_typeset_numbers(lines))
    if len(found) >= 3:
        return found
    short = [line for line in lines if line.letters < 3 and line.length < 2.2 * line.height]
    bonuses = [line for line in short if _BONUS.search(line.text)]
    boxes = [box for box in find_glyphs(card) if not _is_in_a_sentence(box, lines)]
    boxes.sort(key=lambda box: -box.contrast - 0.2 * any(line.holds(box.centre) for line in short))
    tries = _MOST_TRIED
    for box in boxes:
        sure = [number.box.contrast for number in found if number.odds > SURE and number.value > 1]
        faint = len(sure) > 2 and box.contrast < 0.5 * min(sure)
        if tries and not faint and not _is_settled(box, found):
            tries -= 1
            found += filter(None, [read_number(card, box)])
    for box in map(_box, short):
        unread = not any(box.overlap(number.box) > 0.3 and number.odds > SURE for number in found)
        if unread and box.height > 0.02 * HEIGHT and not _is_in_a_sentence(box, bonuses):
            found += filter(None, [read_number(card, box)])
    found = [number for number in found if not any(_is_icon_of(card, number, other) for other in found)]
    digits = [number for number in found if number.value < 10 and number.odds > 0.7]
    for first, second in combinations(digits, 2):
        if _side_by_side(first.box, second.box) and not any(_outranks(other, first) for other in found):
            low, high = np.minimum(first.box[:2], second.box[:2]), np.maximum(first.box[2:4], second.box[2:4])
            both = read_number(card, Glyph(low[0], low[1], high[0], high[1], first.box.contrast, first.box.light))
            found += [both] if both and both.value > 9 else []
    return [_checked_against(short, number) for number in _one_for_each_place(found)]


def _checked_against(lines: list[Line], number: PrintedNumber) -> PrintedNumber:
    """Mark a digit as unsure if its line clearly reads as two digits, since the other blot may have been missed."""
    longer = (line for line in lines if re.fullmatch(r"[1-9]\d", line.text) and line.confidence > 0.98)
    if number.value < 10 and not number.is_typeset and any(line.holds(number.box.centre) for line in longer):
        return number._replace(odds=min(number.odds, _DOUBTED))
    return number


def _is_icon_of(card: Array, mark: PrintedNumber, number: PrintedNumber) -> bool:
    """Tell whether a mark is an icon beside a sure number. Claw marks can read as 11, and a shield as 0.

    An icon is smaller or less legible than the number, and has another colour.
    """
    if mark is number or mark.is_typeset or number.odds < SURE or mark.box.overlap(number.box) > 0.3:
        return False
    if mark.box.light != number.box.light:  # The mark may be the hole in the next digit.
        return False
    across, down = np.abs(mark.box.centre - number.box.centre)
    beside = down < 0.35 * number.box.height and across < (mark.box.width + number.box.width) / 2 + number.box.height
    lesser = mark.box.height < 0.8 * number.box.height or (mark.odds < SURE and mark.box.contrast < number.box.contrast)
    return bool(beside and lesser and in_other_ink(card, mark.box, number.box))


def _side_by_side(one: Glyph, other: Glyph) -> bool:
    across, down = np.abs(one.centre - other.centre) / max(one.height, other.height)
    alike = size_difference(one, other) < 0.45 and min(one.contrast, other.contrast) > 0.55 * max(
        one.contrast, other.contrast
    )
    return bool(alike and down < 0.25 and across < 1 and one.overlap(other) <= 0.3)


def _outranks(one: PrintedNumber, other: PrintedNumber) -> bool:
    """Tell whether `one` replaces `other`, as 12 replaces its own 1 and 2, and a digit replaces the badge round it."""
    if one.value > 9 >= other.value and str(other.value) in str(one.value):
        beside = one.box.overlap(other.box) > 0.15 or _side_by_side(one.box, other.box)
        return not one.is_unconfirmed and one.odds > 0.75 and beside and one.box.contrast > 0.5 * other.box.contrast
    if one.odds < SURE or one.value != other.value or one.box.overlap(other.box) < 0.7:
        return False
    # The hole in a 0 reads as a smaller 0.
    tighter = (2 if one.value == 0 else 1.4) * one.box.height < other.box.height and one.box.height > 0.03 * HEIGHT
    centred = np.hypot(*one.box.centre - other.box.centre) < 0.16 * other.box.height
    return bool(tighter and centred and one.box.contrast > 0.55 * other.box.contrast)


def _casts_doubt(other: PrintedNumber, kept: PrintedNumber) -> bool:
    if (
        other.is_unconfirmed
        and other.odds >= _DOUBTED
        and len(other.box.parts) == 2
        and other.box.overlap(kept.box) > 0.7
    ):
        # A mark in the digit's own colour may be a blurred second digit.
        return kept.value < 10 and str(kept.value) in str(other.value)
    if _side_by_side(other.box, kept.box):
        return other.odds > SURE and other.value < 10  # The neighbour may be the number's other digit.
    alike = size_difference(other.box, kept.box) < 0.15 and other.box.contrast > 0.6 * kept.box.contrast
    return (
        alike
        and other.odds > kept.odds - 0.12
        and other.box.overlap(kept.box) > 0.3
        and str(other.value) not in str(kept.value)
    )


def _one_for_each_place(found: list[PrintedNumber]) -> list[PrintedNumber]:
    kept: list[PrintedNumber] = []
    contenders = [number for number in found if not any(_outranks(other, number) for other in found)]
    for number in sorted(contenders, key=lambda number: -number.strength):
        if all(number.box.overlap(other.box) <= 0.3 for other in kept):
            doubted = any(other is not number and _casts_doubt(other, number) for other in contenders)
            kept.append(number._replace(odds=min(number.odds, _DOUBTED)) if doubted else number)
    return kept


def cost_among(found: list[PrintedNumber]) -> PrintedNumber | None:
    def merit(number: PrintedNumber) -> float:
        return float(number.strength + number.box.height / HEIGHT * 3 - np.hypot(*number.box.centre) / WIDTH)

    return max((number for number in found if in_cost_corner(number.box)), key=merit, default=None)


def size_difference(one: Glyph, other: Glyph) -> float:
    """Measure how much two numbers differ in height. The result is 0 if they could be in the same font."""
    measured = one.ink is not None and other.ink is not None  # A box taken from a line gives only a rough height.
    return max(0, abs(float(np.log(one.height / other.height))) - (0.12 if measured else 0.35))


def pairs_among(
    found: list[PrintedNumber], cost: PrintedNumber | None
) -> Iterator[tuple[float, PrintedNumber, PrintedNumber]]:
    """Yield each pair that could be attack and health: its score, the left or upper number, and the other number."""
    for one, other in combinations((number for number in found if number is not cost), 2):
        across, down = np.abs(one.box.centre - other.box.centre)
        merit = one.strength + other.strength - 1.2 * size_difference(one.box, other.box)
        merit -= 0.35 * min(min(across, down) / 40, 1) + 0.15 * (one.box.light != other.box.light)
        if cost:
            merit -= max(0, min(size_difference(one.box, cost.box), size_difference(other.box, cost.box)) - 0.25)
        axis = 0 if across > 0.1 * WIDTH else 1
        first, second = sorted((one, other), key=lambda number: number.box.centre[axis])
        yield float(merit), first, second
