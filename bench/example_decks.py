"""A bot that looks one move ahead plays the example decks against each other, to show how evenly they are matched.

Usage: python -m bench.example_decks [GAMES]
"""

import random
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from companion.engine import game, moves
from companion.engine.cards import Card, Choose, aimed
from companion.engine.facts import Outcome
from companion.engine.refusals import Refusal
from companion.engine.state import OTHER, SEATS, Options, Seat, State
from companion.library import examples

_LONGEST_GAME = 80  # A game is abandoned at this turn.


def _worth(state: State, seat: Seat) -> float:
    side = state.sides[seat]
    board = sum(
        1 + one.attack + one.full_health - one.damage
        + 0.7 * len(one.card.triggers + one.card.auras + one.card.turn_end)
        + sum(-0.7 if keyword in ("frozen", "cannot_attack") else 0.7 for keyword in one.keywords)
        for one in side.minions
    )  # fmt: skip
    return board + 1.5 * side.hand + 4 * float(max(side.health, 0) ** 0.5) + 1000 * (state.winner == seat)


def _options(state: State, hand: list[Card]) -> Iterator[list[moves.Move]]:
    """Yield the candidate moves in the order of a turn: cards, then the Hero Attack, then attacks."""
    seat = state.active
    pieces = [*SEATS, *(one.id for side in state.sides.values() for one in side.minions)]
    plays: list[moves.Move] = []
    for card in hand:
        effects = card.effects + card.entry
        modes = next((range(len(effect.modes)) for effect in effects if isinstance(effect, Choose)), [None])
        targets = [None, *pieces] if aimed(effects) else [None]
        plays += [moves.Play(card, target, choice=mode) for target, mode in product(targets, modes)]
    yield plays
    yield [moves.HeroAttack(target) for target in pieces]
    yield [moves.Attack(one.id, target) for one in state.sides[seat].minions if one.attacks_left for target in pieces]


def _best(state: State, hand: list[Card], rng: random.Random) -> moves.Move:
    seat = state.active
    for options in _options(state, hand):
        best, most = None, _worth(state, seat) - _worth(state, OTHER[seat]) - 0.5
        for move in options:
            with suppress(Refusal):
                after = game.apply(state, seat, move, roll=rng.choice).state
                if not after.prompt and (gain := _worth(after, seat) - _worth(after, OTHER[seat])) > most:
                    best, most = move, gain
        if best:
            return best
    return moves.EndTurn()


def play(decks: dict[Seat, list[Card]], first: Seat, rng: random.Random) -> Iterator[tuple[moves.Move, Outcome]]:
    """Yield each move of one game. A card that is returned to a hand is replaced by a draw from the deck."""
    piles = {seat: rng.sample(cards, len(cards)) for seat, cards in decks.items()}
    hands: dict[Seat, list[Card]] = {seat: [] for seat in SEATS}
    state = game.apply(game.new_game(first, Options()), first, moves.Start()).state
    while state.winner is None and not state.prompt and state.turn < _LONGEST_GAME:
        hand, pile = hands[state.active], piles[state.active]
        while pile and len(hand) < state.sides[state.active].hand:
            hand.append(pile.pop())
        move = _best(state, hand, rng)
        if isinstance(move, moves.Play):
            hand.remove(move.card)
        outcome = game.apply(state, state.active, move, roll=rng.choice)
        state = outcome.state
        yield move, outcome


def decks_in(language: str) -> dict[Seat, list[Card]]:
    return {
        seat: [one.card for one in examples.cards_of(deck, language) if one.card.cost is not None]
        for seat, deck in zip(SEATS, examples.NAMES, strict=True)
    }


def main(games: int) -> None:
    decks, rng = decks_in("en"), random.Random(1)
    ends = [list(play(decks, SEATS[number % 2], rng))[-1][1].state for number in range(games)]
    for seat, names in zip(SEATS, examples.NAMES.values(), strict=True):
        print(f"{names['en']}: {sum(end.winner == seat for end in ends)} wins of {games}")
    print(f"Turns in a game, both players': {sorted(end.turn for end in ends)[games // 2]} (median)")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 400)
