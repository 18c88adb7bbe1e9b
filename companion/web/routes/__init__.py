"""One blueprint for each screen, and one for the JSON interface."""
