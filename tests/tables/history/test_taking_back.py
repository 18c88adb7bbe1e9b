"""These tests cover taking back one amendment, amendments that wait, and who may close a challenge."""

import html
import json
import re

import pytest

from companion.storage import stored_cards
from companion.storage.backups import whole_database
from companion.storage.records import Rewind
from companion.tables import commands, dispatch
from companion.tables.disputes import challenges
from companion.tables.history import game_log
from tests.support.client import Site
from tests.support.game import damage, minion, spell
from tests.support.server import ROOT
from tests.tables.disputes.test_amending import AT_RANDOM, agree, amendment, rewind, row


def blow(amount, target="b"):
    return {"type": "effect", "effect": damage(amount), "target": target}


def health(state):
    return state["seats"]["b"]["health"]


def main_key(browser, path):
    return re.findall(
        r'<(?:button|a) [^>]*class="[^"]*primary.*?</(?:button|a)>', browser.get(browser.path + path).text
    )


def test_only_the_named_amendment_is_taken_back_and_that_is_reversible(table):
    first, second = (table.damage_by_hand("b", amount)["seq"] for amount in (5, 4))
    amended = agree(table, amendment(first, blow(1)))["seq"]
    agree(table, amendment(second, None))
    table.damage_by_hand("b", 2)
    back = rewind(table, amended)
    assert health(back) == 28 - 5 - 2
    assert table.send("a", {"type": "propose", "terms": {"to": "rewind", "before": amended}})[0] == 409
    assert health(rewind(table, back["seq"])) == 28 - 1 - 2


def test_moves_that_an_amendment_rewound_return_before_those_made_since(table):
    wrong, cut = table.damage_by_hand("b", 5)["seq"], table.summon("b", 1, 9, name="Yak")["seq"]
    table.damage_by_hand("m1", 1)
    amended = agree(table, amendment(wrong, None, rewind_to=cut))["seq"]
    table.summon("b", 1, 9, name="Ram")
    table.damage_by_hand("m1", 3)
    state = rewind(table, amended)
    assert (health(state), row(state, "b")) == (23, [("Yak", 1, 8), ("Ram", 1, 6)])


def test_a_roll_that_an_amendment_made_needless_returns_with_its_result(table, monkeypatch):
    summoned = [table.summon("b", 1, 9, name=name)["seq"] for name in ("Yak", "Ram")]
    monkeypatch.setattr(dispatch, "roll", lambda _: "m2")
    before = table.do("a", "play", card=spell(damage(2, AT_RANDOM)))
    amended = agree(table, amendment(summoned[0], None))["seq"]
    assert rewind(table, amended)["seats"] == before["seats"]


def test_an_amendment_stored_in_format_2_is_taken_back(tmp_path):
    whole_database.restore(ROOT / "tests" / "formats" / "format-2.db", tmp_path)
    registry = Site(tmp_path).registry
    (table_id,) = registry.db.execute("select distinct table_id from replayed").fetchone()
    table = registry.table(table_id)
    amended, moves = table.last.revisions[0], game_log.standing(registry.db, table)
    struck = game_log.entry(registry.db, table, amended).facts[0].amount
    for seat, player in table.record.players.items():
        asked = commands.Submission(f"take back {seat}", commands.Propose(Rewind(amended)))
        dispatch.submit(registry, table, player.device_id, asked)
    assert game_log.standing(registry.db, table) == sorted([*moves, struck])


def test_both_phones_preview_a_taking_back_and_then_see_the_paper(site):
    amber, blue, table = site.seat_two()
    amber.do("play", card=minion(2, 2, name="Ram"))
    key = site.registry.table(table.id).state.minion("m1").card.key
    amended = agree(table, amendment(table.state()["seq"], None))["seq"]
    assert f'href="{amber.path}/log/{amended}/amend"' in amber.get(f"{amber.path}/log").text
    sheet = amber.get(f"{amber.path}/log/{amended}/amend").text
    amber.send(json.loads(html.unescape(re.search(r"data-move='(.*?)'", sheet)[1])))
    table.damage_by_hand("b")
    for phone in (amber, blue):
        assert "Lay Ram on the table." in phone.reads(f"{phone.path}/proposals/{amber.record.proposal.id}")
    seq = re.search(r'data-paper="(\d+)"', blue.answer().text)[1]
    assert "With the paper cards Amber Lay Ram on the table." in amber.reads(f"{amber.path}/log/{seq}?paper")
    assert stored_cards.by_key(site.db, key).card.health == 2


def test_undo_on_a_shared_phone_goes_ever_further_back(site):
    amber, _, table = site.seat_two()
    amber.propose("share_phone", layout="upright")
    seq = table.damage_by_hand("b", 5)["seq"]
    for amount in (4, 3):
        amber.propose("amend", entry=seq, move=blow(amount))
    for left in (24, 23, 28):
        amber.do("undo")
        assert health(table.state()) == left


def test_a_waiting_amendment_keeps_its_minion_when_another_is_accepted(table):
    ghost = table.summon("b", 1, 9, name="Ghost")["seq"]
    for name in ("Yak", "Ram"):
        table.summon("b", 1, 9, name=name)
    one, other = table.damage_by_hand("b")["seq"], table.damage_by_hand("b")["seq"]
    kept = table.send("b", amendment(one, blow(3, "m2")))[1]["proposal"]["id"]
    table.send("b", amendment(other, blow(3, "m1")))
    state = agree(table, amendment(ghost, None))
    assert ([one["id"] for one in state["proposals"]], state["notices"][0]["ending"]) == ([kept], "overtaken")
    assert row(table.do("a", "answer", proposal=kept, accept=True), "b") == [("Yak", 1, 6), ("Ram", 1, 9)]


@pytest.mark.parametrize(("winner", "remedy"), [("b", "Rewind to before it"), ("a", "Let it stand")])
def test_only_the_winner_of_a_toss_closes_the_challenge_and_has_a_main_key(site, monkeypatch, winner, remedy):
    amber, blue, table = site.seat_two()
    loser, phones = "a" if winner == "b" else "b", {"a": amber, "b": blue}
    table.do("b", "challenge", entry=table.do("a", "hero_attack", target="b")["seq"])
    assert table.send("a", {"type": "let_stand"})[0] == 403
    monkeypatch.setattr(challenges.secrets, "choice", lambda _: winner)
    table.do("a", "toss_coin")
    assert [remedy in key for key in main_key(phones[winner], "/challenge")] == [True]
    assert main_key(phones[loser], "/challenge") == []
    for move in ({"type": "let_stand"}, {"type": "challenge", "rule": "intercept"}):
        assert table.send(loser, move)[0] == 403
    for move in (blow(1), {"type": "undo"}):
        assert table.send(loser, move)[1]["challenge"]
    assert table.do(winner, "let_stand")["challenge"] is None


def test_a_declined_rewind_is_in_the_log_and_makes_no_tap_stale(site):
    amber, blue, table = site.seat_two()
    seq = table.do("a", "hero_attack", target="b")["seq"]
    blue.propose("rewind", before=seq)
    amber.answer(accept=False)
    assert f"Amber declines to go back to before entry {seq}" in blue.reads(f"{blue.path}/log")
    amber.do("end_turn", {"seq": seq})
