"""In any order of seat changes, a phone that loses its seat is notified, and can reverse an unapproved takeover."""

import random
from collections import Counter

import pytest

from companion.engine.state import OTHER, SEATS
from companion.storage import stored_games
from companion.tables.seating import seat_requests, seats, takeovers
from companion.web.common import guards

STEPS = 150
ACTIONS = (
    "type", "scan", "request", "request", "lost", "lost", "undo", "ok", "hand_over", "key",
    "leave", "swap", "share", "answer", "stop", "start", "dismiss", "restart",
)  # fmt: skip


def act(site, phone, action, chance):
    record, seat, accept = phone.record, chance.choice(SEATS), chance.random() < 0.8
    proposal, seat_request = (asked.id if asked else "none" for asked in (record.proposal, record.seat_request))
    posts = {
        "type": "/join",
        "scan": f"/j/{record.code}",
        "request": f"{phone.path}/seat-request",
        "lost": f"{phone.path}/takeover",
        "undo": f"{phone.path}/takeover/answer?reverse",
        "ok": f"{phone.path}/takeover/answer",
    }
    moves = {
        "hand_over": {"type": "hand_over", "claim": seat_request, "accept": accept},
        "leave": {"type": "leave_seat"},
        "swap": {"type": "propose", "terms": {"to": "swap_seats"}},
        "share": {"type": "propose", "terms": {"to": "share_phone", "layout": "upright"}},
        "answer": {"type": "answer", "proposal": proposal, "accept": accept},
        "stop": {"type": "stop_sharing"},
        "start": {"type": "start"},
        "dismiss": {"type": "dismiss"},
    }
    if action == "restart":
        site.registry.forget([record.id])
        assert phone.record == record
    elif action == "key":
        phone.post(f"/k/{seats.issue_seat_key(site.db, record.id, seat)}")
    elif action in posts:
        assert phone.post(posts[action], data={"code": record.code, "seat": seat}).status_code < 500
    else:
        assert phone.send(moves[action]).status_code < 500


def check(was, now, actor, action, started):
    before, after = seats.device_ids(was), seats.device_ids(now)
    seated = [device_id for device_id in after.values() if device_id]
    assert len(set(seated)) == len(seated)
    assert now.shared_by is None or after[now.shared_by]
    assert not now.shared_unasked or (now.shared_by and after[OTHER[now.shared_by]])
    assert all(after[proposal.by] for proposal in now.proposals)
    assert not any(seat_request.device_id in seated for seat_request in seat_requests.waiting(now))
    if action in ("type", "ok", "share", "stop", "start", "dismiss", "restart"):
        assert after == before
    if action in ("scan", "request"):
        assert all(after[seat] == device_id for seat, device_id in before.items() if device_id not in (None, actor))
    for seat, device_id in before.items():
        if device_id in (None, actor):
            continue
        if device_id not in seated:
            assert any(one.owner == device_id and (one.reversible or action != "lost") for one in now.takeovers)
            continue
        sits = seats.own_seat(now, device_id)
        if sits != seat or (after[OTHER[sits]] != before[OTHER[seat]] and (started or before[OTHER[seat]])):
            assert any(notice.to == sits and notice.ending.startswith("seat") for notice in now.notices)
    undone = next((one for one in was.takeovers if one.owner == actor), None)
    if action == "undo" and undone and undone.reversible:
        assert after[undone.owners_seat] == actor
        second = before[OTHER[undone.seat]]
        if undone.seat == undone.owners_seat and second not in (None, undone.taker):
            assert second in seated


@pytest.mark.parametrize("seed", range(8))
def test_seats_in_any_order(site, monkeypatch, seed):
    monkeypatch.setattr(takeovers, "UNANSWERED_SECONDS", 0)
    monkeypatch.setattr(guards, "limit_guesses", lambda look_up: look_up())
    chance, phones, changes = random.Random(seed), [site.browser() for _ in range(4)], Counter()
    phones[0].open_table()
    for phone in phones:
        phone.table_id = phones[0].table_id
    by_device = {seats.device_id_of(phone.secret): phone for phone in phones}
    for _ in range(STEPS):
        was, action = phones[0].record, chance.choice(ACTIONS)
        likely = {
            "lost": [seat_request.device_id for seat_request in seat_requests.waiting(was)],
            "undo": [one.owner for one in was.takeovers if one.reversible],
        }.get(action)
        actor = chance.choice(likely or list(by_device))
        started = site.registry.table(was.id).state.phase != "setup"
        act(site, by_device[actor], action, chance)
        now = phones[0].record
        check(was, now, actor, action, started)
        assert stored_games.table(site.db, now.id) == now
        changes[action] += seats.device_ids(now) != seats.device_ids(was)
    assert len(+changes) >= 3
    assert all(phone.get(phone.path).status_code == 200 for phone in phones)
