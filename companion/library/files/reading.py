"""A card file as cards, or as all its faults at once."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from companion.cardtext.reading import read_card
from companion.cardtext.summons import summonable
from companion.engine.cards import Card, Value
from companion.library.files import fields, grids
from companion.library.files.columns import HEADER_WITHIN, is_header, places
from companion.library.files.faults import MAX_CARDS, Fault, Faults

MAX_FAULTS = 100
# What a spreadsheet would run, or a mark that we put before it.
NEEDS_MARK = re.compile(r"'*[=+\-@]")


class FileCard(NamedTuple):
    card: Card
    text: str


class Definition(Value, frozen=True):
    """An exported card's exact abilities, for as long as its row still has this text."""

    text: str
    card: Card


class _Row(NamedTuple):
    number: int
    typed: fields.Typed
    definition: str


def read_file(data: bytes, library: Iterable[Card] = ()) -> list[FileCard]:
    """Raises `Faults`. Texts may summon the file's own summon-only cards by name, and those of `library`."""
    faults: list[Fault] = []
    try:
        rows = _rows(grids.rows(data), faults)
    except Fault as fault:
        raise Faults(fault) from None
    known = summonable(library) | summonable(_card(row, {}) for row in rows if row.typed.bare.cost is None)
    found: dict[str, tuple[int, FileCard]] = {}
    for row in rows:
        card = FileCard(_card(row, known), row.typed.text)
        first_row, first = found.setdefault(card.card.key, (row.number, card))
        if first.card != card.card:
            message = Fault(
                "“%(name)s” is also in row %(other)s, as a different card.",
                row.number,
                name=card.card.name,
                other=first_row,
            )
            faults.append(message)
    if faults or not found:
        raise Faults(
            *sorted(faults, key=lambda fault: fault.row or 0)[:MAX_FAULTS]
            or [Fault("The file has no cards below its header.")]
        )
    return [card for _, card in found.values()]


def _header(rows: grids.Rows) -> tuple[list[str], dict[str, int]]:
    for number, row in islice(rows, HEADER_WITHIN):
        if is_header(row):
            return row, places(row, number)
    raise Fault("No header row was found. It must name the columns: name, cost, attack, health, text.", 1)


def _rows(grid: grids.Rows, faults: list[Fault]) -> list[_Row]:
    header, columns = _header(grid)
    filled = [(number, row) for number, row in grid if any(cell.strip() for cell in row)]
    if len(filled) > MAX_CARDS:
        raise Fault("The file has more than %(limit)s cards.", limit=MAX_CARDS)
    if filled and _is_footer(filled[-1][1]):
        filled.pop()
    rows = []
    for number, row in filled:
        cells = {column: _unmarked(row[place]) for column, place in columns.items() if place < len(row)}
        if row == header or all(fields.is_nothing(fields.clean(cell[:40])) for cell in cells.values()):
            continue
        try:
            if any(cell.strip() for cell in row[len(header) :]):
                raise Fault(
                    "This row has more cells than the header. Put text with a separator in it between quotes.", number
                )
            rows.append(_Row(number, fields.typed(cells, number), cells.get("definition", "")))
        except Fault as fault:
            faults.append(fault)
    return rows


def _is_footer(row: list[str]) -> bool:
    """A spreadsheet's sum, or the fence that closes a table pasted from a chat."""
    words = [cell.strip() for cell in row if cell.strip() and not re.fullmatch(r"[\d\s.,]+", cell)]
    return len(words) == 1 and bool(re.fullmatch(r"(total|sum|suma|razem|łącznie):?|```", words[0], re.IGNORECASE))


def _unmarked(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and NEEDS_MARK.match(cell) else cell


def _card(row: _Row, known: dict[str, Card]) -> Card:
    bare, text = row.typed
    try:
        exact = msgspec.json.decode(row.definition, type=Definition) if row.definition else None
    except (msgspec.DecodeError, RecursionError):
        exact = None
    if exact and exact.text == text and exact.card.kind == bare.kind:
        return with_face(exact.card, bare)
    return read_card(bare, text, known)


def with_face(card: Card, bare: Card) -> Card:
    """The card's abilities under another name and numbers."""
    return replace(card, name=bare.name, cost=bare.cost, attack=bare.attack, health=bare.health)
