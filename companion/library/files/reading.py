"""The reader turns a card file into cards, with a warning for everything that it leaves out or guesses."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from companion.cardtext.ambiguities import with_answer
from companion.cardtext.clauses.summons import summonable
from companion.cardtext.edition import EDITION
from companion.cardtext.reading import TextReading, read
from companion.cardtext.tribes import tribes_used
from companion.case_folding import loose
from companion.engine.cards import MAX_ANSWERS, Card
from companion.library import keyed_abilities
from companion.library.files import columns, decoding, delimited, fields, headings, json_lists, markup, rows, workbooks
from companion.library.files.faults import MAX_BYTES, MAX_CARDS, MAX_COLUMNS, Fault, too_large
from companion.library.files.headings import HEADER_WITHIN
from companion.library.files.rows import RowCard
from companion.library.files.sheet import Column, ColumnQuestion, Row, Sheet
from companion.library.files.type_cells import is_token
from companion.runtime.pacing import paced

MAX_WARNINGS_PER_KIND = 100
_SEARCHED_FOR_TRIBES = 2000  # Only this many texts are searched, so that a huge file's preview stays quick.
_MAX_TABLES = 200  # One sheet may hold this many tables.
_MAX_LISTED = 400  # A deck list in a card file may have this many rows.
_COUNT = re.compile(r"^\d+ ?x? | x ?\d+$")
_CHANGEABLE = {"cost", "attack", "health", "stats", "text", "keywords", "ability", "tribe", "figure"}

FindCard = Callable[[str], Card | None]  # This function returns the library's card of a given name.


class FileCard(NamedTuple):
    card: Card
    text: str
    copies: int = 1


class WarningGroup(NamedTuple):
    """A group lists the first warnings of one kind, and counts them all."""

    listed: list[Fault]
    total: int


@dataclass
class CardFile:
    """A card file holds the rows that were read and the warnings about the rest.

    A row's text is read only when its card is asked for, because that is the slow part.
    """

    encoding: str = ""  # A workbook has no encoding.
    entries: list[RowCard] = field(default_factory=list)
    warnings: list[Fault] = field(default_factory=list)
    warned: Counter[str] = field(default_factory=Counter)  # This counts warnings by message, including unlisted ones.
    questions: list[ColumnQuestion] = field(default_factory=list)
    columns: dict[str, Column] = field(default_factory=dict)
    summons: dict[str, Card] = field(default_factory=dict)
    tribes: frozenset[str] = frozenset()
    answers: Mapping[str, str] = field(default_factory=dict)  # The player's answers are stored by question key.
    list_table: str = ""  # A deck list found beside the cards is kept as tab-separated text.
    list_rows: list[str] = field(default_factory=list)  # These rows had only a name and a count.

    def reading(self, bare: Card, text: str) -> TextReading:
        """Read a text with the player's answers. One answer may raise another question, so the reading repeats."""
        for _ in range(MAX_ANSWERS):
            found = read(bare, text, self.summons, self.tribes)
            given = [one for one in found.questions if self.answers.get(one.key) in set(one.choices) - {one.answer}]
            if not given:
                break
            for question in given:
                bare = with_answer(bare, question.key, self.answers[question.key])
        return found

    def _read(self, bare: Card, text: str) -> Card:
        return self.reading(bare, text).card

    def card(self, entry: RowCard) -> FileCard:
        if entry.exact is None:
            card = self._read(entry.bare, entry.text)
        elif entry.exact.read_by == EDITION:
            card = entry.exact.card
        else:
            # A definition from another edition of the reader may hold misreadings, so its text is read again.
            card = keyed_abilities.reread_keeping_keyed(entry.exact.card, entry.text, self._read, entry.exact.read_by)
        return FileCard(replace(card, figure=entry.figure) if entry.figure else card, entry.text, entry.copies)

    def cards(self) -> list[FileCard]:
        return [self.card(entry) for entry in paced(self.entries)]

    def warnings_by_kind(self) -> list[WarningGroup]:
        """Group the warnings by kind. Kinds that made the reader skip a row come first."""
        kinds: dict[str, list[Fault]] = {}
        for warning in sorted(self.warnings, key=lambda one: not one.skips_row):
            kinds.setdefault(warning.message, []).append(warning)
        return [WarningGroup(listed, max(len(listed), self.warned[message])) for message, listed in kinds.items()]

    def learn_names(self, library: Mapping[str, Card], tribes: Collection[str]) -> None:
        """Collect the tribes and tokens that texts may name. Tokens are read twice, since one may summon another."""
        named = (tribe for entry in paced(self.entries) if not entry.exact for tribe in entry.bare.tribes)
        texts = list(dict.fromkeys(entry.text for entry in self.entries))[:_SEARCHED_FOR_TRIBES]
        self.tribes = frozenset((*tribes, *named, *(tribe for text in paced(texts) for tribe in tribes_used(text))))
        tokens = [entry for entry in paced(self.entries) if entry.bare.cost is None]
        self.summons = dict(library)
        for _ in range(2):
            self.summons = self.summons | summonable(self.card(entry).card for entry in paced(tokens))


def read_together(
    typed: Iterable[fields.TypedCard], library: Mapping[str, Card], tribes: Collection[str] = ()
) -> list[FileCard]:
    """Read typed cards whose texts may summon one another, as well as the library's tokens."""
    file = CardFile(entries=[RowCard(*one) for one in typed])
    file.learn_names(library, tribes)
    return file.cards()


def read_file(
    data: bytes,
    library: Mapping[str, Card] = {},
    encoding: str = "",
    chosen: Mapping[str, str] = {},
    tribes: Collection[str] = (),
    find_card: FindCard = lambda _: None,
) -> CardFile:
    """Read a file in this process, which is safe only for the host's own files. Players' files use `uploaded`."""
    file = entries_in(data, encoding, chosen, find_card)
    file.learn_names(library, tribes)
    return file


def entries_in(data: bytes, encoding: str, chosen: Mapping[str, str], find_card: FindCard) -> CardFile:
    """Read the file's rows, or raise `Fault` if it isn't a card file. `chosen` sets columns' meanings by their keys."""
    file = CardFile()
    sheets = [sheet for sheet in _sheets(data, encoding, file) if sheet.rows]
    if not sheets:
        raise Fault("The file is empty.")
    reader = _Reader(file, chosen, find_card)
    headed = [sheet for sheet in sheets if _has_header(sheet)]
    wanted = [sheet for sheet in headed if not sheet.hidden] or headed[:1] or sheets[:1]
    # Sheets of cards are read first, so that a deck list can be recognised by the names in it.
    for sheet in sorted(wanted, key=_may_be_a_list):
        reader.sheet_name = sheet.name if len(sheets) > 1 else ""
        reader.read(sheet)
    for sheet in (sheet for sheet in sheets if not any(sheet is one for one in wanted)):
        reader.sheet_name = sheet.name
        if sheet.hidden:
            reader.warn(Fault("This sheet is hidden, so it was not read."))
        elif not (_lists_cards(sheet, file) and reader.take_list([row.cells for row in sheet.rows])):
            reader.warn(Fault("This sheet has no header row, so it was not read."))
    if not file.entries and not any(warning.skips_row for warning in file.warnings) and not reader.lacks_columns:
        file.warnings.append(Fault("The file has no cards below its header."))
    return file


def _sheets(data: bytes, encoding: str, file: CardFile) -> list[Sheet]:
    if len(data) > MAX_BYTES:
        raise too_large()
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Fault("This is an old or password-protected Excel file. Save it as XLSX or CSV.")
    if data.startswith(b"%PDF"):
        raise Fault("This is a PDF. Its cards can be read on the camera's page.")
    if data.startswith(b"PK\x03\x04"):
        return workbooks.read_sheets(data)
    text, file.encoding = decoding.decode(data, encoding)
    file.warnings += decoding.encoding_warnings(text, file.encoding, guessed=not encoding)
    return [json_lists.read_sheet(text) if json_lists.looks_like_json(text) else delimited.read_sheet(text)]


def _has_header(sheet: Sheet) -> bool:
    return any(headings.is_header(row.cells) for row in sheet.rows[:HEADER_WITHIN])


def _is_called_a_deck(sheet: Sheet) -> bool:
    return bool(re.search(r"\b(deck|talia)", loose(sheet.name)))


def _may_be_a_list(sheet: Sheet) -> bool:
    return not any(
        (headings.meaning_of(cell[:60]) or (0, ""))[1] in ("attack", "stats", "text")
        for row in sheet.rows[:HEADER_WITHIN]
        for cell in row.cells
    )


def _lists_cards(sheet: Sheet, file: CardFile) -> bool:
    """Tell a deck list from notes. A list's sheet is named as a deck, or has a card's name in half of its rows."""
    names = {loose(entry.bare.name) for entry in file.entries if entry.bare.name}
    lines = [[_COUNT.sub("", loose(cell[:100])) for cell in row.cells[:3]] for row in sheet.rows[:HEADER_WITHIN]]
    return _is_called_a_deck(sheet) or 2 * sum(not names.isdisjoint(line) for line in lines) >= len(lines)


def _heads_a_list(cells: list[str]) -> bool:
    meanings = [(headings.meaning_of(cell[:60]) or (0, ""))[1] for cell in cells if cell.strip()]
    return sorted(meanings) == ["copies", "name"]


def _tables(sheet: Sheet) -> Iterator[tuple[list[str], list[Row]]]:
    """Yield each header with the rows below it. Rows above the first header come with an empty header."""
    header: list[str] = []
    below: list[Row] = []
    tables = 0
    for row in sheet.rows:
        numbered = any(map(str.isdigit, row.cells if header else row.cells[:5]))
        needed = min(3, headings.known_headings(header)) if header and not numbered else 2
        starts = not numbered and tables < _MAX_TABLES and headings.known_headings(row.cells) >= needed
        starts = starts or (not numbered and tables < _MAX_TABLES and _heads_a_list(row.cells))
        if header and not (below or numbered or starts) and (whole := headings.merge_second_row(header, row.cells)):
            header = whole
        elif starts and row.cells != header:
            yield header, below
            header, below, tables = row.cells, [], tables + 1
        elif not starts:
            below.append(row)
    yield header, below


def _row_excerpt(row: Row) -> str:
    return ", ".join(filter(None, (fields.clean(cell[:40]) for cell in row.cells[:8])))[:60]


class _Reader:
    def __init__(self, file: CardFile, chosen: Mapping[str, str], find_card: FindCard) -> None:
        self.file, self.chosen, self.find_card = file, chosen, find_card
        self.sheet_name = ""
        self.lacks_columns = False  # This is set when a header lacks a column that every card needs.
        # Each card maps to its index among the entries and the row where it first appeared.
        self._first: dict[object, tuple[int, str]] = {}

    def warn(self, fault: Fault, *, skips_row: bool = False) -> None:
        fault.sheet, fault.skips_row = self.sheet_name, skips_row
        self.file.warned[fault.message] += 1
        if self.file.warned[fault.message] <= MAX_WARNINGS_PER_KIND:
            self.file.warnings.append(fault)

    def read(self, sheet: Sheet) -> None:
        if sheet.too_wide:
            self.warn(Fault("Only the first %(limit)s columns were read.", limit=MAX_COLUMNS))
        for fault in sheet.faults:
            self.warn(fault, skips_row=True)
        if not _has_header(sheet):
            titled = not any(cell.strip().isdigit() for cell in sheet.rows[0].cells) and len(sheet.rows) > 1
            self._table(sheet, sheet.rows[0].cells if titled else [], sheet.rows[titled:], headed=False)
            return
        for header, below in _tables(sheet):
            if not header:
                for row in below:
                    self._skip(row)
            elif below:
                for table in headings.side_by_side(header):
                    own = [Row(row.number, row.cells[table]) for row in below if any(row.cells[table])]
                    self._table(sheet, header[table], own, headed=True)

    def take_list(self, lines: list[list[str]]) -> bool:
        """Keep the lines as the file's deck list and return True, unless the file already has one or has no cards."""
        if self.file.list_table or not self.file.entries or len(lines) > _MAX_LISTED:
            return False
        self.file.list_table = "\n".join("\t".join(map(fields.clean, cells)) for cells in lines)
        return True

    def _skip(self, row: Row) -> None:
        if any(map(str.isalnum, shown := _row_excerpt(row))):
            self.warn(Fault("“%(row_text)s” is no card.", row.number, row_text=shown), skips_row=True)

    def _known(self, cell: str) -> Card | None:
        name = fields.clean(markup.strip_markup(cell[:400]))
        return self.find_card(name) if name else None

    def _changes_known_cards(self, found: list[Column], below: list[Row]) -> bool:
        """Tell whether the table updates known cards, in which case it needs only the columns that it changes.

        A table of just names, counts and tribes or figures is a deck list instead.
        """
        sure = {column.meaning for column in found if not column.guessed}
        changed = sure & (_CHANGEABLE - {"tribe", "figure"} if "copies" in sure else _CHANGEABLE)
        places = [at for at, column in enumerate(found) if column.meaning == "name"]
        names = (cell for row in below for at in places for cell in row.cells[at : at + 1])
        return bool(changed) and any(map(self._known, names))

    def _table(self, sheet: Sheet, header: list[str], below: list[Row], *, headed: bool) -> None:
        found, questions = columns.identify(header, below, self.chosen)
        for question in questions:
            if all(asked.columns[0].key != question.columns[0].key for asked in self.file.questions):
                self.file.questions.append(question)
        meanings = {column.meaning for column in found}
        if meanings - {"", "cost"} == {"name", "copies"} and self.take_list([header, *(row.cells for row in below)]):
            return
        for column in found:
            if column.sample or column.meaning:
                self.file.columns.setdefault(column.key, column)
        missing_column = _missing_column_fault(meanings, headed=headed)
        if missing_column and not self._changes_known_cards(found, below):
            self.lacks_columns = True
            self.warn(missing_column)
            return
        # An unquoted text with a separator in it runs on past the header's last column.
        width = len(header) if sheet.separator and header and not any(c.meaning for c in found[len(header) :]) else 0
        for place, column in enumerate(found[: width or None]):
            if column.guessed:
                self.warn(
                    Fault("The meaning of the column “%(column)s” was guessed from its cells.", column=column.label)
                )
            elif not column.meaning and _holds_text(below, place):
                self.file.columns.setdefault(column.key, column)
                self.warn(Fault("The column “%(column)s” was ignored.", column=column.label))
        start = len(self.file.entries)
        defaults = {"token": "yes"} if is_token(sheet.name) else {}
        for row in below:
            remarks: list[Fault] = []
            try:
                overflows = width and any(map(str.strip, row.cells[width:]))
                cells = rows.cells_of(_rejoin_overflow(row, found[:width], sheet, remarks) if overflows else row, found)
                last = row is below[-1] and "definition" not in meanings
                if cells.keys() == {"name", "copies"} and (line := rows.deck_list_line(cells)):
                    self.file.list_rows.append(line)
                elif cells.keys() <= {"name", "copies"} or (last and rows.is_total(cells, self.file.entries[start:])):
                    self._skip(row)
                else:
                    given = rows.meanings_in(row, found)
                    if known := self._known(cells.get("name", "")):
                        cells = rows.with_numbers_of(known, cells, given)
                    elif missing_column:
                        raise Fault(
                            "“%(name)s” is not in the library, and a new card needs columns for all its numbers.",
                            row.number,
                            name=fields.clean(cells.get("name", "")[:80]) or _row_excerpt(row),
                        )
                    self._add(rows.parse_row(defaults | cells, row.number, remarks)._replace(columns=given), row.number)
                    for remark in remarks:
                        self.warn(remark)
            except Fault as fault:
                self.warn(fault, skips_row=True)
            if len(self.file.entries) > MAX_CARDS:
                raise Fault("The file has more than %(limit)s cards.", limit=MAX_CARDS)

    def _add(self, entry: RowCard, number: int) -> None:
        entries = self.file.entries
        identity = entry.bare.key if entry.bare.name else entry.exact.card if entry.exact else (entry.bare, entry.text)
        here = f"{number} {self.sheet_name}".strip()
        at, place = self._first.setdefault(identity, (len(entries), here))
        if at == len(entries):
            entries.append(entry)
            return
        first = entries[at]
        if first[:3] != entry[:3] and entry.precedence > first.precedence:
            entries[at], self._first[identity] = entry, (at, here)
            said = {"name": entry.bare.name, "other": place}
            self.warn(Fault("“%(name)s” is also a token in row %(other)s, which was skipped.", number, **said))
            return
        if first[:3] != entry[:3]:
            raise Fault(
                "“%(name)s” is also in row %(other)s, as a different card.", number, name=entry.bare.name, other=place
            )
        entries[at] = first._replace(
            copies=first.copies + entry.copies, collectible=first.collectible or entry.collectible
        )
        self.warn(Fault("This repeats row %(other)s, so the two are one card.", number, other=place))


def _holds_text(below: list[Row], place: int) -> bool:
    return any(not fields.is_nothing("".join(row.cells[place : place + 1]).strip()) for row in below)


def _missing_column_fault(meanings: set[str], *, headed: bool) -> Fault | None:
    if "cost" not in meanings and not headed:
        return Fault("No header row was found. It must name the columns: name, cost, attack, health, text.", 1)
    if "cost" not in meanings:
        return Fault("The header has no cost column. Name one “cost” or “koszt”.")
    if ("attack" in meanings) != ("health" in meanings):
        return Fault("The header needs both an attack and a health column (atak, zdrowie).")
    return None


def _rejoin_overflow(row: Row, headed: list[Column], sheet: Sheet, remarks: list[Fault]) -> Row:
    last = len(headed) - 1
    if headed[last].meaning != "text" or not row.cells[last].strip() or row.cells[last].strip().isdigit():
        raise Fault(
            "This row has more cells than the header. Put text with a separator in it between quotes.", row.number
        )
    remarks.append(Fault("The cells beyond the header were read as the rest of the text.", row.number))
    joint = sheet.separator + " " if sheet.separator in ",;" else "\n"
    return Row(row.number, [*row.cells[:last], joint.join(filter(str.strip, row.cells[last:]))])
