"""Views work out what the templates show from a table's stored positions."""
