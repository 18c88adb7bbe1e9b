"""An unsaved review stays, with its corrections, until its player saves or discards it."""

import re
import time
from random import Random

import pytest

from companion.engine.cards import Card
from companion.groups import deletion
from companion.library import card_editing
from companion.scan import unsaved_scans
from companion.storage import stored_decks
from tests.scan.support import GALE, IBEX, PICTURE, file_of, form, library, read_as
from tests.support.client import Site


def restarted(site, *browsers, **settings):
    site.db.close()
    again = Site(site.db.path.parent, **settings)
    for browser in browsers:
        browser.site, browser.client.application = again, again.app
    return again


def field(page, name):
    return re.search(rf'name="{name}" value="([^"]*)"', page)[1]


def offered(browser):
    return re.findall(r'href="(/scan/\w+)"', browser.get("/scan").text)


def undoable(browser):
    """Return the saved scans, with the earliest first."""
    return re.findall(r'href="(/library/changes/\d+)"><span[^>]*><b>A scan', browser.get("/library/changes").text)[::-1]


def rows_stored(db):
    return [db.execute(f"select count(*) from {kind}").fetchone()[0] for kind in ("scans", "scanned_cards")]


@pytest.mark.parametrize("seed", range(4))
def test_scanning_correcting_restarting_saving_discarding_and_undoing_in_any_order(tmp_path, reader, monkeypatch, seed):
    monkeypatch.setattr(unsaved_scans, "MAX_CARDS_FOR_A_BROWSER", 5)
    random, site = Random(seed), Site(tmp_path)
    browsers = [site.browser(), site.browser()]
    unsaved, saves = {browser: {} for browser in browsers}, []
    for step in range(36):
        browser = random.choice(browsers)
        own = unsaved[browser]
        review = random.choice(list(own)) if own else None
        action = random.choice(["scan", "add", "correct", "correct", "restart", "save", "discard"]) if own else "scan"
        if saves and random.random() < 0.08:
            action = "undo"
        if action in ("scan", "add"):
            to, name = "/scan" if action == "scan" else f"{review}/files", f"Goat {step}"
            if sum(map(len, own.values())) >= 5:
                assert browser.post(to, data=file_of()).status_code == 429
            else:
                own.setdefault(reader.sends(browser, read_as(name, 3, 2, 4), to=to), []).append([name, 4])
        elif action == "correct":
            number = random.randrange(len(own[review]))
            name, health = own[review][number] = [f"Koźlę {step}", random.randint(1, 9)]
            browser.post(f"{review}/cards/{number}", data=form(number, read_as(name, 3, 2, health)))
        elif action == "restart":
            site = restarted(site, *browsers)
        elif action == "save":
            assert browser.post(review).location == browser.post(review).location
            saves.append(dict(own.pop(review)))
        elif action == "undo":
            place = random.randrange(len(saves))
            assert browser.post(undoable(browser)[place]).status_code == 303
            del saves[place]
        else:
            browser.post(f"{review}/discard")
            del own[review]
            assert browser.get(review).status_code == 404
        saved = {name: health for save in saves for name, health in save.items()}
        assert {name: card.health for name, card in library(site.db).items()} == saved
        assert all(card.picture == PICTURE.id for card in library(site.db).values())
        for one, reviews in unsaved.items():
            assert offered(one) == list(reviews)
            for path, cards in reviews.items():
                page = one.get(path).text
                shown = [[field(page, f"{n}-name"), int(field(page, f"{n}-health"))] for n in range(len(cards))]
                assert (shown, page.count("<fieldset")) == (cards, len(cards))
        assert rows_stored(site.db)[1] == sum(len(cards) for reviews in unsaved.values() for cards in reviews.values())
    site.db.close()


def test_a_restart_keeps_the_deck_and_photos_and_reports_an_unread_file(tmp_path, reader):
    site = Site(tmp_path)
    browser = site.browser()
    review = reader.sends(browser, IBEX)
    browser.post(f"{review}/cards/0", data={"deck": "Peaks"})
    reader.may_finish.clear()
    reader.sends(browser, GALE, to=f"{review}/files")
    again = Site(tmp_path)
    browser.client.application = again.app
    page = browser.get(review).text
    assert (field(page, "deck"), field(page, "0-name")) == ("Peaks", IBEX.name)
    assert "Send the last photo or file again" in page
    assert browser.get(f"{review}/cards/0").data == IBEX.crop
    browser.post(f"{review}/discard")
    reader.may_finish.set()
    reader.settle()
    assert rows_stored(again.db) == [0, 0]
    site.db.close()
    again.db.close()


def test_a_full_group_refuses_new_cards_and_costs_nobody_a_review(tmp_path, reader, monkeypatch):
    monkeypatch.setattr(unsaved_scans, "MAX_CARDS_FOR_A_GROUP", 3)
    site = Site(tmp_path, groups=True)
    one, stranger = site.browser(), site.browser()
    own, full = reader.sends(one, IBEX), reader.sends(stranger, *[GALE] * 5)
    restarted(site, one, stranger, groups=True)
    stranger_sees = stranger.reads(full)
    assert "Cards found: 3" in stranger_sees
    assert "which is the limit" in stranger_sees
    assert stranger.post("/scan", data=file_of()).status_code == 429
    assert stranger.get(own).status_code == 404
    reader.sends(one, GALE, to=f"{own}/files")
    assert "Cards found: 2" in one.reads(own)
    [group] = one.site.db.execute("select group_id from scans where id = ?", (full[6:],)).fetchone()
    deletion.delete(one.site.registry, group)
    assert rows_stored(one.site.db) == [1, 2]
    one.site.db.close()


def test_a_review_goes_thirty_days_after_its_last_change(site, reader, monkeypatch):
    browser, now = site.browser(), time.time()
    old, corrected = reader.sends(browser, IBEX), reader.sends(browser, GALE)
    monkeypatch.setattr(time, "time", lambda: now + 29 * 24 * 3600)
    browser.post(f"{corrected}/cards/0", data=form(0, GALE, cost=1))
    assert offered(browser) == [old, corrected]
    monkeypatch.setattr(time, "time", lambda: now + 31 * 24 * 3600)
    new = reader.sends(browser, IBEX)
    deletion.clear_unused(site.registry)
    assert (offered(browser), rows_stored(site.db)) == ([corrected, new], [2, 2])


@pytest.mark.parametrize("of_played_card", [False, True])
@pytest.mark.parametrize("in_library", [False, True])
def test_a_saved_scan_is_undone_as_a_whole(site, reader, of_played_card, in_library):
    browser = site.browser()
    played = card_editing.save(site.db, None, Card(kind="minion", cost=3, attack=2, health=4), "")
    if in_library:
        card_editing.save(site.db, None, Card(name=IBEX.name, kind="minion", cost=1, attack=1, health=1), "")
    before = library(site.db)
    review = (
        reader.sends(browser, IBEX, to=f"/scan/for/{played}") if of_played_card else reader.sends(browser, IBEX, GALE)
    )
    browser.post(review, data=form(0, IBEX, own="on") | {"deck": "Peaks"})
    assert library(site.db)[IBEX.name].keywords == ("charge",)
    assert stored_decks.count(site.db) == (0 if of_played_card else 1)
    [change] = undoable(browser)
    browser.post(change)
    assert (library(site.db), stored_decks.count(site.db)) == (before, 0)


def test_a_group_that_holds_only_a_review_is_not_cleared_as_empty(tmp_path, reader, monkeypatch):
    site, now = Site(tmp_path, groups=True), time.time()
    browser = site.browser()
    review = reader.sends(browser, IBEX)
    monkeypatch.setattr(time, "time", lambda: now + (deletion.EMPTY_DAYS + 1) * 24 * 3600)
    deletion.clear_unused(site.registry)
    assert field(browser.get(review).text, "0-name") == IBEX.name
    site.db.close()
