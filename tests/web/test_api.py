"""The JSON interface keeps the contract in docs/api.md."""

import random

import pytest

from companion.engine.facts import roll_results
from companion.tables import change
from tests.support.game import MANUAL, damage, minion, spell
from tests.support.random_play import random_move
from tests.support.server import JsonTable


def position(state):
    return {key: value for key, value in state.items() if key != "seq"}


def test_joining(site):
    _, made = site.call("POST", "/api/tables")
    path = f"/api/tables/{made['table']}"
    assert made["join_url"].endswith(f"/j/{made['invite']}")
    status, reply = site.call("POST", f"{path}/moves", {"id": "1", "move": {"type": "start"}}, made["token"])
    assert (status, reply["rule"]) == (422, "setup")
    assert [
        site.call("POST", f"{path}/join", {"invite": invite})[0] for invite in ("ŻLE", made["invite"], made["invite"])
    ] == [403, 200, 409]


def test_a_seat_acts_only_at_its_own_table(site, table):
    stranger = JsonTable.open(site).tokens["a"]
    for method, path in (("GET", table.path), ("POST", f"{table.path}/moves"), ("GET", f"{table.path}/events")):
        assert site.call(method, path)[0] == 401
        assert site.call(method, path, token=stranger) == (
            403,
            {"error": "forbidden", "message": "You don't hold that seat at this table."},
        )
    assert site.call("GET", "/api/tables/nope", token=stranger)[1]["error"] == "unknown"


def test_a_repeated_id_changes_nothing_even_when_its_seq_is_behind(table):
    seq = table.state()["seq"]
    replies = [table.send("a", {"type": "end_turn"}, id="once", seq=seq) for _ in range(2)]
    assert replies[0] == replies[1]
    assert (replies[1][0], replies[1][1]["turn"]) == (200, 2)


@pytest.mark.parametrize(
    ("move", "envelope"),
    [
        ({"type": "end_turn"}, {"seq": 0}),
        ({"type": "attack", "attacker": "m9", "target": "b"}, {}),
        ({"type": "correct", "target": "m9", "set": {"damage": 1}}, {}),
        ({"type": "resolve"}, {}),
    ],
)
def test_stale_moves(table, move, envelope):
    status, reply = table.send("a", move, **envelope)
    assert (status, reply["error"]) == (409, "stale")


def test_undo_belongs_to_the_mover_but_a_taken_turn_to_both(table):
    assert table.send("b", {"type": "undo"})[0] == 403
    table.do("b", "take_turn")
    assert table.do("a", "undo")["turn"] == 1
    assert table.do("a", "undo")["phase"] == "setup"
    assert table.send("a", {"type": "undo"})[0] == 409


@pytest.mark.parametrize("seed", range(6))
def test_undo_restores_exactly(site, table, seed):
    rng, trail = random.Random(seed), []
    while len(trail) < 60 and (before := table.state())["phase"] == "playing":
        seat, move = random_move(rng, site.registry.table(table.id).state, lawless=True)
        stored = site.registry.table(table.id).state
        if table.send(seat, move)[0] == 200:
            trail.append((seat, before, stored))
    for seat, before, stored in reversed(trail):
        head = site.registry.table(table.id).head
        if roll_results(head.facts):
            assert table.send(seat, {"type": "undo"})[0] == 403
            for player in "ab":
                after = table.do(player, "propose", terms={"to": "rewind", "before": head.seq})
        else:
            after = table.do(seat, "undo")
        assert (position(after), site.registry.table(table.id).state) == (position(before), stored)
        assert after["seq"] > before["seq"]


BAD_MOVES = [
    None,
    "end_turn",
    {},
    {"type": "fly"},
    {"type": "end_turn", "force": True},
    {"type": "pay"},
    {"type": "pay", "amount": -1},
    {"type": "pay", "amount": 1.5},
    {"type": "pay", "amount": True},
    {"type": "pay", "amount": 10**30},
    {"type": "hero_attack", "target": "b\n"},
    {"type": "correct", "target": "a", "set": {}},
    {"type": "correct", "target": "a", "set": {"crystals": 8}},
    {"type": "correct", "target": "a", "set": {"damage": 1}},
    {"type": "configure", "options": {"fatigue": True}},
    {"type": "play", "card": minion(name="x" * 81)},
    {"type": "play", "card": minion(name="\ud800")},
    {"type": "effect", "effect": {"do": "damage", "amount": 1}},
]


@pytest.mark.parametrize("move", BAD_MOVES, ids=range(len(BAD_MOVES)))
def test_a_malformed_move_changes_nothing(table, move):
    before = table.state()
    status, reply = table.send("a", move)
    assert (status, reply["error"], table.state()) == (400, "malformed", before)


@pytest.mark.parametrize(
    ("body", "status"),
    [(b"{", 400), (b"\xff\xfe", 400), (b"[]", 400), (b'{"move":' + b"[" * 30_000, 400), (b" " * 70_000, 413)],
    ids=range(5),
)
def test_a_malformed_body(site, table, body, status):
    reply = site.client.post(f"{table.path}/moves", data=body, headers={"Authorization": f"Bearer {table.tokens['a']}"})
    assert (reply.status_code, reply.json["error"]) == (status, "malformed")


def test_a_refusal_speaks_in_this_games_names_and_the_readers_language(site, table):
    table.summon("b", 1, 1, name="Jak", keywords=["intercept"])
    body = {"id": "x", "move": {"type": "play", "card": spell(damage(1)), "target": "b"}}
    _, reply = site.call("POST", f"{table.path}/moves", body, table.tokens["a"], {"Accept-Language": "pl-PL,en;q=0.5"})
    assert reply == {
        "error": "illegal",
        "rule": "intercept",
        "message": "Jak ma Przechwycenie: najpierw uderz w tę kartę.",
    }


def test_a_full_log_refuses_all_but_the_end_of_the_game(table, monkeypatch):
    monkeypatch.setattr(change, "MAX_ENTRIES", 2)
    table.do("a", "play", card=spell(MANUAL))
    assert table.send("a", {"type": "resolve"})[1]["error"] == "limit"
    assert table.do("a", "concede")["winner"] == "b"
    assert table.send("a", {"type": "undo"})[0] == 429


def test_the_stream_sends_the_state_at_once_and_after_each_change(server):
    table = JsonTable.open(server, start=True)
    stream = table.stream("b")
    assert stream.next_state() == table.state()
    made = [table.damage_by_hand("b") for _ in range(5)]
    assert [stream.next_state() for _ in made] == made
    stream.close()
