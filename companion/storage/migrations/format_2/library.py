"""This step makes cards, decks and results refer to cards by id, and adds aliases and each library's totals."""

import json
from collections.abc import Iterator
from contextlib import suppress

import msgspec
from sqlite_utils import Database

from companion.engine.cards import Card, summoned_by
from companion.storage import card_keys

_WEIGHT = "length(cast({row}.card || {row}.text as blob))"
_COUNT = f"""update card_totals set held = held {{sign}} 1, weight = weight {{sign}} {_WEIGHT}
    where group_id = {{row}}.group_id and not {{row}}.removed;"""
_COUNT_IN, _COUNT_OUT = _COUNT.format(sign="+", row="new"), _COUNT.format(sign="-", row="old")

_STATEMENTS: tuple[str, ...] = (
    "drop index cards_key",
    "drop index cards_cost",
    "alter table cards add column loose text not null default ''",
    "alter table cards add column links text not null default ''",
    "alter table cards add column merged_into integer",
    "alter table decks add column removed integer not null default 0",
    "create unique index cards_key on cards (group_id, key) where not removed",
    "create index cards_loose on cards (group_id, loose) where not removed",
    "create index cards_cost on cards (group_id, cost, uses) where not removed",
    "create index cards_listed on cards (group_id, removed, cost is null, cost, search)",
    "create index decks_group on decks (group_id, removed)",
    """create table card_aliases (
        group_id integer not null, alias text not null, card_id integer not null references cards on delete cascade,
        primary key (group_id, alias))""",
    "create index card_aliases_card on card_aliases (card_id)",
    """create table imports (
        id integer primary key autoincrement, group_id integer not null, total integer not null,
        done integer not null default 0)""",
    "create index imports_group on imports (group_id)",
    # Every new card is checked against the limits, and counting 10,000 cards each time would hold up a move.
    "create table card_totals (group_id integer primary key, held integer not null, weight integer not null)",
    f"insert into card_totals select 1, count(*), total({_WEIGHT.format(row='cards')}) from cards where not removed",
    f"""create trigger card_added after insert on cards begin
        insert or ignore into card_totals values (new.group_id, 0, 0); {_COUNT_IN} end""",
    f"create trigger card_changed after update of card, text, removed on cards begin {_COUNT_OUT} {_COUNT_IN} end",
    f"create trigger card_deleted after delete on cards begin {_COUNT_OUT} end",
)


def _sound_cards(db: Database) -> Iterator[tuple[int, str, Card, str, int]]:
    """A damaged card is skipped and stays as it is, so that it can't stop the others from opening."""
    query = "select id, key, cast(card as blob), cast(text as blob), removed from cards"
    for card_id, key, card, text, removed in db.execute(query):
        with suppress(msgspec.DecodeError, ValueError):
            yield card_id, key, msgspec.json.decode(card, type=Card), text.decode(errors="replace"), removed


def migrate(db: Database) -> None:
    for statement in _STATEMENTS:
        db.execute(statement)
    rows = list(_sound_cards(db))
    live = {key: (card_id, card) for card_id, key, card, _, removed in rows if not removed}
    for card_id, key, card, text, _ in rows:
        links = {
            copy.key: live[copy.key][0]
            for copy in summoned_by(card.all_effects())
            if copy.key in live and card_keys.summon_refers_to(text, copy, live[copy.key][1])
        }
        db.execute(
            "update cards set loose = ?, search = ?, links = ? where id = ?",
            (card_keys.loose_key(key), card_keys.search_words(card, text), json.dumps(links) if links else "", card_id),
        )
    for deck_id, stored in db.execute("select id, cast(lines as blob) from decks").fetchall():
        with suppress(ValueError, KeyError):  # A damaged deck list stays as it is.
            lines = [
                line | {"id": live[line["key"]][0]} if line["key"] in live else line for line in json.loads(stored)
            ]
            db.execute("update decks set lines = ? where id = ?", (json.dumps(lines), deck_id))
    for rowid, stored in db.execute("select rowid, cards from results where cards != '[]'").fetchall():
        pins = [f"{live[key][0]}{key}" if key in live else key for key in json.loads(stored)]
        db.execute("update results set cards = ? where rowid = ?", (json.dumps(pins), rowid))
