"""Questions about the minions and heroes that stand on a table."""
