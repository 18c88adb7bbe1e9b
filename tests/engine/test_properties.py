"""These tests check what must always hold, in seeded random games."""

import random

import msgspec
import pytest

from companion.engine import game, moves, stats
from companion.engine.facts import Fact
from companion.engine.refusals import Refusal
from companion.engine.state import Options, State
from tests.support.game import as_move
from tests.support.random_play import random_move

SEEDS = range(40)


def positions(seed, lawless):
    """Yield (before, seat, move, outcome) for each accepted move of one game."""
    rng = random.Random(seed)
    options = Options(*(rng.random() < 0.5 for _ in range(6)))
    state = game.apply(game.new_game(rng.choice("ab"), options), "a", moves.Start()).state
    for _ in range(400):
        seat, fields = random_move(rng, state, lawless)
        move, stored = as_move(fields), msgspec.json.encode(state)
        try:
            verdict = game.apply(state, seat, move, roll=random.Random(state.turn).choice)
        except Refusal as refusal:
            verdict = refusal
        assert msgspec.json.encode(state) == stored, "a move changed the position that it was given"
        if not isinstance(verdict, Refusal):
            yield state, seat, move, verdict
            state = verdict.state
            if state.phase == "over":
                return


@pytest.mark.parametrize("seed", SEEDS)
def test_the_limits_hold_and_positions_round_trip_even_under_overrides(seed):
    for before, seat, move, outcome in positions(seed, lawless=True):
        assert_it_is_stored_whole(before, seat, move, outcome)
        state = outcome.state
        for side in state.sides.values():
            assert 0 <= side.crystals <= 7
            assert 0 <= side.ready <= 7
            assert 0 <= side.hand <= 10
            assert side.deck >= 0
            assert side.health <= 28
            assert len(side.minions) <= 7
        refreshed = state.clone()
        stats.refresh(refreshed)
        assert refreshed == state
        for minion in state.minions():
            assert minion.attack >= 0
            assert minion.damage >= 0
            assert minion.health > 0 or state.prompt or state.phase == "over"
        if not state.prompt:
            assert (state.phase == "over") == any(side.health <= 0 for side in state.sides.values())


@pytest.mark.parametrize("seed", SEEDS)
def test_each_players_32_cards_are_accounted_for(seed):
    for *_, outcome in positions(seed, lawless=False):
        minions = outcome.state.minions()
        for seat, side in outcome.state.sides.items():
            in_play = sum(minion.owner == seat and not minion.summoned for minion in minions)
            influence = sum(card.owner == seat for minion in minions for card in minion.influence)
            to_be_reborn = [
                outcome.state.recall(job.source.id) for job in outcome.state.queue if job.moment == "rebirth"
            ]
            waiting = sum(minion.owner == seat and not minion.summoned for minion in to_be_reborn)
            counted = side.hand + side.deck + side.discard + in_play + influence + len(side.laid) + waiting
            assert counted == 32 or outcome.state.phase == "over"


def assert_it_is_stored_whole(before, seat, move, outcome):
    reopened = msgspec.json.decode(msgspec.json.encode(before), type=State)
    assert reopened == before
    assert msgspec.json.decode(msgspec.json.encode(outcome.facts), type=list[Fact]) == outcome.facts
    assert game.apply(reopened, seat, move, roll=random.Random(before.turn).choice).state == outcome.state
