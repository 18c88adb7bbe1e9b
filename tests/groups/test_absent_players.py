"""A phone that logs for a player without their consent can't make that player's result final."""

import pytest

from companion.tables.seating import takeovers
from tests.groups.support import add_card, begin, group_of, link, remove, rivalries
from tests.support.game import damage

JAN_WON = [("Jan", "Ola", 1, 0, 0)]


@pytest.fixture
def pair(public):
    """Set up a table at which Jan logs for both players, without Ola's consent."""
    ola, jan = public.browser(), public.browser()
    begin(ola, jan)
    jan.propose("share_phone", layout="upright")
    return ola, jan


def take_back_the_end(browser):
    browser.propose("rewind", before=browser.site.registry.table(browser.table_id).head.seq)


def test_taking_the_seat_back_keeps_the_right_to_undo_that_end_and_no_later_one(pair, wait):
    ola, jan = pair
    jan.do("effect", effect=damage(99), target="a")
    wait(60)
    ola.do("stop_sharing")
    take_back_the_end(jan)
    assert rivalries(group_of(ola)) == JAN_WON
    jan.answer(accept=False)
    take_back_the_end(ola)
    assert rivalries(group_of(ola)) == []
    ola.do("concede")
    wait(6)
    take_back_the_end(ola)
    assert rivalries(group_of(ola)) == JAN_WON


def test_a_phone_that_was_declared_lost_can_undo_its_takers_concession(public, pair, wait):
    ola, new = pair[0], public.browser()
    new.table_id = ola.table_id
    new.post(f"{new.path}/seat-request", data={"seat": "a"})
    wait(takeovers.UNANSWERED_SECONDS / 60 + 1)
    new.post(f"{new.path}/takeover")
    new.do("concede")
    wait(60)
    assert rivalries(group_of(ola)) == JAN_WON
    ola.post(f"{ola.path}/takeover/answer?reverse")
    take_back_the_end(ola)
    assert rivalries(group_of(ola)) == []


@pytest.mark.parametrize("passed_on", [False, True])
def test_a_seat_that_the_opponent_handed_over_can_be_taken_back_with_its_concession(public, wait, passed_on):
    ola, jan = public.browser(), public.browser()
    begin(ola, jan)
    giver = jan
    for _ in range(1 + passed_on):
        new = public.browser()
        new.table_id = ola.table_id
        new.post(f"{new.path}/seat-request", data={"seat": "a"})
        giver.do("hand_over", claim=ola.record.seat_request.id, accept=True)
        giver = new
    new.do("concede")
    wait(60)
    assert rivalries(group_of(ola)) == JAN_WON
    assert ola.post(f"{ola.path}/takeover/answer?reverse").status_code == 303
    take_back_the_end(ola)
    assert (rivalries(group_of(ola)), ola.record.shared_by) == ([], None)
    assert (new.send({"type": "concede"}).status_code, "Copy the cards" in new.reads("/library")) == (403, False)


def test_a_seat_that_its_own_phone_handed_over_is_not_taken_back(public):
    ola = public.browser()
    begin(ola, public.browser())
    public.browser().post(f"{ola.path}/seat-request", data={"seat": "a"})
    ola.do("hand_over", claim=ola.record.seat_request.id, accept=True)
    assert ola.post(f"{ola.path}/takeover/answer?reverse").status_code == 409


def test_an_absent_players_name_and_deck_stay(pair):
    ola, jan = pair
    add_card(ola, "Ram")
    deck = int(ola.post("/decks", data={"name": "Herd", "names": "Ram"}).location.split("/")[-1])
    jan.do("pick_deck", {"seat": "a"}, deck=deck)
    assert ("Jan" in (sheet := jan.get(f"{jan.path}/players").text), "Ola" in sheet) == (True, False)
    moves = [{"type": "rename", "name": "Ewa"}, {"type": "pick_deck", "deck": None}]
    assert [jan.send(move, seat="a").status_code for move in moves] == [403, 403]
    assert [jan.send(move, seat="b").status_code for move in moves] == [200, 200]


def test_a_removed_phone_loses_its_offer_to_copy_the_cards(public):
    ola, friend = public.browser(), public.browser()
    begin(ola, public.browser())
    friend.post(f"{ola.path}/seat-request", data={"seat": "a"})
    ola.do("hand_over", claim=ola.record.seat_request.id, accept=True)
    friend.post(link(ola))
    remove(ola, friend)
    add_card(ola, "Hushcard")
    friend.post("/groups/recover")
    assert "Hushcard" not in friend.reads("/library")


def test_a_player_who_concedes_on_her_own_phone_was_not_absent(pair, wait):
    ola, _ = pair
    ola.do("concede")
    wait(6)
    take_back_the_end(ola)
    assert rivalries(group_of(ola)) == JAN_WON
