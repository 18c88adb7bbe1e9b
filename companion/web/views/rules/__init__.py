"""These views answer rules questions, from the rulebook or from the position on the table."""
