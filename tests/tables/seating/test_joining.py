"""These tests cover typed codes, browsers without cookies, and a proposal to share that nobody can answer."""

import pytest

from companion.runtime import tasks
from companion.tables.seating import seats
from tests.support.client import words


def device_ids(browser):
    return [player.device_id for player in browser.record.players.values()]


@pytest.mark.parametrize("started", [False, True])
def test_a_typed_code_takes_no_seat_and_offers_both(site, started):
    ola, jan, new = site.browser(), site.browser(), site.browser()
    ola.open_table(name="Ola")
    if started:
        jan.join(ola, name="Jan")
        ola.do("start")
        jan.do("leave_seat")
    before = device_ids(ola)
    offer = new.post("/join", data={"code": ola.record.code}, follow_redirects=True)
    assert (offer.request.method, device_ids(ola)) == ("GET", before)
    assert "Take the seat No, I am Ola" in words(offer.text)
    new.post(f"{ola.path}/seat-request", data={"seat": "a"})
    ola.do("hand_over", claim=ola.record.seat_request.id, accept=True)
    assert device_ids(ola) == [seats.device_id_of(new.secret), None]


def test_an_offer_of_one_seat_never_gives_the_other(site):
    amber, blue, _ = site.seat_two()
    amber.do("leave_seat")
    reply = site.browser().post(f"/j/{amber.record.code}", data={"offered": "b"})
    assert (reply.location, device_ids(amber)) == (f"/j/{amber.record.code}", [None, seats.device_id_of(blue.secret)])


@pytest.mark.parametrize("typed", ["", "?/#", "żółć", "A" * 500])
def test_any_mistyped_code_leads_to_a_page_that_back_can_show(site, typed):
    reply = site.browser().post("/join", data={"code": typed}, follow_redirects=True)
    assert (reply.request.method, reply.status_code, "No table has that code" in reply.text) == ("GET", 404, True)


def test_a_browser_without_cookies_is_sent_to_the_real_one_and_uses_nothing_up(site):
    ola, scanner = site.browser(), site.app.test_client(use_cookies=False)
    ola.open_table()
    before, key = device_ids(ola), seats.issue_seat_key(site.db, ola.table_id, "a")
    for path, link in (
        (f"/j/{ola.record.code}",) * 2,
        (f"/k/{key}",) * 2,
        (f"{ola.path}/seat-request", "/"),
        ("/tables", "/"),
    ):
        page = scanner.post(path, data={"seat": "b"}, follow_redirects=True).text
        assert "Open this in your browser" in page
        assert f'{link}" readonly' in page
    assert device_ids(ola) == before
    assert seats.place_for_key(site.db, key)


def test_a_concession_is_offered_only_where_it_is_taken(site):
    amber, _, _ = site.seat_two()
    amber.propose("share_phone", layout="upright")
    menu = amber.reads(f"{amber.path}/menu")
    assert ("Amber concedes" in menu, "Blue concedes" in menu) == (True, False)


@pytest.mark.parametrize("still_there", [False, True])
def test_logging_for_both_waits_only_for_a_phone_that_is_still_there(site, monkeypatch, still_there):
    checks = []
    monkeypatch.setattr(tasks, "spawn_later", lambda _seconds, *call: checks.append(call))
    amber, blue, _ = site.seat_two()
    stream = blue.get(f"{blue.path}/stream", buffered=False)
    amber.propose("share_phone", layout="facing")
    assert amber.record.shared_by is None
    assert b"event: reconnect" in b"".join(stream.response)
    again = blue.get(f"{blue.path}/stream", buffered=False) if still_there else stream
    assert checks
    for check, *arguments in checks:
        check(*arguments)
    record = amber.record
    assert (record.shared_by, record.shared_unasked, len(record.proposals)) == (
        (None, False, 1) if still_there else ("a", True, 0)
    )
    again.close()
