"""These tests cover the move that sends every ready minion at one target."""

import random

import pytest

from companion.engine import game, moves, previews
from companion.engine.facts import Kind, Outcome
from companion.engine.refusals import Reason, Refusal
from tests.support.game import Game, damage, do, summon
from tests.support.random_play import random_minion

OF_THE_WHOLE = (Kind.ALL_ATTACKED, Kind.ALL_STOPPED, Kind.STAYED)


def facts_of_kind(g, kind):
    return [fact for fact in g.facts if fact.kind == kind]


def attackers(g):
    return [fact.source.id for fact in facts_of_kind(g, Kind.ATTACKED)]


def stop(g):
    return [fact.text for fact in facts_of_kind(g, Kind.ALL_STOPPED)], [
        fact.piece.id for fact in facts_of_kind(g, Kind.STAYED)
    ]


def test_the_ready_go_left_to_right_and_a_frenzy_goes_twice():
    g = Game().put("a", 1).put("a", 2, keywords=["frenzy"]).put("a", 0).put("a", 3, keywords=["frozen"]).put("a", 4)
    g.by_hand(summon(5, 5)).move("place", target="m5", at=0).move("attack_all", target="b")
    assert (attackers(g), g["b"].health, stop(g)) == (["m5", "m1", "m2", "m2"], 28 - 4 - 1 - 2 - 2, ([], []))
    assert (g.facts[0].kind, g.facts[0].amount) == (Kind.ALL_ATTACKED, 3)
    assert g.refuses("combat", "attack_all", target="b", force=True).reason == Reason.NOBODY_READY


def test_a_frenzy_between_its_attacks_goes_first():
    g = Game().put("a", 1).put("a", 2, keywords=["frenzy"]).attack("m2", "b").move("attack_all", target="b")
    assert (attackers(g), g["b"].health) == (["m2", "m1"], 23)


def test_it_stops_when_the_target_dies_even_if_it_is_reborn():
    g = Game().put("a", 2, 5, count=4).put("b", 1, 3, keywords=["reborn"]).move("attack_all", target="m5")
    assert (attackers(g), stop(g)) == (["m1", "m2"], (["minion_gone"], ["m3", "m4"]))
    assert (g.stats("m6"), g["m3"].attacks_left) == ((1, 1), 1)


def test_it_stops_at_the_end_of_the_game():
    g = Game().put("a", 2, count=3).correct("b", health=3).move("attack_all", target="b")
    assert (g.state.winner, g["b"].health, stop(g)) == ("a", -1, (["game_over"], ["m3"]))


def test_it_stops_at_a_choice_and_can_be_sent_again():
    g = Game().put("a", 1, 1, deathrattle=[damage(1)]).put("a", 2, 5).put("b", 1, 9).move("attack_all", target="m3")
    assert (g.state.prompt.asks, stop(g)) == ("target", (["prompt_waiting"], ["m2"]))
    assert g.move("resolve", target="b").move("attack_all", target="m3").stats("m3") == (1, 6)


def test_it_stops_at_a_refusal_and_is_refused_only_by_the_first_attack():
    g = Game().put("a", 1).put("a", 2, keywords=["spares_heroes"]).put("a", 4).move("attack_all", target="b")
    assert (g["b"].health, stop(g)) == (27, (["spares_heroes"], ["m2", "m3"]))
    g.refuses("cannot-attack", "attack_all", target="b")
    g.refuses("turn-order", "attack_all", by="b", target="a")


def test_an_override_covers_only_the_rules_of_the_first_attack():
    g = Game().put("a", 1, count=2).put("a", 4, keywords=["spares_heroes"]).put("b", keywords=["intercept"])
    g.refuses("intercept", "attack_all", target="b")
    g.move("attack_all", target="b", force=True)
    assert (g["b"].health, stop(g)) == (26, (["spares_heroes"], ["m3"]))
    assert [fact.rule for fact in facts_of_kind(g, Kind.OVERRIDDEN)] == ["intercept"]


def test_a_minion_that_readies_itself_does_not_go_on_for_ever():
    again = {"on": "attacks", "who": "self", "after": True, "effects": [do("ready", "self")]}
    g = Game().put("a", 1, triggers=[again]).move("attack_all", target="b")
    assert (g["b"].health, g["m1"].attacks_left) == (26, 1)


def test_an_endless_attack_is_left_out_and_those_before_it_stand():
    loop = {"on": "damaged", "who": "self", "effects": [do("heal", "self", amount=1), damage(1, "self")]}
    g = Game().put("a", 1, 5).put("a", 1, 5, triggers=[loop]).put("b", 1, 9).move("attack_all", target="m3")
    assert (g.stats("m2"), g.stats("m3"), stop(g)) == ((1, 5), (1, 8), (["endless"], ["m2"]))


def test_a_full_board_is_previewed_whole_at_each_enemy():
    g = Game().put("a", 1, 30, count=7, keywords=["frenzy"]).put("b", 1, 30, count=7)
    attempts = previews.attacks(g.state, "a", "all")
    assert {target: one.state.body(target).health for target, one in attempts.items()} == {
        "b": 14,
        **dict.fromkeys(g.ids("b"), 16),
    }


def one_by_one(state, target, roll):
    """Make the attacks singly, as a player would. Return None if the first attack is refused."""
    made = None
    for minion_id in [one.id for one in state.sides["a"].minions if one.attacks_left and one.attack]:
        for _ in range(2):
            minion = state.minion(minion_id)
            if minion and minion.side == "a" and minion.attacks_left and minion.attack:
                try:
                    outcome = game.apply(state, "a", moves.Attack(minion_id, target), roll=roll)
                except Refusal:
                    return made
                state = outcome.state
                made = state, (made[1] if made else []) + outcome.facts
    return made


def random_board(rng):
    g = Game(own_die=rng.random() < 0.2)
    for seat in "ab" * rng.randint(2, 6):
        card = random_minion(rng)
        abilities = {name: value for name, value in card.items() if name not in ("kind", "cost", "entry", "health")}
        try:
            g.put(seat, health=card["health"] * (3 if seat == "b" else 1), **abilities)
        except Refusal:
            continue
        while g.state.prompt:
            g.move("resolve")
    return g.state


@pytest.mark.parametrize("seed", range(10))
def test_it_equals_the_single_attacks_made_in_order(seed):
    rng, several = random.Random(seed), 0
    for _ in range(12):
        state = random_board(rng)
        for target in ["b", *(minion.id for minion in state.sides["b"].minions)]:
            expected = one_by_one(state, target, random.Random(seed).choice)
            if expected is None:
                assert not isinstance(previews.attempt(state, "a", moves.AttackAll(target)), Outcome)
                continue
            whole = game.apply(state, "a", moves.AttackAll(target), roll=random.Random(seed).choice)
            assert (whole.state, [fact for fact in whole.facts if fact.kind not in OF_THE_WHOLE]) == expected
            several += whole.facts[0].amount > 1
    assert several >= 3
