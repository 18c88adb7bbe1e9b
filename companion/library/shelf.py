"""The known cards to offer a player who taps a crystal, the likeliest first."""

from companion.engine.cards import Card
from companion.engine.state import MAX_CRYSTALS
from companion.storage import cards
from companion.storage.database import Database
from companion.storage.records import Deck

OFFERED_A_COST = 11


def unplayed(deck: Deck, played: tuple[str, ...]) -> Deck:
    return Deck(deck.id, deck.name, tuple(line for line in deck.lines if line.key not in played))


def shelves(db: Database, holder: str, deck: Deck | None, played: tuple[str, ...]) -> dict[int | None, list[Card]]:
    """By cost: all that is left of the deck, what this browser plays most, what anybody plays most.

    A deck holds one copy of a card, so those already played in this game come last.
    """
    left = [
        # The library's entry comes first, so that a repair shows at once.
        known.card if (known := cards.by_key(db, line.key)) else line.card
        for line in (unplayed(deck, played).lines if deck else ())
    ]
    familiar = [known.card for known in cards.played_by(db, holder)]
    offered = {}
    for cost in (*range(MAX_CRYSTALS + 1), None):
        from_deck = [card for card in left if card and card.cost == cost]
        popular = [known.card for known in cards.most_used(db, cost, OFFERED_A_COST)]
        by_key = {card.key: card for card in (*from_deck, *familiar, *popular) if card.cost == cost}
        ranked = sorted(by_key, key=lambda key: key in played)
        offered[cost] = [by_key[key] for key in ranked[: max(OFFERED_A_COST, len(from_deck))]]
    return offered
