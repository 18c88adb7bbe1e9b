"""In a review, the player checks and corrects a scan's cards before they are saved to the library."""

from dataclasses import dataclass, field
from typing import Literal

from msgspec.structs import replace

from companion.case_folding import fold
from companion.engine.cards import Card
from companion.library import card_editing, decks
from companion.library.files import fields, importing
from companion.library.files.reading import FileCard, read_together
from companion.problems import Malformed, Problem, Stale
from companion.runtime.pacing import paced
from companion.scan import pictures, played_card_match, unsaved_scans
from companion.scan.library_match import LibraryMatcher, disagreements
from companion.scan.reader_messages import NUMBERS, Reading
from companion.scan.unsaved_scans import Scan
from companion.storage import stored_versions
from companion.storage.card_keys import fingerprint
from companion.storage.database import Database
from companion.storage.records import KnownCard

TYPED = ("name", *NUMBERS, "text", "tribe")
TICKED = ("left_out", "no_cost", "spell", "own", "same_card")


@dataclass
class ReviewRow:
    number: int
    reading: Reading
    entered: dict[str, str]
    unsure: list[str]  # The reader was unsure of these fields, and the player hasn't changed them.
    known: KnownCard | None = None
    differences: list[str] = field(default_factory=list)
    repeats: "ReviewRow | None" = None
    asks: Literal["no_cost", "spell", None] = None  # The player must confirm this to explain a missing number.
    problem: Problem | None = None
    typed: fields.TypedCard | None = None
    card: Card | None = None
    played: KnownCard | None = None  # The photo is meant to show this played card.
    mismatch: played_card_match.Mismatch | None = None

    @property
    def consent(self) -> str:
        """The checkbox that overwrites the played card sends this value, so a tick expires if that card changes."""
        return fingerprint(self.played.card) if self.played else ""

    @property
    def keeps_known(self) -> bool:
        return self.known is not None and not self.entered["own"]

    @property
    def is_included(self) -> bool:
        return not self.entered["left_out"] and self.repeats is None

    @property
    def blocks_saving(self) -> bool:
        unconfirmed = self.asks is not None and not self.entered[self.asks]
        unready = not self.keeps_known and (self.problem is not None or unconfirmed)
        unwanted = self.mismatch == "kind" or (self.mismatch is not None and self.entered["same_card"] != self.consent)
        return self.is_included and (unready or unwanted)


def _as_field(value: object) -> str:
    return "" if value is None else str(value)


def _row(scan: Scan, number: int, reading: Reading, find_match: LibraryMatcher) -> ReviewRow:
    read = {name: _as_field(getattr(reading, name)) for name in TYPED} | dict.fromkeys(TICKED, "")
    values = scan.edits.get(number, read)
    row = ReviewRow(number, reading, values, [name for name in reading.unsure if values[name] == read[name]])
    numbers = {name: fields.whole_number(values[name]) for name in NUMBERS}
    now = replace(reading, name=values["name"], text=values["text"], unsure=tuple(row.unsure), **numbers)
    row.known = find_match(now)
    if row.known and row.known.id == scan.card_id:
        row.known = None
    row.differences = disagreements(now, row.known) if row.known else []
    cells = {name: values[name] for name in TYPED}
    as_read = values["name"] == read["name"] and (values["name"].isascii() or not row.differences)
    if row.known and as_read and fold(row.known.card.name or "") == fold(values["name"]):
        # The library's spelling is used, because diacritics are often misread.
        cells["name"] = row.known.card.name or ""
    try:
        row.typed = fields.parse_card(cells)
    except Problem as problem:
        row.problem = problem
        return row
    if row.typed.bare.cost is None:
        row.asks = "no_cost"
    elif row.typed.bare.kind == "spell" and {"attack", "health"} & set(row.unsure):
        row.asks = "spell"
    return row


def _mark_repeats(rows: list[ReviewRow]) -> None:
    """Mark the cards that appear more than once, as they do when photos overlap or a print sheet repeats them."""
    first: dict[str, ReviewRow] = {}
    for row in rows:
        card = row.known.card if row.known and row.keeps_known else row.typed and row.typed.bare
        if row.entered["left_out"] or not card or not card.name:
            continue
        earlier = first.setdefault(card.key, row)
        clash = (name for name in NUMBERS if name not in (*row.unsure, *earlier.unsure))
        if earlier is not row and not row.keeps_known and any(row.entered[n] != earlier.entered[n] for n in clash):
            row.problem = Malformed("An earlier card has this name and other numbers. Rename one, or leave it out.")
        elif earlier is not row:
            row.repeats = earlier


def _played(db: Database, scan: Scan) -> KnownCard:
    """Return the played card. If it has no name, it gets the one that the player typed for it."""
    played = card_editing.require_card(db, scan.card_id)
    return replace(played, card=replace(played.card, name=played.card.name or scan.typed_name or None))


def rows_of(db: Database, scan: Scan) -> list[ReviewRow]:
    """Build a row for each of the scan's cards.

    This function lets other requests run, so it must not be called inside a transaction.
    """
    as_read, find_match = list(scan.readings), LibraryMatcher(db)
    played = _played(db, scan) if scan.card_id else None
    readings = [played_card_match.filled_in(reading, played.card) for reading in as_read] if played else as_read
    rows = [_row(scan, number, reading, find_match) for number, reading in paced(enumerate(readings))]
    _mark_repeats(rows)
    new = [(row, row.typed) for row in rows if row.typed and row.is_included and not row.keeps_known]
    read = read_together([typed for _, typed in new], card_editing.summonable_cards(db), card_editing.tribes(db))
    by_words = {(one.card.name, one.text, one.card.cost, one.card.attack, one.card.health): one.card for one in read}
    for row, (bare, text) in new:
        row.card = by_words.get((bare.name, text, bare.cost, bare.attack, bare.health), bare)
    for row in rows:
        row.played = played
        if played and (row.card or row.keeps_known):
            saved = _as_saved(row)
            row.mismatch = played_card_match.mismatch(played, as_read[row.number], saved.card, saved.text)
    return rows


def _as_saved(row: ReviewRow) -> FileCard:
    """Return the card that saving the row would store, without the photo's picture."""
    if row.known and row.keeps_known:
        return FileCard(row.known.card, row.known.text)
    assert row.card is not None
    assert row.typed is not None
    card, text = row.card, row.typed.text
    if row.played and not text and card.kind == row.played.card.kind:
        tribes = card.tribes or row.played.card.tribes
        return FileCard(replace(fields.with_face(row.played.card, card), tribes=tribes), row.played.text)
    return FileCard(card, text)


def _with_picture(db: Database, scan: Scan, row: ReviewRow) -> FileCard:
    saved = _as_saved(row)
    picture = None if row.keeps_known and saved.card.picture else unsaved_scans.picture(db, scan, row.number)
    if picture is None:
        return saved
    pictures.store(db, picture)
    return FileCard(replace(saved.card, picture=picture.id), saved.text)


def save(db: Database, scan: Scan, rows: list[ReviewRow]) -> importing.ImportResult:
    if scan.deck:
        decks.require_room(db)
    found = [_with_picture(db, scan, row) for row in paced(rows) if row.is_included]
    return importing.store(db, found, scan.deck, cause="scan")


def save_over_played(db: Database, scan: Scan, row: ReviewRow) -> None:
    """Give a card that was entered at a table the name, text and picture from its photo."""
    with stored_versions.recording_change(db, stored_versions.Change("scan")):
        played = _played(db, scan)
        if played != row.played:
            raise Stale("The played card has just been changed. Check it again.")
        saved = _with_picture(db, scan, row)
        card = fields.with_looks_of(saved.card, played.card)
        if row.known and row.known.card.key == card.key:
            card_editing.save(db, row.known.id, replace(card, figure=row.known.card.figure or card.figure), saved.text)
            card_editing.merge(db, played.id, row.known.id)
        else:
            card_editing.save(db, played.id, card, saved.text)
