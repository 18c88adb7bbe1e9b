"""The recap adds up a game's health, crystals, damage and time from its standing moves."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple
from weakref import WeakKeyDictionary

from companion.engine.cards import Card
from companion.engine.facts import Fact, Kind
from companion.engine.rules import Rule
from companion.engine.state import HERO_HEALTH, HEROES, OTHER, SEATS, Piece, Seat
from companion.storage.database import Database
from companion.storage.records import Entry
from companion.tables.history import game_log
from companion.tables.history.game_log import EntryFacts
from companion.tables.live_table import Table

SOURCES = ("minions", "spells", "hero", "abilities", "by_hand")
_PAYMENTS = frozenset({Kind.PLAYED, Kind.PAID, Kind.PAID_FOR_CARD, Kind.HERO_ATTACKED})


@dataclass
class Totals:
    # The list has the hero's health at the start, and then after each turn.
    health: list[int] = field(default_factory=lambda: [HERO_HEALTH])
    spent: int = 0
    unspent: int = 0
    damage: Counter[str] = field(default_factory=Counter)  # This is the damage dealt to the other side, by source.
    seconds: float = 0


@dataclass
class Recap:
    totals: dict[Seat, Totals]
    turns: int
    star: Piece | None  # This minion dealt the most damage to the other side.
    star_damage: int

    @property
    def seconds(self) -> float:
        return sum(totals.seconds for totals in self.totals.values())


class _Hit(NamedTuple):
    credited: Seat | None  # This is None when a side damaged itself.
    source: str
    minion: str | None
    amount: int


class _Tally:
    """The tally reads a game's facts in order and keeps running totals.

    A correction that lowers damage cancels the latest hits, and one that raises it counts as a hit by hand.
    """

    def __init__(self) -> None:
        self.totals = {seat: Totals() for seat in SEATS}
        self.dealt: Counter[str] = Counter()
        self.minions: dict[str, Piece] = {}
        self._health = dict.fromkeys(SEATS, HERO_HEALTH)
        self._hits: defaultdict[str, list[_Hit]] = defaultdict(list)
        self._active: Seat | None = None
        self._spent_this_turn = 0

    def read(self, facts: Sequence[Fact]) -> None:
        for fact in facts:
            piece = fact.piece
            if fact.kind in _PAYMENTS:
                self._spend(fact.seat, fact.before - fact.after)
            elif fact.kind == Kind.TURN_ENDED:
                self.totals[fact.seat].unspent += fact.amount
            elif fact.kind == Kind.TURN_BEGAN:
                if self._active:
                    self.close_turn()
                self._active, self._spent_this_turn = fact.seat, 0
            elif fact.kind == Kind.COUNT_TAKEN:
                for _ in range(fact.before, fact.after):
                    self.close_turn()
                    self._active, self._spent_this_turn = fact.seat, 0
            elif piece and fact.kind == Kind.REPAIRED:
                self.minions[piece.id] = piece
                self._spend(piece.side, fact.before - fact.after)
            elif piece and fact.kind == Kind.DAMAGED:
                self._damaged(fact, piece)
            elif piece and fact.kind == Kind.CORRECTED:
                self._corrected(fact, piece, facts)
            if piece and piece.id in HEROES and _sets_health(fact):
                self._health[piece.side] = fact.after

    def close_turn(self) -> None:
        for seat in SEATS:
            self.totals[seat].health.append(max(0, self._health[seat]))

    def _spend(self, seat: Seat, amount: int) -> None:
        self.totals[seat].spent += amount
        self._spent_this_turn += amount * (seat == self._active)

    def _damaged(self, fact: Fact, piece: Piece) -> None:
        # Either player may log damage by hand, so it is credited to the opponent of the side that took it.
        own_doing = fact.source is not None and fact.source.side == piece.side
        minion = fact.source if fact.source and fact.source.id.startswith("m") else None
        if minion and not own_doing:
            self.minions[minion.id] = minion
        hit = _Hit(None if own_doing else OTHER[piece.side], _source(fact), minion.id if minion else None, fact.amount)
        self._hits[piece.id].append(hit)
        self._credit(hit, hit.amount)

    def _credit(self, hit: _Hit, amount: int) -> None:
        if hit.credited:
            self.totals[hit.credited].damage[hit.source] += amount
            if hit.minion:
                self.dealt[hit.minion] += amount

    def _corrected(self, fact: Fact, piece: Piece, facts: Sequence[Fact]) -> None:
        rise = fact.after - fact.before
        if fact.text in ("health", "damage"):
            self._recount(piece, -rise if fact.text == "health" else rise)
        elif fact.text == "ready" and piece.side == self._active and all(other.text != "crystals" for other in facts):
            self._spend(piece.side, max(-rise, -self._spent_this_turn))

    def _recount(self, piece: Piece, more: int) -> None:
        hits = self._hits[piece.id]
        if more > 0:
            hits.append(_Hit(OTHER[piece.side], "by_hand", None, more))
            self._credit(hits[-1], more)
        while more < 0 and hits:
            hit = hits.pop()
            taken = min(hit.amount, -more)
            self._credit(hit, -taken)
            more += taken
            if taken < hit.amount:
                hits.append(hit._replace(amount=hit.amount - taken))


_recaps: WeakKeyDictionary[Table, tuple[Entry, Recap]] = WeakKeyDictionary()


def for_table(db: Database, table: Table) -> Recap:
    """Return the recap of the table as it is when this function returns.

    The first call after a change lets other requests run, so it must not be made inside a transaction.
    """
    while (kept := _recaps.get(table)) is None or kept[0] is not table.last:
        last = table.last
        _recaps[table] = last, _recap(game_log.standing_facts(db, table), last)
    return kept[1]


def _recap(standing: Iterable[EntryFacts], last: Entry) -> Recap:
    tally = _Tally()
    for _, facts in standing:
        tally.read(facts)
    tally.close_turn()
    for totals, used in zip(tally.totals.values(), last.used, strict=True):
        totals.seconds, totals.damage = used, +totals.damage
    star, star_damage = (tally.dealt.most_common(1) or [("", 0)])[0]
    return Recap(tally.totals, last.state.turn, tally.minions[star] if star_damage else None, star_damage)


def _sets_health(fact: Fact) -> bool:
    return fact.kind in (Kind.DAMAGED, Kind.HEALED, Kind.HEALTH_SET) or (fact.kind, fact.text) == (
        Kind.CORRECTED,
        "health",
    )


def _source(fact: Fact) -> str:
    if fact.source is None:
        return "by_hand"
    if fact.source.id == "spell":
        return "spells"
    return {Rule.COMBAT: "minions", Rule.HERO_ATTACK: "hero"}.get(fact.rule, "abilities")


def cards_played(standing: Iterable[EntryFacts], seat: Seat) -> list[Card]:
    """List each card that the seat played from hand once, with any later repair applied."""
    played: dict[object, tuple[str, Card]] = {}
    for seq, facts in standing:
        for fact in facts:
            if not fact.card or not fact.piece:
                continue
            if fact.kind == Kind.PLAYED and fact.seat == seat:
                played[fact.piece.id if fact.card.kind == "minion" else seq] = fact.card.key, fact.card
            elif fact.kind == Kind.REPAIRED and fact.piece.id in played:
                played[fact.piece.id] = fact.card.key, fact.card
    return list(dict(played.values()).values())
