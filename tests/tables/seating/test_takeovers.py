"""A new phone can take over a lost phone's seat, the old phone can reverse that, and both are notified."""

import pytest

from companion.tables.seating import seats, takeovers
from tests.tables.seating.test_seats import logging_for_both, seat_of


@pytest.fixture(autouse=True)
def no_wait(monkeypatch):
    monkeypatch.setattr(takeovers, "UNANSWERED_SECONDS", 0)


def asking(host, seat):
    new = host.site.browser()
    new.table_id = host.table_id
    new.post(f"{new.path}/seat-request", data={"seat": seat})
    return new


def taking_over(host, seat):
    new = asking(host, seat)
    assert "It is lost" in new.reads(new.path)
    new.post(f"{new.path}/takeover")
    assert seat_of(new) == seat
    return new


def undo(browser):
    return browser.post(f"{browser.path}/takeover/answer?reverse").status_code


@pytest.mark.parametrize("swapped", [False, True])
def test_undoing_a_takeover_leaves_the_second_player_seated(site, swapped):
    ola = logging_for_both(site)
    stranger, jan = taking_over(ola, "a"), asking(ola, "b")
    stranger.do("hand_over", claim=ola.record.seat_request.id, accept=True)
    if swapped:
        jan.propose("swap_seats")
        stranger.answer()
    undo(ola)
    assert [seat_of(phone) for phone in (ola, jan, stranger)] == ["a", "b", None]
    assert ola.record.shared_by is None
    assert "Another phone has taken your opponent's seat." in jan.reads(jan.path)
    assert "was handed to another phone" in stranger.reads(jan.path)


@pytest.mark.parametrize(("seat", "undoer"), [("a", 0), ("b", 0), ("b", 1)])
def test_a_phone_that_began_logging_for_both_in_mid_game_can_be_declared_lost(site, seat, undoer):
    *phones, _ = site.seat_two()
    phones[0].propose("share_phone", layout="upright")
    new = taking_over(phones[0], seat)
    assert "Another phone has taken the seat" in phones[undoer].reads(new.path)
    undo(phones[undoer])
    assert [seat_of(phone) for phone in (*phones, new)] == ["a", "b", None]
    assert phones[0].send({"type": "concede"}, seat="b").status_code == 403


def test_a_lobbys_lost_phone_is_replaced_in_its_own_seat(site):
    ola = site.browser()
    ola.open_table(name="Ola")
    taking_over(ola, "a")
    undo(ola)
    assert (seat_of(ola), ola.record.shared_by) == ("a", None)


def test_each_phone_in_a_chain_of_takeovers_can_undo_but_the_first_has_the_last_word(site):
    first = logging_for_both(site)
    second = taking_over(first, "a")
    taking_over(first, "a")
    assert (undo(second), seat_of(second)) == (303, "a")
    taking_over(first, "a")
    assert (undo(first), undo(second), seat_of(first)) == (303, 409, "a")


def test_the_hosts_link_is_not_undone_and_both_phones_hear_of_it(site):
    amber, blue, _ = site.seat_two()
    site.browser().post(f"/k/{seats.issue_seat_key(site.db, amber.table_id, 'a')}")
    assert "The seat “Amber” was handed to another phone." in amber.reads(amber.path)
    assert "Another phone has taken your opponent's seat." in blue.reads(blue.path)
    assert undo(amber) == 409


def test_both_phones_hear_of_a_swap(site):
    amber, blue, _ = site.seat_two()
    amber.propose("swap_seats")
    blue.answer()
    assert all("have swapped seats" in phone.reads(phone.path) for phone in (amber, blue))
