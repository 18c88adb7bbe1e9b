"""These tests cover picks, amounts, triggers, prices and chance, alone and together."""

import pytest

from companion.engine import moves, previews, pricing
from companion.engine.facts import Kind, Outcome, is_by_hand
from companion.engine.refusals import Reason
from tests.support.game import MANUAL, Game, as_move, damage, do, draw, heal, minion, spell, summon

RANDOM_ENEMY = {"side": "enemy", "how": "random"}
SHEEP = {"side": "own", "kind": "minion", "where": {"tribe": "Owca"}}
THAT = {"ref": "that"}


def when(event, who, *effects, **fields):
    return {"on": event, "who": who, "effects": list(effects), **fields}


def count(whom):
    return {"is": "count", "of": whom}


def grow(to="self", **fields):
    return do("buff", to, **(fields or {"attack": 1}))


def healths(g, seat):
    return [one.health for one in g[seat].minions]


def kinds(g):
    return [fact.kind for fact in g.facts]


@pytest.mark.parametrize(
    ("where", "left"),
    [
        ({"damaged": True}, [2, 3, 6]),
        ({"tribe": "Owce"}, [2, 4, 5]),
        ({"has": "intercept"}, [1, 4, 6]),
        ({"attack": {"least": 3, "most": 4}}, [2, 3, 6]),
        ({"health": {"most": 4}}, [1, 3, 6]),
        ({"extreme": "highest_attack"}, [2, 4, 5]),
        ({"extreme": "leftmost"}, [1, 4, 6]),
    ],
)
def test_filters(where, left):
    g = Game().put("b", 1, 2, keywords=["intercept"]).put("b", 3, 5).put("b", 5, 6, tribes=["Owca"])
    g.correct("m2", damage=1).play(spell(damage(1, {"kind": "minion", "where": where})))
    assert healths(g, "b") == left


def test_a_target_must_pass_the_filter_and_intercept_binds_only_where_it_could_be_chosen():
    bolt = spell(damage(2, {"kind": "minion", "how": "chosen", "where": {"damaged": True}}))
    g = Game().put("b", 1, 5, keywords=["intercept"]).put("b", 1, 5).correct("m2", damage=1)
    g.refuses("spells", "play", card=bolt, target="m1")
    assert g.play(bolt, "m2").stats("m2") == (1, 2)
    g.correct("m1", damage=1).refuses("intercept", "play", card=bolt, target="m2")


def test_neighbours_follow_places_as_they_are_set_and_changed():
    wolf = minion(auras=[{"to": {"ref": "self", "beside": "only"}, "attack": 1}])
    g = Game().put("a", count=3).play(wolf, at=1)
    assert (g.ids("a"), [one.attack for one in g["a"].minions]) == (["m1", "m4", "m2", "m3"], [2, 1, 2, 1])
    g.move("place", target="m4", at=7)
    assert [one.attack for one in g["a"].minions] == [1, 1, 2, 1]


def test_a_deathrattle_knows_its_neighbours_and_its_attack_as_it_fell():
    blast = damage({"is": "stat", "of": "self", "stat": "attack"}, {"ref": "self", "beside": "only"})
    g = Game().put("a", 1, 9).put("a", 2, 1, deathrattle=[blast]).put("a", 1, 9, count=2)
    g.by_hand(grow("minion"), "m2").by_hand(damage(1), "m2")
    assert healths(g, "a") == [6, 6, 9]


def test_a_counted_amount_takes_spell_power_and_shows_its_sum():
    g = Game().put("a", count=2, tribes=["Owca"]).put("a", spell_power=1).play(spell(damage(count(SHEEP))), "b")
    blow = next(fact for fact in g.facts if fact.kind == Kind.DAMAGED)
    assert (g["b"].health, [part.amount for part in blow.parts]) == (25, [2, 1])


def test_a_condition_runs_one_branch_instead_of_the_other():
    card = spell(do("if", test={"number": count(SHEEP)}, then=[damage(5)], otherwise=[damage(3)]))
    g = Game().play(card, "b").put("a", tribes=["Owca"]).play(card, "b")
    assert g["b"].health == 28 - 3 - 5


def test_a_condition_that_fails_asks_for_no_target_and_a_card_does_not_count_itself():
    card = minion(entry=[do("if", test={"number": {"is": "played"}}, then=[damage(2)])])
    g = Game().play(card)
    assert (g.state.prompt, Kind.UNMET in kinds(g)) == (None, True)
    assert g.play(card).move("resolve", target="b")["b"].health == 26


def test_a_condition_can_ask_whether_the_last_effect_killed():
    killed = {"number": count({"ref": "target", "where": {"dead": True}})}
    card = spell(damage(1, "minion"), do("if", test=killed, then=[heal(5, "own_hero")]))
    g = Game().put("b", 1, 2).correct("a", health=10)
    assert [g.play(card, "m1")["a"].health for _ in range(2)] == [10, 15]


def test_choose_one_by_the_move_or_by_a_prompt():
    card = spell(do("choose", modes=[[damage(3)], [draw(2)]]))
    g = Game()
    g.refuses("spells", "play", card=card, choice=0)
    g.refuses("choose-one", "play", card=card, choice=2)
    assert g.play(card, choice=1)["a"].hand == 4 - 1 + 2
    assert g.play(card).state.prompt.asks == "choice"
    assert g.move("resolve", choice=0).state.prompt.asks == "target"
    assert g.move("resolve", target="b")["b"].health == 25


def test_a_lasting_mode_is_an_influence_card():
    g = (
        Game()
        .put("a")
        .play(spell(do("choose", modes=[[grow("minion")], [draw()]])))
        .move("resolve", choice=0, target="m1")
    )
    assert (len(g["m1"].influence), g["a"].discard, g.stats("m1")) == (1, 0, (2, 1))


def test_cast_triggers_come_before_the_spell_and_after_ones_need_their_minion_alive():
    g = Game().put("a", 1, 1, triggers=[when("cast", "own_hero", grow(health=1))])
    g.put("a", 1, 1, triggers=[when("cast", "own_hero", damage(5, "enemy_hero"), after=True)])
    g.play(spell(heal(1)), "a")
    assert (g.stats("m1"), g["b"].health) == ((1, 2), 23)
    g.play(spell(damage(2, "own_minions")))
    assert (g.stats("m1"), g["b"].health) == ((1, 1), 23)


def test_a_minion_reacts_to_other_arrivals_but_not_to_its_own():
    drummer = minion(triggers=[when("summoned", "own_minions", grow(THAT))])
    g = Game().play(drummer).play(spell(summon(count=2))).end_turn().play(minion())
    assert [one.attack for one in g.state.minions()] == [1, 2, 2, 1]


def test_no_trigger_for_0_damage_or_for_healing_the_unhurt():
    watcher = {"triggers": [when("damaged", "everyone", grow()), when("healed", "everyone", grow(health=1))]}
    g = Game().put("a", 0, 1, **watcher).attack("m1", "b").by_hand(heal(3), "b")
    assert g.stats("m1") == (0, 1)
    assert g.by_hand(damage(1), "b").by_hand(heal(3), "b").stats("m1") == (1, 2)


def test_only_living_minions_react_to_a_death():
    mourner = {"triggers": [when("died", "all_minions", damage(1, "enemy_hero"))]}
    g = Game().put("a", 1, 1, **mourner).put("a", 1, 5, **mourner).put("b").play(spell(damage(1, "all_minions")))
    assert g["b"].health == 26


def test_an_attack_trigger_comes_before_the_blows_and_can_end_the_fight():
    g = Game().put("a", 1, 1, triggers=[when("attacks", "self", damage(2, {"ref": "opposite"}))]).put("b", 5, 2)
    g.attack("m1", "m2")
    assert (g.ids("a"), g.ids("b"), g["m1"].attacks_left) == (["m1"], [], 0)


def test_that_much_is_the_recalled_amount():
    leech = when("damaged", "everyone", heal({"is": "recalled"}, "own_hero"), by="self")
    assert Game().put("a", 4, 4, triggers=[leech]).correct("a", health=10).attack("m1", "b")["a"].health == 14


def test_either_players_turn_and_the_hero_attack():
    g = Game().put("a", triggers=[when("turn_end", {"kind": "hero"}, grow()), when("hero_attack", "own_hero", grow())])
    assert g.move("hero_attack", target="b").end_turn(2).stats("m1") == (4, 1)


def test_granted_abilities_belong_to_the_minion_unless_marked_for_giver():
    curse = grow("minion", triggers=[when("turn_start", "own_hero", do("destroy", "self"), for_giver=True)])
    g = Game().put("b").play(spell(curse, grow("minion", deathrattle=[summon(7, 7)])), "m1")
    assert g.end_turn().ids("b") == ["m1"]
    assert (g.end_turn().ids("b"), g.stats("m2")) == (["m2"], (7, 7))


def test_silence_ends_triggers():
    g = Game().put("a", triggers=[when("cast", "own_hero", grow())]).by_hand(do("silence", "minion"), "m1")
    assert g.play(spell(draw())).stats("m1") == (1, 1)


@pytest.mark.parametrize(
    "effect", [damage(1, "self"), do("repeat", times=999, effects=[do("repeat", times=999, effects=[])])]
)
def test_a_loop_is_refused_with_nothing_changed(effect):
    g = Game().put("a", 1, 5, triggers=[when("damaged", "self", heal(1, "self"), effect)])
    before = g.state
    assert g.refuses("card-anatomy", "play", card=spell(damage(1)), target="m1").reason == Reason.ENDLESS
    assert g.state is before


def test_prices_from_minions_marks_and_the_card_itself():
    g = (
        Game()
        .put("a", prices=[{"kind": "minion", "change": -2, "floor": 1}])
        .put("b", prices=[{"side": "enemy", "change": 1}])
    )
    giant = minion(cost=9, prices=[{"kind": "self", "change": {**count("all_minions"), "each": -1}}])
    cards = [as_move({"type": "play", "card": card}).card for card in (minion(cost=2), spell(cost=2), giant)]
    assert [pricing.price(g.state, "a", card) for card in cards] == [2, 3, 6]
    g.play(spell(do("price", price={"kind": "spell", "exactly": 0}, once=True))).play(minion(cost=2))
    assert [g["a"].ready, g.play(spell(cost=5))["a"].ready] == [4, 4]
    g.refuses("crystals", "play", card=spell(cost=4))


def test_a_price_for_the_opponents_next_turn_lapses():
    g = Game().play(spell(do("price", price={"side": "enemy", "change": 5}, during="next_turn")))
    g.end_turn().refuses("crystals", "play", card=spell())
    assert g.end_turn(2).play(spell())["b"].ready == 2


def test_overload_locks_crystals_for_one_turn():
    g = Game(crystals=3).play(spell(overload=2))
    assert [(g.end_turn(2)["a"].ready, g["a"].crystals) for _ in range(2)] == [(2, 4), (5, 5)]


def test_a_transformed_minion_fires_nothing_and_its_paper_goes_to_the_discard_pile():
    g = Game().play(minion(5, 5, name="Tur", deathrattle=[draw()])).play(spell(grow("minion")), "m1")
    g.by_hand(do("transform", "minion", card=minion(1, 1, None, name="Owca", entry=[draw()])), "m1")
    assert (g.stats("m1"), g["a"].hand, g["a"].discard) == ((1, 1), 2, 1)
    g.by_hand(damage(1), "m1")
    assert (g["a"].hand, g["a"].discard, g.facts[-1].piece.name) == (2, 2, "Tur")


def test_copy_double_and_swap():
    g = Game().put("a", 2, 5, entry=[draw()]).by_hand(grow("minion"), "m1").by_hand(damage(1), "m1")
    hand = g["a"].hand
    assert (g.by_hand(do("copy", of="minion"), "m1").stats("m2"), g["a"].hand) == ((3, 4), hand)
    assert g.by_hand(do("double", "minion", stat="health"), "m2").stats("m2") == (3, 8)
    assert g.by_hand(do("swap", "minion"), "m2").stats("m2") == (8, 3)
    assert g.put("a", 0, 3).by_hand(do("swap", "minion"), "m3")["m3"] is None


def test_a_borrowed_minion_can_attack_and_then_returns():
    g = Game().put("b", 3, 3).play(spell(do("switch_sides", "enemy_minion", this_turn=True)), "m1").attack("m1", "b")
    assert (g.end_turn().ids("b"), g["m1"].attacks_left) == (["m1"], 1)


def test_discarding_and_summoning_for_the_opponent():
    g = Game().play(spell(do("discard", amount=9), summon() | {"to": "enemy_hero"}))
    assert (g["a"].hand, g["a"].discard, g.ids("b")) == (0, 4, ["m1"])


def test_split_damage_rolls_each_point_and_leaves_the_dead_alone():
    g = Game().put("a", spell_power=1).put("b", 1, 1).put("b", 1, 5)
    g.rolls = ["m2", "b", "m3"]
    g.play(spell(do("damage", "enemies", amount=2, split=True)))
    assert (g.candidates, g["b"].health, healths(g, "b"), kinds(g).count(Kind.ROLLED)) == (["b", "m3"], 27, [4], 3)


def test_a_preview_stops_at_a_roll_and_one_candidate_needs_none():
    g, move = Game(), as_move({"type": "play", "card": spell(damage(4, RANDOM_ENEMY))})
    assert previews.attempt(g.state, "a", move).state.sides["b"].health == 24
    preview = previews.attempt(g.put("b").state, "a", move).state
    assert (preview.prompt.candidates, preview.sides["b"].health) == (("b", "m1"), 28)


def test_the_tables_own_die():
    g = Game(own_die=True).put("b", 1, 9, count=2)
    g.play(spell(damage({"is": "roll", "low": 2, "high": 4}, RANDOM_ENEMY | {"kind": "minion"}), draw()))
    g.refuses("chance", "resolve", target="b")
    assert g.move("resolve", target="m2").state.prompt.candidates == ("2", "3", "4")
    assert (healths(g.move("resolve", choice=2), "b"), g.state.prompt, g["a"].hand) == ([9, 5], None, 4)


def test_an_effect_for_the_waiting_card_has_its_credit_spell_power_and_intercept():
    g = Game().put("a", spell_power=2).put("b", 1, 9, keywords=["intercept"]).play(spell(MANUAL, name="Grom"))
    assert Kind.SPELL_DISCARDED not in kinds(g)
    g.refuses("intercept", "effect", effect=damage(1), target="b", for_card=True)
    g.move("effect", effect=damage(1), target="m2", for_card=True)
    assert (g.stats("m2"), g.facts[0].source.name, is_by_hand(g.facts)) == ((1, 6), "Grom", False)
    assert is_by_hand(g.by_hand(draw()).facts)
    assert kinds(g.move("resolve")) == [Kind.ANSWERED, Kind.SPELL_DISCARDED]


def test_a_roll_by_hand_interrupts_a_prompt_which_then_returns():
    g = (
        Game(own_die=True)
        .put("b", 1, 9)
        .play(spell(MANUAL))
        .move("effect", effect=damage(2, RANDOM_ENEMY), for_card=True)
    )
    g.move("resolve", target="m1")
    assert (g.stats("m1"), g.state.prompt.instruction) == ((1, 7), MANUAL["text"])


def test_an_unread_spell_is_laid_on_a_minion_and_takes_its_bonus_along_when_moved():
    g = Game().put("a", count=2).play(spell(MANUAL)).move("effect", effect=grow("minion"), target="m1", for_card=True)
    g.move("resolve", lay_on="m1")
    assert (len(g["m1"].influence), g["a"].discard) == (1, 0)
    g.move("influence", target="m1", index=0, to="m2")
    assert (g.stats("m1"), g.stats("m2")) == ((1, 1), (2, 1))
    g.move("influence", target="m2", index=0)
    assert (g.stats("m2"), g["a"].discard) == ((1, 1), 1)


def test_a_skipped_ability_says_so():
    assert kinds(Game().play(minion(entry=[damage(1)])).move("resolve")) == [Kind.SKIPPED]


def test_markers():
    g = Game().move("counter", target="a", name="Armour", value=5).move("counter", target="a", name=" armour", value=3)
    assert [(counter.name, counter.value) for counter in g["a"].counters] == [("Armour", 3)]
    g.move("lay", cost=2).move("laid", by="b", target="a", index=0, to="face_up", name="Sidła")
    assert (g["a"].ready, g["a"].hand, g["a"].laid[0].name) == (5, 3, "Sidła")
    assert g.move("laid", target="a", index=0, to="discard")["a"].discard == 1
    with pytest.raises(ValueError, match="face-down"):
        moves.Lay(name="Sidła")


def test_cards_swapped_can_be_corrected_only_in_set_up():
    g = Game(started=False).move("mulligan", count=3).correct("a", swapped=1)
    assert g["a"].swapped == 1
    g.move("start").refuses("mulligan", "correct", target="a", set={"swapped": 2})


def test_previews_over_budget_leave_the_move_legal():
    g = Game().put("a", 1, 50, count=7, triggers=[when("damaged", "all_minions", grow("all_minions"))]).put("b", 1, 50)
    budget = previews.Budget()
    attempts = [previews.attacks(g.state, "a", one, budget) for one in g.ids("a")]
    assert all(isinstance(preview["m8"], previews.Untried) for preview in attempts[-3:])
    assert isinstance(previews.attempt(g.state, "a", moves.Attack("m7", "m8")), Outcome)


def test_a_condition_that_a_waiting_text_made_true_asks_for_its_target():
    card = spell(MANUAL, do("if", test={"number": count("own_minions")}, then=[damage(2)]))
    g = Game().play(card).put("a").move("resolve")
    assert g.state.prompt.asks == "target"
    assert g.move("resolve", target="b")["b"].health == 26
