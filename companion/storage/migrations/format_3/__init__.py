"""This migration upgrades format 2 to format 3 in one transaction."""

from sqlite_utils import Database

from companion.storage.migrations.format_3 import group_defaults, phones, positions, readings, scans, sizes, versions


def migrate(db: Database) -> None:
    """Format 3's new moves, facts and fields need no step here. Its number stops older releases from reading them."""
    readings.migrate(db)
    versions.migrate(db)
    scans.migrate(db)
    group_defaults.migrate(db)
    phones.migrate(db)
    positions.migrate(db)
    sizes.migrate(db)
