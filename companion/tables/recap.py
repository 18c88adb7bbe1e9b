"""A game's story in numbers, read from the moves that stand."""

from collections import Counter
from dataclasses import dataclass, field

from companion.engine.cards import Card
from companion.engine.facts import Fact, Kind
from companion.engine.rules import Rule
from companion.engine.state import HERO_HEALTH, HEROES, OTHER, SEATS, Piece, Seat
from companion.storage.records import Entry

SOURCES = ("minions", "spells", "hero", "abilities", "by_hand")
_PAYMENTS = frozenset({Kind.PLAYED, Kind.PAID, Kind.PAID_FOR_CARD, Kind.HERO_ATTACKED})


@dataclass
class Totals:
    health: list[int] = field(default_factory=lambda: [HERO_HEALTH])  # at the start, then after each turn
    spent: int = 0
    unspent: int = 0
    damage: Counter[str] = field(default_factory=Counter)  # dealt to the other side, by source
    seconds: float = 0


@dataclass
class Recap:
    totals: dict[Seat, Totals]
    turns: int
    star: Piece | None  # the minion that dealt most damage to the other side
    star_damage: int

    @property
    def seconds(self) -> float:
        return sum(totals.seconds for totals in self.totals.values())


def recap(standing: list[Entry], last: Entry) -> Recap:
    totals = {seat: Totals(seconds=used) for seat, used in zip(SEATS, last.used, strict=True)}
    dealt: Counter[str] = Counter()
    minions: dict[str, Piece] = {}
    health = dict.fromkeys(SEATS, HERO_HEALTH)

    def close_turn() -> None:
        for seat in SEATS:
            totals[seat].health.append(max(0, health[seat]))

    for entry in standing:
        for fact in entry.facts:
            if fact.kind in _PAYMENTS:
                totals[fact.seat].spent += fact.before - fact.after
            elif fact.kind == Kind.TURN_ENDED:
                totals[fact.seat].unspent += fact.amount
            elif fact.kind == Kind.TURN_BEGAN and entry.state.turn > 1:
                close_turn()
            elif fact.kind == Kind.REPAIRED and fact.piece:
                minions[fact.piece.id] = fact.piece
            elif fact.kind == Kind.DAMAGED and fact.piece and (fact.piece.side != fact.seat or not fact.source):
                # Either player may log a blow by hand, so it goes to the other side of whoever took it.
                totals[OTHER[fact.piece.side]].damage[_source(fact)] += fact.amount
                if fact.source and fact.source.id.startswith("m"):
                    dealt[fact.source.id] += fact.amount
                    minions[fact.source.id] = fact.source
            if _changes_hero_health(fact) and fact.piece:
                health[fact.piece.side] = fact.after
    close_turn()
    star, star_damage = (dealt.most_common(1) or [("", 0)])[0]
    return Recap(totals, last.state.turn, minions[star] if star_damage else None, star_damage)


def _changes_hero_health(fact: Fact) -> bool:
    on_hero = fact.piece is not None and fact.piece.id in HEROES
    return on_hero and (
        fact.kind in (Kind.DAMAGED, Kind.HEALED, Kind.HEALTH_SET)
        or (fact.kind, fact.text) == (Kind.CORRECTED, "health")
    )


def _source(fact: Fact) -> str:
    if fact.source is None:
        return "by_hand"
    if fact.source.id == "spell":
        return "spells"
    return {Rule.COMBAT: "minions", Rule.HERO_ATTACK: "hero"}.get(fact.rule, "abilities")


def cards_played(standing: list[Entry], seat: Seat) -> list[Card]:
    """Each card that the seat played from hand, once, as last repaired."""
    played: dict[object, Card] = {}
    for entry in standing:
        for fact in entry.facts:
            if not fact.card or not fact.piece:
                continue
            if fact.kind == Kind.PLAYED and fact.seat == seat:
                played[fact.piece.id if fact.card.kind == "minion" else entry.seq] = fact.card
            elif fact.kind == Kind.REPAIRED and fact.piece.id in played:
                played[fact.piece.id] = fact.card
    return list({card.key: card for card in played.values()}.values())
