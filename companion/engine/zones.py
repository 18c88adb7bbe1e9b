"""These functions move cards between the deck, the hand, the battlefield and the discard pile."""

from typing import Literal

from companion.engine import triggers
from companion.engine.cards import Card
from companion.engine.facts import Fact, Kind, Outcome
from companion.engine.rules import Rule
from companion.engine.state import MAX_HAND, Fallen, GameEvent, Influence, Job, Minion, Seat, Side, State, hero

# A position's lists keep only this many items, so that it stays small in a long game. Twice the size of a deck is
# enough to enforce the rule of one copy for each card.
MAX_REMEMBERED = 64


def draw(out: Outcome, job: Job, seat: Seat, amount: int) -> None:
    side, source = out.state.sides[seat], job.source
    drawn = min(amount, side.deck, MAX_HAND - side.hand)
    side.deck -= drawn
    side.hand += drawn
    if drawn:
        out.log(Fact(Kind.DREW, job.rule, seat, None, source, drawn, side.hand - drawn, side.hand))
    for _ in range(drawn):
        triggers.queue_triggers(out, GameEvent("drew", hero(seat), amount=1))
    missing = amount - drawn
    if missing and side.deck:
        if not out.state.options.overdraw_burns:
            out.log(Fact(Kind.DRAW_SKIPPED, Rule.HAND_LIMIT, seat, None, source, missing))
            return
        burned = min(missing, side.deck)
        side.deck -= burned
        side.discard += burned
        missing -= burned
        out.log(Fact(Kind.DRAW_BURNED, Rule.HAND_LIMIT, seat, None, source, burned))
    if missing:
        out.log(Fact(Kind.DECK_EMPTY, Rule.EMPTY_DECK, seat, None, source))


def discard(out: Outcome, job: Job, seat: Seat, amount: int, *, at_random: bool) -> None:
    side = out.state.sides[seat]
    if not (amount := min(amount, side.hand)):
        return
    side.hand -= amount
    side.discard += amount
    side.cards_discarded += amount
    kind = Kind.DISCARDED_AT_RANDOM if at_random and side.hand else Kind.DISCARDED_FROM_HAND
    out.log(Fact(kind, Rule.DISCARD, seat, None, job.source, amount, side.hand + amount, side.hand))
    for _ in range(amount):
        triggers.queue_triggers(out, GameEvent("discarded", hero(seat), amount=1))


def mark_played(side: Side, card: Card) -> None:
    side.played = (*side.played, card.key)[-MAX_REMEMBERED:]


def unmark_played(side: Side, card: Card) -> None:
    """Forget one play of the card."""
    if (key := card.key) in side.played:
        index = side.played.index(key)
        side.played = side.played[:index] + side.played[index + 1 :]


def add_minion(state: State, seat: Seat, card: Card, *, summoned: bool, at: int | None = None) -> Minion:
    """Put a new minion at the given place, or else at the right end of the row."""
    minion = Minion(state.next_id, card, side=seat, owner=seat, summoned=summoned, just_arrived=True)
    state.arrivals += 1
    row = state.sides[seat].minions
    row.insert(len(row) if at is None else at, minion)
    return minion


def add_influence(minion: Minion, owner: Seat, card: Card) -> int:
    """Lay an influence card on the minion, and return the mark that its bonuses must carry."""
    mark = max((influence.laid for influence in minion.influence), default=0) + 1
    minion.influence += (Influence(owner, card, mark),)
    return mark


def lay_spell_on(out: Outcome, job: Job, minion: Minion) -> None:
    """Make the job's spell an influence card on the minion, unless the spell has already been laid down."""
    if card := take_spell_from_discard(out.state, job):
        add_influence(minion, job.seat, card)
        job.lays_influence = minion.id == job.target
        out.log(Fact(Kind.INFLUENCE_LAID, Rule.INFLUENCE, job.seat, minion.piece, job.source))


def take_spell_from_discard(state: State, job: Job) -> Card | None:
    """Take the job's spell off the discard pile, where it is counted from the moment that it is played."""
    card, job.spell = job.spell, None
    if card:
        side = state.sides[job.seat]
        side.discard = max(0, side.discard - 1)
    return card


def discard_influence(out: Outcome, minion: Minion, influence: Influence) -> None:
    out.state.sides[influence.owner].discard += 1
    out.log(Fact(Kind.INFLUENCE_DISCARDED, Rule.INFLUENCE, influence.owner, minion.piece, card=influence.card))


def discard_all_influence(out: Outcome, minion: Minion, *, keep_top: bool = False) -> None:
    kept = minion.influence[-1:] if keep_top else ()
    for influence in minion.influence[: len(minion.influence) - len(kept)]:
        discard_influence(out, minion, influence)
    minion.influence = kept


def take_from_row(state: State, minion: Minion) -> None:
    side = state.sides[minion.side]
    side.minions = [other for other in side.minions if other is not minion]


def as_fallen(state: State, minion: Minion) -> Fallen:
    return Fallen(minion, tuple([other.id for other in state.neighbours(minion)]))


def remove_minion(out: Outcome, fallen: Fallen, to: Literal["pile", "hand", "nowhere"]) -> None:
    state, minion = out.state, fallen.minion
    take_from_row(state, minion)
    state.fallen = (*state.fallen, fallen)[-MAX_REMEMBERED:]
    if to != "nowhere":
        put_card_away(out, minion, to_hand=to == "hand")
    if minion.influence:
        discard_all_influence(out, minion)


def put_card_away(out: Outcome, minion: Minion, *, to_hand: bool = False) -> None:
    """Send the minion's card to the discard pile, or to the hand if asked and there is room.

    A summoned minion's card goes beside the deck instead.
    """
    owner, card = out.state.sides[minion.owner], minion.paper or minion.card
    piece = minion.piece_as(card)
    if minion.summoned:
        out.log(Fact(Kind.SET_ASIDE, Rule.SUMMON, minion.owner, piece))
    elif to_hand and owner.hand < MAX_HAND:
        owner.hand += 1
        unmark_played(owner, card)
        out.log(Fact(Kind.RETURNED, Rule.CARD_ANATOMY, minion.owner, piece))
    else:
        owner.discard += 1
        out.log(Fact(Kind.DISCARDED, Rule.HAND_LIMIT if to_hand else Rule.DISCARD, minion.owner, piece))
