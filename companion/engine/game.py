"""The engine's front door: a position and a move give a new position, or a refusal."""

from typing import assert_never

from companion.engine import actions, corrections, legality, moves, resolving, stats, turns
from companion.engine.facts import Fact, Kind, Outcome
from companion.engine.state import HERO_HEALTH, OTHER, SEATS, Options, Seat, Side, State


def new_game(first: Seat, options: Options) -> State:
    state = State(first, first, options, {seat: Side(HERO_HEALTH, 0, 0, []) for seat in SEATS})
    turns.count_out_hands(state)
    return state


def apply(state: State, seat: Seat, move: moves.Move, deck: legality.Deck = legality.NO_DECK) -> Outcome:
    """Make the move on a copy of the position. Raises `Refusal`, and never changes `state`."""
    if refusal := legality.check(state, seat, move, deck):
        raise refusal
    out = Outcome(state.clone())
    _carry_out(out, seat, move)
    turns.carry_on(out)
    if not isinstance(move, moves.Attack):  # a fight ends refreshed, and previews make dozens of them
        stats.refresh(out.state)
    if isinstance(move, moves.Action) and move.force:
        passed = next(legality.broken_rules(state, seat, move, deck), None)
        out.tell(Fact(Kind.OVERRIDDEN, passed.rule if passed else "card-anatomy", seat))
    return out


def _carry_out(out: Outcome, seat: Seat, move: moves.Move) -> None:
    state = out.state
    match move:
        case moves.Attack():
            actions.attack(out, seat, move)
        case moves.HeroAttack():
            actions.hero_attack(out, seat, move)
        case moves.Play():
            actions.play(out, seat, move)
        case moves.Pay():
            actions.pay(out, seat, move)
        case moves.EndTurn():
            turns.end(out)
        case moves.TakeTurn():
            out.tell(Fact(Kind.TURN_TAKEN, "turn-order", seat))
            turns.end(out)
        case moves.Resolve():
            assert state.prompt
            target = state.piece(move.target) if move.target and state.prompt.needs_target else None
            out.tell(Fact(Kind.ANSWERED, state.prompt.rule, seat, target, state.prompt.source))
            resolving.answer(out, state.prompt, move.target)
        case moves.ByHand():
            corrections.by_hand(out, seat, move)
        case moves.Correct():
            corrections.correct(out, seat, move)
        case moves.Mulligan():
            state.sides[seat].swapped = move.count
            out.tell(Fact(Kind.SWAPPED, "mulligan", seat, amount=move.count))
        case moves.Configure():
            turns.configure(out, seat, move)
        case moves.Start():
            state.phase = "playing"
            out.tell(Fact(Kind.STARTED, "setup", seat))
            turns.begin(out, state.first)
        case moves.Concede():
            out.tell(Fact(Kind.CONCEDED, "game-end", seat))
            turns.finish(out, OTHER[seat])
        case _:
            assert_never(move)
