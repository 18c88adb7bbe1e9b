"""A browser's group is created by the first request that stores something, and by no other."""

import re

import pytest
from flask import g

from companion.problems import Unsaved
from companion.storage import stored_cards, stored_decks
from companion.storage.database import NO_GROUP
from companion.web.common import group_access, request_group
from tests.support.client import Site
from tests.support.routes import CARD_FORM, PHOTO

CONFIRMED_FILE = {"confirmed": "bmFtZSxjb3N0CkhhaWwsMQ=="}  # This is "name,cost\nHail,1" in base 64.
STORING = {
    "/library/new": CARD_FORM,
    "/library/import": CONFIRMED_FILE,
    "/library/example": {},
    "/decks": {"name": "Herd", "names": "Ram"},
    "/pictures": PHOTO,
    "/tables": {},
}


@pytest.fixture
def public(tmp_path):
    site = Site(tmp_path / "data", groups=True)
    yield site
    site.db.close()


def count_groups(site):
    return site.db.execute("select count(*) from groups where id > 1").fetchone()[0]


@pytest.mark.parametrize("path", STORING)
def test_the_first_thing_stored_creates_one_group(public, path):
    browser = public.browser()
    assert {browser.post(path, data=STORING[path]).status_code for _ in range(2)} <= {201, 303, 409}
    assert count_groups(public) == 1


@pytest.mark.parametrize("path", ["/library/new", "/library/import"])
def test_a_refused_card_leaves_no_group(public, monkeypatch, path):
    monkeypatch.setattr("companion.library.card_editing.MAX_CARDS", 0)
    assert public.browser().post(path, data=STORING[path]).status_code == 429
    assert count_groups(public) == 0


def test_a_failed_write_leaves_no_group(public, monkeypatch):
    def fail(*_):
        raise Unsaved("The host couldn't write to its disk, so nothing was saved. Try again.")

    monkeypatch.setattr(stored_decks, "insert", fail)
    assert "nothing was saved" in public.browser().post("/decks", data=STORING["/decks"]).text
    assert count_groups(public) == 0


@pytest.mark.parametrize("path", ["/library/7/remove", "/decks/7/delete", "/library/imports/close", "/library/reread"])
def test_a_request_that_stores_nothing_creates_no_group(public, path):
    assert public.browser().post(path).status_code in (303, 404)
    assert count_groups(public) == 0


def test_a_slower_request_uses_the_group_that_a_quicker_one_created(public):
    browser = public.browser()
    browser.post("/tables")
    with public.app.test_request_context(method="POST", headers={"Cookie": f"device={browser.secret}"}):
        request_group.set_group(NO_GROUP)
        g.groups = []  # This imitates a slower request, which looked up the groups before one was created.
        assert group_access.ensure_group().group != NO_GROUP
    assert count_groups(public) == 1


def test_a_picture_goes_to_the_group_of_the_card_that_is_edited(public):
    browser = public.browser()
    browser.post("/library/new", data=CARD_FORM)
    card_id, group = public.db.execute("select id, group_id from cards").fetchone()
    browser.post("/groups", data={"name": "Another"})
    upload_url = re.search(r'data-camera="(/pictures[^"]*)"', browser.get(f"/library/{card_id}").text)[1]
    picture = browser.post(upload_url, data=PHOTO).json["picture"]
    assert browser.post(f"/library/{card_id}", data={**CARD_FORM, "picture": picture}).status_code == 303
    assert stored_cards.by_id(public.db.within(group), card_id).card.picture == picture
    assert browser.get(f"/pictures/{picture}").status_code == 200


def test_a_write_for_no_group_fails_and_stores_nothing(public):
    db = public.db.within(NO_GROUP)
    with pytest.raises(RuntimeError, match="no group"), db.writing():
        stored_decks.insert(db, "Herd", ())
    assert stored_decks.every(db) == []
