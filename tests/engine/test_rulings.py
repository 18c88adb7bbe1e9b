"""These tests cover the rulings that the worked scenarios leave out. Expected values come from docs/rulings.md."""

import msgspec
import pytest

from companion.engine.facts import Kind
from companion.engine.refusals import Reason
from tests.support.game import MANUAL, Game, as_move, damage, do, draw, heal, minion, spell, summon


def test_the_first_broken_rule_is_named():
    g = Game(crystals=1).put("a", count=7).put("b", keywords=["intercept"])
    g.refuses("crystals", "play", card=minion(cost=2))
    g.refuses("board-limit", "play", card=minion(cost=1, entry=[damage(1, "own_minion")]), target="b")
    g.refuses("summon", "play", card=minion(cost=None))
    g.attack("m1", "m8").refuses("turn-order", "play", card=minion(cost=None))


def test_an_override_passes_the_turn_but_not_a_prompt():
    g = Game().move("play", "b", card=minion(), force=True)
    assert g.ids("b") == ["m1"]
    assert (g.facts[-1].kind, g.facts[-1].rule) == (Kind.OVERRIDDEN, "turn-order")
    g.play(spell(MANUAL)).refuses("spells", "hero_attack", target="b", force=True)


def test_an_override_never_moves_the_order_of_actions_back():
    g = Game().put("a").attack("m1", "b").move("hero_attack", target="b", force=True)
    assert g.refuses("turn-order", "play", card=minion()).reason == Reason.CARD_AFTER_ATTACK


def test_paying_is_allowed_after_an_attack_and_forfeits_a_frenzy():
    g = Game().put("a", keywords=["frenzy"]).attack("m1", "b").move("pay", amount=1)
    g.refuses("frenzy", "attack", attacker="m1", target="b")


def test_corrections_and_abilities_keep_a_frenzy():
    g = Game().put("a", 2, 5, keywords=["frenzy"]).put("b", deathrattle=[damage(1)])
    g.attack("m1", "m2").move("resolve", "b", target="a").correct("b", hand=2).attack("m1", "b")
    assert g["b"].health == 26


def test_corrected_attacks_can_be_used():
    g = Game().play(minion(2, 2)).correct("m1", attacks_left=2).attack("m1", "b").attack("m1", "b")
    assert g["b"].health == 24
    g.refuses("combat", "attack", attacker="m1", target="b")


def test_nothing_dies_while_a_manual_effect_pauses_its_card():
    g = Game().put("b", 1, 2).play(spell(damage(3), MANUAL, heal(3)), "m1")
    g.by_hand(damage(1), "b").move("resolve")
    assert g.stats("m1") == (1, 2)


def test_what_a_hand_effect_sets_off_waits_behind_the_prompt():
    g = Game().put("b", deathrattle=[draw()]).play(spell(MANUAL)).by_hand(damage(1), "m1")
    assert (g.ids("b"), g["b"].hand) == ([], 4)
    assert g.move("resolve")["b"].hand == 5


def test_heroes_are_looked_at_only_when_the_queue_is_empty():
    g = Game().correct("b", health=1).put("b", deathrattle=[heal(5, "own_hero")])
    g.play(spell(damage(1, "enemies")))
    assert (g.state.phase, g["b"].health) == ("playing", 5)


def test_entries_come_before_deathrattles_and_those_before_fuses():
    g = Game().put("a", 1, 5, fuse={"effects": [draw()]}).put("a", deathrattle=[draw()])
    g.play(spell(damage(1, "own_minions"), summon(entry=[draw()])))
    assert [fact.text for fact in g.facts if fact.kind == Kind.TRIGGERED] == ["entry", "deathrattle", "fuse"]


def test_a_correction_kills_but_triggers_no_one_off_fuse():
    g = Game().put("a", 1, 3, fuse={"attack": 2, "effects": [draw()]}, deathrattle=[draw(2)]).correct("m1", damage=1)
    assert (g["m1"].attack, g["a"].hand) == (3, 4)
    assert g.correct("m1", damage=3)["a"].hand == 6


def test_a_repair_keeps_id_damage_and_influence():
    g = Game().play(minion(1, 3)).play(spell(do("buff", "minion", attack=1)), "m1").by_hand(damage(2), "m1")
    g.end_turn(4).correct("m1", card=minion(4, 5, name="Yak"))
    assert (g.stats("m1"), len(g["m1"].influence), g["m1"].card.name) == ((5, 3), 1, "Yak")


def test_an_influence_spell_that_also_deals_damage_is_stopped_by_intercept():
    g = Game().put("b", 1, 5).put("b", keywords=["intercept"])
    g.refuses("intercept", "play", card=spell(damage(1), do("buff", "minion", attack=2)), target="m1")
    g.refuses("spells", "play", card=spell(damage(1), do("buff", "minion", attack=2)), target="b")


def test_a_lasting_loss_takes_ready_crystals_with_it():
    g = Game(crystals=3).play(spell(do("crystals", amount=-2, lasting=True)))
    assert (g["a"].crystals, g["a"].ready) == (1, 1)


def test_a_health_bonus_that_ends_can_kill():
    g = Game().put("a", 1, 1).play(spell(do("buff", "minion", health=2, this_turn=True)), "m1").by_hand(damage(2), "m1")
    assert (g.end_turn().ids("a"), g.state.active) == ([], "b")


def test_a_minion_that_changes_sides_is_exhausted_and_stays_its_owners_card():
    g = Game().play(minion(2, 2)).end_turn().by_hand(do("switch_sides", "minion"), "m1")
    g.refuses("minion-exhausted", "attack", attacker="m1", target="a")
    g.by_hand(do("destroy", "minion"), "m1")
    assert (g["a"].discard, g["b"].discard) == (1, 0)


def test_returning_to_hand_discards_influence_and_fires_no_deathrattle():
    g = Game().play(minion(deathrattle=[damage(5, "enemy_hero")])).play(spell(do("buff", "minion", attack=1)), "m1")
    g.by_hand(do("return_to_hand", "minion"), "m1")
    assert (g["a"].hand, g["a"].discard, g["b"].health) == (3, 1, 28)


def test_a_spell_that_silences_and_then_buffs_keeps_its_own_card_on_the_minion():
    g = (
        Game()
        .put("a", keywords=["intercept"])
        .play(spell(do("silence", "minion"), do("buff", "minion", attack=2)), "m1")
    )
    assert (g["m1"].attack, g["m1"].keywords, len(g["m1"].influence), g["a"].discard) == (3, (), 1, 0)


def test_an_aura_that_ends_takes_the_minions_that_it_kept_alive():
    g = Game().put("a", auras=[{"to": "other_own_minions", "health": 2}]).put("a").by_hand(damage(2), "m2")
    assert g.stats("m2") == (1, 1)
    assert g.by_hand(damage(1), "m1").ids("a") == []


def test_an_aura_can_grant_charge():
    g = Game().put("a", auras=[{"to": "own_minions", "keywords": ["charge"]}]).play(minion(3, 1)).attack("m2", "b")
    assert g["b"].health == 25


def test_all_other_spares_only_its_own_minion():
    g = Game().put("a", 1, 3).put("b", 1, 3).play(minion(1, 3, entry=[damage(1, "everyone_else")]))
    assert [g[piece].health for piece in ("m1", "m2", "m3", "a", "b")] == [2, 2, 3, 27, 27]


def test_an_end_of_turn_prompt_holds_the_turn():
    g = Game().put("a", turn_end=[damage(2)]).put("b", turn_start=[draw()]).end_turn()
    assert (g.state.active, g.state.prompt.rule) == ("a", "turn-order")
    g.move("resolve", target="b")
    assert (g.state.active, g["b"].health, g["b"].hand) == ("b", 26, 6)


def test_setting_health_clears_damage():
    g = Game().put("b", 5, 6).by_hand(damage(4), "m1").play(spell(do("set", "minion", health=3)), "m1")
    assert (g.stats("m1"), g["a"].discard) == ((5, 3), 0)


def test_a_card_can_be_played_at_another_cost():
    assert Game(crystals=2).play(minion(cost=5), cost=1)["a"].ready == 1


def test_an_endless_chain_is_refused():
    g = Game().put("a", 1, 9, fuse={"effects": [heal(9, "self"), damage(1, "self")]})
    assert g.refuses("card-anatomy", "effect", effect=damage(1), target="m1").reason == Reason.ENDLESS


def nested(depth):
    return minion(deathrattle=[do("summon", card=nested(depth - 1))]) if depth else minion()


@pytest.mark.parametrize(
    "card",
    [
        {"kind": "minion", "cost": 1, "attack": 1},
        minion(health=0),
        minion(attack=True),
        minion(keywords=["flying"]),
        minion(taunt=True),
        minion(effects=[draw()]),
        spell(do("destroy", "enemy_hero")),
        spell(do("draw", "minion", amount=1)),
        spell(do("summon", card=spell())),
        spell(*[draw()] * 41),
        spell(damage(1000)),
        spell(keywords=["charge"]),
        nested(6),
    ],
)
def test_malformed_cards_are_not_cards(card):
    with pytest.raises(msgspec.ValidationError):
        as_move({"type": "play", "card": card})
