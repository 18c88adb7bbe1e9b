"""These tests cover laid spells, effects by hand without Spell Power, and corrected costs."""

import msgspec
import pytest

from tests.support.game import MANUAL, Game, do, heal, minion, spell

GROWS = {"on": "cast", "who": "own_hero", "effects": [do("buff", "self", attack=1)]}
NEXT_SPELL_IS_CHEAPER = do("price", price={"kind": "spell", "change": -1}, during="this_turn", once=True)


@pytest.mark.parametrize("face_up", [False, True])
@pytest.mark.parametrize(("is_spell", "attack", "ready"), [(True, 2, 3), (False, 1, 4)])
def test_a_laid_spell_is_cast_and_uses_up_a_discount(face_up, is_spell, attack, ready):
    g = Game().put("a", triggers=[GROWS]).by_hand(NEXT_SPELL_IS_CHEAPER)
    g.move("lay", cost=1, face_up=face_up, spell=is_spell)
    assert (g["m1"].attack, g["a"].spells_cast, g["a"].hand, g["a"].discard) == (attack, is_spell, 3, 0)
    assert g.play(spell(do("unlock"), cost=3))["a"].ready == ready


def test_a_laid_spell_needs_a_cost():
    with pytest.raises(msgspec.ValidationError, match="needs a `cost`"):
        Game().move("lay", spell=True)


@pytest.mark.parametrize(("exact", "health"), [(True, 15), (False, 16)])
def test_an_exact_effect_is_the_waiting_cards_without_its_spell_power(exact, health):
    g = Game().put("a", spell_power=1).correct("a", health=10).play(spell(MANUAL, name="Balm"))
    g.move("effect", effect=heal(5), target="a", for_card=True, exact=exact)
    assert (g["a"].health, g.facts[0].source.name) == (health, "Balm")


def test_a_cost_repaired_in_the_same_turn_puts_the_crystals_right():
    g = Game(crystals=5).play(minion(cost=3))
    assert [g.correct("m1", card=minion(cost=cost))["a"].ready for cost in (4, 1, 7, 2)] == [1, 4, 0, 3]


def test_any_other_repaired_cost_leaves_the_crystals():
    g = Game().play(minion(cost=4), cost=3)
    assert g.correct("m1", card=minion(cost=3))["a"].ready == 4
    g.play(minion(cost=2)).end_turn()
    assert (g.correct("m2", card=minion(cost=1))["a"].ready, g.facts[0].text) == (2, "cost")
