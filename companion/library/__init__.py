"""The cards that this server knows: learning them, decks, card files and the card-text reader."""
