"""These functions choose the columns that make up a card's text. They tell rules from flavour text by the cells,
whatever the headings say.
"""

from collections.abc import Callable, Sequence
from statistics import fmean

from companion.library.files import cell_text, fields
from companion.library.files.sheet import Column, ColumnQuestion, Row

_READ = 30  # This many cells of each column are examined.
_SOME, _MOST = 0.3, 0.5
_SAME = 0.7  # Two columns that have this share of their terms in common say the same thing.

_VAGUE = ("description", "desc", "opis")

PairCells = Callable[[Column, Column], list[tuple[str, str]]]


def choose(columns: list[Column], rows: Sequence[Row]) -> list[ColumnQuestion]:
    def pair_cells(one: Column, other: Column) -> list[tuple[str, str]]:
        place = columns.index(other)
        return [(cell, "".join(rows[at].cells[place : place + 1]).strip()) for at, cell in one.some(_READ).items()]

    for column in columns:
        if column.headed == "keywords":
            # A loose heading such as "Traits" holds tribes if its cells have no game terms.
            tribes = column.looseness and not column.share(lambda cell: bool(cell_text.terms(cell)), _READ)
            column.meaning = "tribe" if tribes else "keywords"
        elif column.is_free and cell_text.ability_named(column.label) and not _is_code(column):
            column.meaning = "ability"
    free = [column for column in columns if column.is_free or (column.headed == "text" and not column.meaning)]
    rules = {column: column.share(cell_text.is_rules, _READ) for column in free}
    fitting = [column for column in free if rules[column] >= (_SOME if column.headed == "text" else _MOST)]
    with_abilities = [
        column for column in free if column in fitting or column.share(cell_text.is_ability_names, _READ) >= _MOST
    ]
    lists = [column for column in with_abilities if _lists_keywords(column)]
    texts = sorted(
        (column for column in fitting if column not in lists),
        key=lambda column: (_is_terse(column), column.headed != "text", -round(rules[column] * 2), column.looseness),
    )
    if not texts:
        texts = _fallback_text_columns(columns, [column for column in free if column not in lists], rules, lists)
    questions = _join(texts, pair_cells) if texts else []
    main = texts[0] if texts else None
    if main and not rules[main] and not questions:
        questions = [ColumnQuestion("text", [main, one]) for one in lists if one.headed == "text"][:1]
    for column in free:
        if column in lists and not (main and _lists_mentioned_keywords(pair_cells(column, main))):
            alone = column.headed == "text" and not main
            column.meaning, column.guessed = "text" if alone else "keywords", column.headed != "text"
        elif main and column.headed == "text" and column not in texts + lists and column.cells:
            # Another column headed as text is part of the text if both are numbered, like "Effect 1" and "Effect 2".
            # Otherwise the player is asked about it if it holds rules.
            if _numbered_alike(column, main):
                column.meaning = "text"
            elif rules[column] and not questions and not _is_terse(column):
                questions.append(ColumnQuestion("text", [main, column]))
    # Of two keyword lists with unknown headings, one may hold keywords that the card only mentions.
    unheaded = [one for one in lists if one.meaning == "keywords" and one.guessed and one.share(_has_keywords, _READ)]
    if any(not _numbered_alike(one, unheaded[0]) for one in unheaded[1:]):
        questions.append(ColumnQuestion("keywords", unheaded))
    return questions


def _has_keywords(cell: str) -> bool:
    return bool(cell_text.keywords(cell.replace("_", " ")))


def _is_code(column: Column) -> bool:
    """Tell whether the column holds a program's own notation for abilities, such as "draw: 1"."""
    return column.share(lambda cell: ":" in cell and not cell[0].isupper(), _READ) > _MOST


def _lists_keywords(column: Column) -> bool:
    """Tell whether all the rules in the column are just names of abilities."""
    return not column.share(lambda cell: cell_text.is_rules(cell) and not cell_text.is_ability_names(cell), _READ)


def _is_terse(column: Column) -> bool:
    """Tell whether every cell is a short label such as "Deal damage", with no number and no sentence."""

    def terse(cell: str) -> bool:
        short = len(cell.split()) < 3 or (len(cell.split()) < 5 and not cell_text.starts_with_effect(cell))
        return short and not any(mark in cell for mark in ".:0123456789")

    return column.share(terse, _READ) == 1


def _fallback_text_columns(
    columns: list[Column], rest: list[Column], rules: dict[Column, float], lists: list[Column]
) -> list[Column]:
    """Choose text columns when none reads as rules, because players should still see a text that the app can't read."""
    headed = [column for column in rest if column.headed == "text"]
    if any(column.headed == "text" for column in lists):
        headed = [column for column in headed if column.share(_has_terms, _READ) >= _MOST and not _is_terse(column)]
    elif lists or any(column.cells and column.meaning in ("keywords", "ability") for column in columns):
        # If other columns hold the abilities, a description with no game terms is flavour text.
        headed = [one for one in headed if one.key not in _VAGUE or one.share(_has_terms, _READ) >= _SOME]
    elif not headed:
        worded = [column for column in rest if column.share(lambda cell: sum(map(str.isalpha, cell)) > 2) == 1]
        return worded if len(worded) == 1 else []
    headed.sort(key=lambda column: (not column.cells, -rules[column], _is_terse(column), column.looseness))
    equal = (one for one in headed[1:] if one.cells and not _is_terse(one) and rules[one] == rules[headed[0]])
    return [*headed[:1], *equal]


def _has_terms(cell: str) -> bool:
    return bool(cell_text.terms(cell))


def _numbered_alike(one: Column, other: Column) -> bool:
    return one.label != other.label and one.key.rstrip("0123456789 ") == other.key.rstrip("0123456789 ")


def _lists_mentioned_keywords(pairs: list[tuple[str, str]]) -> bool:
    """Card databases list the keywords that a text mentions, and the card itself may not have them."""
    mentioned = [
        all(cell_text.terms(part) <= cell_text.terms(text) for part in cell_text.split_parts(cell))
        for cell, text in pairs
        if cell_text.is_ability_names(cell)
    ]
    return bool(mentioned) and fmean(mentioned) >= _SAME


def _join(texts: list[Column], pair_cells: PairCells) -> list[ColumnQuestion]:
    """Mark the columns that are parts of one text. Joining two wordings would make each effect happen twice."""
    main, rivals = texts[0], []
    main.meaning, main.guessed = "text", main.headed != "text"
    for column in texts[1:]:
        pairs = [pair for pair in pair_cells(column, main) if not fields.is_nothing(pair[1])]
        repeats = bool(pairs) and fmean(_overlap(*pair) for pair in pairs) >= _SAME
        if _numbered_alike(column, main) or not pairs:
            column.meaning, column.guessed = "text", column.headed != "text"
        elif column.cells == main.cells or _is_terse(column) or (repeats and column.headed != main.headed):
            continue
        else:
            rivals.append(column)
            if not repeats and column.headed == main.headed and column.share(cell_text.is_rules, _READ) >= _SOME:
                column.meaning = "text"
    return [ColumnQuestion("text", [main, *rivals])] if rivals else []


def _overlap(cell: str, other: str) -> float:
    terms, others = cell_text.terms(cell), cell_text.terms(other)
    return len(terms & others) / (min(len(terms), len(others)) or 1)
