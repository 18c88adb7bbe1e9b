"""The database file: its migrations, its stored format and all SQL."""
