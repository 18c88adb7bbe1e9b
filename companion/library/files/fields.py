"""One card's name, numbers and text, as typed into a spreadsheet or the editor."""

import re
import unicodedata
from typing import NamedTuple

from companion.engine.cards import MAX_NAME, MAX_NUMBER, MAX_TEXT, Card
from companion.folding import fold
from companion.library.files.faults import Fault

_NOTHING = re.compile(r"[-–—−]*|n/?a|#n/a|brak|none|null|\\n", re.IGNORECASE)
# Not "1,000" or "1.000", which may be one or a thousand.
_NUMBER = re.compile(r"\+?\d{1,9}(?:[.,](?!\d{3}$)\d{0,15})?(?:[eE][+-]?\d{1,2})?")
_CARD_TYPES = frozenset(
    [
        "minion",
        "creature",
        "unit",
        "token",
        "spell",
        "hero",
        "weapon",
        "poddany",
        "stronnik",
        "stwor",
        "jednostka",
        "czar",
        "zaklecie",
        "bohater",
        "bron",
    ]
)
MAX_TRIBES = 4
MAX_TRIBE = 40
_JOINER = "\N{ZERO WIDTH JOINER}"


class Typed(NamedTuple):
    """A card with no abilities yet, and the text that they are to be read from."""

    bare: Card
    text: str


def clean(cell: str) -> str:
    visible = (
        char for char in unicodedata.normalize("NFC", cell) if char.isspace() or char.isprintable() or char == _JOINER
    )
    return " ".join("".join(visible).split())


def is_nothing(cell: str) -> bool:
    return bool(_NOTHING.fullmatch(cell))


def _number(cells: dict[str, str], column: str, row: int | None) -> int | None:
    cell = clean(cells.get(column, "")[:40])
    if is_nothing(cell):
        return None
    # Spreadsheets write '2 or ="2" to keep a number as text.
    digits = cell.removeprefix("=").strip("'\"")
    number = float(digits.replace(",", ".")) if _NUMBER.fullmatch(digits) else -1.0
    if number.is_integer() and (1 if column == "health" else 0) <= number <= MAX_NUMBER:
        return int(number)
    if column == "cost":
        raise Fault("The cost must be a whole number from 0 to 999, not “%(value)s”.", row, value=cell)
    if column == "attack":
        raise Fault("The attack must be a whole number from 0 to 999, not “%(value)s”.", row, value=cell)
    raise Fault("The health must be a whole number from 1 to 999, not “%(value)s”.", row, value=cell)


def _tribes(cell: str, row: int | None) -> tuple[str, ...]:
    names = (name.strip() for name in re.split(r"[,;/|+&]", "" if is_nothing(cell) else cell))
    tribes = tuple(dict.fromkeys(name for name in names if name and fold(name) not in _CARD_TYPES))
    if len(tribes) > MAX_TRIBES or any(len(name) > MAX_TRIBE for name in tribes):
        raise Fault("A card has at most 4 tribes, of 40 characters each.", row)
    return tribes


def typed(cells: dict[str, str], row: int | None = None) -> Typed:
    name, text = (clean(cells.get(column, "")[: MAX_TEXT * 4]) for column in ("name", "text"))
    name, text = ("" if not cell.strip("-–—") else cell for cell in (name, text))
    if len(name) > MAX_NAME:
        raise Fault("The name is longer than %(limit)s characters.", row, limit=MAX_NAME)
    if len(text) > MAX_TEXT:
        raise Fault("The text is longer than %(limit)s characters.", row, limit=MAX_TEXT)
    cost, attack, health = (_number(cells, column, row) for column in ("cost", "attack", "health"))
    if attack is None and health is not None:
        raise Fault("The attack is missing. A minion needs both attack and health; a spell has neither.", row)
    if health is None and attack is not None:
        raise Fault("The health is missing. A minion needs both attack and health; a spell has neither.", row)
    if attack is None and cost is None:
        raise Fault("The cost is missing. Only a minion, with attack and health, can go without one.", row)
    card = Card(
        name=name or None,
        kind="spell" if attack is None else "minion",
        cost=cost,
        attack=attack,
        health=health,
        tribes=() if attack is None else _tribes(clean(cells.get("tribe", "")[:MAX_TEXT]), row),
    )
    return Typed(card, text)
