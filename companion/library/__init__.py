"""The cards that this server knows: learning them, looking after them, decks and card files."""
