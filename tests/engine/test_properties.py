"""Seeded random games."""

import random
from functools import partial

import msgspec
import pytest

from companion.engine import game, legality, moves, offers, stats
from companion.engine.refusals import Reason, Refusal
from companion.engine.state import Options, State
from tests.support.game import as_move
from tests.support.random_play import random_move

SEEDS = range(40)


def positions(seed, lawless):
    """(before, seat, move, outcome) for each accepted move of one game."""
    rng = random.Random(seed)
    options = Options(*(rng.random() < 0.5 for _ in range(5)))
    state = game.apply(game.new_game(rng.choice("ab"), options), "a", moves.Start()).state
    for _ in range(400):
        seat, fields = random_move(rng, state, lawless)
        move, stored = as_move(fields), msgspec.json.encode(state)
        verdict = offers.attempt(state, seat, move)
        assert msgspec.json.encode(state) == stored, "a move changed the position that it was given"
        if not isinstance(verdict, Refusal):
            yield state, seat, move, verdict
            state = verdict.state
            if state.phase == "over":
                return


@pytest.mark.parametrize("seed", SEEDS)
def test_the_limits_hold_even_under_overrides(seed):
    for *_, outcome in positions(seed, lawless=True):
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
            assert side.hand + side.deck + side.discard + in_play + influence == 32


@pytest.mark.parametrize("seed", SEEDS)
def test_stored_positions_round_trip_and_play_on_the_same(seed):
    for before, seat, move, outcome in positions(seed, lawless=True):
        reopened = msgspec.json.decode(msgspec.json.encode(before), type=State)
        assert reopened == before
        assert game.apply(reopened, seat, move).state == outcome.state


@pytest.mark.parametrize("seed", SEEDS[:12])
def test_every_attack_on_offer_is_accepted_as_previewed(seed):
    tried = 0
    for state, *_ in positions(seed, lawless=False):
        seat = state.active
        for aimed_at in (moves.HeroAttack, *(partial(moves.Attack, one.id) for one in state.sides[seat].minions)):
            for target, preview in offers.at_each(state, seat, aimed_at).items():
                refusal = legality.check(state, seat, aimed_at(target))
                if isinstance(preview, Refusal):
                    assert preview == refusal or preview.reason == Reason.ENDLESS
                else:
                    tried += 1
                    assert refusal is None
                    assert game.apply(state, seat, aimed_at(target)).state == preview.state
    assert tried
