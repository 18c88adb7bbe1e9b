"""This package serves the pages and the JSON interface. Both send the same commands to the tables."""
