"""Each worked example is what the engine does: the numbers in [brackets] are played out here."""

import re
from functools import partial

import pytest

from companion.engine import moves, previews
from companion.engine.facts import Outcome
from companion.engine.rules import Rule
from companion.rulebook import entries
from companion.web.common.language import LANGUAGES
from tests.support.game import Game, damage, do, draw, heal, minion, spell, summon


def buff(**bonus):
    return spell(do("buff", "minion", **bonus))


def steps(game, *looks):
    """Each function in `looks` advances the game and returns one number from it."""
    return [look(game) for look in looks]


def legal_targets(g):
    return sum(
        isinstance(verdict, Outcome) for verdict in previews.at_each(g.state, "a", partial(moves.Attack, "m1")).values()
    )


EXAMPLES = {
    "deck": lambda: [Game(started=False)["a"].deck],
    "setup": lambda: steps(Game(started=False).move("configure", first="b"), lambda g: g["b"].hand, lambda g: g["a"].hand),
    "mulligan": lambda: steps(Game(started=False).move("mulligan", count=2), lambda g: g["a"].hand, lambda g: g["a"].deck),
    "turn-order": lambda: steps(Game(0), lambda g: g["a"].ready, lambda g: g["a"].hand),
    "crystals": lambda: steps(Game(0).play(spell(do("crystals", amount=2))), lambda g: g["a"].ready, lambda g: g.end_turn(2)["a"].ready),
    "hero-health": lambda: steps(Game().put("a", 3), lambda g: g["b"].health, lambda g: g.attack("m1", "b")["b"].health),
    "hero-attack": lambda: steps(Game().put("b", 5, 3).move("hero_attack", target="m1"), lambda g: g["m1"].health, lambda g: g["a"].health),
    "minion-exhausted": lambda: steps(Game().play(minion()), lambda g: g["m1"].attacks_left, lambda g: g.end_turn(2)["m1"].attacks_left),
    "combat": lambda: steps(Game().put("a", 2, 5).put("b", 3, 4).attack("m1", "m2"), lambda g: g["m1"].health, lambda g: g["m2"].health),
    "board-limit": lambda: [len(Game().put("a", count=6).play(spell(summon(count=3))).ids("a"))],
    "hand-limit": lambda: steps(Game().correct("a", hand=9, deck=20).by_hand(draw(3)), lambda g: g["a"].hand, lambda g: g["a"].deck),
    "hand-targeting": lambda: [Game().play(spell(do("destroy", "all_minions")))["b"].hand],
    "spells": lambda: steps(Game().play(spell(damage(3)), "b"), lambda g: g["b"].health, lambda g: g["a"].discard),
    "influence": lambda: list(Game().put("a", 1, 2).play(buff(attack=2, health=2), "m1").end_turn().play(buff(attack=-5), "m1").stats("m1")),
    "summon": lambda: steps(Game().play(spell(summon(count=2))).by_hand(damage(1), "m1"), lambda g: len(g.ids("a")), lambda g: g["a"].discard),
    "entry": lambda: [Game().play(minion(3, 2, entry=[do("buff", "own_minion", attack=1)]))["m1"].attack],
    "charge": lambda: [Game().play(minion(3, 1, keywords=["charge"])).attack("m1", "b")["b"].health],
    "deathrattle": lambda: [len(Game().put("a", count=7, deathrattle=[summon(count=2)]).by_hand(damage(1), "m1").ids("a"))],
    "intercept": lambda: [legal_targets(Game().put("a").put("b", keywords=["intercept"]).put("b", count=2))],
    "frenzy": lambda: steps(Game().put("a", keywords=["frenzy"]).put("a"), lambda g: g.attack("m1", "b")["m1"].attacks_left, lambda g: g.attack("m2", "b")["m1"].attacks_left),
    "fuse": lambda: steps(Game().put("a", 2, 3, fuse={"attack": 3}), lambda g: g.by_hand(damage(1), "m1")["m1"].attack, lambda g: g.by_hand(heal(1), "m1")["m1"].attack),
    "spell-power": lambda: steps(Game().put("a", count=2, spell_power=1).put("b", 1, 9), lambda g: 28 - g.play(spell(damage(3)), "b")["b"].health, lambda g: g.move("hero_attack", target="m3")["m3"].damage),
    "healing": lambda: [Game().correct("a", health=26).play(spell(heal(5)), "a")["a"].health],
    "empty-deck": lambda: steps(Game().correct("a", deck=0).end_turn(2), lambda g: g["a"].hand, lambda g: g["a"].health),
    "discard": lambda: steps(Game().play(minion()).correct("a", deck=0).by_hand(damage(1), "m1").end_turn(2), lambda g: g["a"].discard, lambda g: g["a"].deck),
    "card-anatomy": lambda: steps(Game().end_turn().play(minion()).end_turn().play(spell(do("switch_sides", "enemy_minion")), "m1"), lambda g: g["m1"].attacks_left, lambda g: g.by_hand(damage(1), "m1")["b"].discard),
    "silence": lambda: list(Game().put("a", 2, 4).play(buff(attack=2, health=2), "m1").by_hand(damage(1), "m1").by_hand(do("silence", "minion"), "m1").stats("m1")),
    "game-end": lambda: steps(Game().correct("a", health=2).correct("b", health=2).play(spell(damage(2, "everyone"))), lambda g: g["a"].health, lambda g: g["b"].health if g.state.winner == "draw" else None),
    "resolving": lambda: [Game().put("b", 1, 2).play(spell(damage(3), heal(3)), "m1")["m1"].health],
    "auras": lambda: steps(Game().put("a").put("a", auras=[{"to": "other_own_minions", "attack": 1}]), lambda g: g["m1"].attack, lambda g: g.by_hand(damage(1), "m2")["m1"].attack),
    "set-stat": lambda: steps(Game().put("a", 4, 6).play(buff(attack=2), "m1"), lambda g: g.play(spell(do("set", "minion", attack=1)), "m1")["m1"].attack, lambda g: g.play(buff(attack=2), "m1")["m1"].attack),
    "corrections": lambda: [Game().put("a", spell_power=1).by_hand(damage(3), "b")["b"].health],
    "agreements": lambda: [Game(free_order=True).put("a", 3).attack("m1", "b").move("hero_attack", target="b")["b"].health],
    "shield": lambda: steps(Game().put("a", 9, 5).put("b", keywords=["shield"]).attack("m1", "m2"), lambda g: g["m2"].health, lambda g: g["m1"].health),
    "frozen": lambda: steps(Game().put("b").play(buff(keywords=["frozen"]), "m1"), lambda g: g.end_turn()["m1"].attacks_left, lambda g: g.end_turn(2)["m1"].attacks_left),
    "stealth": lambda: [legal_targets(Game().put("a").put("b", keywords=["stealth", "intercept"]))],
    "cannot-attack": lambda: [Game().put("a", 1, 5).put("b", 4, 5, keywords=["cannot_attack"]).attack("m1", "m2")["m1"].health],
    "elusive": lambda: [Game().put("b", 1, 5, keywords=["elusive"]).play(spell(damage(2, "enemy_minions")))["m1"].health],
    "immune": lambda: steps(Game().put("a", keywords=["immune"]).put("b", 9, 9).attack("m1", "m2"), lambda g: g["m1"].health, lambda g: g["m2"].health),
    "poisonous": lambda: [len(Game().put("a", keywords=["poisonous"]).put("b", 1, 9).attack("m1", "m2").ids("b"))],
    "lifesteal": lambda: [Game().correct("a", health=10).put("a", 5, 5, keywords=["lifesteal"]).put("b", 0).attack("m1", "m2")["a"].health],
    "rush": lambda: [legal_targets(Game().play(minion(keywords=["rush"])).put("b", count=2))],
    "reborn": lambda: list(Game().put("a", 3, 4, keywords=["reborn"]).by_hand(do("destroy", "minion"), "m1").stats("m2")),
    "triggers": lambda: [Game().put("a", triggers=[{"on": "cast", "who": "own_hero", "effects": [do("buff", "self", attack=1)]}]).play(spell(draw())).play(spell(draw()))["m1"].attack],
    "conditions": lambda: [Game().put("a", count=2).play(spell(damage({"is": "count", "of": "own_minions"})), "b")["b"].health],
    "choose-one": lambda: [Game().play(spell(do("choose", modes=[[damage(3, "enemy_hero")], [draw(2)]])), choice=1)["b"].health],
    "chance": lambda: [Game().play(spell(damage(4, {"side": "enemy", "how": "random"})))["b"].health],
    "places": lambda: steps(Game().put("a", count=3).play(minion(auras=[{"to": {"ref": "self", "beside": "only"}, "attack": 1}]), at=1), lambda g: g["m2"].attack, lambda g: g["m3"].attack),
    "tribes": lambda: steps(Game().put("a", tribes=["Sheep"]).put("a").play(spell(do("buff", {"side": "own", "kind": "minion", "where": {"tribe": "Sheep"}}, attack=2))), lambda g: g["m1"].attack, lambda g: g["m2"].attack),
    "costs": lambda: [Game().put("a", prices=[{"kind": "spell", "change": -1}]).play(spell(cost=3))["a"].ready],
    "overload": lambda: steps(Game(3).play(spell(overload=2)), lambda g: g.end_turn(2)["a"].ready, lambda g: g.end_turn(2)["a"].ready),
    "transform": lambda: list(Game().put("a", 2, 5).by_hand(damage(1), "m1").by_hand(do("swap", "minion"), "m1").stats("m1")),
    "markers": lambda: [Game().move("counter", target="b", name="Armour", value=5).put("a", 3).attack("m1", "b")["b"].health],
}  # fmt: skip


def test_every_rule_that_the_engine_cites_has_an_entry():
    assert entries.rules().keys() == set(Rule) - {Rule.ATTACK_FLOOR}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("rule", entries.rules())
def test_the_example_is_what_the_engine_does(rule, language):
    stated = [int(number) for number in re.findall(r"\[(\d+)\]", entries.book(language).rules[rule].example)]
    assert stated == EXAMPLES[rule]()


@pytest.mark.parametrize("rule", entries.rules())
def test_the_languages_agree_on_what_is_printed_and_what_is_ruled(rule):
    english, polish = (entries.book(language).rules[rule] for language in LANGUAGES)
    shapes = [(len(words.printed), len(words.ruling), words.answer_is_ruling) for words in (english, polish)]
    assert shapes[0] == shapes[1]
    assert bool(english.printed) == bool(entries.rules()[rule].section)
    assert set(entries.rules()[rule].related) <= entries.rules().keys() - {rule}
