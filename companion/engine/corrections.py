"""What the players do by hand: single effects, and corrections of any number."""

from companion.engine import moves, resolving, zones
from companion.engine.cards import Manual
from companion.engine.facts import Fact, Kind, Outcome
from companion.engine.state import HEROES, Job, Minion, Seat, hero

_RULES = {
    "health": "hero-health",
    "crystals": "crystals",
    "ready": "crystals",
    "hand": "hand-limit",
    "deck": "deck",
    "discard": "discard",
    "damage": "combat",
    "attacks_left": "combat",
}


def by_hand(out: Outcome, seat: Seat, move: moves.ByHand) -> None:
    job = Job(seat, "spells", (move.effect,), target=move.target)
    if isinstance(move.effect, Manual):
        # Only one prompt waits at a time.
        out.state.queue += (job,)
        job = Job(seat, "spells")
    resolving.run(out, job)


def correct(out: Outcome, seat: Seat, move: moves.Correct) -> None:
    minion = out.state.minion(move.target)
    holder = minion or out.state.sides[HEROES[move.target]]
    piece = minion.piece if minion else hero(HEROES[move.target])
    for field in move.set.named():
        if field != "card":
            before, after = getattr(holder, field), getattr(move.set, field)
            setattr(holder, "attacks_granted" if field == "attacks_left" else field, after)
            out.tell(Fact(Kind.CORRECTED, _RULES[field], seat, piece, before=before, after=after, text=field))
    if minion and move.set.card:
        _repair(out, seat, minion, move)
    resolving.settle(out, Job(seat, "combat", target=move.target))


def _repair(out: Outcome, seat: Seat, minion: Minion, move: moves.Correct) -> None:
    assert move.set.card
    was = minion.piece
    if not minion.summoned:
        owner = out.state.sides[minion.owner]
        zones.unmark_played(owner, minion.card)
        zones.mark_played(owner, move.set.card)
    minion.card = move.set.card
    out.tell(Fact(Kind.REPAIRED, "card-anatomy", seat, minion.piece, was, card=minion.card))
