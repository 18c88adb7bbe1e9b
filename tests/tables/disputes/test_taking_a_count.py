"""Players propose to their table the numbers that they counted without the host."""

import html
import json
import re
from urllib.parse import urlencode

import pytest

from companion.tables.history import recap
from tests.support.game import MANUAL, do, spell
from tests.support.server import JsonTable


def count(table, turn=1, a=(25, 7, 2), b=(19, 0, 0)):
    """Build the terms. Each side is given as its health, its crystals and its ready crystals."""
    sides = {seat: dict(zip(("health", "crystals", "ready"), side, strict=True)) for seat, side in (("a", a), ("b", b))}
    return {"to": "take_count", "since": table.state()["seq"], "turn": turn, **sides}


def agree(table, terms):
    asked = table.do("a", "propose", terms=terms)["proposal"]
    return table.do("b", "answer", proposal=asked["id"], accept=True)


def numbers(state):
    return [(side["health"], side["crystals"], side["ready"]) for side in state["seats"].values()]


def sheet(browser, terms):
    return f"{browser.path}/count?{urlencode({'terms': json.dumps(terms)})}"


def offer(browser, terms):
    return re.search(r'data-offer="(.*?)"', browser.get(sheet(browser, terms)).text)[1]


def test_a_count_waits_for_the_other_player_who_sees_the_numbers_and_is_one_entry(site):
    amber, blue, table = site.seat_two()
    terms = count(table)
    assert offer(amber, terms) == "open"
    state = table.do("a", "propose", terms=terms)
    assert (state["proposal"]["terms"], numbers(state)) == (terms, [(28, 7, 7), (28, 0, 0)])
    assert table.send("a", {"type": "answer", "proposal": state["proposal"]["id"], "accept": True})[0] == 403
    assert offer(amber, terms) == "not-now"
    assert "Amber asks: Take over the count. Amber 28 → 25, Blue 28 → 19." in blue.reads(blue.path)
    look = html.unescape(re.search(r'href="([^"]*/count\?[^"]*)"', blue.get(blue.path).text)[1])
    assert "Hero health 28 → 25 28 → 19 Crystals owned 7 0 Crystals ready 7 → 2 0" in blue.reads(look)
    assert "Życie Bohatera 28 → 25 28 → 19" in blue.reads(f"{look}&lang=pl")
    blue.answer()
    assert (table.state()["seq"], numbers(table.state())) == (terms["since"] + 1, [(25, 7, 2), (19, 0, 0)])
    for phone in (amber, blue):
        assert "The count is taken over" in phone.reads(f"{phone.path}/log")
        assert offer(phone, {**terms, "turn": 2}) == "closed"
    assert "Correction, Blue: Hero health 28 → 19" in amber.get(f"{amber.path}/game.txt").text
    assert amber.get(f"{amber.path}/game.json").json["entries"][-1]["move"]["terms"] == terms


def test_what_both_agreed_they_take_back_together(site):
    amber, blue, table = site.seat_two()
    before, terms = table.state(), count(table, turn=4)
    seq = agree(table, terms)["seq"]
    assert [table.send(seat, {"type": "undo"})[0] for seat in "ab"] == [403, 403]
    assert "Ask to undo" in amber.reads(amber.path)
    blue.propose("rewind", before=seq)
    amber.answer()
    assert table.state() == {**before, "seq": seq + 1}
    assert offer(amber, terms) == "open"


def test_one_phone_takes_a_count_over_and_undoes_it_alone(site):
    amber, _blue, table = site.seat_two()
    amber.propose("share_phone", layout="upright")
    amber.do("propose", terms=count(table))
    assert numbers(table.state()) == [(25, 7, 2), (19, 0, 0)]
    amber.do("undo")
    assert numbers(table.state()) == [(28, 7, 7), (28, 0, 0)]


@pytest.mark.parametrize("turn", range(2, 9))
def test_the_turn_is_taken_over_so_that_the_next_gives_the_right_crystals(site, turn):
    table = JsonTable.open(site, start=True)
    before = table.state()
    owned = {"a": (turn + 1) // 2, "b": turn // 2}
    active, waiting = "ab" if turn % 2 else "ba"
    state = agree(table, count(table, turn, (20, owned["a"], 0), (21, owned["b"], 0)))
    assert (state["turn"], state["active"]) == (turn, active)
    for seat in "ab":
        assert [state["seats"][seat][pile] for pile in ("hand", "deck")] == [
            before["seats"][seat][pile] for pile in ("hand", "deck")
        ]
    side = table.do(active, "end_turn")["seats"][waiting]
    assert side["crystals"] == side["ready"] == owned[waiting] + 1


def test_passed_turns_end_what_lasts_a_turn_and_repeat_no_ability(site):
    _amber, _blue, table = site.seat_two()
    table.summon("a", 2, 3, turn_start=[do("damage", "self", amount=1)], turn_end=[MANUAL])
    table.do("a", "effect", effect=do("buff", "any", attack=3, this_turn=True), target="m1")
    table.do("a", "hero_attack", target="b")
    state = agree(table, count(table, 3, (28, 7, 7), (26, 1, 1)))
    (minion,) = state["seats"]["a"]["minions"]
    assert (minion["attack"], minion["damage"], minion["attacks_left"], state["prompt"]) == (2, 0, 1, None)
    table.do("a", "hero_attack", target="b")


@pytest.mark.parametrize(("turn", "locked", "ready", "overload"), [(1, 0, 7, 2), (3, 2, 5, 0), (5, 0, 7, 0)])
def test_overload_locks_crystals_in_its_own_turn_only(site, turn, locked, ready, overload):
    _amber, _blue, table = site.seat_two()
    table.do("a", "play", card=spell(do("draw", amount=1), overload=2))
    side = agree(table, count(table, turn, (20, 7, 7)))["seats"]["a"]
    assert (side["locked"], side["ready"], side["overload"]) == (locked, ready, overload)


def test_crystals_granted_for_that_turn_are_ready_beside_overload(site):
    table = JsonTable.open(site, start=True)
    table.do("a", "play", card=spell(do("draw", amount=1), cost=1, overload=2))
    table.do("a", "end_turn")
    table.do("a", "effect", effect=do("crystals", amount=1))
    side = agree(table, count(table, 3, (28, 2, 1), (28, 1, 1)))["seats"]["a"]
    assert (side["crystals"], side["locked"], side["ready"]) == (2, 2, 1)


def test_a_table_that_has_moved_on_says_so_and_keeps_its_later_turn(site):
    amber, blue, table = site.seat_two()
    terms = count(table)
    amber.propose("add_house_rule", text="Tea")
    blue.answer()
    assert "has changed" not in amber.reads(sheet(amber, terms))
    assert "has changed" in amber.reads(sheet(amber, {**terms, "since": 900}))
    table.do("a", "end_turn")
    assert "only health is taken over" in amber.reads(sheet(amber, terms))
    amber.do("propose", terms=terms)
    assert "The table has changed since this count began." in blue.reads(blue.path)
    blue.answer()
    assert (table.state()["turn"], numbers(table.state())) == (2, [(25, 7, 7), (19, 1, 1)])


def test_a_move_overtakes_a_count_and_a_refusal_leaves_it_on_offer(site):
    amber, blue, table = site.seat_two()
    terms = count(table)
    asked = table.do("a", "propose", terms=terms)["proposal"]
    table.damage_by_hand("b")
    assert table.send("b", {"type": "answer", "proposal": asked["id"], "accept": True})[0] == 409
    assert "Overtaken, and no longer asked: Take over the count." in amber.reads(amber.path)
    amber.do("propose", terms=terms)
    blue.answer(accept=False)
    assert (offer(amber, terms), numbers(table.state())) == ("open", [(28, 7, 7), (27, 0, 0)])


def test_of_two_counts_only_one_is_taken_and_equal_ones_are_agreed(site):
    _amber, _blue, table = site.seat_two()
    table.do("b", "propose", terms=count(table, b=(18, 0, 0)))
    state = agree(table, count(table))
    assert (state["proposals"], state["seats"]["b"]["health"]) == ([], 19)
    same = count(table, a=(31, 7, 0))
    table.do("a", "propose", terms=same)
    assert table.do("b", "propose", terms=same)["seats"]["a"]["health"] == 31


@pytest.mark.parametrize(("health", "winner", "warning"), [(5, "a", "Amber wins"), (0, "draw", "in a draw")])
def test_a_fallen_hero_ends_the_game_and_the_recap_follows(site, health, winner, warning):
    amber, blue, table = site.seat_two()
    amber.do("propose", terms=count(table, 4, (health, 7, 0), (-2, 2, 0)))
    assert warning in blue.reads(blue.path)
    blue.answer()
    assert table.state()["winner"] == winner
    story = recap.for_table(site.db, site.registry.table(table.id))
    assert (story.turns, story.totals["b"].health) == (4, [28, 28, 28, 28, 0])
    assert story.totals["a"].damage == {"by_hand": 30}
    for page in ("", "/replay?step=4", "/log", f"/log/{table.state()['seq']}"):
        amber.reads(amber.path + page)
    assert table.send("a", {"type": "propose", "terms": count(table)})[1]["error"] == "illegal"
    assert offer(amber, count(table)) == "not-now"


def test_a_count_replays_after_an_amendment_and_can_be_struck_out(site):
    amber, blue, table = site.seat_two()
    ended = table.do("a", "end_turn")["seq"]
    taken = agree(table, count(table, 3, (25, 7, 2), (19, 1, 0)))["seq"]
    table.damage_by_hand("b", 2)
    amber.propose("amend", entry=ended, move=None)
    blue.answer()
    assert (table.state()["turn"], numbers(table.state())) == (3, [(25, 7, 2), (17, 1, 0)])
    assert "Strike it out" in amber.reads(f"{amber.path}/log/{taken}/amend")
    amber.propose("amend", entry=taken, move=None)
    blue.answer()
    assert (table.state()["turn"], numbers(table.state())) == (1, [(28, 7, 7), (26, 0, 0)])


def test_what_cannot_be_taken_is_refused_with_a_reason(site):
    amber, _blue, table = site.seat_two()

    def status(terms, at=table):
        return at.send("a", {"type": "propose", "terms": terms})[0]

    wrong = [count(table, a=(20, 8, 0)), count(table, b=(20, 1, -1)), count(table, a=(1000, 1, 1)), count(table, 0)]
    for terms in wrong:
        assert status(terms) == amber.get(sheet(amber, terms)).status_code == 400
    assert status(count(table, 1, (28, 7, 7), (28, 0, 0))) == 409
    assert status(count(table), JsonTable.open(site)) == 422
    table.do("a", "play", card=spell(MANUAL))
    assert status(count(table)) == 422
    assert "Ask to take it over" not in amber.reads(sheet(amber, count(table)))
    assert offer(amber, count(table)) == "not-now"
    table.do("a", "resolve")
    assert offer(amber, count(table)) == "open"


def test_a_watcher_is_offered_nothing_and_names_stay_text(site):
    amber, _blue, table = site.seat_two()
    table.do("b", "rename", name="<i>Ola")
    watcher = site.browser()
    watcher.table_id = amber.table_id
    assert offer(watcher, count(table)) == "not-now"
    amber.do("propose", terms=count(table))
    for path in (amber.path, sheet(amber, count(table))):
        assert "<i>Ola" not in amber.get(path).text
        assert "<i>Ola" in amber.reads(path)


@pytest.mark.parametrize("asker", "ab")
def test_a_new_request_drops_the_notice_of_the_declined_one_and_no_other(site, asker):
    _amber, _blue, table = site.seat_two()
    for terms in ({"to": "draw"}, count(table)):
        asked = table.do("a", "propose", terms=terms)["proposal"]
        table.do("b", "answer", proposal=asked["id"], accept=False)
    assert len(table.state()["notices"]) == 2
    state = table.do(asker, "propose", terms=count(table, b=(20, 0, 0)))
    assert [notice["terms"]["to"] for notice in state["notices"]] == ["draw"]


def test_accepting_a_request_drops_the_notice_of_one_that_was_declined_while_it_waited(site):
    _amber, _blue, table = site.seat_two()
    first = table.do("a", "propose", terms=count(table))["proposal"]
    both = table.do("b", "propose", terms=count(table, b=(20, 0, 0)))["proposals"]
    assert len(table.do("b", "answer", proposal=first["id"], accept=False)["notices"]) == 1
    assert table.do("a", "answer", proposal=both[1]["id"], accept=True)["notices"] == []
