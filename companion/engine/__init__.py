"""The rules of Herdstone as pure functions: no I/O, no Flask, no prose."""
