"""Cards and decks that refer to one another by identity."""

from sqlite_utils import Database

_STATEMENTS: tuple[str, ...] = ()


def migrate(db: Database) -> None:
    for statement in _STATEMENTS:
        db.execute(statement)
