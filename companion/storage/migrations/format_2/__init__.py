"""This migration upgrades format 1 to format 2 in one transaction."""

from sqlite_utils import Database

from companion.storage.migrations.format_2 import games, groups, library, pictures


def migrate(db: Database) -> None:
    for part in (groups, pictures, library, games):
        part.migrate(db)
