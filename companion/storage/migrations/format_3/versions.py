"""This step adds the cards' earlier versions. A trigger saves one at every change, so that no query can forget to."""

from sqlite_utils import Database

_STATEMENTS = (
    # `card` is null where the card did not exist yet. `running_weight` adds up the group's versions so far, in bytes.
    """create table card_versions (
        id integer primary key autoincrement, group_id integer not null,
        card_id integer not null references cards on delete cascade, change_id integer,
        at integer not null default (strftime('%s', 'now')), running_weight integer not null,
        card text, text text not null default '', links text not null default '', read_by text not null default '',
        removed integer not null default 0, merged_into integer, picture text)""",
    "create index card_versions_card on card_versions (card_id)",
    "create index card_versions_weight on card_versions (group_id, running_weight)",
    "create index card_versions_change on card_versions (change_id) where change_id is not null",
    "create index card_versions_picture on card_versions (picture, group_id) where picture is not null",
    "create index cards_merged_into on cards (merged_into) where merged_into is not null",
    # `undone_after` is the latest version's id when the undo began. `undone_by` is null if the undo changed no card.
    """create table card_changes (
        id integer primary key autoincrement, group_id integer not null, cause text not null,
        at integer not null default (strftime('%s', 'now')), undone integer not null default 0,
        deck_id integer, deck text not null default '', undone_after integer, undone_by integer)""",
    "create index card_changes_group on card_changes (group_id)",
    """create trigger card_version_kept after update of card, text, removed, merged_into on cards
       when (old.card, old.text, old.removed, old.merged_into) is not (new.card, new.text, new.removed, new.merged_into)
       begin
           insert into card_versions
               (group_id, card_id, card, text, links, read_by, removed, merged_into, picture, running_weight)
           values (old.group_id, old.id, old.card, old.text, old.links, old.read_by, old.removed, old.merged_into,
               case when json_valid(cast(old.card as text))
                   then json_extract(cast(old.card as text), '$.picture') end,
               100 + length(cast(old.card || old.text as blob))
                   + (select coalesce(max(running_weight), 0) from card_versions where group_id = old.group_id));
       end""",
)


def migrate(db: Database) -> None:
    for statement in _STATEMENTS:
        db.execute(statement)
