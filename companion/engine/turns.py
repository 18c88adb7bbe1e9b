"""Setting up, passing the turn, and the end of the game."""

from companion.engine import effects, moves, resolving, zones
from companion.engine.facts import Fact, Kind, Outcome
from companion.engine.state import (
    DECK_SIZE,
    MAX_CRYSTALS,
    OTHER,
    SEATS,
    SECOND_HAND,
    STARTER_HAND,
    Ending,
    Job,
    Seat,
    State,
    Step,
)


def count_out_hands(state: State) -> None:
    for seat, side in state.sides.items():
        side.hand = STARTER_HAND if seat == state.first else SECOND_HAND
        side.deck = DECK_SIZE - side.hand


def configure(out: Outcome, seat: Seat, move: moves.Configure) -> None:
    state = out.state
    if move.first or not move.options:
        state.first = state.active = move.first or state.first
        out.tell(Fact(Kind.STARTER_CHOSEN, "setup", state.first))
    for option, value in (move.options or {}).items():
        out.tell(option_fact(seat, option, value))
    state.options = state.options.changed(move.options or {})
    count_out_hands(state)


OPTION_RULES = {
    "free_order": "turn-order",
    "intercept_stops_spells": "intercept",
    "intercept_stops_hero": "intercept",
    "overdraw_burns": "hand-limit",
    "empty_deck_locks_hand": "empty-deck",
}


def option_fact(seat: Seat, option: str, value: bool) -> Fact:
    return Fact(Kind.OPTION_SET, OPTION_RULES[option], seat, after=int(value), text=option)


def begin(out: Outcome, seat: Seat) -> None:
    state = out.state
    side = state.sides[seat]
    state.turn += 1
    state.active, state.step, state.ending, state.last_attacker = seat, Step.CARDS, Ending.NOT_YET, None
    before = side.crystals
    side.crystals = min(MAX_CRYSTALS, before + 1)
    side.ready = effects.within_crystal_limits(side.crystals + side.crystals_next_turn)
    side.crystals_next_turn, side.hero_attacked = 0, False
    for minion in side.minions:
        minion.just_arrived, minion.attacks_made, minion.attacks_granted = False, 0, None
    out.tell(Fact(Kind.TURN_BEGAN, "turn-order", seat, amount=side.ready, before=before, after=side.crystals))
    zones.draw(out, seat, 1, "turn-order")
    state.queue += resolving.abilities(state, side.minions, "turn_start")


def end(out: Outcome) -> None:
    state = out.state
    side = state.sides[state.active]
    out.tell(Fact(Kind.TURN_ENDED, "turn-order", state.active, amount=side.ready))
    state.ending = Ending.TURN_EFFECTS
    state.queue += resolving.abilities(state, side.minions, "turn_end")


def carry_on(out: Outcome) -> None:
    """Resolve all that can be without the players: the queue, the game's end, the rest of a turn's end."""
    state = out.state
    while state.phase == "playing":
        resolving.drain(out)
        if state.prompt:
            return
        if fallen := [seat for seat in SEATS if state.sides[seat].health <= 0]:
            finish(out, OTHER[fallen[0]] if len(fallen) == 1 else None)
        elif state.ending == Ending.TURN_EFFECTS:
            _end_bonuses(out)
        elif state.ending == Ending.BONUSES:
            side = state.sides[state.active]
            side.ready = min(side.ready, side.crystals)
            begin(out, OTHER[state.active])
        else:
            return


def _end_bonuses(out: Outcome) -> None:
    out.state.ending = Ending.BONUSES
    for minion in out.state.minions():
        for bonus in minion.bonuses:
            if bonus.this_turn:
                out.tell(Fact(Kind.BONUS_ENDED, bonus.rule, minion.side, minion.piece, bonus.source, bonus=bonus))
        minion.bonuses = tuple(bonus for bonus in minion.bonuses if not bonus.this_turn)
    resolving.settle(out, Job(out.state.active, "influence"))


def finish(out: Outcome, winner: Seat | None) -> None:
    state = out.state
    state.phase, state.winner, state.prompt, state.queue = "over", winner or "draw", None, ()
    out.tell(Fact(Kind.WON if winner else Kind.DRAWN, "game-end", winner or state.active))
