"""What stands for a card that has no picture: an emoji, or else its initials."""

from companion.engine.cards import Card


def emoji_of(card: Card) -> str:
    """The emoji that was chosen for the card, or else one that follows its name or tribe, or else nothing."""
    return card.figure


def initials_of(card: Card) -> str:
    """The first two letters of the name, or of the tribe if there is no name."""
    return "".join(filter(str.isalnum, card.name or "".join(card.tribes)))[:2].capitalize()
