"""These functions track what players need for rules of their own: counters, cards beside a hero and places in a row."""

from msgspec.structs import replace

from companion.engine import moves, zones
from companion.engine.facts import Fact, Kind, Outcome
from companion.engine.rules import Rule
from companion.engine.state import HEROES, MAX_HAND, Counter, Job, LaidCard, Minion, Seat, hero, minion_or_side


def counter_named(counters: tuple[Counter, ...], name: str) -> Counter | None:
    return next((counter for counter in counters if counter.name.casefold() == name.strip().casefold()), None)


def set_counter(out: Outcome, seat: Seat, move: moves.SetCounter) -> None:
    body = out.state.body(move.target)
    assert body
    bearer = minion_or_side(body)
    old = counter_named(bearer.counters, move.name)
    new = Counter(old.name if old else move.name.strip(), move.value)
    counters = [new if counter is old else counter for counter in bearer.counters] + ([] if old else [new])
    bearer.counters = tuple(counter for counter in counters if counter.value)
    before = old.value if old else 0
    out.log(Fact(Kind.COUNTED, Rule.MARKERS, seat, body.piece, before=before, after=move.value, text=new.name))


def _fact(kind: Kind, seat: Seat, laid: LaidCard, rule: Rule = Rule.MARKERS) -> Fact:
    return Fact(kind, rule, seat, hero(seat), after=int(laid.face_up), text=laid.name or "")


def lay_beside(out: Outcome, seat: Seat, laid: LaidCard, *, cast: bool = False) -> None:
    out.state.sides[seat].laid += (laid,)
    out.log(_fact(Kind.LAID_BESIDE, seat, laid, Rule.SPELLS if cast else Rule.MARKERS))


def handle_laid(out: Outcome, move: moves.HandleLaid) -> None:
    seat = HEROES[move.target]
    side = out.state.sides[seat]
    laid = side.laid[move.index]
    before, after = side.laid[: move.index], side.laid[move.index + 1 :]
    if move.to == "face_up":
        laid = replace(laid, face_up=True, name=move.name or laid.name)
        side.laid = (*before, laid, *after)
        out.log(_fact(Kind.TURNED_UP, seat, laid))
        return
    side.laid = before + after
    if move.to == "hand" and side.hand < MAX_HAND:
        side.hand += 1
        if laid.card:
            zones.unmark_played(side, laid.card)
        out.log(_fact(Kind.LAID_RETURNED, seat, laid))
    else:
        side.discard += move.to != "away"
        out.log(_fact(Kind.LAID_TAKEN, seat, laid))


def place(out: Outcome, move: moves.Place) -> None:
    minion = out.state.minion(move.target)
    assert minion
    zones.take_from_row(out.state, minion)
    row = out.state.sides[minion.side].minions
    row.insert(move.at, minion)
    out.log(Fact(Kind.PLACED, Rule.PLACES, minion.side, minion.piece, amount=min(move.at + 1, len(row))))


def credit_last_influence(minion: Minion, job: Job) -> None:
    """Link the bonuses that were given by hand for a spell to its card, which has just been laid on the minion."""
    mark = minion.influence[-1].laid
    minion.bonuses = tuple(
        replace(bonus, laid=mark) if bonus.source == job.source and not bonus.laid else bonus
        for bonus in minion.bonuses
    )
