"""This package holds the commands for maintainers."""
