"""The library holds a group's cards and decks. It learns cards from play, and lets players edit and import them."""
