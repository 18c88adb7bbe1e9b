"""These views help players settle a dispute: they show the log, preview amendments and try moves out."""
