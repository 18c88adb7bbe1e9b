"""These functions turn one row's cells into a card's name, numbers and text."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from companion.case_folding import fold
from companion.engine.cards import Card
from companion.library.files import cell_text, fields, headings, joined_text, markup
from companion.library.files.faults import Fault
from companion.library.files.sheet import Absent, Column, Row, Uncalculated
from companion.library.files.type_cells import is_token, kind_in, tribes_in

# A spreadsheet would run such a cell as a formula. The pattern also matches one that is already escaped.
NEEDS_APOSTROPHE = re.compile(r"'*[=+\-@]")
_SPREADSHEET_ERROR = re.compile(r"#(NAME\?|NAZWA\?|REF!|ADR!|VALUE!|ARG!|DIV/0!|DZIEL/0!|ERROR!)")
_TOTAL = re.compile(r"((grand )?total|totals|razem|lacznie|ogolem|average|srednia|(?P<also_a_name>suma?)):?")
_NUMBERS = ("cost", "attack", "health")

_SEPARATORS = {"text": "\n", "keywords": "\n", "tribe": ","}  # Several columns may hold each of these.
_TOKEN_COLUMNS = ("token", "type", "tribe")  # Any of these columns may mark a card as a token.
_ABILITY = "ability:"  # An ability column's key is this prefix followed by its heading.

Cells = dict[str, str]


class RowCard(NamedTuple):
    """A row's card has no abilities yet. They are read from `text`, unless the file gives them in `exact`."""

    bare: Card
    text: str
    exact: fields.Definition | None = None
    copies: int = 1
    figure: str = ""
    collectible: bool = False
    columns: frozenset[str] = frozenset()  # The row has a cell for each of these meanings.

    @property
    def precedence(self) -> tuple[bool, bool]:
        """Of two cards with one name, the import keeps the one that can be put into a deck."""
        return self.bare.cost is not None and "cost" in self.columns, self.collectible


def _with_triggers_placed(written: list[str], columns: Sequence[Column]) -> list[str]:
    """Move the trigger under "Ability 2 Type" in front of the effect under "Ability 2"."""
    cells = list(written)
    filled = [(at, one) for at, one in enumerate(columns[: len(cells)]) if one.meaning in ("text", "keywords")]
    numbered = [(at, one.meaning, found[0]) for at, one in filled if (found := re.search(r"\d+", one.label))]
    effects = {number: at for at, meaning, number in numbered if meaning == "text"}
    for at, meaning, number in numbered:
        if meaning == "keywords" and number in effects and cell_text.is_trigger(cells[at]):
            effect = cells[effects[number]]
            if cell_text.starts_with_effect(effect) and not isinstance(effect, Uncalculated):
                trigger = cell_text.ability_named(cells[at]) or cells[at].strip().rstrip(":")
                cells[at], cells[effects[number]] = "", f"{trigger}: {effect}"
    return cells


def cells_of(row: Row, columns: Sequence[Column]) -> Cells:
    cells: Cells = {}
    for column, cell in zip(columns, _with_triggers_placed(row.cells, columns), strict=False):
        if not column.meaning or not cell.strip():
            continue
        if isinstance(cell, Uncalculated):
            raise Fault(
                "The formula “%(formula)s” has no result. Open the file in a spreadsheet and save it again.",
                row.number,
                formula=cell[:40],
            )
        if _SPREADSHEET_ERROR.fullmatch(cell):
            raise Fault("A cell holds the spreadsheet's error %(value)s.", row.number, value=cell)
        cell = cell[1:] if cell.startswith("'") and NEEDS_APOSTROPHE.match(cell) else cell
        if column.meaning == "stats" and headings.health_comes_first(column.label):
            cell = fields.STATS.sub(r"\2/\1", cell[:40])
        if column.meaning == "ability":
            cells[_ABILITY + column.label] = cell
        elif column.meaning not in cells or fields.is_nothing(cells[column.meaning].strip()):
            cells[column.meaning] = cell
        elif column.meaning in _SEPARATORS and not fields.is_nothing(cell.strip()):
            cells[column.meaning] += _SEPARATORS[column.meaning] + cell
    return {key: cell for key, cell in cells.items() if key == "name" or not fields.is_nothing(fields.clean(cell[:40]))}


def meanings_in(row: Row, columns: Sequence[Column]) -> frozenset[str]:
    absent = {at for at, cell in enumerate(row.cells) if isinstance(cell, Absent)}
    return frozenset(column.meaning for at, column in enumerate(columns) if at not in absent)


def with_numbers_of(known: Card, cells: Cells, given: frozenset[str]) -> Cells:
    """The library's card supplies each number that the row has no column for."""
    is_spell = kind_in(cells.get("type", "")) == "spell"
    lacking = [one for one in _NUMBERS if one not in given and (one == "cost" or not (is_spell or "stats" in given))]
    return {one: str(value) for one in lacking if (value := getattr(known, one)) is not None} | cells


def is_total(cells: Cells, above: Sequence[RowCard]) -> bool:
    """Tell whether the row is a total of the rows above it.

    "Sum" is also Polish for catfish, so a row with that name, or with none, is a total only if its numbers add up.
    """
    name = fold(cells.get("name", "")[:20]).strip()
    word = _TOTAL.fullmatch(name)
    if "text" in cells or (name and not word) or len(above) < 2:
        return False
    if word and not word["also_a_name"]:
        return True
    given = [column for column in _NUMBERS if column in cells]
    return bool(given and above[-1].bare.name) and all(
        fields.whole_number(cells[column]) == sum(getattr(entry.bare, column) or 0 for entry in above)
        for column in given
    )


def deck_list_line(cells: Cells) -> str:
    """Turn a name and a count into a line of a deck list. Return "" if the row is a total or has no count."""
    name, copies = fields.clean(cells["name"][:200]), fields.whole_number(cells["copies"].strip("xX× "))
    if not copies or not name or _TOTAL.fullmatch(fold(name)):
        return ""
    return name if copies == 1 else f"{copies}x {name}"


def parse_row(cells: Cells, number: int, remarks: list[Fault]) -> RowCard:
    cells = dict(cells)
    if "definition" not in cells:
        cells |= {
            key: markup.strip_markup(cells[key][:400]) for key in ("name", "type", "tribe", *_NUMBERS) if key in cells
        }
    kind = kind_in(cells.get("type", ""))
    if kind == "other":
        raise Fault("A card of the type “%(type)s” is no minion or spell.", number, type=cells["type"][:40])
    if stats := fields.clean(cells.get("stats", "")[:40]).strip("-–/ "):
        if not (both := fields.STATS.fullmatch(stats)):
            raise Fault("Attack and health must look like 2/3, not “%(value)s”.", number, value=stats)
        cells["attack"], cells["health"] = both.groups()
    numbers = [fields.whole_number(cells[column]) for column in ("attack", "health") if column in cells]
    zeros = bool(numbers) and all(value == 0 for value in numbers)
    if kind == "spell" or (kind is None and zeros):
        if numbers and not (zeros and kind):
            remarks.append(Fault("This was read as a spell, without its attack and health.", number))
        cells["attack"] = cells["health"] = ""
    elif kind == "minion" and not numbers:
        raise Fault("This minion has no attack and health.", number)
    minion = bool(cells.get("health"))
    if minion and (
        cell_text.is_yes(cells.get("token", "")) or any(is_token(cells.get(key, "")) for key in _TOKEN_COLUMNS)
    ):
        if fields.whole_number(cells.get("cost", "")):
            remarks.append(Fault("This token can only be summoned, so its cost was left out.", number))
        cells["cost"] = ""
    cells["tribe"], cells["text"] = _tribes_and_text(cells, minion=minion)
    bare, text = fields.parse_card(cells, number)
    copies = fields.whole_number(cells.get("copies", "1").strip("xX× "))
    if copies is None:
        remarks.append(
            Fault("“%(value)s” is no number of copies, so a deck gets one.", number, value=cells["copies"][:40])
        )
    elif not copies:
        remarks.append(Fault("With 0 copies, this card goes into the library but not into a deck.", number))
    try:
        figure = fields.one_emoji(cells.get("figure", ""), number)
    except Fault as fault:
        figure = ""
        remarks.append(fault)
    exact, collectible = (
        _exact_definition(cells.get("definition", ""), bare, text),
        cell_text.is_yes(cells.get("collectible", "")),
    )
    return RowCard(bare, text, exact, 1 if copies is None else copies, figure, collectible)


def _tribes_and_text(cells: Cells, *, minion: bool) -> tuple[str, str]:
    """Return the tribes and the text. A column often mixes tribes with keywords, so each word is sorted separately."""
    tribes, text = cells.get("tribe", cells.get("type", "")), cells.get("text", "")
    keywords = [word for word in cell_text.split_parts(cells.get("keywords", "")[:400]) if not cell_text.is_no(word)]
    if minion and "definition" not in cells:
        words = [*tribes_in(tribes), *(word for word in keywords if cell_text.single_word_class(word, "tribe"))]
        misplaced = [word for word in words if cell_text.single_word_class(word, "keyword")]
        tribes = ", ".join(word for word in words if word not in misplaced)
        keywords = [word for word in keywords if word not in words and not is_token(word)] + misplaced
    abilities = [(key.removeprefix(_ABILITY), cell) for key, cell in cells.items() if key.startswith(_ABILITY)]
    return tribes, joined_text.join_columns(text, keywords, abilities, minion=minion) if keywords or abilities else text


def _exact_definition(definition: str, bare: Card, text: str) -> fields.Definition | None:
    try:
        exact = msgspec.json.decode(definition, type=fields.Definition) if definition else None
    except (msgspec.DecodeError, RecursionError):
        return None
    holds = exact and fields.clean_text(exact.text) == text and exact.card.kind == bare.kind
    return replace(exact, card=fields.with_face(fields.without_looks(exact.card), bare)) if exact and holds else None
