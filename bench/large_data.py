"""These functions build large libraries, archives of games and many groups for the benchmark."""

import csv
import io
import time
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec.structs import replace
from openpyxl import Workbook
from PIL import Image

from companion.engine.cards import Card
from companion.groups import membership
from companion.scan import pictures
from companion.storage import stored_cards, stored_games, stored_pictures, stored_results
from companion.storage.database import Database
from tests.support.game import damage, minion, spell

_TEXTS = ("Charge.", "Battlecry: deal 2 damage.", "Deathrattle: draw a card.", "Whenever it rains, sing a song.", "")
_WORDS = (
    ("Mountain", "Żelazny", "Old", "Wściekły", "Little", "Górski", "Marsh"),
    ("Goat", "Baran", "Ibex", "Żubr", "Yak"),
)


def card_name(number: int) -> str:
    return f"{_WORDS[0][number % 7]} {_WORDS[1][number % 5]} {number}"


def card_rows(numbers: range) -> Iterator[str]:
    yield "name,cost,attack,health,text"
    for n in numbers:
        yield f'{card_name(n)},{n % 8},{n % 9},{n % 6 + 1},"{_TEXTS[n % 5].replace("2", str(n % 50 + 1))}"'


def add_cards(db: Database, count: int) -> None:
    with db.writing():
        for n in range(count):
            fields: dict[str, Any] = minion(n % 9, n % 6 + 1, n % 8, entry=[damage(2)]) if n % 3 else spell(damage(2))
            card = msgspec.convert({**fields, "name": card_name(n)}, Card)
            stored_cards.insert(db, card, "Battlecry: deal 2 damage." if n % 3 else "Deal 2 damage.", kept=True)


def workbook(numbers: range) -> bytes:
    book, file = Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in csv.reader(card_rows(numbers)):
        sheet.append(row)
    book.save(file)
    return file.getvalue()


def add_pictures(db: Database, count: int) -> None:
    for known in stored_cards.matching(db, limit=count):
        picture = pictures.from_image(Image.effect_noise((120, 160), 60).resize((480, 640)).convert("RGB"))
        with db.writing():
            stored_pictures.insert(db, picture.id, time.time(), picture.whole, picture.tile)
            stored_cards.update(db, known.id, replace(known.card, picture=picture.id), known.text, kept=True)


def copy_game(db: Database, model: str, count: int, known_cards: int = 0) -> None:
    """Copy a finished game with its results, and put the copies on its players' lists."""
    record = stored_games.table(db, model)
    assert record
    db = db.within(record.group)
    sides = [result for result in stored_results.every(db) if result.game == model]
    columns = ", ".join(row[1] for row in db.execute("pragma table_info(entries)").fetchall() if row[1] != "table_id")
    with db.writing():
        for number in range(count):
            copy = f"{number * 7919 % 10007:020}"
            stored_games.insert_table(db, replace(record, id=copy, code=copy))
            stored_games.mark_started(db, copy)
            query = f"insert into entries (table_id, {columns}) select ?, {columns} from entries where table_id = ?"
            db.execute(query, (copy, model))
            played = tuple(
                f"@{card_name((number * 15 + n) % known_cards).casefold()}" for n in range(known_cards and 15)
            )
            for side in sides:
                device_id, rival = record.players[side.seat].device_id or "", f"Rival {number % 200}"
                names = {"opponent": rival} if side.seat == "a" else {"name": rival}
                stored_games.add_member(db, device_id, copy, time.time())
                stored_results.add(db, replace(side, game=copy, cards=played, **names), device_id)


def add_groups(db: Database, count: int, cards_each: int) -> None:
    for number in range(count):
        with db.writing():
            group = db.within(membership.create_group(db, membership.Newcomer(f"{number:040}", "Ola", "Android")))
            add_cards(group, cards_each)
