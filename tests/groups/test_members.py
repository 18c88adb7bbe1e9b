"""These tests cover creating, joining, leaving and deleting a group."""

import time

import msgspec
import pytest

from companion.groups import deletion, membership
from companion.storage import group_deletion, stored_cards, stored_groups
from companion.web.common.site import NEW_GROUPS_AN_HOUR
from companion.web.views import screen
from tests.groups.support import add_card, begin, device_id, group_of, link, names_in
from tests.scan.support import file_of
from tests.support.client import words
from tests.support.game import minion, summon
from tests.support.server import JsonTable


def count_groups(site):
    return site.db.execute("select count(*) from groups").fetchone()[0] - 1


def test_the_first_table_or_card_makes_a_group_and_looking_makes_none(public):
    ola, jan = public.browser(), public.browser()
    for path in ("/", "/library", "/decks", "/group", "/groups", "/scan"):
        ola.reads(path)
    assert ola.post("/library/new", data={"name": "No numbers", "attack": "x"}).status_code == 400
    assert count_groups(public) == 0
    add_card(ola, "Ram")
    ola.open_table()
    jan.open_table()
    add_card(jan, "Ram", cost=5)
    assert count_groups(public) == 2
    assert [stored_cards.matching(group_of(one))[0].card.cost for one in (ola, jan)] == [1, 5]


def test_a_guest_plays_with_the_cards_adds_new_ones_and_changes_none(public):
    ola, guest = public.browser(), public.browser()
    ram = add_card(ola, "Ram")
    before = stored_cards.by_id(group_of(ola), ram)
    begin(ola, guest)
    ola.do("end_turn")
    guest.do("correct", target="b", set={"crystals": 7, "ready": 7})
    assert "Ram" in guest.reads(f"{guest.path}/suggestions")
    guest.do("play", card=minion(1, 1, 1, name="Ram"))
    guest.do("correct", {"repair_library": True}, target="m1", set={"card": minion(9, 9, 1, name="Ram")})
    guest.do("play", {"text": "Charge."}, card=minion(5, 5, 1, name="ram", keywords=["charge"]))
    guest.do("play", card=minion(name="Ewe"))
    assert (stored_cards.by_id(group_of(ola), ram), names_in(group_of(ola))) == (before, ["Ewe", "Ram"])
    for _ in range(4):
        guest.do("undo")
    assert (stored_cards.by_id(group_of(ola), ram), names_in(group_of(ola))) == (before, ["Ram"])
    assert "Ram" not in guest.reads("/library")


def test_a_guests_namesake_does_not_become_what_a_card_summons(public):
    ola, guest = public.browser(), public.browser()
    lamb, ewe = add_card(ola, "Lamb", cost=""), add_card(ola, "Ewe", cost=0, text="Battlecry: summon a Lamb.")
    ola.post(f"/library/{lamb}/remove")
    before = stored_cards.by_id(group_of(ola), ewe)
    begin(ola, guest)
    ola.do("end_turn")
    guest.do("effect", effect=summon(9, 9, name="Lamb"))
    guest.do("play", card=msgspec.to_builtins(before.card))
    assert stored_cards.by_id(group_of(ola), ewe) == before


@pytest.mark.parametrize("guest_first", [True, False])
def test_a_guest_is_let_in_by_one_tap_each(public, guest_first):
    ola, guest = public.browser(), public.browser()
    add_card(ola, "Ram")
    begin(ola, guest)
    taps = [(guest, f"{ola.path}/admission/ask"), (ola, f"{ola.path}/admission/admit?guest={device_id(guest)[:12]}")]
    (first, one), (second, other) = taps if guest_first else taps[::-1]
    for _ in range(2):
        first.post(one)
    assert "Ram" not in guest.reads("/library")
    assert ("Jan asks to join" if guest_first else "You are invited") in second.reads(f"{ola.path}/menu")
    second.post(other)
    assert "You are in the group now" in guest.reads(f"{ola.path}/menu")
    assert "Ram" in guest.reads("/library")


def test_a_pushed_screen_offers_the_groups_decks(public):
    ola, guest = public.browser(), public.browser()
    ola.post("/decks", data={"name": "Highlands", "names": "Ram"})
    ola.open_table()
    guest.join(ola)
    with public.app.app_context():
        assert b"Highlands" in screen.render(public.registry.table(ola.table_id), device_id(guest))


def test_the_link_adds_a_phone_until_it_is_replaced_and_a_removed_phone_stays_out(public):
    ola, new, late = public.browser(), public.browser(), public.browser()
    add_card(ola, "Ram")
    old, db = link(ola), group_of(ola)
    new.reads(old)
    assert "Ram" not in new.reads("/library")
    new.post(old, data={"name": "Jan"})
    assert "Ram" in new.reads("/library")
    ola.post(f"/groups/{db.group}/link")
    assert (late.post(old).status_code, "has been replaced" in late.get(old).text) == (404, True)
    known_to_it = link(new)
    ola.post(f"/groups/{db.group}/phones/{stored_groups.phones(db)[1].id}/remove")
    assert new.post(known_to_it).status_code == 404
    assert "Ram" not in new.reads("/library")
    assert "only phone" in ola.post(f"/groups/{db.group}/phones/{stored_groups.phones(db)[0].id}/remove").text


def test_a_browser_in_two_groups_edits_the_one_that_the_address_names(public):
    ola = public.browser()
    ram, first = add_card(ola, "Ram"), group_of(ola)
    ola.post("/groups", data={"name": "Pub"})
    add_card(ola, "Ewe")
    second = group_of(ola)
    ola.post(f"/library/{ram}", data={"name": "Old Ram", "cost": 1, "attack": 1, "health": 1})
    assert (names_in(first), names_in(second)) == (["Old Ram"], ["Ewe"])
    assert "Old Ram" in ola.reads("/library")
    ola.post(f"/groups/{second.group}/choose")
    ola.open_table()
    assert ola.record.group == second.group


def test_house_rules_go_to_the_groups_next_table_and_no_other(public):
    ola, guest, second_phone = public.browser(), public.browser(), public.browser()
    begin(ola, guest)
    ola.propose("add_house_rule", text="Goats never lie")
    guest.answer()
    second_phone.post(link(ola))
    second_phone.open_table()
    guest.open_table()
    assert (second_phone.record.house_rules, guest.record.house_rules) == (("Goats never lie",), ())


def test_limits_on_groups_and_phones(public, monkeypatch):
    made = [public.browser().post("/tables").status_code for _ in range(NEW_GROUPS_AN_HOUR + 1)]
    assert (made, count_groups(public)) == ([303] * NEW_GROUPS_AN_HOUR + [429], NEW_GROUPS_AN_HOUR)
    ola, jan = public.browser(), public.browser()
    ola.client.environ_base["REMOTE_ADDR"] = "127.0.0.2"
    made = [ola.post("/groups").status_code for _ in range(membership.MAX_GROUPS_A_BROWSER + 1)]
    assert made[-2:] == [303, 429]
    monkeypatch.setattr(membership, "MAX_PHONES", 1)
    assert "at most 1 phones" in words(jan.post(link(ola)).text)


def test_one_groups_full_library_leaves_room_in_another(public, monkeypatch):
    monkeypatch.setattr("companion.library.card_editing.MAX_CARDS", 1)
    monkeypatch.setattr("companion.scan.pictures.MAX_PICTURES", 1)
    monkeypatch.setattr("companion.scan.queue.SCANS_AN_HOUR", 1)
    monkeypatch.setattr("companion.scan.reader_process.is_installed", lambda: False)
    for member in (public.browser(), public.browser()):
        made = [member.post("/library/new", data={"name": name, "cost": 1}) for name in ("Gale", "Hail")]
        made += [member.post(path, data=file_of(hue)) for path in ("/pictures", "/scan") for hue in ("red", "blue")]
        assert [reply.status_code for reply in made] == [303, 429, 201, 429, 202, 429]


def test_the_totals_that_limits_are_checked_against_follow_every_change(public):
    ola, jan = public.browser(), public.browser()
    add_card(jan, "Another group's")
    ram, ewe, db = add_card(ola, "Żubr"), add_card(ola, "Ewe", text="Charge."), group_of(ola)
    begin(ola, jan)
    for change in (
        lambda: ola.post(f"/library/{ram}", data={"name": "Żubr", "cost": 1, "text": "Deal 2 damage."}),
        lambda: ola.post(f"/library/{ewe}/remove"),
        lambda: ola.post(f"/library/{ewe}/restore"),
        lambda: ola.do("play", card=minion(name="Yak")),
        lambda: ola.do("undo"),
    ):
        assert change().status_code < 400
        weights = [stored_cards.weight(known.card, known.text) for known in stored_cards.every(db)]
        assert stored_cards.totals(db) == (len(weights), sum(weights))


def test_deleting_leaves_no_row_and_spares_the_other_groups(public):
    def rows():
        kinds = (*group_deletion.sql_tables(public.db), "groups", "tables", "entries", "members", "plays")
        return {kind: public.db.execute(f"select count(*) from {kind}").fetchone()[0] for kind in kinds}

    def furnish(member, guest):
        add_card(member, "Ram", picture=member.post("/pictures", data=file_of()).json["picture"])
        member.post("/decks", data={"name": "Herd", "names": "Ram"})
        begin(member, guest)
        member.do("play", card=minion(name="Ewe"))
        guest.post(f"{guest.path}/admission/ask")
        guest.do("concede")

    furnish(public.browser(), public.browser())
    before, ola, guest = rows(), public.browser(), public.browser()
    furnish(ola, guest)
    ola.post(f"/groups/{group_of(ola).group}/delete")
    assert rows() == before
    assert guest.get(guest.path).status_code == 404
    assert "Ola" not in guest.reads("/")


def test_only_empty_groups_expire(public, monkeypatch):
    empty, unstarted, with_a_card = (public.browser() for _ in range(3))
    empty.post("/groups")
    unstarted.open_table()
    add_card(with_a_card, "Ram")
    script = JsonTable.open(public, start=True)
    now = time.time()
    for days, left in ((deletion.EMPTY_DAYS - 1, 4), (deletion.EMPTY_DAYS + 1, 2)):
        monkeypatch.setattr(time, "time", lambda days=days: now + days * 24 * 3600)
        public.registry.clear_unstarted()
        deletion.clear_unused(public.registry)
        assert count_groups(public) == left
    assert ("Ram" in with_a_card.reads("/library"), script.state()["phase"]) == (True, "playing")
    add_card(empty, "Ewe")
