"""These views build the pad, which is the panel where a player enters a card or picks a known one."""
