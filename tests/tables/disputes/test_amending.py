"""These tests cover amending a move, taking a rewind back, and correcting mistakes made with the paper cards."""

import html
import json
import re

import pytest

from companion.engine import game
from companion.storage import stored_cards
from companion.tables import dispatch
from tests.support.game import damage, do, minion, spell, summon
from tests.support.server import JsonTable

AT_RANDOM = {"side": "enemy", "kind": "minion", "how": "random"}


def amendment(entry, move, **more):
    return {"type": "propose", "terms": {"to": "amend", "entry": entry, "move": move, **more}}


def agree(table, proposal):
    status, asked = table.send("a", proposal)
    assert status == 200, asked
    return table.do("b", "answer", proposal=asked["proposal"]["id"], accept=True)


def rewind(table, before):
    return agree(table, {"type": "propose", "terms": {"to": "rewind", "before": before}})


def row(state, seat):
    return [(one["name"], one["attack"], one["health"]) for one in state["seats"][seat]["minions"]]


@pytest.fixture
def dice(monkeypatch):
    """The test lists the results of the next rolls. A roll beyond the list fails the request."""
    results = []
    monkeypatch.setattr(dispatch, "roll", lambda _: results.pop(0))
    return results


def test_another_target_keeps_the_later_moves_and_the_old_line_and_can_be_undone(site):
    amber, _, table = site.seat_two()
    table.summon("b", 1, 5, name="Yak")
    wrong = table.do("a", "hero_attack", target="b")["seq"]
    table.pass_turns(2)
    before = table.damage_by_hand("m1", 1)
    assert table.send("a", amendment(wrong, {"type": "hero_attack", "target": "m1"}))[1]["seats"] == before["seats"]
    asked = table.state()["proposal"]["id"]
    assert table.send("a", {"type": "answer", "proposal": asked, "accept": True})[0] == 403
    state = table.do("b", "answer", proposal=asked, accept=True)
    assert (state["turn"], state["seats"]["b"]["health"], row(state, "b")) == (3, 28, [("Yak", 1, 2)])
    assert "Hero Attack on Yak amended Yak −2 Was: Amber: Hero Attack on Blue" in amber.reads(f"{amber.path}/log")
    assert "Hero Attack on Yak" in amber.reads(f"{amber.path}/replay?step={wrong}")
    assert amber.get(f"{amber.path}/game.json").json["entries"][wrong]["was"] == [
        {"type": "hero_attack", "target": "b"}
    ]
    assert [table.send(seat, {"type": "undo"})[0] for seat in "ab"] == [403, 403]
    assert rewind(table, state["seq"])["seats"] == before["seats"]
    assert "Was:" not in amber.reads(f"{amber.path}/log")


def test_striking_out_a_minion_leaves_the_later_moves_with_their_own_minions(table):
    wrong = table.summon("b", 1, 9, name="Ghost")["seq"]
    table.summon("b", 1, 9, name="Yak")
    table.summon("b", 1, 9, name="Ram")
    table.damage_by_hand("m2", 3)
    assert row(agree(table, amendment(wrong, None)), "b") == [("Yak", 1, 6), ("Ram", 1, 9)]
    assert row(table.damage_by_hand("m2", 1), "b") == [("Yak", 1, 6), ("Ram", 1, 8)]
    assert row(table.do("a", "undo"), "b") == [("Yak", 1, 6), ("Ram", 1, 9)]


def test_a_later_move_that_no_longer_works_is_named_and_may_be_dropped_or_rewound_to(table):
    wrong = table.summon("b", 1, 9, name="Ghost")["seq"]
    table.damage_by_hand("b", 1)
    hit = table.damage_by_hand("m1", 3)["seq"]
    before = table.damage_by_hand("b", 2)
    status, refusal = table.send("a", amendment(wrong, None))
    assert (status, refusal["error"], refusal["entry"]) == (422, "illegal", hit)
    assert refusal["message"].endswith("“Ghost takes 3 damage”, would no longer work. Ghost would not be on the table.")
    assert table.state() == before
    dropped = agree(table, amendment(wrong, None, drop=[hit]))
    assert (dropped["seats"]["b"]["health"], row(dropped, "b")) == (25, [])
    rewind(table, dropped["seq"])
    assert agree(table, amendment(wrong, None, rewind_to=hit))["seats"]["b"]["health"] == 27


def test_an_amendment_is_checked_again_when_it_is_accepted(table):
    wrong = table.summon("b", 1, 9)["seq"]
    asked = table.send("a", amendment(wrong, None))[1]["proposal"]["id"]
    before = table.damage_by_hand("m1", 1)
    assert table.send("b", {"type": "answer", "proposal": asked, "accept": True})[0] == 422
    assert table.state() == before


def test_only_a_standing_move_can_be_amended_and_only_into_a_legal_one(table):
    undone = table.damage_by_hand("b")["seq"]
    table.do("a", "undo")
    assert [table.send("a", amendment(seq, None))[0] for seq in (0, undone, undone + 1, 999)] == [409, 409, 409, 404]
    seq = table.do("a", "play", card=minion())["seq"]
    status, refusal = table.send("a", amendment(seq, {"type": "play", "card": minion(cost=5)}))
    assert (status, refusal["rule"]) == (422, "crystals")


def test_amending_is_no_way_to_roll_again(table, dice):
    ghost = table.summon("b", 1, 9, name="Ghost")["seq"]
    yak = table.summon("b", 1, 9, name="Yak")["seq"]
    for name in ("Ram", "Ewe", "Kid"):
        table.summon("b", 1, 9, name=name)
    dice.append("m2")
    bolt = table.do("a", "play", card=spell(damage(2, AT_RANDOM)))["seq"]
    assert table.send("a", {"type": "undo"})[0] == 403
    agree(table, amendment(bolt, {"type": "pay", "amount": 0}))
    agree(table, amendment(bolt, {"type": "play", "card": spell(damage(3, AT_RANDOM))}))
    assert row(agree(table, amendment(ghost, None)), "b") == [
        ("Yak", 1, 6),
        ("Ram", 1, 9),
        ("Ewe", 1, 9),
        ("Kid", 1, 9),
    ]
    status, refusal = table.send("a", amendment(yak, None))
    assert (status, refusal["rule"], "Its roll gave Yak" in refusal["message"]) == (422, "chance", True)


def test_the_players_own_die_keeps_its_minion_when_the_list_changes(site):
    table = JsonTable.open(site, {"own_die": True}, start=True)
    ghost = table.summon("b", 1, 9, name="Ghost")["seq"]
    for name in ("Yak", "Ram"):
        table.summon("b", 1, 9, name=name)
    table.do("a", "play", card=spell(damage(2, AT_RANDOM)))
    table.do("a", "resolve", choice=1)
    assert row(agree(table, amendment(ghost, None)), "b") == [("Yak", 1, 7), ("Ram", 1, 9)]


def test_a_minion_is_brought_back_as_it_was_also_in_an_amended_game(table):
    ghost = table.summon("b", 1, 9)["seq"]
    table.do("a", "play", card=minion(2, 5, name="Ram", entry=[damage(1, "enemy_hero")]))
    wound = table.damage_by_hand("m2", 1)["seq"]
    assert table.damage_by_hand("m2", 9)["seats"]["a"]["discard"] == 1
    state = table.do("b", "bring_back", target="m2")
    assert (row(state, "a"), state["seats"]["a"]["discard"], state["seats"]["b"]["health"]) == ([("Ram", 2, 4)], 0, 27)
    assert table.send("b", {"type": "bring_back", "target": "m2"})[0] == 422
    assert row(agree(table, amendment(wound, None)), "a") == [("Ram", 2, 5)]
    assert row(agree(table, amendment(ghost, None)), "a") == [("Ram", 2, 5)]
    table.damage_by_hand("m1", 9)
    between = table.damage_by_hand("b")["seq"]
    table.do("a", "bring_back", target="m1")
    assert row(agree(table, amendment(between, None)), "a") == [("Ram", 2, 5)]


def test_an_influence_card_moves_or_comes_off_and_a_wrong_swap_is_corrected(site):
    table = JsonTable.open(site)
    swap = table.do("a", "mulligan", count=3)["seq"]
    table.do("a", "correct", target="a", set={"swapped": 1})
    assert site.registry.table(table.id).state.sides["a"].swapped == 1
    table.do("a", "start")
    assert table.send("a", amendment(swap, {"type": "mulligan", "count": 2}))[0] == 200
    table.summon("a", 1, 1, count=2, name="Ram")
    table.do("a", "play", card=spell(do("buff", "minion", attack=2)), target="m1")
    assert row(table.do("a", "influence", target="m1", index=0, to="m2"), "a") == [("Ram", 1, 1), ("Ram", 3, 1)]
    state = table.do("a", "influence", target="m2", index=0)
    assert (row(state, "a"), state["seats"]["a"]["discard"]) == ([("Ram", 1, 1)] * 2, 1)


def test_a_rewind_says_how_many_moves_it_drops_and_can_be_undone(site):
    amber, blue, table = site.seat_two()
    first = table.damage_by_hand("b")["seq"]
    table.pass_turns(2)
    before = table.state()
    assert "Rewind to before it drops 3 moves" in amber.reads(f"{amber.path}/log/{first}")
    amber.propose("rewind", before=first)
    assert "Drops 3 moves." in blue.reads(blue.path)
    blue.answer()
    assert f'"before":{table.state()["seq"]}' in re.search(r'id="undo".*?>', blue.get(blue.path).text)[0]
    state = rewind(table, table.state()["seq"])
    assert (state["seats"], state["turn"]) == (before["seats"], 3)


def test_the_recap_follows_amendments_and_corrections(site):
    amber, _, table = site.seat_two()
    bolt = table.do("a", "play", card=spell(damage(9), cost=4), target="b")["seq"]
    table.do("a", "hero_attack", target="b")
    agree(table, amendment(bolt, {"type": "play", "card": spell(damage(5), cost=3), "target": "b"}))
    # The table shows 28 − 5 − 2, but one point of that damage never happened.
    table.do("a", "correct", target="b", set={"health": 22})
    table.do("b", "concede")
    assert "Damage dealt 6 0 Spells 5 0 Hero Attack 1 0 Crystals spent 5 0" in amber.reads(amber.path)


def test_a_page_amends_a_cards_numbers_and_both_see_what_changes(site):
    amber, blue, table = site.seat_two()
    amber.do("play", card=minion(2, 2, 1, name="Ram", deathrattle=[summon(1, 1, name="Lamb")]))
    seq = table.state()["seq"]
    table.damage_by_hand("m1", 2)
    assert 'name="card.deathrattle.0.card.health"' in amber.get(f"{amber.path}/log/{seq}/amend").text
    assert amber.get(f"{amber.path}/log/{seq}/amended?card.health=0").status_code == 400
    sheet = amber.get(f"{amber.path}/log/{seq}/amended?card.health=3&card.cost=1").text
    assert amber.send(json.loads(html.unescape(re.search(r"data-move='(.*?)'", sheet)[1]))).status_code == 200
    for browser in (amber, blue):
        shown = browser.reads(f"{browser.path}/proposals/{amber.record.proposal.id}")
        for part in ("Cards discarded 1 → 0", "Take Lamb off the table.", "Lay Ram on the table."):
            assert part in shown
    blue.answer()
    assert row(table.state(), "a") == [("Ram", 2, 1)]
    assert stored_cards.by_key(site.db, site.registry.table(table.id).state.minion("m1").card.key).card.health == 3


def test_opening_an_amended_game_runs_no_rules(site, monkeypatch):
    amber, _, table = site.seat_two()
    wrong = table.damage_by_hand("b", 5)["seq"]
    table.do("a", "concede")
    state = agree(table, amendment(wrong, None))
    site.registry.forget([table.id])
    monkeypatch.setattr(game, "apply", None)
    assert table.state() == state
    assert "struck out" in amber.reads(f"{amber.path}/log")
    assert "Blue wins" in amber.reads(amber.path)


def test_the_preview_names_a_later_correction_that_would_hide_the_change(site):
    amber, _, table = site.seat_two()
    played = table.do("a", "play", card=minion(2, 5))["seq"]
    named = table.do("a", "correct", target="m1", set={"card": minion(2, 5, name="Billy")})["seq"]
    preview = f"{amber.path}/log/{played}/amended?card.attack=3"
    assert f"Move {named}, " in amber.reads(preview)
    without_it = amber.reads(f"{preview}&drop={named}")
    assert ("is on the table, 3/5" in without_it, "by hand" in without_it) == (True, False)


@pytest.mark.parametrize(
    ("move", "told"),
    [
        ({"type": "effect", "effect": do("buff", "any", keywords=["immune"]), "target": "b"}, "No longer: Immune"),
        ({"type": "counter", "target": "b", "name": "Wool", "value": 3}, "No longer: Wool 3"),
        ({"type": "counter", "target": "m1", "name": "Wool", "value": 3}, "1/5 Wool 3 → 1/5"),
        ({"type": "play", "card": spell(damage(0, "enemy_hero"), overload=2)}, "No longer: Locked next turn: 2"),
        ({"type": "attack", "attacker": "m1", "target": "b"}, "Yak: Attacks left 0 → 1"),
        ({"type": "place", "target": "m1", "at": 1}, "another order"),
    ],
)
def test_the_preview_tells_every_kind_of_change(site, move, told):
    amber, _, table = site.seat_two()
    table.summon("a", 1, 5, name="Yak", keywords=[])
    table.summon("a", 2, 2)
    table.pass_turns(2)
    seq = table.send("a", move)[1]["seq"]
    assert told in amber.reads(f"{amber.path}/log/{seq}/amended?strike=1")


def test_another_mode_can_be_chosen(site):
    amber, _, table = site.seat_two()
    brew = spell(do("choose", modes=[[do("draw", amount=2)], [damage(4)]]))
    seq = table.do("a", "play", card=brew, choice=0)["seq"]
    editor = amber.get(f"{amber.path}/log/{seq}/amend").text
    assert (editor.count('name="choice"'), editor.count('name="target"')) == (2, 2)
    assert "Hero health 28 → 24" in amber.reads(f"{amber.path}/log/{seq}/amended?choice=1&target=b")
