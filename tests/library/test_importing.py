"""Players can import files and have texts read again from the library's pages, within the library's limits."""

import pytest
from msgspec.structs import replace

from companion.engine.cards import Card
from companion.library import card_editing, decks
from companion.library.files import importing
from companion.storage import stored_cards
from tests.library.support import add, card_called, confirm, library, listed, upload
from tests.support.client import Site, words
from tests.support.game import damage, minion, spell

HEADER = "name,cost,attack,health,text\n"


def test_an_import_stores_nothing_until_confirmed_and_never_doubles(site):
    browser = site.browser()
    for expected in ("New: 2. Changed: 0. Already here: 0.", "New: 0. Changed: 0. Already here: 2."):
        before = library(site)
        preview = upload(browser, HEADER + "Ram,2,2,3\n,1,1,1\n")
        assert (expected in preview.text, library(site)) == (True, before)
        confirm(browser, preview)
        assert library(site) == [("", 1), ("Ram", 2)]


def test_one_bad_row_is_named_and_the_rest_is_offered(site):
    browser = site.browser("pl")
    preview = browser.post("/library/import", data={"rows": "nazwa\tkoszt\nIskra\t1\nGrom\tdużo"})
    assert ("Wiersz 3: Koszt" in preview.text, "Grom\tdużo" in preview.text) == (True, True)
    confirm(browser, preview)
    assert library(site) == [("Iskra", 0)]


def test_the_player_changes_columns_and_encoding(site):
    browser = site.browser()
    preview = upload(browser, "name,cost,attack,health\nŁoś,2,2,3\n".encode("cp852"))
    swapped = {"column:attack": "health", "column:health": "attack", "encoding": "cp852"}
    again = confirm(browser, preview, again="", **swapped)
    assert ("Łoś" in again.text, library(site)) == (True, [])
    confirm(browser, again)
    assert library(site) == [("Łoś", 3)]


@pytest.mark.parametrize("megabytes", [21, 31])
def test_a_file_that_is_too_large_is_refused_in_words(site, megabytes):
    reply = upload(site.browser(), b"x" * megabytes * 2**20)
    assert (reply.status_code, "larger than 20 MB" in reply.text) == (400, True)


def test_the_export_follows_the_readers_excel_and_imports_as_no_change(site):
    amber, _, _ = site.seat_two()
    amber.do("play", card=spell(damage(2)), target="b")
    exported = site.browser("pl").get("/library/export.csv").data
    assert ";0;;;Zadaj 2 obrażenia" in exported.decode("utf-8-sig")
    assert "Already here: 1." in upload(amber, exported).text


def test_a_card_file_becomes_a_deck(site):
    browser = site.browser()
    preview = upload(browser, "name,cost,attack,health,qty\nRam,2,2,3,2\nLamb,,1,1,1\nYak,3,2,5,\n")
    deck = confirm(browser, preview, as_deck="", deck="Herd").location.split("/")[-1]
    assert listed(site, int(deck)) == ["Ram", "Ram", "Yak"]


def test_an_import_merges_unnamed_cards_that_match_exactly_or_were_chosen(site):
    amber, _, _ = site.seat_two()
    for card in (minion(2, 3, 2, keywords=["charge"]), minion(1, 1, 1), minion(4, 4, 4)):
        amber.do("play", card=card)
    _, vague, _ = sorted(stored_cards.matching(site.db), key=lambda known: known.id)
    preview = upload(amber, HEADER + "Ram,2,2,3,Charge\nKid,1,1,1,\nHen,1,1,1,\nYak,4,4,4,Intercept\n")
    confirm(amber, preview, **{f"twin:{vague.id}": "@hen"})
    assert library(site) == [("", 4), ("Hen", 1), ("Kid", 1), ("Ram", 2), ("Yak", 4)]


def test_an_import_keeps_a_cards_picture(site):
    browser = site.browser()
    card_editing.set_picture(site.db, add(browser, "Ram"), "abc")
    confirm(browser, upload(browser, HEADER + "Ram,2,2,3\n"))
    assert (card_called(site, "Ram").card.picture, library(site)) == ("abc", [("Ram", 2)])


def test_an_import_that_was_cut_short_says_so_until_it_is_repeated(site, monkeypatch):
    browser, put = site.browser(), importing._put
    preview = upload(browser, HEADER + "".join(f"Ram {n},1,1,1\n" for n in range(70)))
    monkeypatch.setattr(
        importing, "_put", lambda db, card, text: put(db, card, text) if card.name != "Ram 60" else 1 / 0
    )
    confirm(browser, preview)
    assert "only 50 of 70" in browser.reads("/library")
    monkeypatch.undo()
    confirm(browser, preview)
    assert ("only 50" in browser.reads("/library"), len(library(site))) == (False, 70)


def test_past_a_limit_nothing_is_stored_and_the_refusal_names_it(site, monkeypatch):
    monkeypatch.setattr(card_editing, "MAX_CARDS", 2)
    monkeypatch.setattr(decks, "MAX_DECKS", 1)
    browser = site.browser()
    reply = confirm(browser, upload(browser, HEADER + "A,1,1,1\nB,1,1,1\nC,1,1,1\n"))
    assert (reply.status_code, "at most 2 cards" in reply.text, library(site)) == (429, True, [])
    browser.post("/decks", data={"name": "One"})
    assert "at most 1 decks" in browser.post("/decks", data={"name": "Two"}).text


def test_a_reading_that_a_player_asks_for_changes_nothing_until_accepted(site):
    browser = site.browser()
    bare = Card(name="Ram", kind="minion", cost=1, attack=1, health=1)
    ram = card_editing.save(site.db, None, replace(bare, note="Charge."), "Charge.")
    keyed = card_editing.save(site.db, None, replace(bare, name="Yak", keywords=("charge", "frenzy")), "Charge.")
    page = browser.get("/library/reread").text
    assert (f'value="{ram}" checked' in page, f'value="{keyed}"' in page) == (True, False)
    assert card_called(site, "Ram").card.note
    browser.post("/library/reread", data={"last": 0, "rest": ""})
    assert [card_called(site, name).card.keywords for name in ("Ram", "Yak")] == [("charge",), ("charge", "frenzy")]
    assert "Ram" not in words(browser.get("/library/reread").text)


def test_a_whole_library_moves_to_another_group_through_its_export(tmp_path):
    site = Site(tmp_path, groups=True)
    first, second = site.browser("pl"), site.browser()
    first.post("/library/example")
    add_form = {"name": "Tur", "cost": 3, "attack": 2, "health": 5, "text": "Zapalnik: +2 do ataku\r\nPrzechwycenie"}
    first.post("/library/new", data=add_form)
    assert "Tur" not in second.reads("/library")
    confirm(second, upload(second, first.get("/library/export.csv").data))
    here, there = (
        [(known.card, known.text) for known in stored_cards.every(site.db.within(group))] for group in (2, 3)
    )
    assert (len(here), there) == (67, here)
    assert stored_cards.by_key(site.db.within(3), "@tur").card.keywords == ("intercept",)


def test_a_guess_at_copies_is_named(site):
    shown = words(upload(site.browser(), "name,cost,attack,health,qty\nRam,1,1,1,two\nYak,1,1,1,0").text)
    assert ("“two” is no number of copies" in shown, "With 0 copies" in shown) == (True, True)
