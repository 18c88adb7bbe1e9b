"""These functions set a game up, pass the turn and end the game."""

from typing import Literal

from companion.engine import bonuses, crystals, moves, resolving, stats, summoning, triggers, zones
from companion.engine.facts import Fact, Kind, Outcome
from companion.engine.rules import Rule
from companion.engine.state import (
    DECK_SIZE,
    MAX_MINIONS,
    OTHER,
    SEATS,
    SECOND_HAND,
    STARTER_HAND,
    GameEvent,
    Job,
    Minion,
    Seat,
    State,
    TurnEndStage,
    TurnStep,
    hero,
)


def set_opening_hands(state: State) -> None:
    for seat, side in state.sides.items():
        side.hand = STARTER_HAND if seat == state.first else SECOND_HAND
        side.deck = DECK_SIZE - side.hand


def configure(out: Outcome, seat: Seat, move: moves.Configure) -> None:
    state = out.state
    if move.first or not move.options:
        state.first = state.active = move.first or state.first
        out.log(Fact(Kind.STARTER_CHOSEN, Rule.SETUP, state.first))
    for option, value in (move.options or {}).items():
        out.log(option_fact(seat, option, value))
    state.options = state.options.changed(move.options or {})
    set_opening_hands(state)


OPTION_RULES = {
    "free_order": Rule.TURN_ORDER,
    "intercept_stops_spells": Rule.INTERCEPT,
    "intercept_stops_hero": Rule.INTERCEPT,
    "overdraw_burns": Rule.HAND_LIMIT,
    "empty_deck_locks_hand": Rule.EMPTY_DECK,
    "own_die": Rule.CHANCE,
}


def option_fact(seat: Seat, option: str, value: bool) -> Fact:
    return Fact(Kind.OPTION_SET, OPTION_RULES[option], seat, after=int(value), text=option)


def begin(out: Outcome, seat: Seat) -> None:
    state = out.state
    side, waiting = state.sides[seat], state.sides[OTHER[seat]]
    state.turn += 1
    state.active, state.step, state.ending, state.last_attacker = seat, TurnStep.CARDS, TurnEndStage.NOT_YET, None
    state.fallen, side.hero_attacked, waiting.locked = (), False, 0
    waiting.last_turn_plays = waiting.plays
    for player in (side, waiting):
        player.plays, player.hurt_this_turn, player.healed_this_turn = (), 0, 0
        player.prices = tuple(mark for mark in player.prices if mark.turn is None or mark.turn >= state.turn)
    for minion in state.minions():
        minion.paid = None
    for minion in side.minions:
        minion.just_arrived, minion.attacks_made, minion.attacks_granted = False, 0, None
    crystals.renew(out, seat)
    bonuses.end(out, lambda bonus: bonus.until == seat)
    job = Job(seat, Rule.TURN_ORDER)
    zones.draw(out, job, seat, 1)
    resolving.settle(out, job)
    _queue_abilities(out, "turn_start")


def _queue_abilities(out: Outcome, moment: Literal["turn_start", "turn_end"]) -> None:
    state = out.state
    own = triggers.ordered_ability_jobs(state, state.sides[state.active].minions, moment)
    state.queue += triggers.in_order(state, own + triggers.jobs_for_event(out, GameEvent(moment, hero(state.active))))


def end(out: Outcome) -> None:
    state = out.state
    out.log(Fact(Kind.TURN_ENDED, Rule.TURN_ORDER, state.active, amount=state.sides[state.active].ready))
    state.ending = TurnEndStage.TURN_EFFECTS
    _queue_abilities(out, "turn_end")


def resolve_pending(out: Outcome) -> None:
    """Resolve everything that needs no answer from the players: the queue, a hero's death and the end of a turn."""
    state = out.state
    while state.phase == "playing":
        resolving.run_queue(out)
        if state.prompt:
            return
        if fallen := [seat for seat in SEATS if state.sides[seat].health <= 0]:
            end_game(out, OTHER[fallen[0]] if len(fallen) == 1 else None)
        elif state.ending == TurnEndStage.TURN_EFFECTS:
            end_bonuses(out)
        elif state.ending == TurnEndStage.BONUSES:
            side = state.sides[state.active]
            side.ready = min(side.ready, side.crystals)
            begin(out, OTHER[state.active])
        else:
            return


def end_bonuses(out: Outcome) -> None:
    state = out.state
    state.ending = TurnEndStage.BONUSES
    job = Job(state.active, Rule.INFLUENCE)
    _thaw(out)
    bonuses.end(out, lambda bonus: bonus.this_turn)
    for minion in [minion for minion in state.minions() if minion.borrowed]:
        minion.destroyed |= len(state.sides[OTHER[minion.side]].minions) >= MAX_MINIONS
        summoning.switch_sides(out, job, minion)
    resolving.settle(out, job)


def _thaw(out: Outcome) -> None:
    """Unfreeze the active player's hero and minions, but only those that have missed an attack by being frozen."""
    state = out.state
    for body in [body for body in state.bodies() if body.side == state.active and "frozen" in body.keywords]:
        if stats.attacks_due(state, body) if isinstance(body, Minion) else not state.sides[body.side].hero_attacked:
            bonuses.lose(out, body, "frozen", Fact(Kind.THAWED, Rule.FROZEN, body.side, body.piece))


def end_game(out: Outcome, winner: Seat | None) -> None:
    state = out.state
    state.phase, state.winner, state.prompt, state.queue = "over", winner or "draw", None, ()
    out.log(Fact(Kind.WON if winner else Kind.DRAWN, Rule.GAME_END, winner or state.active))
