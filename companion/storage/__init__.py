"""This package owns the database file: its migrations, its stored format, its backups and all SQL."""
