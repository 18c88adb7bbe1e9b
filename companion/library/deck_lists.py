"""The parser turns a deck list, as deck trackers export it or people write it, into one name for each copy."""

import csv
import io
import re
from collections.abc import Callable
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from companion.case_folding import loose
from companion.engine.cards import MAX_NAME
from companion.engine.state import DECK_SIZE
from companion.library.files import decoding, delimited, json_lists, markup, workbooks
from companion.library.files.fields import clean, is_nothing, whole_number
from companion.problems import Malformed, OverLimit

MAX_LINES = 100
_MAX_ROWS = 4 * MAX_LINES  # A list has more rows than cards, because of its headings and comments.
_MAX_ROW = 300
MAX_BYTES = 200_000

_DECK_CODE = re.compile(r"(?:deck ?code:? *|kod(?: talii)?:? *)?(?:AAE[A-Za-z0-9+/=]{12,}|[A-Za-z0-9+/=]{40,})", re.I)
_COMMENTED_CARD = re.compile(r"#+ *(\d{1,3} ?[x×] .+)")
_TITLE = re.compile(r"(?:###|(?:deck name|deck|name|title|talia|nazwa talii|nazwa|tytuł) ?:) *(\S.*)", re.I)
_LABELLED = re.compile(r"(?:class|format|hero|author|year|total|klasa|bohater|autor|razem|suma|łącznie) ?:.*", re.I)
_SIZE = re.compile(r"(?:total|razem|suma|łącznie) \d+(?: \w+)?|.+ \(\d+ (?:cards|kart[ya]?)\)", re.I)
_COMMENT_OR_DIVIDER = re.compile(r"(?:#|//|```).*|[\W_]+|(?:[-=*_~]{2,}.*[-=*_~]{2,}|\[[^\]]*\]):?|.*:|https?://\S+")
_SECTION = re.compile(
    r"(?:\d+ )?(?:(?:main ?)?(?:deck|board)(?: ?list)?|main|cards|minions|creatures|units|spells|weapons|lands|instants"
    r"|sorceries|other|neutrals?|(?:class|neutral) cards|talia|karty|poddani|poddanych|stronnicy|stwory|czary|czarow"
    r"|zaklecia|bronie|inne|neutralne|(?:cost|koszt|mana) \d+|\d+ (?:cost|mana|many|drops?|krysztal\w*))"
    r"(?: ?\(\d+.*\)| \d+)?"
)
_SIDEBOARD = re.compile(r"(?:side ?board|side ?deck|maybe ?board|tokens|rezerwa|zetony|tokeny)(?: ?\(?\d+\)?)?")
_NAME_HEADING = re.compile(r"(?:card ?)?name|card|nazwa(?: karty)?|karta")
_COUNT_HEADING = re.compile(r"count|qty|quantity|copies|amount|ilosc|liczba|sztuk|szt|kopie|kopii")
_TOTAL = re.compile(r"(?:grand )?totals?|razem|suma|lacznie|ogolem")
_BULLET = re.compile(r"(?:[-–—*+>•◦▪●·‣☐✓] *(?:\[[ xX]?\] *)?|\d{1,3}[.)] *(?=\D))")
_QUOTED = re.compile(r"[\"“„'‘«*_`]+(.+?)[\"”“'’»*_`]+")
_BOLD = re.compile(r"(\*\*|__)(\S.*?)\1")
_COUNT_BEFORE = re.compile(
    r"(?:(\d{1,3})(?: ?(?:[xX×*]|szt\.?)? (?:[-–:=] )?|: )|[xX×](\d{1,3}) |(\d{1,3})(?:×|x(?=\w)))(.+)"
)
_COUNT_AFTER = re.compile(
    r"(.+?)(?: [-–] | |(?=[×(]))(?:\(?[xX×*] ?(\d{1,3})\)?|\(?(\d{1,3}) ?(?:[xX×]|szt\.?)\)?)"
    r"|(.+?)(?: [-–=]|:) (\d)"
)
_NUMBER_CELL = re.compile(r"[x×]?(\d{1,3})[x×]?")
_COST = re.compile(r"[(\[]\d{1,2}[)\]] *(?=\S)")
_SET_CODE = re.compile(
    r"\[[A-Z0-9:_-]{2,12}\] +| +(?:\([A-Z][A-Z0-9_-]{1,9}\)|\(\d[A-Z0-9]*[A-Z]\d*\)|\[[\w:-]{2,12}\])"
    r"(?: #?[\w-]{0,4}\d\w?★?)?(?: \*\w+\*)?$"
)
_COMMENT = re.compile(r" +(?:#|//) .*")

_BRACKET = re.compile(r"(.*[^ ]) ?(?:\(([^()]+)\)|\[([^\[\]]+)\])( #?\d{2,4}| #\d)?")
_NUMBER_OR_COST = re.compile(r"((?:cost|koszt|mana):? )?(\d\d?)( ?(?:man[ay]|crystals?|kryszta\w+|💎))?", re.I)
_LABEL = re.compile(r"([^:,;\t]{1,40}):\**\s+(\S.*)")
_DESCRIBED = re.compile(
    r"(.*[^ ] ?\(\d\d?\))(?: [-–—] |: )[^\W\d](?!\d).+|(.*[^\s,–—-]),?(?: [-–—])? [(\[]?\d\d?/\d\d?[)\]]?"
)
_TIMES = re.compile(r"\d ?(?:[x×*]|szt)(?![a-z])|[x×*] ?\d", re.I)
_STATED_COST = re.compile(r"(?:cost|koszt|mana) (\d\d?)\b.*|(\d\d?) (?:cost|mana|many|drops?|krysztal\w*)\b.*")
_STATED_SIZE = re.compile(r"(?:total|razem|suma|lacznie):? (\d{1,3})\b.*|.*\((\d{1,3})(?: cards| kart[ya]?)?\)")
_COST_HEADING = re.compile(r"(?:mana )?cost|mana|koszt(?: many)?")
_OPEN_BRACKET, _CLOSES = re.compile(r"[(\[][^()\[\]]*$"), re.compile(r"[^(\[]*[)\]]")
_CONJUNCTIONS = ("and", "i", "oraz", "&")
_AND = re.compile(rf"(?:(.+) )?(?:{'|'.join(_CONJUNCTIONS)}) (.+)")
_USUAL_COPIES, _MOST_COPIES = 2, 4

IsKnown = Callable[[str], bool]
CostOf = Callable[[str], int | None]


class _Line(NamedTuple):
    """A parsed line keeps what is in brackets apart from the name, because only the whole list shows its meaning."""

    row: str
    name: str
    copies: int | None
    number: int | None  # The number in brackets is either the cost or the number of copies.
    remark: str  # Words in brackets are either the card's set or the end of its name.


class DeckList(NamedTuple):
    names: list[str]  # A name appears once for each copy.
    title: str
    skipped: list[str]  # These lines were taken for headings, comments or a sideboard.
    guess: str = ""  # This is "copies" or "costs" if the meaning of the numbers in brackets was guessed.
    divided: bool = False  # A line was split at a comma or an "and" that may be part of a name.


def require_size(size: int) -> None:
    if size > MAX_LINES:
        raise OverLimit("A deck's list holds at most %(limit)s cards.", limit=MAX_LINES)


def text_of(data: bytes) -> str:
    """Return a list file's text. A workbook's first sheet and a JSON list become tab-separated rows."""
    if len(data) > MAX_BYTES:
        raise OverLimit("A deck's list takes at most %(limit)s kB.", limit=MAX_BYTES // 1000)
    if data.startswith(b"PK\x03\x04"):
        sheets = workbooks.read_sheets(data)
    elif json_lists.looks_like_json(text := decoding.decode(data)[0]):
        sheets = [json_lists.read_sheet(text)]
    else:
        return text
    out = io.StringIO()
    rows = next((sheet.rows for sheet in sheets if sheet.rows), [])[: _MAX_ROWS + 1]
    csv.writer(out, delimiter="\t").writerows(map(clean, row.cells) for row in rows)
    return out.getvalue()


def read(text: str, known: IsKnown = lambda _: False, cost_of: CostOf = lambda _: None) -> DeckList:
    """Parse a deck list. A name that is `known` is taken as it stands, even if it looks like a count or a heading."""
    known = cache(known)
    rows = _with_bare_numbers_settled(_rows(text, known), known)
    lines: list[_Line] = []
    title, skipped, in_sideboard = "", [], False
    costs: dict[str, int] = {}  # A heading such as "2 mana" gives the cost of the cards under it.
    sizes: list[int] = []
    cost = None
    for row in rows:
        if commented := _COMMENTED_CARD.fullmatch(row):
            row = commented[1]
        if not known(row) and _is_heading(row):
            title = title or ((named := _TITLE.fullmatch(row)) and named[1]) or ""
            heading = loose(row).strip("#/*=[]_ ")
            in_sideboard = bool(_SIDEBOARD.fullmatch(heading)) or (in_sideboard and not _SECTION.fullmatch(heading))
            stated = _STATED_COST.fullmatch(heading)
            cost = int(stated[1] or stated[2]) if stated else None
            if not in_sideboard and (size := _STATED_SIZE.fullmatch(heading)):
                sizes.append(int(size[1] or size[2]))
            skipped += [row] if any(map(str.isalnum, row)) else []
        elif in_sideboard or row.startswith("SB:") or (line := _parse_line(row, known)).copies == 0:
            skipped.append(row)
        else:
            lines.append(line)
            costs |= {} if cost is None else {line.name: cost}
    settled, guess = _with_numbers_settled(lines, known, cache(lambda name: costs.get(name, cost_of(name))), sizes)
    names: list[str] = []
    for name, copies in settled:
        if len(name) > MAX_NAME:
            raise Malformed("“%(name)s…” is too long to be a card's name.", name=name[:30])
        names += [name] * copies
        require_size(len(names))
    if not names and any(map(_DECK_CODE.fullmatch, rows)):
        raise Malformed("A deck code holds no names. Paste the whole list that comes with it.")
    return DeckList(names, title[:MAX_NAME], skipped, guess, _was_divided_in_doubt(text, names, known))


def as_one_name(first: str, second: str) -> list[str]:
    """Return the single names that could have been split into these two neighbouring names."""
    return [f"{first}, {second}", *(f"{first} {word} {second}" for word in _CONJUNCTIONS)]


def _was_divided_in_doubt(text: str, names: list[str], known: IsKnown) -> bool:
    """Tell whether an unknown name such as "Hide and Seek" or "Ida, Queen of Geese" may have been split in two."""
    return any(
        any(f"{first} {word} {second}" in text for word in _CONJUNCTIONS)
        or (f"{first}, {second}" in text and _is_one_name(f"{first}, {second}", known))
        for first, second in pairwise(names)
        if not known(first) and not known(second)
    )


def _with_numbers_settled(
    lines: list[_Line], known: IsKnown, cost_of: CostOf, sizes: list[int]
) -> tuple[list[tuple[str, int]], str]:
    """Return each name with its copies, and what was guessed. `sizes` are the card counts that headings state."""
    if _counts_are_costs(lines, cost_of):
        lines = [line._replace(copies=1) for line in lines]
    numbered = [line for line in lines if line.number is not None]
    fits = [cost_of(line.name) == line.number for line in numbered if cost_of(line.name) is not None]
    lead = fits.count(True) - fits.count(False)
    as_costs = sum(line.copies or 1 for line in lines)
    as_copies = sum(line.copies or line.number or 1 for line in lines)
    # The sections' sizes add up to the deck's size, unless one of them is already the total.
    stated = sum(sizes) if sum(sizes) in (as_costs, as_copies) else max(sizes, default=DECK_SIZE)
    all_costs = lead > 0 or as_costs == stated
    all_costs |= any(line.copies or not 0 < (line.number or 0) <= _MOST_COPIES for line in numbered)
    all_copies = as_copies == stated
    likely_costs = not lead and any((line.number or 0) > _USUAL_COPIES for line in numbered)
    sets = 2 * sum(bool(line.remark or _SET_CODE.search(line.row)) for line in lines) > len(lines)
    settled = []
    for line in lines:
        name = line.name if sets or known(line.name) else f"{line.name} {line.remark}".strip()
        if line.copies or not line.number or all_costs:
            copies = line.copies or 1
        elif all_copies:
            copies = line.number
        elif cost_of(line.name) == line.number:
            copies = line.number if lead < 0 and line.number <= _USUAL_COPIES else 1
        else:
            copies = 1 if likely_costs and not known(line.name) else line.number
        settled.append((name, copies))
    if all_costs or all_copies or as_costs == as_copies or (fits and not any(fits)):
        return settled, ""
    if sum(copies for _, copies in settled) == as_costs:
        return settled, "costs"
    return settled, "copies" if len(numbered) == len(lines) else ""


def _counts_are_costs(lines: list[_Line], cost_of: CostOf) -> bool:
    """In "Ram - 4" or "Ram,4", the number is a count unless it is the cost of every card that is known."""
    if len(lines) < 2 or any(not line.copies or line.number is not None or _TIMES.search(line.row) for line in lines):
        return False
    priced = [(line.copies or 0, cost) for line in lines if (cost := cost_of(line.name)) is not None]
    return len(set(priced)) > 1 and all(count == cost for count, cost in priced) and max(priced)[0] > _USUAL_COPIES


def _rows(text: str, known: IsKnown) -> list[str]:
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) > _MAX_ROWS:
        require_size(len(lines))
    if (table := _table_rows(text)) is not None:
        return table
    if len(lines) > 2 and re.fullmatch(r"={3,}|-{3,}", lines[1].strip()):
        top = clean(lines[0][:_MAX_ROW])
        if not known(_parse_line(top, known).name) and not _is_heading(top) and _parse_line(top, known).name == top:
            lines[0] = f"### {top}"
    lines = _with_wrapped_lines_joined(lines, known)
    if len(lines) == 1 and not _split_label(lines[0], known):
        whole = known(clean(lines[0][:_MAX_ROW])) or _is_table_row(lines[0]) or _is_one_name(lines[0], known)
        lines = lines if whole else _split_names(lines[0], known)
    else:
        runs = all(_is_run_of_names(line) or _is_heading(line[:_MAX_ROW]) for line in lines)
        lines = [row for line in lines for row in _names_on(line, known, runs=runs)]
    if len(lines) > _MAX_ROWS:
        require_size(len(lines))
    lines = [line[:_MAX_ROW] for line in lines]
    return [row for row in (clean(markup.strip_markup(_from_cells(line))) for line in lines) if row]


def _with_wrapped_lines_joined(lines: list[str], known: IsKnown) -> list[str]:
    """Join a section's line that ends with a comma to the next line."""
    joined: list[str] = []
    for line in lines:
        wrapped = joined and joined[-1].rstrip().endswith(",") and ":" not in line and not _is_heading(line[:_MAX_ROW])
        if wrapped and len(joined[-1]) < _MAX_ROW * 10 and _split_label(joined[-1], known):
            joined[-1] += f" {line}"
        else:
            joined.append(line)
    return joined


def _names_on(line: str, known: IsKnown, *, runs: bool) -> list[str]:
    """Split a line into one row for each card. `runs` is true if every line of the list has several names."""
    if labelled := _split_label(line, known):
        label, rest = labelled
        names = _split_names(rest if known(rest) or "," in rest else rest.replace(" / ", "|"), known)
        if _SIDEBOARD.fullmatch(loose(label)):
            return [f"# {label}: {rest}"]
        return [f"{label}:", *names]
    if _is_heading(line[:_MAX_ROW]) or _is_table_row(line) or "," not in line or known(_parse_line(line, known).name):
        return [line]
    names = _split_names(line, known)
    return names if runs or all(known(_parse_line(name, known).name) for name in names) else [line]


def _split_label(line: str, known: IsKnown) -> tuple[str, str] | None:
    """Split a line such as "Minions: Ram, Ewe" into the section's label and its cards, or return None."""
    found = _LABEL.fullmatch(line.strip())
    if not found or found[1].isdigit() or found[2].isdigit() or known(_parse_line(line, known).name):
        return None
    label, rest = found[1].strip("*_•- "), found[2]
    if label.startswith(("#", "//", "SB")) or _LABELLED.fullmatch(f"{label}:") or _SIZE.fullmatch(f"total {rest}"):
        return None
    section = any(pattern.fullmatch(loose(label)) for pattern in (_SECTION, _SIDEBOARD)) and not _TITLE.fullmatch(line)
    names = _split_names(rest, known)
    listing = len(names) > 2 or (len(names) > 1 and not _is_one_name(rest, known) and not _is_table_row(rest))
    return (label, rest) if section or listing else None


def _is_one_name(line: str, known: IsKnown) -> bool:
    """Take a line with one comma for one name, as in "Ida, Queen of Geese", unless its halves look like two cards."""
    if line.count(",") != 1 or any(mark in line for mark in "\t;|"):
        return False
    first, second = (_parse_line(clean(half[:_MAX_ROW]), known) for half in line.split(","))
    if known(first.name) or known(second.name) or first.number or first.remark or (first.copies and second.copies):
        return False
    counted = second.copies and not _COUNT_BEFORE.fullmatch(second.row)
    titled = any(word.islower() for word in second.name.split()[:-1]) and first.name.istitle()
    return bool(counted or titled or (first.copies and _COUNT_BEFORE.fullmatch(first.row)))


def _with_bare_numbers_settled(rows: list[str], known: IsKnown) -> list[str]:
    """Decide from the whole list whether the 3 in "3 Ram" is a line number, and the 2 in "Ram 2" a count."""
    listed = [row for row in rows if known(row) or not _is_heading(row)]
    if any(map(known, listed)):
        return rows
    if len(listed) > 3 and all(re.match(rf"{n}x? ", row) for n, row in enumerate(listed, 1)):
        return [row.partition(" ")[2] if row in listed else row for row in rows]
    names = {
        row[:-2]
        for row in listed
        if re.fullmatch(r"\D.* [1-4]", row) and _parse_line(row, known).name.endswith(row[-2:])
    }
    if len(names) == len(listed) > 1:
        return [f"{row[:-2]} x{row[-1]}" if row in listed else row for row in rows]
    return rows


def _cells(line: str, separator: str) -> list[str]:
    return [clean(cell) for cell in next(csv.reader([line[:20_000]], delimiter=separator, skipinitialspace=True))]


def _is_table_row(line: str) -> bool:
    return any(_NUMBER_CELL.fullmatch(cell.strip()) for cell in re.split(r"[\t,;|]", line[:_MAX_ROW]))


def _is_run_of_names(line: str) -> bool:
    """A run of names needs two commas, because a single comma may be part of a name."""
    return line.count(",") > 1 and not _is_table_row(line)


def _split_names(line: str, known: IsKnown) -> list[str]:
    """Split a line into names. A known name stays whole even if it contains a comma."""
    separator = next((mark for mark in "\t;|" if mark in line), ",")
    names: list[str] = []
    for piece in _cells(line, separator)[: _MAX_ROWS + 1]:
        whole = f"{names[-1]}, {piece}"[:_MAX_ROW] if names and separator == "," else ""
        bracketed = whole and _OPEN_BRACKET.search(names[-1]) and _CLOSES.match(piece)
        epithet = (
            whole and piece.startswith("the ") and names[-1].istitle() and not known(_parse_line(piece, known).name)
        )
        if bracketed or epithet or (whole and known(_parse_line(whole, known).name)):
            names[-1] = whole
        else:
            names.append(piece)
    if (
        len(names) > 1
        and (last := _AND.fullmatch(names[-1][:_MAX_ROW]))
        and not known(_parse_line(last[0], known).name)
    ):
        halves = [half for half in last.groups() if half]
        cards = [_parse_line(half, known) for half in halves]
        # Halves that are written differently, as in "2x Hide and Seek" or "Fire and ice", are one name.
        alike = len({(card.copies is None, card.number is None, card.name[:1].islower()) for card in cards}) == 1
        if alike or any(known(card.name) for card in cards):
            names[-1:] = halves
    return names


def _table_rows(text: str) -> list[str] | None:
    """Rewrite a table's card rows as "2x Name" and its other rows as comments. Return None if it has no header."""
    sheet = delimited.read_sheet(text)
    rows = [[clean(markup.strip_markup(cell[:_MAX_ROW])) for cell in row.cells] for row in sheet.rows[:_MAX_ROWS]]
    top = next((at for at, row in enumerate(rows[:10]) if any(map(_NAME_HEADING.fullmatch, map(loose, row)))), None)
    if top is None or len(rows[top]) < 2:
        return None
    if sheet.faults:
        raise sheet.faults[0]
    lines = [f"# {' '.join(row)}".strip() for row in rows[:top]]
    for row in rows[top + 1 :]:
        named = list(zip(map(loose, rows[top]), row, strict=False))
        name = next((cell for heading, cell in named if _NAME_HEADING.fullmatch(heading)), "")
        count = next((cell for heading, cell in named if _COUNT_HEADING.fullmatch(heading)), "")
        alone = sum(map(bool, row)) == 1 and _is_heading(name)
        if row == rows[top] or alone or not any(map(str.isalnum, name)) or _TOTAL.fullmatch(loose(name)):
            lines.append(name if alone else f"# {' '.join(row)}".strip())
        elif (copies := 1 if is_nothing(count) else whole_number(count.strip("xX× "))) is None:
            raise Malformed("“%(value)s” is no number of copies of “%(name)s”.", value=count[:30], name=name[:30])
        else:
            require_size(copies)
            cost = next((whole_number(cell) for heading, cell in named if _COST_HEADING.fullmatch(heading)), None)
            number = _parse_line(name, lambda _: False).number
            counted = not count and cost is not None and number and number != cost and number <= _USUAL_COPIES
            lines.append(f"{number if counted else copies}x {name}")
    return lines


def _from_cells(line: str) -> str:
    """Rewrite a row of a table that has no header. A single number beside the name is taken for its count."""
    separator = next((mark for mark in "\t;|," if mark in line.strip()), ",")
    cells = _cells(line, separator)
    numbers = [match[1] for cell in cells if (match := _NUMBER_CELL.fullmatch(cell))]
    words = [cell for cell in cells if cell and not _NUMBER_CELL.fullmatch(cell)]
    if len(cells) == 1 and _NAME_HEADING.fullmatch(loose(line)):
        return ""
    if words and len(numbers) == 1 and not line.startswith("#"):
        return f"{numbers[0]}{'x' if _TIMES.search(line) else ':'} {words[0]}"
    return words[0] if words and (numbers or separator == "\t") else line


def _is_heading(row: str) -> bool:
    return any(
        pattern.fullmatch(row) for pattern in (_DECK_CODE, _TITLE, _LABELLED, _SIZE, _COMMENT_OR_DIVIDER)
    ) or any(pattern.fullmatch(loose(row)) for pattern in (_SECTION, _SIDEBOARD))


def _parse_line(row: str, known: IsKnown) -> _Line:
    """Strip bullets, counts and brackets one at a time, until a known name is left or nothing more comes off."""
    name, copies, number, remark = row[:_MAX_ROW], None, None, ""
    for _ in range(10):
        if known(name):
            break
        if (bare := _strip_decoration(name)) != name:
            name = bare
        elif copies is None and (counted := _COUNT_BEFORE.fullmatch(name)):
            name, copies = counted[4], int(counted[1] or counted[2] or counted[3])
        elif copies is None and (counted := _COUNT_AFTER.fullmatch(name)):
            name, copies = counted[1] or counted[4], int(counted[2] or counted[3] or counted[5])
        elif described := _DESCRIBED.fullmatch(name):
            name = described[1] or described[2]
        elif not (bracket := _BRACKET.fullmatch(name)):
            break
        elif number is None and (inside := _NUMBER_OR_COST.fullmatch(bracket[2] or bracket[3])):
            name, number = bracket[1].removesuffix(" -"), int(inside[2])
            number = 0 if inside[1] or inside[3] else number  # A number labelled as a cost can't be a count.
        elif not remark:
            name, remark = bracket[1], name[bracket.end(1) :].strip()
        else:
            break
    return _Line(row, name, copies, number, remark)


def _strip_decoration(name: str) -> str:
    if (plain := _BOLD.sub(r"\2", name)) != name:
        return plain
    if quoted := _QUOTED.fullmatch(name):
        return quoted[1].strip() or name
    mark = _BULLET.match(name) or _COST.match(name)
    bare = name[mark.end() :] if mark else _SET_CODE.sub("", _COMMENT.sub("", name)).rstrip(",;")
    return bare.strip() or name
