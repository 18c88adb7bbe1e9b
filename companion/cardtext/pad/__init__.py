"""The pad is the panel on which a player enters a card. These modules make its keys edit the card's text.

For example:

    "Taunt." and the keys "moment:entry", "damage:2"  ->  "Taunt. Entry: Deal 2 damage."
"""
