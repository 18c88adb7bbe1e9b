"""These tests cover the recap, the clock, records, downloads and the rematch."""

import pytest

from companion.tables import change
from companion.tables.history import recap
from tests.support.game import damage, heal, minion, spell
from tests.support.server import JsonTable


def story(site, table):
    live = site.registry.table(table.id)
    return recap.for_table(site.db, live)


def test_the_recap_of_a_game_worked_out_from_the_rules(site, table):
    # Turn 1, a has 1 crystal: a 3/2 with Charge hits b (25).
    table.do("a", "play", card=minion(3, 2, 1, name="Wolf", keywords=["charge"]))
    table.do("a", "attack", attacker="m1", target="b")
    table.do("a", "end_turn")
    # Turn 2, b has 1: a spell for 5 is undone, and the crystal stays unspent.
    table.do("b", "play", card=spell(damage(5), cost=1), target="a")
    table.do("b", "undo")
    table.do("b", "end_turn")
    # Turn 3, a has 2: Hero Attack (23), then Wolf (20).
    table.do("a", "hero_attack", target="b")
    table.do("a", "attack", attacker="m1", target="b")
    table.do("a", "end_turn")
    # Turn 4, b has 2: a 1/4 for 1 whose Entry hits a for 2 (26); a free spell heals b by 4 (24). 1 unspent.
    table.do("b", "play", card=minion(1, 4, 1, entry=[damage(2)]), target="a")
    table.do("b", "play", card=spell(heal(4)), target="b")
    table.do("b", "end_turn")
    # Turn 5, a has 3: a spell for 2 deals 4 to b (20); Wolf deals 3 to the 1/4 and takes 1; b concedes.
    table.do("a", "play", card=spell(damage(4), cost=2), target="b")
    table.do("a", "attack", attacker="m1", target="m2")
    table.do("b", "concede")

    told = story(site, table)
    a, b = told.totals["a"], told.totals["b"]
    assert (a.health, b.health) == ([28, 28, 28, 28, 26, 26], [28, 25, 25, 20, 24, 20])
    assert (a.spent, a.unspent, b.spent, b.unspent) == (5, 0, 1, 2)
    assert (a.damage, b.damage) == ({"minions": 9, "hero": 2, "spells": 4}, {"abilities": 2, "minions": 1})
    assert (told.turns, told.star.name, told.star_damage) == (5, "Wolf", 9)


def test_the_clock_charges_the_active_player_and_forgives_a_long_break(site, monkeypatch):
    now = [1000.0]
    monkeypatch.setattr(change.time, "time", lambda: now[0])
    table = JsonTable.open(site)
    for seconds, seat, move in (
        (500, "a", "start"),
        (30, "a", "end_turn"),
        (20, "b", "end_turn"),
        (86_400, "b", "concede"),
    ):
        now[0] += seconds
        table.do(seat, move)
    assert [totals.seconds for totals in story(site, table).totals.values()] == [930, 20]


@pytest.fixture
def finished(site):
    amber, blue, table = site.seat_two()
    blue.do("rename", name="Jan")
    amber.post("/library/example")
    amber.do("pick_deck", deck=1)
    amber.do("play", card=minion(2, 3, 2, name="Ram"))
    blue.do("concede")
    return amber, blue, table


def test_a_rematch_keeps_seats_decks_and_score_and_the_other_player_starts(site, finished):
    amber, blue, table = finished
    amber.propose("rematch")
    assert amber.record.rematch is None
    blue.propose("rematch")
    again = site.registry.table(amber.record.rematch)
    assert (again.record.players, again.state.first, again.record.earlier_wins) == (amber.record.players, "b", (1, 0))
    assert amber.get(f"/j/{amber.record.code}").location == f"/t/{again.id}"
    assert table.send("b", {"type": "undo"})[0] == 409


def test_records_by_opponent_and_deck_and_removing_a_game(finished):
    amber, blue, _ = finished
    home = amber.reads("/")
    assert "Jan 1 0 0" in home
    assert "The High Pasture (example) 1 0 0" in home
    amber.post(f"{amber.path}/remove")
    assert ("Finished games" in amber.reads("/"), "Jan 1 0 0" in amber.reads("/")) == (False, True)
    assert "Lost" in blue.reads("/")
    amber.post(f"{amber.path}/remove", data={"undo": ""})
    assert amber.reads("/") == home


def test_downloads_tell_the_game_and_hold_no_secret(finished):
    amber, _, _ = finished
    text, game = amber.get(f"{amber.path}/game.txt"), amber.get(f"{amber.path}/game.json")
    assert "Amber plays Ram 2/3 for 2" in text.text
    assert "Amber wins" in text.text
    assert [entry["move"] and entry["move"]["type"] for entry in game.json["entries"]] == [
        None,
        "configure",
        "start",
        "correct",
        "play",
        "concede",
    ]
    for secret in (amber.secret, amber.record.code, amber.record.players["a"].device_id):
        assert secret not in text.text + game.text
