"""A group's only phone is reminded to save the link, and its owner can get the cards back on a new phone."""

import pytest

from companion.storage import stored_groups, stored_results
from companion.tables.seating import seats
from tests.groups.support import add_card, begin, device_id, group_of, names_in

OFFER, COPY = "Keep the link", "Copy the cards and decks"


@pytest.fixture
def ola(public):
    owner = public.browser()
    add_card(owner, "Ram")
    owner.post("/decks", data={"name": "Herd", "names": "Ram"})
    return owner


def test_the_link_is_offered_from_the_first_thing_to_lose_until_it_is_kept(public):
    ola, guest = public.browser(), public.browser()
    begin(ola, guest)
    assert OFFER not in ola.reads("/")
    guest.do("concede")
    assert [OFFER in ola.reads(path) for path in ("/", "/library", ola.path)] == [True] * 3
    assert OFFER not in guest.reads(guest.path)
    ola.post(f"/groups/{group_of(ola).group}/link/kept")
    assert OFFER not in ola.reads("/")
    ola.post(f"/groups/{group_of(ola).group}/link")
    assert OFFER in ola.reads("/")


def test_the_hosts_key_brings_a_members_group_with_the_seat_but_not_a_guests(public, ola):
    begin(ola, public.browser())
    for seat in "ab":
        new = public.browser()
        new.post(f"/k/{seats.issue_seat_key(public.db, ola.table_id, seat)}")
        assert ("Ram" in new.reads("/library")) == (seat == "a")


def test_a_seat_that_was_handed_over_brings_a_copy_of_the_cards_and_no_membership(public, ola):
    guest, new = public.browser(), public.browser()
    begin(ola, guest)
    guest.do("concede")
    begin(ola, guest)
    new.post(f"{ola.path}/seat-request", data={"seat": "a"})
    guest.do("hand_over", claim=ola.record.seat_request.id, accept=True)
    guest.post("/groups/recover")
    assert (COPY in new.reads("/library"), "Ram" in guest.reads("/library")) == (True, False)
    for _ in range(2):
        new.post("/groups/recover")
    assert len(stored_groups.ids_of_device(public.db, device_id(new))) == 1
    assert (names_in(group_of(new)), stored_results.count(group_of(new))) == (["Ram"], 0)
    assert ("Herd" in new.reads("/decks"), COPY in new.reads("/")) == (True, False)
    assert not stored_groups.has_phone(group_of(ola), device_id(new))


def declare_lost(phone, owner, wait):
    phone.post(f"{owner.path}/seat-request", data={"seat": "a"})
    wait(1)
    phone.post(f"{owner.path}/takeover")
    assert owner.record.players["a"].device_id == device_id(phone)


def test_a_known_guest_who_declares_the_owners_phone_lost_gets_no_copy(public, ola, wait):
    guest = public.browser()
    begin(ola, guest)
    guest.do("concede")
    ola.open_table()
    declare_lost(guest, ola, wait)
    guest.post("/groups/recover")
    assert stored_groups.ids_of_device(public.db, device_id(guest)) == []


@pytest.mark.parametrize("answer", ["", "?reverse"])
def test_every_offer_of_a_copy_ends_when_the_lost_phone_answers(public, ola, wait, answer):
    takers = public.browser(), public.browser()
    ola.open_table()
    for taker in takers:
        declare_lost(taker, ola, wait)
    assert [COPY in taker.reads("/library") for taker in takers] == [True, True]
    ola.post(f"{ola.path}/takeover/answer{answer}")
    assert [COPY in taker.reads("/library") for taker in takers] == [False, False]


def test_a_friend_who_was_handed_the_seat_can_put_the_offer_away(public, ola):
    friend = public.browser()
    begin(ola, public.browser())
    friend.post(f"{ola.path}/seat-request", data={"seat": "a"})
    ola.do("hand_over", claim=ola.record.seat_request.id, accept=True)
    friend.post("/groups/recover", data={"decline": ""})
    assert (COPY in friend.reads("/"), stored_groups.ids_of_device(public.db, device_id(friend))) == (False, [])
