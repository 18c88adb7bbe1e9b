"""This property test checks results while members, a guest and removed phones act in a random order."""

import random
import time
from collections import Counter

import msgspec
import pytest

from companion.groups import standings
from companion.storage import stored_groups, stored_results
from companion.tables.seating import seats
from tests.groups.support import as_script, begin, device_id, group_of, link, remove
from tests.support.game import damage

NAMES = ("", "Ola", "ola", "Jan", "Ewa")


def any_move(rng, table):
    terms = [
        {"to": "rewind", "before": table.head.seq},
        {"to": "rewind", "before": rng.randint(1, table.last.seq + 1)},
        {"to": "amend", "entry": table.head.seq, "move": None},
        {"to": "share_phone", "layout": "upright"},
        {"to": rng.choice(["swap_seats", "draw", "rematch"])},
        {"to": rng.choice(["add_house_rule", "drop_house_rule"]), "text": rng.choice(["Tea", "Coffee"])},
        {"to": "set_option", "option": "free_order", "value": rng.random() < 0.5},
    ]
    return rng.choice(
        [
            *({"type": "propose", "terms": one} for one in terms),
            *({"type": "answer", "proposal": one.id, "accept": rng.random() < 0.7} for one in table.record.proposals),
            *({"type": kind} for kind in ("start", "start", "concede", "concede", "undo", "undo", "stop_sharing")),
            {"type": "effect", "effect": damage(99), "target": rng.choice("ab")},
            {"type": "rename", "name": rng.choice(NAMES)},
            {"type": "configure", "options": {"own_die": rng.random() < 0.5}},
        ]
    )


def askers(record, move):
    """Return the phones whose waiting proposals this move may agree to."""
    kind = "rewind" if move["type"] == "undo" else move.get("terms", {}).get("to")
    return {
        record.players[one.by].device_id
        for one in record.proposals
        if (move.get("accept") and one.id == move["proposal"]) or msgspec.to_builtins(one.terms)["to"] == kind
    }


def stored(db):
    return {(result.game, result.seat): result for result in stored_results.every(db)}


@pytest.mark.parametrize("seed", range(8))
def test_nothing_changes_without_the_yes_that_it_needs(public, wait, seed):
    rng = random.Random(seed)
    ola, jan, guest = phones = [public.browser() for _ in range(3)]
    begin(ola, guest)
    jan.post(link(ola))
    db, tables, barred, seen = group_of(ola), [ola.table_id], set(), Counter()
    missed = {}  # This maps each game to the phone that another logged for, without consent, when the game ended.
    for _ in range(250):
        luck = rng.random()
        if luck < 0.06:
            wait(rng.choice([1, 6]))
            continue
        if luck < 0.08:
            if stored_groups.has_phone(db, device_id(jan)):
                remove(ola, jan)
                barred = set(tables)
            else:
                jan.post(link(ola))
                barred = set()
            continue
        if luck < 0.11:
            begin(ola, rng.choice([jan, guest]), rng.choices(NAMES, k=2))
            tables.append(ola.table_id)
            assert ola.record.house_rules == stored_groups.table_defaults(db).house_rules
            continue
        phone, table = rng.choice(phones), public.registry.table(rng.choice(tables[-2:]))
        phone.table_id, me = table.id, device_id(phone)
        record, ending, move = table.record, table.head, any_move(rng, table)
        before, defaults = stored(db), stored_groups.table_defaults(db)
        status = phone.send(move).status_code if rng.random() < 0.6 else as_script(phone, move)
        assert status < 500
        if table.record.rematch and table.record.rematch not in tables:
            tables.append(table.record.rematch)
        if phone is jan and table.id in barred:
            assert (status, table.record) == (403, record)
        if stored_groups.table_defaults(db) != defaults:
            seen["customs"] += 1
            assert any(stored_groups.has_phone(db, one) for one in askers(record, move) | {me})
        after, own = stored(db), seats.own_seat(record, me)
        for key, was in before.items():
            now = after.get(key)
            if now and now.outcome == was.outcome:
                assert now.name == was.name or was.name.lower() in ("", was.opponent.lower())
                continue
            seen["reopened"] += 1
            slip = time.time() - ending.at < 300 and own in (ending.seat, record.shared_by)
            absent = missed.get(table.id) == me
            assert was.game == table.id
            assert slip or absent or askers(record, move) - {me}, move
        if (table.id, "a") in after.keys() - before.keys():
            away = record.shared_unasked and own == record.shared_by
            missed[table.id] = record.players["b" if own == "a" else "a"].device_id if away else None
    assert seen["customs"] + seen["reopened"]
    counted = standings.of_group(db)
    assert all(rivalry.leader.lower() != rivalry.other.lower() for rivalry in counted.rivalries)
    assert all(player.name for player in counted.players)
    assert {game for game, _ in stored(db)} == {one for one in tables if public.registry.table(one).state.winner}
