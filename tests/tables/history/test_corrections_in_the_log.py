"""These tests cover how attacks by all, overrides, repaired costs and revived minions are played and logged."""

from itertools import permutations

import pytest

from companion.tables import dispatch
from companion.tables.history import recap
from tests.support.client import words
from tests.support.game import damage, do, minion, spell
from tests.tables.disputes.test_amending import agree, amendment, row

CHARGE = {"keywords": ["charge"]}


def names(state, seat):
    return "".join(name for name, _, _ in row(state, seat))


def test_an_attack_by_all_is_one_entry_one_undo_and_says_who_stayed(site):
    amber, blue, table = site.seat_two()
    for name in ("Ram", "Ewe", "Kid"):
        table.summon("a", 2, 5, name=name, **CHARGE)
    before = table.summon("b", 1, 4, name="Yak")
    seq = table.do("a", "attack_all", target="m4")["seq"]
    assert seq == before["seq"] + 1
    text = amber.get(f"{amber.path}/game.txt").text
    assert f"{seq}. Amber attacks Yak with 2 minions\n    Ram attacks Yak\n" in text
    assert "The attacks stop: the target is gone\n    Kid stays back\n" in text
    assert amber.get(f"{amber.path}/game.json").json["entries"][seq]["move"] == {"type": "attack_all", "target": "m4"}
    assert recap.for_table(site.db, site.registry.table(table.id)).totals["a"].damage == {"minions": 4}
    blue.do("challenge", entry=seq)
    assert "Amber attacks Yak with 2 minions" in amber.reads(f"{amber.path}/log/{seq}")
    assert "Blue" in amber.reads(f"{amber.path}/log/{seq}/amend")
    assert table.do("a", "undo")["seats"] == before["seats"]


def test_an_attack_by_all_keeps_its_target_and_its_rolls_in_an_amended_game(site, monkeypatch):
    table = site.seat_two()[2]
    ghost = table.summon("b", 0, 9, name="Ghost")["seq"]
    spits = {"on": "attacks", "who": "self", "effects": [damage(3, {"side": "enemy", "how": "random"})]}
    table.summon("a", 1, 5, count=2, triggers=[spits], **CHARGE)
    for name in ("Yak", "Ox"):
        table.summon("b", 0, 9, name=name)
    rolls = ["m5", "b"]
    monkeypatch.setattr(dispatch, "roll", lambda _: rolls.pop(0))
    seq = table.do("a", "attack_all", target="m4")["seq"]
    state = agree(table, amendment(ghost, None))
    assert (row(state, "b"), state["seats"]["b"]["health"]) == ([("Yak", 0, 7), ("Ox", 0, 6)], 25)
    state = agree(table, amendment(seq, {"type": "attack_all", "target": "b"}))
    assert (row(state, "b"), state["seats"]["b"]["health"]) == ([("Yak", 0, 9), ("Ox", 0, 6)], 23)


def test_a_page_overrides_only_the_rules_that_it_has_shown(site):
    amber, _, table = site.seat_two()
    table.summon("a", 1, 5, name="Ram")
    table.summon("b", 1, 5, name="Yak", keywords=["intercept"])
    assert "Intercept: hit" not in amber.reads(f"{amber.path}/pieces/m1")
    move = {"type": "attack", "attacker": "m1", "target": "b", "force": True}
    refused = amber.send(move, named=["just_arrived"])
    assert (refused.status_code, table.state()["seats"]["b"]["health"]) == (422, 28)
    assert 'data-named="just_arrived intercepted"' in refused.text
    assert "waits until your next turn. Rule Yak has Intercept: hit it first. Rule" in words(refused.text)
    assert amber.send(move, named=["just_arrived", "intercepted"]).status_code == 200
    text = amber.get(f"{amber.path}/game.txt").text
    assert "override: “Ram has just arrived" in text
    assert "override: “Yak has Intercept" in text
    assert table.send("a", move)[0] == 200


def test_no_override_is_offered_when_a_later_rule_binds(site):
    amber, _, table = site.seat_two()
    table.summon("a", 1, 1, count=7)
    refused = amber.send({"type": "play", "card": minion(cost=9)})
    assert "already has 7 minions" in refused.text
    assert "data-force" not in refused.text


def test_the_log_says_what_a_repaired_cost_did_to_the_crystals(site):
    amber, _, table = site.seat_two()
    table.do("a", "play", card=minion(cost=3, name="Ram"))
    for cost in (5, 9, 4):
        table.do("a", "correct", target="m1", set={"card": minion(cost=cost, name="Ram")})
    assert recap.for_table(site.db, site.registry.table(table.id)).totals["a"].spent == 4
    table.pass_turns(2)
    table.do("a", "correct", target="m1", set={"card": minion(cost=1, name="Ram")})
    text = amber.get(f"{amber.path}/game.txt").text
    assert "costs 5. Crystals 4 → 2" in text
    assert "costs 9. Crystals 2 → 0, which is 2 too few" in text
    assert "costs 4. Crystals 0 → 3" in text
    assert "costs 1. Crystals are unchanged" in text


@pytest.mark.parametrize("deaths", list(permutations(("m1", "m2", "m3"))))
def test_minions_come_back_to_their_places_in_any_order(table, deaths):
    for name in "ABC":
        table.summon("a", 1, 1, name=name)
    for returns in permutations(deaths):
        for dying in deaths:
            table.damage_by_hand(dying)
        for dead in returns:
            state = table.do("a", "bring_back", target=dead)
        assert names(state, "a") == "ABC", returns


def test_a_minion_comes_back_between_its_neighbours_with_its_influence_card(site):
    amber, _, table = site.seat_two()
    ghost = table.summon("b", 1, 1)["seq"]
    for name in "ABC":
        table.summon("a", 1, 1, name=name)
    table.do("a", "play", card=spell(do("buff", "minion", attack=1), name="Horns"), target="m3")
    table.damage_by_hand("m3")
    table.do("a", "play", card=minion(name="N"), at=0)
    assert names(table.do("a", "bring_back", target="m3"), "a") == "NABC"
    assert "B bears its influence card again: Horns" in amber.get(f"{amber.path}/game.txt").text
    assert names(agree(table, amendment(ghost, None)), "a") == "NABC"
