"""A scan's cards as the player has corrected them, and saving them."""

from dataclasses import dataclass, field
from typing import Literal

from msgspec.structs import replace

from companion.engine.cards import Card
from companion.folding import fold
from companion.library import collection, decks
from companion.library.files import fields, importing
from companion.library.files.reading import FileCard, read_together
from companion.pacing import paced
from companion.problems import Malformed, Problem
from companion.scan import pictures
from companion.scan.desk import Scan
from companion.scan.readings import NUMBERS, Reading
from companion.scan.recognising import Recogniser, disagreements
from companion.storage.database import Database
from companion.storage.records import KnownCard

TYPED = ("name", *NUMBERS, "text", "tribe")
TICKED = ("left_out", "no_cost", "spell", "own")


@dataclass
class Row:
    number: int
    reading: Reading
    entered: dict[str, str]
    unsure: list[str]  # and not corrected since
    known: KnownCard | None = None
    differences: list[str] = field(default_factory=list)
    repeats: "Row | None" = None
    asks: Literal["no_cost", "spell", None] = None  # what a missing number has to be confirmed as
    problem: Problem | None = None
    typed: fields.Typed | None = None
    card: Card | None = None

    @property
    def keeps_known(self) -> bool:
        return self.known is not None and not self.entered["own"]

    @property
    def counts(self) -> bool:
        return not self.entered["left_out"] and self.repeats is None

    @property
    def holds_up(self) -> bool:
        unconfirmed = self.asks is not None and not self.entered[self.asks]
        return self.counts and not self.keeps_known and (self.problem is not None or unconfirmed)


def _shown(value: object) -> str:
    return "" if value is None else str(value)


def _filled_in(reading: Reading, card: Card) -> Reading:
    """A card that has been played already has its numbers."""
    missed = {name: getattr(card, name) for name in NUMBERS if name in reading.unsure}
    unsure = tuple(name for name in reading.unsure if name not in missed)
    return replace(reading, **missed, name=reading.name or card.name or "", unsure=unsure)


def _row(scan: Scan, number: int, reading: Reading, recognise: Recogniser) -> Row:
    read = {name: _shown(getattr(reading, name)) for name in TYPED} | dict.fromkeys(TICKED, "")
    values = scan.edits.get(number, read)
    row = Row(number, reading, values, [name for name in reading.unsure if values[name] == read[name]])
    numbers = {name: fields.whole_number(values[name]) for name in NUMBERS}
    now = replace(reading, name=values["name"], text=values["text"], unsure=tuple(row.unsure), **numbers)
    row.known = recognise(now)
    if row.known and row.known.id == scan.card_id:
        row.known = None
    row.differences = disagreements(now, row.known) if row.known else []
    cells = {name: values[name] for name in TYPED}
    as_read = values["name"] == read["name"] and (values["name"].isascii() or not row.differences)
    if row.known and as_read and fold(row.known.card.name or "") == fold(values["name"]):
        cells["name"] = row.known.card.name or ""  # diacritics are what is most often misread
    try:
        row.typed = fields.typed(cells)
    except Problem as problem:
        row.problem = problem
        return row
    if row.typed.bare.cost is None:
        row.asks = "no_cost"
    elif row.typed.bare.kind == "spell" and {"attack", "health"} & set(row.unsure):
        row.asks = "spell"
    return row


def _mark_repeats(rows: list[Row]) -> None:
    """Photos overlap, and print sheets repeat their cards."""
    first: dict[str, Row] = {}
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


def rows_of(db: Database, scan: Scan) -> list[Row]:
    """It yields."""
    readings, recognise = list(scan.readings), Recogniser(db)
    if scan.card_id:
        played = collection.known(db, scan.card_id).card
        readings = [_filled_in(reading, played) for reading in readings]
    rows = [_row(scan, number, reading, recognise) for number, reading in paced(enumerate(readings))]
    _mark_repeats(rows)
    new = [(row, row.typed) for row in rows if row.typed and row.counts and not row.keeps_known]
    read = read_together([typed for _, typed in new], collection.summon_only(db), collection.tribes(db))
    by_words = {(one.card.name, one.text, one.card.cost, one.card.attack, one.card.health): one.card for one in read}
    for row, (bare, text) in new:
        row.card = by_words.get((bare.name, text, bare.cost, bare.attack, bare.health), bare)
    return rows


def _as_saved(row: Row) -> FileCard:
    picture = row.reading.picture.id if row.reading.picture else ""
    if row.known and row.keeps_known:
        return FileCard(replace(row.known.card, picture=row.known.card.picture or picture), row.known.text)
    assert row.card is not None
    assert row.typed is not None
    return FileCard(replace(row.card, picture=picture), row.typed.text)


def _keep_pictures(db: Database, rows: list[Row]) -> None:
    for row in paced(rows):
        if row.reading.picture and _as_saved(row).card.picture == row.reading.picture.id:
            pictures.keep(db, row.reading.picture)


def save(db: Database, rows: list[Row], deck: str) -> importing.Stored:
    wanted = [row for row in rows if row.counts]
    if deck:
        decks.require_room(db)
    _keep_pictures(db, wanted)
    return importing.store(db, [_as_saved(row) for row in wanted], deck)


def save_over(db: Database, row: Row, card_id: int) -> None:
    """A card that was tapped in at a table takes its name, text and picture from its photo."""
    _keep_pictures(db, [row])
    played, saved = collection.known(db, card_id), _as_saved(row)
    card, text = saved.card, saved.text
    if not text and card.kind == played.card.kind and not row.keeps_known:
        card, text = replace(fields.with_face(played.card, card), picture=card.picture), played.text
    card = replace(card, figure=card.figure or played.card.figure)
    with db.writing():
        if row.known and row.known.card.key == card.key:
            collection.save(db, row.known.id, replace(card, figure=row.known.card.figure or card.figure), text)
            collection.merge(db, card_id, row.known.id)
        else:
            collection.save(db, card_id, card, text)
