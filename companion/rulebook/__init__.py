"""The rules in two languages, and a search that takes whole questions."""
