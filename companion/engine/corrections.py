"""These functions carry out what players do by hand: single effects, corrections, and bringing a minion back."""

from collections.abc import Sequence

from msgspec.structs import replace

from companion.engine import actions, crystals, moves, prompt_answers, resolving, targeting, zones
from companion.engine.cards import Manual
from companion.engine.facts import Fact, Kind, Outcome
from companion.engine.rules import Rule
from companion.engine.state import HEROES, Job, Minion, Seat, hero

_RULES = {
    "health": Rule.HERO_HEALTH,
    "crystals": Rule.CRYSTALS,
    "ready": Rule.CRYSTALS,
    "hand": Rule.HAND_LIMIT,
    "deck": Rule.DECK,
    "discard": Rule.DISCARD,
    "damage": Rule.COMBAT,
    "attacks_left": Rule.COMBAT,
    "swapped": Rule.MULLIGAN,
}


def by_hand(out: Outcome, seat: Seat, move: moves.ByHand) -> None:
    job, waiting = targeting.by_hand_job(out.state, seat, move), out.state.prompt
    bearer = out.state.minion(move.target)
    if move.covers and waiting and waiting.spell and bearer and actions.is_lasting(move.effect):
        waiting = out.state.prompt = replace(waiting)
        zones.lay_spell_on(out, waiting, bearer)
        job.lays_influence = True
    if isinstance(move.effect, Manual):
        # The text is queued, because only one prompt can wait at a time.
        out.state.queue += (job,)
        job = Job(seat, Rule.SPELLS)
    resolving.run(out, job)
    # If the effect has paused, as for a roll, the players must still confirm the card's text themselves.
    if move.covers and waiting and waiting.instruction and out.state.prompt is waiting:
        if rest := waiting.instruction.removeprefix(move.covers).strip():
            out.state.prompt = replace(waiting, instruction=rest)
        else:
            prompt_answers.answer(out, seat, moves.Resolve())


def correct(out: Outcome, seat: Seat, move: moves.Correct) -> None:
    minion = out.state.minion(move.target)
    corrected = minion or out.state.sides[HEROES[move.target]]
    piece = minion.piece if minion else hero(HEROES[move.target])
    for field in move.set.named():
        if field != "card":
            before, after = getattr(corrected, field) or 0, getattr(move.set, field)
            setattr(corrected, "attacks_granted" if field == "attacks_left" else field, after)
            out.log(Fact(Kind.CORRECTED, _RULES[field], seat, piece, before=before, after=after, text=field))
    if minion and move.set.card:
        _repair(out, seat, minion, move)
    resolving.settle(out, Job(seat, Rule.COMBAT, target=move.target))


def _repair(out: Outcome, seat: Seat, minion: Minion, move: moves.Correct) -> None:
    assert move.set.card
    was = minion.piece
    if not minion.summoned and not minion.paper:
        owner = out.state.sides[minion.owner]
        zones.unmark_played(owner, minion.card)
        zones.mark_played(owner, move.set.card)
    old, minion.card = minion.card, move.set.card
    fact = Fact(Kind.REPAIRED, Rule.CARD_ANATOMY, seat, minion.piece, was, card=minion.card)
    out.log(fact if minion.card.cost in (old.cost, None) else _pay_the_difference(out, minion, fact))


def _pay_the_difference(out: Outcome, minion: Minion, repair: Fact) -> Fact:
    """Charge or refund the change in cost, and return the repair's fact with the amounts.

    Whatever the player can't pay now is not charged later.
    """
    cost, side = minion.card.cost or 0, out.state.sides[minion.side]
    if minion.paid is None or minion.paper or minion.side != minion.owner:
        return replace(repair, text="cost")
    difference = cost - minion.paid
    before, after = crystals.spend(side, difference)
    minion.paid = min(cost, minion.paid + before)
    return replace(repair, text="paid", amount=difference, before=before, after=after)


def move_influence(out: Outcome, seat: Seat, move: moves.MoveInfluence) -> None:
    """Move an influence card and its bonuses to another minion, or discard them."""
    minion, receiver = out.state.minion(move.target), out.state.minion(move.to)
    assert minion
    influence = minion.influence[move.index]
    given = [bonus for bonus in minion.bonuses if bonus.laid and bonus.laid == influence.laid]
    minion.influence = minion.influence[: move.index] + minion.influence[move.index + 1 :]
    minion.bonuses = tuple(bonus for bonus in minion.bonuses if bonus not in given)
    if receiver:
        mark = zones.add_influence(receiver, influence.owner, influence.card)
        receiver.bonuses += tuple(replace(bonus, laid=mark) for bonus in given)
        out.log(Fact(Kind.INFLUENCE_MOVED, Rule.CORRECTIONS, seat, receiver.piece, minion.piece, card=influence.card))
    else:
        zones.discard_influence(out, minion, influence)
    resolving.settle(out, Job(seat, Rule.INFLUENCE))


def _reinsert(row: list[Minion], minion: Minion, old_row: Sequence[str]) -> None:
    """Put the minion beside the nearest of its old neighbours that is still in the row, or else at an end."""
    # A move logged in format 2 has no row. Its minion went to the right end, and a replay must do the same.
    if minion.id not in old_row:
        row.append(minion)
        return
    minion.old_row = tuple(old_row)
    after_lefts, before_rights = [], []
    for index, other in enumerate(row):
        # A neighbour that died earlier and is already back is missing from this minion's old row, so the neighbour's
        # own old row gives their order.
        shared = old_row if other.id in old_row else other.old_row
        if minion.id in shared:
            if shared.index(other.id) < shared.index(minion.id):
                after_lefts.append(index + 1)
            else:
                before_rights.append(index)
    row.insert(max(after_lefts, default=min(before_rights, default=0)), minion)


def bring_back(out: Outcome, seat: Seat, was: Minion, old_row: Sequence[str]) -> None:
    """Put a dead minion back as and where it last stood alive, with its influence cards. No ability fires."""
    state = out.state
    # A minion that died in an earlier turn comes back ready, and without its temporary bonuses.
    died_this_turn = any(fallen.minion.id == was.id for fallen in state.fallen)
    minion = replace(was, destroyed=False)
    if not died_this_turn:
        minion.just_arrived, minion.attacks_made, minion.attacks_granted, minion.paid = False, 0, None, None
        minion.bonuses = tuple(bonus for bonus in minion.bonuses if not (bonus.this_turn or bonus.until))
    state.fallen = tuple(fallen for fallen in state.fallen if fallen.minion.id != was.id)
    _reinsert(state.sides[minion.side].minions, minion, old_row)
    discarded = [influence.owner for influence in minion.influence]
    for owner in discarded if minion.summoned or "reborn" in minion.keywords else [*discarded, minion.owner]:
        state.sides[owner].discard = max(0, state.sides[owner].discard - 1)
    out.refresh()
    minion.damage = max(0, min(minion.damage, minion.full_health - 1))
    out.log(Fact(Kind.BROUGHT_BACK, Rule.CORRECTIONS, minion.side, minion.piece_as(minion.paper or minion.card)))
    for influence in minion.influence:
        out.log(Fact(Kind.INFLUENCE_RESTORED, Rule.INFLUENCE, influence.owner, minion.piece, card=influence.card))
    resolving.settle(out, Job(seat, Rule.CORRECTIONS))
