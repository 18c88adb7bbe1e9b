"""This step adds groups and results. Everything that format 1 holds becomes the first group."""

import secrets
import time

from sqlite_utils import Database

_STATEMENTS: tuple[str, ...] = (
    """create table groups (
        id integer primary key autoincrement, key text unique, created real not null, name text not null default '',
        customs text not null default '{}', imported real not null default 0)""",
    """create table phones (
        id integer primary key autoincrement, group_id integer not null references groups, holder text not null,
        name text not null, device text not null, joined real not null, chosen real not null,
        unique (group_id, holder))""",
    "create index phones_holder on phones (holder, chosen)",
    """create table admissions (
        group_id integer not null references groups, holder text not null, step text not null, at real not null,
        device text not null, primary key (group_id, holder))""",
    """create table results (
        group_id integer not null, game text not null, seat text not null, ended real not null, outcome text not null,
        name text not null, opponent text not null, deck_id integer, deck text not null, cards text not null,
        holder text, primary key (group_id, game, seat))""",
    "create index results_holder on results (holder, opponent, deck, outcome, ended) where holder is not null",
    "create table signing (secret text not null)",
    "alter table tables add column group_id integer not null default 1",
    "alter table cards add column group_id integer not null default 1",
    "alter table decks add column group_id integer not null default 1",
    "create index tables_group on tables (group_id, created)",
    "create index members_joined on members (holder, joined)",
)

# A damaged game is left out, so that it can't stop the others from opening.
_GAMES = """
    select id, created, at,
        iif(json_valid(record), record, '{}') as record, iif(json_valid(state), state, '{}') as state
    from tables join entries on table_id = id and seq = (select max(seq) from entries where table_id = id)"""
_RESULTS = f"""
    insert into results select
        1, id, :seat, at,
        case json_extract(state, '$.winner') when :seat then 'won' when :other then 'lost' else 'drawn' end,
        ifnull(json_extract(record, '$.players.' || :seat || '.name'), ''),
        ifnull(json_extract(record, '$.players.' || :other || '.name'), ''),
        json_extract(record, '$.players.' || :seat || '.deck.id'),
        ifnull(json_extract(record, '$.players.' || :seat || '.deck.name'), ''),
        ifnull(json_extract(state, '$.sides.' || :seat || '.played'), '[]'),
        json_extract(record, '$.players.' || :seat || '.holder')
    from ({_GAMES}) where json_extract(state, '$.winner') in ('a', 'b', 'draw') and record != '{{}}'"""
_TABLE_DEFAULTS = f"""
    update groups set customs = ifnull((
        select json_object(
            'house_rules', json_extract(record, '$.house_rules'),
            'turn_limit', ifnull(json_extract(record, '$.turn_limit'), 0),
            'options', json(ifnull(json_extract(state, '$.options'), '{{}}')))
        from ({_GAMES}) where json_array_length(record, '$.house_rules') order by created desc limit 1), customs)"""


def migrate(db: Database) -> None:
    for statement in _STATEMENTS:
        db.execute(statement)
    db.execute("insert into groups (id, key, created) values (1, ?, ?)", (secrets.token_hex(16), time.time()))
    db.execute("insert into signing values (?)", (secrets.token_hex(32),))
    for seat, other in ("ab", "ba"):
        db.execute(_RESULTS, {"seat": seat, "other": other})
    db.execute(_TABLE_DEFAULTS)
