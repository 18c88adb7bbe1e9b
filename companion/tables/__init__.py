"""Games in progress: seats, applying commands, undo, agreements, and telling listeners."""
