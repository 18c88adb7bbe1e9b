"""This package makes backups, and restores a whole database or one group from them."""
