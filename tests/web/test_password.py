"""A browser types the host's password once, and then goes on to the page that it wanted."""

import hmac

import pytest

from companion.storage import stored_groups
from companion.web.common.site import WRONG_CODES_A_MINUTE
from tests.support.client import Site


@pytest.fixture
def guarded(tmp_path):
    site = Site(tmp_path / "data", password="sesame")
    yield site
    site.db.close()


def logged_in(site):
    host = site.browser()
    host.post("/login", data={"password": "sesame"})
    return host


def test_logging_in_keeps_the_name_and_opens_the_table(guarded):
    host = guarded.browser()
    login = host.post("/tables", data={"name": "Żaneta & Co"}).location
    form = {"next": "/tables", "name": "Żaneta & Co"}
    for page in (host.get(login), host.post(login, data={**form, "password": "wrong"}, follow_redirects=True)):
        assert 'name="name" value="Żaneta &amp; Co"' in page.text
    table = host.post(login, data={**form, "password": "sesame"}).location
    assert guarded.registry.table(table.split("/")[-1]).record.players["a"].name == "Żaneta & Co"


@pytest.mark.parametrize("page", ["/library?q=ram+2", "/decks", "/library/export.csv"])
def test_logging_in_goes_on_to_the_page(guarded, page):
    host = guarded.browser()
    assert host.post(host.get(page).location, data={"password": "sesame"}).location == page


def test_a_cookie_from_before_a_password_change_locks_nobody_out(guarded, tmp_path):
    before = logged_in(guarded)
    old = before.client.get_cookie("pass").value
    changed = Site(tmp_path / "data", password="barley")
    host = changed.browser()
    host.client.set_cookie("device", before.secret)
    host.client.set_cookie("pass", old)
    assert {host.get("/library").status_code for _ in range(2 * WRONG_CODES_A_MINUTE)} == {303}
    host.post("/login", data={"password": "barley"})
    assert host.get("/library").status_code == 200
    changed.db.close()


def test_a_stored_cookie_works_after_an_upgrade(guarded):
    host = guarded.browser()
    key = (stored_groups.signing_secret(guarded.db) + "sesame").encode()
    host.client.set_cookie("pass", "s." + hmac.new(key, host.secret.encode(), "sha256").hexdigest())
    assert host.get("/library").status_code == 200


def test_other_peoples_wrong_codes_lock_out_no_valid_cookie(guarded):
    host, guesser = logged_in(guarded), guarded.browser()
    assert [guesser.get("/j/AAAAAA").status_code for _ in range(WRONG_CODES_A_MINUTE + 1)][-1] == 429
    assert (host.get("/library").status_code, host.post("/tables").location[:3]) == (200, "/t/")


def test_a_refused_password_leads_to_a_page_that_back_can_show(guarded):
    host, form = guarded.browser(), {"password": "barley", "next": "/decks"}
    pages = [host.post("/login", data=form, follow_redirects=True) for _ in range(WRONG_CODES_A_MINUTE + 1)]
    assert {(page.request.method, "barley" in page.request.url) for page in pages} == {("GET", False)}
    assert (pages[0].status_code, "That is not the host" in pages[0].text) == (403, True)
    assert (pages[-1].status_code, "Too many tries" in pages[-1].text) == (429, True)
    assert all('name="next" value="/decks"' in page.text for page in pages)
