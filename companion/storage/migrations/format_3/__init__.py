"""From format 2 to 3, in one transaction."""

from sqlite_utils import Database

from companion.storage.migrations.format_3 import group_defaults, phones, readings, scans, sizes, versions


def migrate(db: Database) -> None:
    """The new moves, facts and fields change no stored row. The format's number keeps older releases off them."""
    readings.migrate(db)
    versions.migrate(db)
    scans.migrate(db)
    group_defaults.migrate(db)
    phones.migrate(db)
    sizes.migrate(db)
