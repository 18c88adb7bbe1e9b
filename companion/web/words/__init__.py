"""Facts, refusals and cards put into the reader's language."""
