"""The standings add up a group's results by player, by pair of players, by deck and by card."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from companion.engine.cards import name_key
from companion.runtime.pacing import paced
from companion.storage import stored_cards, stored_decks, stored_results
from companion.storage.database import Database
from companion.storage.stored_results import Outcome


@dataclass(slots=True)
class Score:
    """A score counts the games of a player, deck or card under its latest name.

    `id` is set only for a deck or card that the library still has.
    """

    name: str = ""
    id: int | None = None
    won: int = 0
    lost: int = 0
    drawn: int = 0
    named_at: float = 0

    @property
    def games(self) -> int:
        return self.won + self.lost + self.drawn

    def add(self, outcome: Outcome, games: int = 1) -> None:
        setattr(self, outcome, getattr(self, outcome) + games)

    def set_name(self, name: str, at: float) -> None:
        if at >= self.named_at:
            self.name, self.named_at = name, at


class Rivalry(NamedTuple):
    """A rivalry is the record between two players, counted for the `leader`, who is ahead or level."""

    leader: str
    other: str
    won: int
    lost: int
    drawn: int


@dataclass
class Standings:
    games: int = 0
    players: list[Score] = field(default_factory=list)
    rivalries: list[Rivalry] = field(default_factory=list)
    decks: list[Score] = field(default_factory=list)
    cards: list[Score] = field(default_factory=list)


def player_key(name: str) -> str:
    """Return the key that identifies a player, which is their name on any phone and in any letter case."""
    return name_key(name)


def most_played(scores: "dict[str, Score] | dict[int | str, Score]") -> list[Score]:
    return sorted(scores.values(), key=lambda score: (-score.won - score.lost - score.drawn, -score.won))


def of_group(db: Database) -> Standings:
    """Add up all of the group's results.

    This function lets other requests run, so it must not be called inside a transaction.
    """
    players: dict[str, Score] = defaultdict(Score)
    pairs: dict[tuple[str, str], Score] = defaultdict(Score)
    by_deck: dict[int | str, Score] = {deck.id: Score(deck.name, deck.id) for deck in paced(stored_decks.every(db))}
    by_card: dict[int | str, Score] = {}
    who = cache(player_key)

    @cache
    def card_for(pin: str) -> int | str | None:
        if known := stored_cards.by_pin(db, pin):
            by_card.setdefault(known.id, Score(known.card.name or "", known.id))
            return known.id
        # The card has been removed, or was played by a script and never learned, so it is counted by its name.
        if (key := stored_cards.unpinned(pin)[1]).startswith("@"):
            by_card.setdefault(key, Score(key[1:].capitalize()))
            return key
        return None

    sides = 0
    for result in paced(stored_results.every(db)):
        sides += 1
        player, opponent = who(result.name), who(result.opponent)
        if player != opponent:  # With two equal names, the result doesn't say who won.
            players[player].add(result.outcome)
            players[player].set_name(result.name, result.ended)
        if player < opponent:
            pairs[player, opponent].add(result.outcome)
        if result.deck_id in by_deck:
            by_deck[result.deck_id].add(result.outcome)
        elif result.deck:
            by_deck.setdefault(player_key(result.deck), Score(result.deck)).add(result.outcome)
        for card in set(map(card_for, result.cards)):
            if card is not None:
                by_card[card].add(result.outcome)
    rivalries = [
        _rivalry(players[one].name, players[other].name, score) for (one, other), score in paced(pairs.items())
    ]
    rivalries.sort(key=lambda rivalry: -rivalry.won - rivalry.lost - rivalry.drawn)
    ranked = sorted((score for score in players.values() if score.name), key=lambda score: (-score.won, score.lost))
    return Standings(sides // 2, ranked, rivalries, most_played(by_deck), most_played(by_card))


def _rivalry(one: str, other: str, score: Score) -> Rivalry:
    if score.won >= score.lost:
        return Rivalry(one, other, score.won, score.lost, score.drawn)
    return Rivalry(other, one, score.lost, score.won, score.drawn)


def of_device(db: Database, device_id: str) -> tuple[list[Score], list[Score]]:
    """Return one browser's scores by opponent and by deck, across all its groups."""
    opponents: dict[str, Score] = defaultdict(Score)
    own_decks: dict[str, Score] = defaultdict(Score)
    for count in paced(stored_results.of_device(db, device_id)):
        for scores, name in ((opponents, count.opponent), (own_decks, count.deck)):
            score = scores[player_key(name)]
            score.add(count.outcome, count.games)
            score.name = name
    return most_played(opponents), [score for score in most_played(own_decks) if score.name]


def cost_curve(costs: list[int], highest: int) -> list[int]:
    """Count the cards at each cost. The last count includes all that cost more than `highest`."""
    counts = Counter(min(cost, highest) for cost in costs)
    return [counts[cost] for cost in range(highest + 1)]
