"""The migrations define the schema, one for each stored format.

A released migration's behaviour never changes. To change the schema, append a migration and add a sample database under
tests/formats.
"""

from sqlite_utils import Database, Migrations

from companion.storage.migrations import format_1, format_2, format_3

FORMAT = 3

migrations = Migrations("herdstone")


@migrations(name="format_1")
def _first(db: Database) -> None:
    format_1.migrate(db)


@migrations(name="format_2")
def _second(db: Database) -> None:
    format_2.migrate(db)


@migrations(name="format_3")
def _third(db: Database) -> None:
    format_3.migrate(db)
