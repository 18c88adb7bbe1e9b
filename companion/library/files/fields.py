"""These functions clean and check a card's name, numbers and text, as typed into a spreadsheet or the editor."""

import re
import unicodedata
from typing import NamedTuple

from msgspec.structs import replace

from companion.engine.cards import MAX_NAME, MAX_NUMBER, MAX_TEXT, Card, Value, with_summons
from companion.library.files import markup
from companion.library.files.faults import Fault
from companion.library.files.type_cells import tribes_in

_NOTHING = re.compile(
    r"[-–—−_]*|:?-+:?|n/?a|n\.a\.|#n/[ad]|n/?d|nan|brak|none|null|nil|\\N|\((none|brak|blank)\)", re.I
)
_NO_NAME = re.compile(r"[-–—]*|N/?A|n/a|#N/A|NULL|NaN|\\N")
# This pattern rejects "1,000" and "1.000", which could mean either one or a thousand.
_NUMBER = re.compile(r"\+?\d{1,9}(?:[.,](?!\d{3}$)\d{0,15})?(?:[eE][+-]?\d{1,2})?")
_WITH_UNIT = re.compile(
    r"[({\[](\d+)[)}\]]|(\d+) ?(?:man[ay]|hp|pż|atk|pkt\.?|crystals?|kryształ\w*|[💎⚔❤♥]\ufe0f?)", re.I
)
STATS = re.compile(r"'?(\d{1,3}) ?[/\\|] ?(\d{1,3})")
MAX_TRIBES = 4
MAX_TRIBE = 40
_JOINER = "\N{ZERO WIDTH JOINER}"


class TypedCard(NamedTuple):
    """`bare` is the card with no abilities yet, and `text` is what they will be read from."""

    bare: Card
    text: str


class Definition(Value, frozen=True):
    """A definition holds an exported card's exact abilities. It is used only while the row's text is unchanged."""

    text: str
    card: Card
    read_by: str = ""  # This is the edition of the text reader that produced the card.


def clean(cell: str) -> str:
    cell = unicodedata.normalize("NFC", cell)
    if not cell.isprintable():
        cell = "".join(char for char in cell if char.isspace() or char.isprintable() or char == _JOINER)
    return " ".join(cell.split())


def clean_text(cell: str) -> str:
    """Clean a card's text. Line breaks are kept, because a line break ends an ability."""
    text = "\n".join(filter(None, map(clean, markup.strip_markup(cell[: MAX_TEXT * 8]).splitlines())))
    return "" if is_nothing(text) else text


def is_nothing(cell: str) -> bool:
    return bool(_NOTHING.fullmatch(cell))


def whole_number(cell: str) -> int | None:
    # Spreadsheets write '2 or ="2" to keep a number as text.
    digits = clean(cell[:40]).removeprefix("=").strip("'\"")
    if unit := _WITH_UNIT.fullmatch(digits):
        digits = unit[1] or unit[2]
    number = float(digits.replace(",", ".")) if _NUMBER.fullmatch(digits) else 0.5
    return int(number) if number.is_integer() else None


def _number(cells: dict[str, str], column: str, row: int | None) -> int | None:
    cell = clean(cells.get(column, "")[:40])
    if is_nothing(cell):
        return None
    number = whole_number(cell)
    if number is not None and (1 if column == "health" else 0) <= number <= MAX_NUMBER:
        return number
    if column == "cost":
        raise Fault("The cost must be a whole number from 0 to 999, not “%(value)s”.", row, value=cell)
    if column == "attack":
        raise Fault("The attack must be a whole number from 0 to 999, not “%(value)s”.", row, value=cell)
    raise Fault("The health must be a whole number from 1 to 999, not “%(value)s”.", row, value=cell)


def _tribes(cell: str, row: int | None) -> tuple[str, ...]:
    tribes = () if is_nothing(cell) else tribes_in(cell)
    if len(tribes) > MAX_TRIBES or any(len(name) > MAX_TRIBE for name in tribes):
        raise Fault("A card has at most 4 tribes, of 40 characters each.", row)
    return tribes


def one_emoji(cell: str, row: int | None = None) -> str:
    """Check that the cell is one emoji, and return the form that is drawn in colour. An empty cell stays empty."""
    if not (figure := cell.strip()):
        return ""
    import emoji  # The package is imported late, because its tables take megabytes and few cards need them.

    if not emoji.is_emoji(figure) and not emoji.is_emoji(figure := figure.replace("\ufe0f", "")):
        raise Fault("The figure must be a single emoji, such as 🐑, not “%(value)s”.", row, value=clean(cell[:40]))
    return emoji.emojize(emoji.demojize(figure))


def parse_card(cells: dict[str, str], row: int | None = None) -> TypedCard:
    name, text = clean(cells.get("name", "")[:MAX_TEXT]), clean_text(cells.get("text", "")[: MAX_TEXT * 4])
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
        name=None if _NO_NAME.fullmatch(name) else name,
        kind="spell" if attack is None else "minion",
        cost=cost,
        attack=attack,
        health=health,
        tribes=() if attack is None else _tribes(clean(cells.get("tribe", "")[:MAX_TEXT]), row),
    )
    return TypedCard(card, text)


def with_face(card: Card, bare: Card) -> Card:
    """Return the card with the name, numbers and tribes of `bare`, and with its own abilities."""
    return replace(card, name=bare.name, cost=bare.cost, attack=bare.attack, health=bare.health, tribes=bare.tribes)


def without_looks(card: Card) -> Card:
    """Remove the picture and the figure from the card and from the minions that it summons."""
    return replace(with_summons(card, without_looks), picture="", figure="")


def with_looks_of(card: Card, old: Card) -> Card:
    """Give the card the old card's picture and figure, where it has none of its own."""
    return replace(card, picture=card.picture or old.picture, figure=card.figure or old.figure)


def bare_of(card: Card) -> Card:
    return Card(
        name=card.name, kind=card.kind, cost=card.cost, attack=card.attack, health=card.health, tribes=card.tribes
    )
