"""A refusal, and the override that passes it, name every rule that the move breaks."""

from companion.engine import previews
from companion.engine.facts import Kind
from companion.engine.refusals import Reason
from tests.support.game import Game, as_move, damage, do, minion, spell, summon


def passed(g):
    return [fact.rule for fact in g.facts if fact.kind == Kind.OVERRIDDEN]


def test_a_card_that_is_too_late_and_too_dear():
    g = Game(crystals=2).move("hero_attack", target="b")
    refusal = g.refuses("turn-order", "play", card=minion(cost=3))
    assert [no.rule for no in refusal.also] == ["crystals"]
    assert passed(g.play(minion(cost=3), force=True)) == ["turn-order", "crystals"]


def test_one_rule_about_an_attacker_or_its_target_does_not_hide_another():
    g = Game().by_hand(summon(keywords=["frozen"])).put("b", keywords=["stealth"]).put("b", keywords=["intercept"])
    assert passed(g.attack("m1", "m2", force=True)) == ["frozen", "minion-exhausted", "stealth", "intercept"]
    g = Game().put("b", keywords=["stealth", "elusive"]).put("b", keywords=["intercept"])
    assert passed(g.play(spell(damage(1)), "m1", force=True)) == ["stealth", "elusive", "intercept"]


def test_a_frozen_minion_that_was_ready_breaks_one_rule():
    assert passed(Game().put("a", keywords=["frozen"]).attack("m1", "b", force=True)) == ["frozen"]


def test_a_spell_with_no_legal_target_says_so():
    g, card = Game().put("b", keywords=["stealth"]), spell(do("destroy", "minion"))
    assert g.refuses("spells", "play", card=card).reason == Reason.NO_LEGAL_TARGET
    attempts = previews.at_each(g.state, "a", lambda target: as_move({"type": "play", "card": card, "target": target}))
    assert {refusal.reason for refusal in attempts.values()} == {Reason.NO_LEGAL_TARGET}
    g.refuses("stealth", "play", card=card, target="m1")
    assert (g.play(card, force=True)["a"].discard, g.ids("b")) == (1, ["m1"])
    assert g.put("b").refuses("spells", "play", card=card).reason == Reason.TARGET_NEEDED
