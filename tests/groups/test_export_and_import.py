"""A group moves between servers in one file."""

import gzip
import random
import re

import pytest

from companion.groups.files import archive
from companion.storage import stored_cards, stored_groups, stored_pictures
from tests.groups.support import add_card, begin, exported, group_of, link, names_in, rivalries, send_file
from tests.library.support import confirm, upload
from tests.scan.support import file_of
from tests.support.client import words
from tests.support.game import minion


@pytest.fixture
def ola(public):
    member, guest = public.browser(), public.browser()
    add_card(member, "Lamb", cost="", picture=member.post("/pictures", data=file_of()).json["picture"])
    ewe = add_card(member, "Ewe", text="Battlecry: summon a Lamb.")
    deck = member.post("/decks", data={"name": "Herd", "names": "Ewe\nNot yet known"}).location.split("/")[-1]
    begin(member, guest)
    member.do("pick_deck", deck=int(deck))
    member.do("play", card=minion(1, 1, 1, name="Ewe"))
    member.propose("add_house_rule", text="Goats never lie")
    guest.answer()
    guest.do("concede")
    renamed = {"name": "Owca", "cost": 1, "attack": 1, "health": 1, "text": "Battlecry: summon a Lamb."}
    member.post(f"/library/{ewe}", data=renamed)
    return member


def library(db):
    """A picture is made afresh on import, so only its presence is compared."""
    return [(re.sub(r"picture='\w{32}'", "picture", repr(known.card)), known.text) for known in stored_cards.every(db)]


@pytest.mark.parametrize("where", ["site", "public"])
def test_an_import_has_everything_that_was_exported(ola, where, request):
    there = request.getfixturevalue(where).browser()
    assert "Cards: 2, decks: 1, results: 1" in there.reads(send_file(there, exported(ola)).location)
    db, page = group_of(there), there.reads("/group")
    assert library(db) == library(group_of(ola))
    for told in ("Ola 1 : 0 Jan", "Won 1, lost 0", "Owca 1 1", "Goats never lie"):
        assert told in page
    lamb = stored_cards.by_key(db, "@lamb")
    assert stored_pictures.exists(db, lamb.card.picture)
    assert there.get(f"/pictures/{lamb.card.picture}?size=tile").data.startswith(b"RIFF")
    there.open_table()
    assert there.record.house_rules == ("Goats never lie",)
    there.post(f"/library/{lamb.id}", data={"name": "Lamb", "attack": 4, "health": 4})
    assert stored_cards.by_key(db, "@owca").card.entry[0].card.attack == 4
    assert stored_cards.by_key(group_of(ola), "@owca").card.entry[0].card.attack == 1


def test_the_file_gives_no_access_to_the_group(ola):
    inside = gzip.decompress(exported(ola)).decode()
    assert link(ola)[3:] not in inside
    assert stored_groups.phones(group_of(ola))[0].device_id not in inside


def test_importing_twice_counts_once_and_replaces_no_card(ola, site):
    laptop = site.browser()
    add_card(laptop, "Owca", cost=6)
    send_file(laptop, exported(ola))
    told = laptop.reads(send_file(laptop, exported(ola)).location)
    assert ("Cards: 0, decks: 0, results: 0" in told, "were left out: 1" in told) == (True, True)
    assert (stored_cards.by_key(site.db, "@owca").card.cost, rivalries(site.db)) == (6, [("Ola", "Jan", 1, 0, 0)])


def test_an_old_file_does_not_bring_back_a_result_that_was_undone(site):
    ola, jan = site.browser(), site.browser()
    begin(ola, jan)
    jan.do("concede")
    old = exported(ola)
    jan.do("undo")
    send_file(ola, old)
    assert rivalries(site.db) == []


def test_a_damaged_or_foreign_file_is_refused_whole(ola, site):
    good, laptop, chance = exported(ola), site.browser(), random.Random(1)
    inside = gzip.decompress(good)
    refused = [(data, "not an exported group") for data in (b"", b"name,cost\nRam,1", file_of(), gzip.compress(b"[]"))]
    refused += [(gzip.compress(b'{"herdstone_group":3}\n'), "newer")]
    refused += [(good[:-cut], "damaged") for cut in (1, 9, 200)]
    refused += [
        (good[:at] + bytes([good[at] ^ 4]) + good[at + 1 :], "") for at in chance.sample(range(10, len(good) - 12), 20)
    ]
    refused += [
        (gzip.compress(inside + line), "damaged")
        for line in (b'{"is":"picture","webp":"AAAA"}', b'{"is":"card","card":{}}', b"\xff", b"[" * 10**5, b" " * 2**21)
    ]
    refused += [(gzip.compress(inside + b'{"is":"deck","id":9,"name":"x","lines":[]}\n' * 500), "at most 500 decks")]
    for data, cause in refused:
        reply = send_file(laptop, data)
        assert (400 <= reply.status_code < 500, cause in words(reply.text)) == (True, True), data[:40]
    assert (names_in(site.db), stored_pictures.count(site.db), rivalries(site.db)) == ([], 0, [])
    assert "Choose the exported file" in laptop.post("/groups/import").text


def test_a_refused_file_makes_no_group(ola, public, monkeypatch):
    good, jan = exported(ola), public.browser()
    monkeypatch.setattr("companion.library.card_editing.MAX_CARDS", 1)
    assert send_file(jan, good).status_code == 429
    monkeypatch.setattr(archive, "MAX_BYTES", 100)
    assert "larger than 300 MB" in send_file(jan, good).text
    assert "makes your group" in jan.reads("/group")


def test_texts_still_call_a_renamed_card_by_its_old_name(ola, site):
    ola.post(
        f"/library/{stored_cards.by_key(group_of(ola), '@lamb').id}", data={"name": "Kid", "attack": 1, "health": 1}
    )
    send_file(there := site.browser(), exported(ola))
    add_card(there, "Shepherd", text="Entry: summon a Lamb.")
    assert stored_cards.by_key(site.db, "@shepherd").card.entry[0].card.name == "Kid"


def test_an_import_goes_to_the_group_that_was_previewed(ola):
    previewed, preview = group_of(ola), upload(ola, "name,cost,attack,health\nYak,1,1,1")
    ola.post("/groups", data={"name": "Another"})
    other = group_of(ola)
    confirm(ola, preview)
    assert ("Yak" in names_in(previewed), names_in(other)) == (True, [])


def test_a_file_that_would_make_too_many_house_rules_is_refused_whole(ola, site):
    there, full = site.browser(), stored_groups.TableDefaults(tuple(f"Rule {number}" for number in range(20)))
    with site.db.writing():
        stored_groups.set_table_defaults(site.db, full)
    assert "at most 20 house rules" in send_file(there, exported(ola)).text
    assert (stored_groups.table_defaults(site.db), library(site.db)) == (full, [])


def test_a_figure_travels_in_a_groups_file(site, public):
    member = public.browser()
    add_card(member, "Ram", figure="🇵🇱")
    send_file(site.browser(), exported(member))
    assert stored_cards.by_key(site.db, "@ram").card.figure == "🇵🇱"
