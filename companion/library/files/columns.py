"""Each column gets its meaning from its heading and its cells together, unless the player has chosen one."""

import re
from collections.abc import Mapping, Sequence

from companion.library.files import cell_text, headings, text_columns
from companion.library.files.fields import STATS, is_nothing, whole_number
from companion.library.files.sheet import Column, ColumnQuestion, Row
from companion.library.files.type_cells import is_token

_SAMPLED = 200
_NUMBERS = ("health", "attack", "cost")
_ASKED = ("name", "stats", *_NUMBERS)


def _letter(place: int) -> str:
    return (_letter(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)


def identify(
    header: Sequence[str], rows: Sequence[Row], chosen: Mapping[str, str]
) -> tuple[list[Column], list[ColumnQuestion]]:
    """Return the columns and the questions left for the player. A column with no heading is labelled by its letter."""
    columns: list[Column] = []
    for place in range(max([len(header), *(len(row.cells) for row in rows)])):
        label = " ".join("".join(header[place : place + 1]).split())[:60] or _letter(place)
        key = headings.words_of(label)
        taken = not key or any(key == column.key for column in columns)
        column = Column(f"{key} {place}" if taken else key, label, _sample_cells(rows, place))
        if found := headings.meaning_of("".join(header[place : place + 1])[:60]):
            column.looseness, column.headed = found
        columns.append(column)
    questions = _assign_by_heading(columns, rows)
    if header:
        _assign_by_contents(columns)
        # If there is a text column, cells beyond the header are overflow from it, not more columns.
        has_text = any(column.headed == "text" for column in columns)
        questions += text_columns.choose(columns[: len(header)] if has_text else columns, rows)
    for column in columns:
        if column.key in chosen and chosen[column.key] in ("", *headings.MEANINGS):
            column.meaning, column.guessed = chosen[column.key], False
    return columns, [one for one in questions if not any(column.key in chosen for column in one.columns)]


def _sample_cells(rows: Sequence[Row], place: int) -> dict[int, str]:
    """Sample the whole column, because a sorted file may start with hundreds of cards that have no text."""
    filled = [at for at, row in enumerate(rows) if place < len(row.cells) and row.cells[place]]
    cells = ((at, rows[at].cells[place].strip()) for at in filled[:: len(filled) // _SAMPLED + 1])
    return {at: cell for at, cell in cells if not is_nothing(cell)}


def _misfit(column: Column, health: Column | None) -> tuple[int, int]:
    """Score how badly a column suits its heading's meaning. The cells count first, and the heading breaks ties."""
    if not column.cells:
        return 3, column.looseness
    if column.headed == "name":
        return 2 * (column.share(str.isdigit) > 0.5), column.looseness
    if column.headed == "stats":
        return 2 * (column.share(lambda cell: bool(STATS.fullmatch(cell))) < 0.5), column.looseness
    if column.headed in _NUMBERS and column.share(lambda cell: whole_number(cell) is not None) < 0.5:
        return 2, column.looseness
    # Nearly every card that has Health has Attack too.
    sparse = column.headed == "attack" and health and len(column.cells) < 0.5 * len(health.cells)
    return int(bool(sparse)), column.looseness


def _alternate_columns(main: Column, columns: list[Column], rows: Sequence[Row]) -> list[Column]:
    """Find columns that are filled only where `main` is empty, as when JSON uses "attack" and "atk" by turns."""

    def filled(column: Column) -> set[int]:
        place = columns.index(column)
        return {at for at, row in enumerate(rows) if not is_nothing("".join(row.cells[place : place + 1]))}

    others = [one for one in columns if one is not main and one.headed == main.headed and one.looseness < 2]
    others = [one for one in others if _misfit(one, None)[0] == 0]
    if not others:
        return []
    taken, found = filled(main), []
    # A spell's "Power" is not Attack, because the spell has no Health.
    partner = {"attack": "health", "health": "attack"}.get(main.headed)
    partnered = {at for one in columns if one.headed == partner for at in filled(one)}
    for column in others:
        if not (own := filled(column)) & taken and (not partner or own <= partnered):
            taken |= own
            found.append(column)
    return found


def _assign_by_heading(columns: list[Column], rows: Sequence[Row]) -> list[ColumnQuestion]:
    first: dict[str, Column] = {}
    questions = []
    for meaning in dict.fromkeys((*_NUMBERS, *headings.MEANINGS)):
        named = [(_misfit(column, first.get("health")), column) for column in columns if column.headed == meaning]
        if meaning in ("text", "keywords") or not named:
            continue
        best = min(fit for fit, _ in named)
        equal = [column for fit, column in named if fit == best]
        first[meaning] = equal[0]
        alternates = _alternate_columns(equal[0], columns, rows) if meaning in _ASKED else []
        equal = [column for column in equal if column not in alternates]
        for column in equal if meaning == "tribe" else [equal[0], *alternates]:
            column.meaning, column.guessed = meaning, column.looseness == headings.LOOSEST
        if meaning in _ASKED and (rivals := [column for column in equal if column.cells != equal[0].cells]):
            questions.append(ColumnQuestion(meaning, [equal[0], *rivals]))
    if {"attack", "health", "stats"} <= first.keys():
        first["stats"].meaning = ""
    return [question for question in questions if question.columns[0].meaning]


def _assign_by_contents(columns: list[Column]) -> None:
    def free(pattern: str) -> list[Column]:
        return [
            column
            for column in columns
            if column.is_free
            and column.headed not in ("text", "keywords")
            and not cell_text.ability_named(column.label)
            if all(re.fullmatch(pattern, cell[:200], re.DOTALL) for cell in column.cells.values())
        ]

    def lacking(*meanings: str) -> list[str]:
        return [meaning for meaning in meanings if all(column.meaning != meaning for column in columns)]

    def guess(meanings: list[str], candidates: list[Column]) -> None:
        if len(meanings) == len(candidates):
            for meaning, column in zip(meanings, candidates, strict=True):
                column.meaning, column.guessed = meaning, True

    if len(lacking("attack", "health", "stats")) == 3:
        guess(["stats"], free(STATS.pattern))
    guess(lacking("cost", "attack", "health") if lacking("stats") else lacking("cost"), free(r"\d\d?([.,]0)?"))
    guess(lacking("name"), [column for column in free(r"[^\W\d][^.:]{0,79}")[:1] if column in columns[:2]])
    # Some files mark a token by giving "Token" as its rarity or set.
    unused = (column for column in columns if not column.meaning and not column.headed)
    marking = [one for one in unused if one.share(is_token) and not one.share(cell_text.is_yes)]
    guess(lacking("token"), marking[:1])
