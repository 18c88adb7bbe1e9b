"""The engine implements the rules of Herdstone as pure functions. It does no I/O and holds no text for players."""
