"""The group's page shows the results of the games that were played."""

import re

import pytest

from companion.groups import deletion, standings
from companion.storage import stored_cards
from companion.storage.backups import whole_database
from tests.groups.support import add_card, begin, group_of, link, rivalries
from tests.support.client import Site
from tests.support.game import damage, minion, spell
from tests.support.server import ROOT


@pytest.fixture
def ola(public):
    return public.browser()


@pytest.fixture
def jan(public):
    return public.browser()


def test_a_player_is_a_name_on_any_phone_in_any_letter_case(public, ola, jan):
    begin(ola, jan, ("Ola", "Żaneta"))
    jan.do("concede")
    other_phone = public.browser()
    other_phone.post(link(ola))
    begin(other_phone, public.browser(), ("ŻANETA", "ola"))
    other_phone.do("concede")
    begin(ola, jan, ("Ola", "Żaneta"))
    ola.propose("draw")
    jan.answer()
    assert rivalries(group_of(ola)) == [("Ola", "Żaneta", 2, 0, 1)]
    assert "Ola 2 : 0 Żaneta 1 draw" in other_phone.reads("/group")


def test_taking_a_game_off_a_list_changes_no_record(ola, jan):
    begin(ola, jan)
    jan.do("concede")
    ola.post(f"{ola.path}/remove")
    assert ("Ola – Jan" in ola.reads("/"), "Jan 1 0 0" in ola.reads("/")) == (False, True)
    assert rivalries(group_of(ola)) == [("Ola", "Jan", 1, 0, 0)]


def test_undo_rewind_and_amendment_keep_the_result_true(ola, jan):
    def kill(target):
        ola.do("play", card=spell(damage(99), name="Doom"), target=target)
        return ola.site.registry.table(ola.table_id).last.seq

    begin(ola, jan)
    db = group_of(ola)
    kill("b")
    assert rivalries(db) == [("Ola", "Jan", 1, 0, 0)]
    ola.do("undo")
    assert (rivalries(db), standings.of_group(db).cards) == ([], [])
    jan.propose("rewind", before=kill("b"))
    ola.answer()
    assert rivalries(db) == []
    ola.propose("amend", entry=kill("b"), move={"type": "play", "card": spell(damage(99), name="Ruin"), "target": "a"})
    jan.answer()
    assert rivalries(db) == [("Jan", "Ola", 1, 0, 0)]
    assert [(card.name, card.games, card.won) for card in standings.of_group(db).cards] == [("Ruin", 1, 0)]


def test_decks_and_cards_keep_their_record_through_a_rename(ola, jan):
    ram = add_card(ola, "Ram", cost=1)
    add_card(ola, "Yak", cost=9)
    deck = int(ola.post("/decks", data={"name": "Herd", "names": "Ram\nYak\nUnknown"}).location.split("/")[-1])
    for loser in (jan, jan, ola):
        begin(ola, jan)
        ola.do("pick_deck", deck=deck)
        ola.do("play", card=minion(1, 1, 1, name="Ram"))
        loser.do("concede")
    ola.post(f"/library/{ram}", data={"name": "Tup", "cost": 1, "attack": 1, "health": 1})
    ola.post(f"/decks/{deck}", data={"name": "Flock"})
    page = ola.reads("/group")
    assert re.search(r"Flock [\d +]+ Won 2, lost 1, drawn 0", page)
    assert "Tup 3 2" in page
    assert "0: 0, 1: 1, 2: 0, 3: 0, 4: 0, 5: 0, 6: 0, 7+: 1" in ola.get("/group").text


@pytest.mark.parametrize("flag", [False, True])
def test_what_format_1_stored_becomes_the_first_group(tmp_path, flag):
    whole_database.restore(ROOT / "tests" / "formats" / "format-1.db", tmp_path)
    site = Site(tmp_path, groups=flag)
    host = site.browser()
    if flag:
        assert "Żaneta" not in host.reads("/group")
        host.post(f"/g/{deletion.unused_first_group_key(site.db)}")
        assert deletion.unused_first_group_key(site.db) is None
    page = host.reads("/group")
    assert ("Żaneta 1 : 0 Unnamed" in page, "Tur 1 1" in page, "Goats never lie" in page) == (True, True, True)
    assert "A legal deck" in host.reads("/decks/1")
    site.db.close()


def test_the_home_page_goes_on_past_a_damaged_game_and_can_drop_it(public, ola, jan):
    begin(ola, jan)
    jan.do("concede")
    spoiled = ola.table_id
    begin(ola, jan, ("Ola", "Ewa"))
    with public.db.writing():
        public.db.execute("update tables set record = '{' where id = ?", (spoiled,))
    public.registry.forget([spoiled])
    assert ("damaged" in ola.reads("/"), "Ola – Ewa" in ola.reads("/")) == (True, True)
    assert "Ola 1 : 0 Jan" in ola.reads("/group")
    ola.post(f"/t/{spoiled}/remove")
    assert "damaged" not in ola.reads("/")


def test_two_cards_tapped_in_alike_keep_their_own_records(ola, jan):
    tables = []
    for name, loser in (("Ram", jan), ("Goose", ola)):
        begin(ola, jan)
        ola.do("play", card=minion(2, 2, 1))
        loser.do("concede")
        ola.post(f"{ola.path}/unnamed", data={f"name:{stored_cards.unnamed(group_of(ola), 1)[0].id}": name})
        tables.append(ola.path)
    scores = standings.of_group(group_of(ola)).cards
    assert [(score.name, score.games, score.won) for score in scores] == [("Ram", 1, 1), ("Goose", 1, 0)]
    saved = ola.reads(ola.post(f"{tables[0]}/deck", data={"seat": "a"}).location)
    assert saved.index("Ram") < saved.index("Add from the library") < saved.index("Goose")
