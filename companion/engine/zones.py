"""Moving cards between deck, hand, battlefield and discard pile."""

from companion.engine.cards import Card
from companion.engine.facts import Fact, Kind, Outcome
from companion.engine.state import MAX_HAND, Minion, Seat, Side, State

# Twice a deck: enough for the one-copy rule, and a position stays small however long a game is corrected.
_PLAYS_REMEMBERED = 64


def draw(out: Outcome, seat: Seat, amount: int, rule: str) -> None:
    side = out.state.sides[seat]
    drawn = min(amount, side.deck, MAX_HAND - side.hand)
    side.deck -= drawn
    side.hand += drawn
    if drawn:
        out.tell(Fact(Kind.DREW, rule, seat, amount=drawn, before=side.hand - drawn, after=side.hand))
    missing = amount - drawn
    if missing and side.deck:
        if not out.state.options.overdraw_burns:
            out.tell(Fact(Kind.DRAW_SKIPPED, "hand-limit", seat, amount=missing))
            return
        burned = min(missing, side.deck)
        side.deck -= burned
        side.discard += burned
        missing -= burned
        out.tell(Fact(Kind.DRAW_BURNED, "hand-limit", seat, amount=burned))
    if missing:
        out.tell(Fact(Kind.DECK_EMPTY, "empty-deck", seat))


def mark_played(side: Side, card: Card) -> None:
    key = card.key
    if key not in side.played:
        side.played = (*side.played, key)[-_PLAYS_REMEMBERED:]


def unmark_played(side: Side, card: Card) -> None:
    side.played = tuple(key for key in side.played if key != card.key)


def arrive(state: State, seat: Seat, card: Card, *, summoned: bool) -> Minion:
    minion = Minion(state.next_id, card, side=seat, owner=seat, summoned=summoned, just_arrived=True)
    state.arrivals += 1
    state.sides[seat].minions.append(minion)
    return minion


def shed_influence(out: Outcome, minion: Minion, *, keep_top: bool = False) -> None:
    kept = minion.influence[-1:] if keep_top else ()
    for influence in minion.influence[: len(minion.influence) - len(kept)]:
        out.state.sides[influence.owner].discard += 1
        out.tell(Fact(Kind.INFLUENCE_DISCARDED, "influence", influence.owner, minion.piece, card=influence.card))
    minion.influence = kept


def lift(state: State, minion: Minion) -> None:
    side = state.sides[minion.side]
    side.minions = [other for other in side.minions if other is not minion]


def leave(out: Outcome, minion: Minion, *, to_hand: bool = False) -> None:
    """Take a minion off the table. A summoned one goes beside the deck; a full hand takes no card."""
    lift(out.state, minion)
    owner = out.state.sides[minion.owner]
    if minion.summoned:
        out.tell(Fact(Kind.SET_ASIDE, "summon", minion.owner, minion.piece))
    elif to_hand and owner.hand < MAX_HAND:
        owner.hand += 1
        unmark_played(owner, minion.card)
        out.tell(Fact(Kind.RETURNED, "card-anatomy", minion.owner, minion.piece))
    else:
        owner.discard += 1
        out.tell(Fact(Kind.DISCARDED, "hand-limit" if to_hand else "discard", minion.owner, minion.piece))
    shed_influence(out, minion)
