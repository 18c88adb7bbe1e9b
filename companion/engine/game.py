"""`apply` is the engine's entry point.

It takes a position and a move, and returns a new position or refuses the move.
"""

from typing import assert_never

from companion.engine import (
    actions,
    attack_all,
    corrections,
    legality,
    markers,
    moves,
    prompt_answers,
    resolving,
    turns,
)
from companion.engine.facts import Fact, Kind, Outcome, refusal_as_fact
from companion.engine.rules import Rule
from companion.engine.selecting import Roller
from companion.engine.state import HERO_HEALTH, OTHER, SEATS, Job, Options, Seat, Side, State


def new_game(first: Seat, options: Options) -> State:
    state = State(first, first, options, {seat: Side(HERO_HEALTH, 0, 0, []) for seat in SEATS})
    turns.set_opening_hands(state)
    return state


def apply(
    state: State,
    seat: Seat,
    move: moves.Move,
    deck: legality.NamedCards = legality.NO_DECK,
    roll: Roller | None = None,
    allowed: float = float("inf"),
) -> Outcome:
    """Make the move on a copy of the position, or raise `Refusal`.

    Without `roll`, a random effect pauses the move with a prompt. A move that takes more work than `allowed` raises
    `OverBudget`.
    """
    if refusal := legality.check(state, seat, move, deck):
        raise refusal
    out = Outcome(state.clone(), roll, allowed)
    _carry_out(out, seat, move)
    turns.resolve_pending(out)
    if out.state.prompt:  # A move that did not pause has already refreshed the position in `settle`.
        out.refresh()
    if isinstance(move, moves.Action) and move.force:
        passed = [
            refusal_as_fact(broken, Kind.OVERRIDDEN, seat) for broken in legality.broken_rules(state, seat, move, deck)
        ]
        out.facts.extend(passed or [Fact(Kind.OVERRIDDEN, Rule.CARD_ANATOMY, seat)])
    return out


def _carry_out(out: Outcome, seat: Seat, move: moves.Move) -> None:
    state = out.state
    match move:
        case moves.Attack():
            actions.attack(out, seat, move)
        case moves.AttackAll():
            attack_all.carry_out(out, seat, move)
        case moves.HeroAttack():
            actions.hero_attack(out, seat, move)
        case moves.Play():
            actions.play(out, seat, move)
        case moves.Pay():
            actions.pay(out, seat, move)
        case moves.EndTurn():
            turns.end(out)
        case moves.TakeTurn():
            out.log(Fact(Kind.TURN_TAKEN, Rule.TURN_ORDER, seat))
            turns.end(out)
        case moves.Resolve():
            prompt_answers.answer(out, seat, move)
        case moves.ByHand():
            corrections.by_hand(out, seat, move)
        case moves.Correct():
            corrections.correct(out, seat, move)
        case moves.Place():
            markers.place(out, move)
            resolving.settle(out, Job(seat, Rule.PLACES))
        case moves.SetCounter():
            markers.set_counter(out, seat, move)
        case moves.Lay():
            actions.lay(out, seat, move)
        case moves.HandleLaid():
            markers.handle_laid(out, move)
            resolving.settle(out, Job(seat, Rule.MARKERS))
        case moves.MoveInfluence():
            corrections.move_influence(out, seat, move)
        case moves.BringBack():
            assert move.was
            corrections.bring_back(out, seat, move.was, move.row)
        case moves.Mulligan():
            state.sides[seat].swapped = move.count
            out.log(Fact(Kind.SWAPPED, Rule.MULLIGAN, seat, amount=move.count))
        case moves.Configure():
            turns.configure(out, seat, move)
        case moves.Start():
            state.phase = "playing"
            out.log(Fact(Kind.STARTED, Rule.SETUP, seat))
            turns.begin(out, state.first)
        case moves.Concede():
            out.log(Fact(Kind.CONCEDED, Rule.GAME_END, seat))
            turns.end_game(out, OTHER[seat])
        case _:
            assert_never(move)
