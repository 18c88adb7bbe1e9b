"""When a player taps a crystal, the app suggests known cards of that cost, with the likeliest first."""

from collections import Counter

from companion.engine.cards import Card
from companion.engine.state import MAX_CRYSTALS
from companion.storage import stored_cards
from companion.storage.database import Database
from companion.storage.records import Deck

SUGGESTIONS_PER_COST = 11


def unplayed(deck: Deck, played: tuple[str, ...]) -> Deck:
    """Return the deck with one copy removed for each play."""
    plays, left = Counter(played), []
    for line in deck.lines:
        if key := next((key for key in (line.key, *line.former) if plays[key]), None):
            plays[key] -= 1
        else:
            left.append(line)
    return Deck(deck.id, deck.name, tuple(left))


def remaining(deck: Deck, played: tuple[str, ...]) -> list[Card]:
    """Return one of each card in the deck that has yet to be played."""
    return list({line.card.key: line.card for line in unplayed(deck, played).lines if line.card}.values())


def suggest_by_cost(
    db: Database, device_id: str, deck: Deck | None, played: tuple[str, ...]
) -> dict[int | None, list[Card]]:
    """For each cost, list the rest of the deck, then what this device plays most, then what anybody plays most.

    A legal deck holds one copy of a card, so cards already played in this game come last.
    """
    left = remaining(deck, played) if deck else []
    familiar = [known.card for known in stored_cards.played_by(db, device_id)]
    spent = set(played) - {card.key for card in left}
    offered = {}
    for cost in (*range(MAX_CRYSTALS + 1), None):
        from_deck = [card for card in left if card.cost == cost]
        popular = [known.card for known in stored_cards.most_used(db, cost, SUGGESTIONS_PER_COST)]
        by_key = {card.key: card for card in (*from_deck, *familiar, *popular) if card.cost == cost}
        ranked = sorted(by_key, key=lambda key: key in spent)
        offered[cost] = [by_key[key] for key in ranked[: max(SUGGESTIONS_PER_COST, len(from_deck))]]
    return offered
