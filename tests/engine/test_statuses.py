"""Each status does what its ruling says."""

from companion.engine import previews
from companion.engine.facts import Kind
from companion.engine.refusals import Reason
from tests.support.game import Game, damage, do, minion, spell


def giving(*keywords, to="any", **fields):
    return do("buff", to, keywords=list(keywords), **fields)


def test_a_shield_takes_one_blow_of_any_size_but_not_a_blow_of_0():
    g = Game().put("a", 0, 5).put("a", 9, 5, count=2).put("b", 1, 1, keywords=["shield"])
    assert "shield" in g.attack("m1", "m4")["m4"].keywords
    g.attack("m2", "m4")
    assert (g.stats("m4"), g["m4"].keywords, g.stats("m2")) == ((1, 1), (), (9, 4))
    assert g.attack("m3", "m4")["m4"] is None


def test_a_spent_shield_can_be_given_again_and_a_given_one_leaves_its_other_bonuses():
    g = Game().put("a", 1, 1, keywords=["shield"]).by_hand(damage(1), "m1")
    g.by_hand(giving("shield", attack=2), "m1").by_hand(damage(5), "m1")
    assert (g.stats("m1"), g["m1"].keywords) == ((3, 1), ())


def test_a_shield_stops_poison_lifesteal_and_a_fuse():
    g = Game().put("a", 2, 9, keywords=["poisonous", "lifesteal"]).correct("a", health=20)
    g.put("b", 1, 5, keywords=["shield"], fuse={"attack": 3}).attack("m1", "m2")
    assert (g.stats("m2"), g["a"].health) == ((1, 5), 20)


def test_poison_kills_minions_also_when_it_hits_back_and_spares_heroes():
    g = Game().put("a", 1, 9).put("a", 1, 1, keywords=["poisonous"]).put("b", 1, 9, keywords=["poisonous"])
    assert g.attack("m1", "m3")["m1"] is None
    assert g.attack("m2", "b")["b"].health == 27


def test_lifesteal_heals_for_all_the_damage_of_a_minion_or_a_spell():
    g = Game().put("a", 5, 5, keywords=["lifesteal"]).put("b", 0, 1, count=3).correct("a", health=10)
    assert g.play(spell(damage(1, "minion"), keywords=["lifesteal"]), "m2")["a"].health == 11
    assert g.attack("m1", "m3")["a"].health == 16


def test_a_frozen_minion_loses_one_attack():
    g = Game().put("b", 2, 2).play(spell(giving("frozen")), "m1")
    assert (g["m1"].influence, g["a"].discard) == ((), 1)
    g.end_turn().refuses("frozen", "attack", attacker="m1", target="a")
    assert g.end_turn(2).attack("m1", "a")["a"].health == 26


def test_a_minion_frozen_after_its_attack_loses_the_next():
    g = Game().put("a", 2, 2).attack("m1", "b").by_hand(giving("frozen"), "m1")
    g.end_turn(2).refuses("frozen", "attack", attacker="m1", target="b")
    assert g.end_turn(2)["m1"].attacks_left == 1


def test_a_frozen_hero_has_no_hero_attack_for_a_turn():
    g = Game().by_hand(giving("frozen"), "a")
    g.refuses("frozen", "hero_attack", target="b")
    assert g.end_turn(2).move("hero_attack", target="b")["b"].health == 26


def test_stealth_hides_from_the_enemy_until_it_attacks_and_does_not_intercept():
    g = Game().put("a", 1, 5).put("b", 1, 5, keywords=["stealth", "intercept"])
    g.refuses("stealth", "attack", attacker="m1", target="m2")
    g.refuses("stealth", "play", card=spell(damage(1)), target="m2")
    g.refuses("stealth", "hero_attack", target="m2")
    assert g.play(spell(damage(1, "enemy_minions"))).stats("m2") == (1, 4)
    g.attack("m1", "b").end_turn().play(spell(do("heal", "any", amount=1)), "m2").attack("m2", "a")
    assert g["m2"].keywords == ("intercept",)


def test_an_entry_with_only_hidden_targets_is_skipped():
    g = Game().put("b", keywords=["stealth"]).play(minion(entry=[damage(1, "enemy_minion")]))
    assert (g.state.prompt, g.ids("b")) == (None, ["m1"])


def test_elusive_stops_either_players_spells_and_the_hero_attack_but_no_ability_or_minion():
    g = Game().put("a", 1, 5, keywords=["elusive"]).put("b", 0, 5, keywords=["elusive", "intercept"])
    g.refuses("elusive", "play", card=spell(damage(1)), target="m1")
    g.refuses("elusive", "hero_attack", target="m2")
    g.play(spell(damage(1)), "b").play(minion(entry=[damage(1)]), "m2").move("hero_attack", target="b")
    g.refuses("intercept", "attack", attacker="m1", target="b")
    assert (g.attack("m1", "m2").stats("m2"), g["b"].health) == ((0, 3), 25)


def test_the_immune_take_no_damage_keep_their_shield_and_can_be_destroyed():
    g = Game().put("a", 1, 1, keywords=["immune", "shield"]).put("b", 9, 9, keywords=["poisonous"])
    assert g.attack("m1", "m2")["m1"].keywords == ("shield", "immune")
    g.end_turn().refuses("immune", "attack", attacker="m2", target="m1")
    assert g.play(spell(do("destroy", "enemy_minions")))["m1"] is None


def test_cannot_attack_holds_until_silence_and_it_still_hits_back():
    g = Game().put("a", 4, 5, keywords=["cannot_attack"]).put("b", 1, 5)
    g.refuses("cannot-attack", "attack", attacker="m1", target="b")
    assert g.end_turn().attack("m2", "m1").stats("m2") == (1, 1)
    assert g.end_turn().by_hand(do("silence", "minion"), "m1").attack("m1", "b")["b"].health == 24


def test_rush_reaches_only_minions_in_its_first_turn():
    g = Game().put("b", 0, 9).play(minion(2, 2, keywords=["rush"]))
    assert g.refuses("rush", "attack", attacker="m2", target="b").reason == Reason.RUSHING
    assert previews.attacks(g.state, "a", "m2")["m1"].state.minion("m1").health == 7
    assert g.end_turn(2).attack("m2", "b")["b"].health == 26


def test_the_reborn_return_once_with_1_health_after_their_deathrattle():
    g = Game().play(minion(3, 4, keywords=["reborn"], deathrattle=[damage(1, "all_minions"), damage(1, "enemy_hero")]))
    g.by_hand(do("destroy", "minion"), "m1")
    assert (g.stats("m2"), g["a"].discard, g["b"].health) == ((3, 1), 0, 27)
    assert Kind.DISCARDED not in [fact.kind for fact in g.facts]
    g.by_hand(damage(1), "m2")
    assert (g.ids("a"), g["a"].discard) == ([], 1)


def test_a_status_until_your_next_turn_ends_as_it_starts():
    g = Game().put("a").play(spell(giving("stealth", to="own_minions", until_next_turn=True)))
    assert g.end_turn()["m1"].keywords == ("stealth",)
    assert g.end_turn()["m1"].keywords == ()
