"""Cards and decks that refer to one another by identity."""

from sqlite_utils import Database

_STATEMENTS: tuple[str, ...] = (
    "drop index cards_key",
    "drop index cards_cost",
    "create unique index cards_key on cards (group_id, key) where not removed",
    "create index cards_cost on cards (group_id, cost, uses) where not removed",
    "create index cards_listed on cards (group_id, removed, cost is null, cost, search)",
    "create index decks_group on decks (group_id)",
)


def migrate(db: Database) -> None:
    for statement in _STATEMENTS:
        db.execute(statement)
