"""The tutorial's table accepts only the scripted moves, stores nothing, and stays within its limits."""

import re
import time

import msgspec
import pytest

from companion.storage import stored_cards
from companion.tables import live_table
from companion.tutorial import progress
from companion.tutorial.positions import positions
from tests.support.client import Site, words
from tests.support.game import minion

TABLE = "/learn/table"
OFF_THE_SCRIPT = [
    {"type": "concede"},
    {"type": "take_turn"},
    {"type": "rename", "name": "Hush"},
    {"type": "pick_deck", "deck": 1},
    {"type": "propose", "terms": {"to": "rematch"}},
    {"type": "correct", "target": "b", "set": {"health": 0}},
    {"type": "play", "card": minion(9, 9), "cost": 0, "force": True},
    {"type": "hero_attack", "target": "b"},
    {"type": "attack", "attacker": "m9", "target": "m99"},
    {"type": "end_turn"},
    {"type": "undo"},
    {"type": "dismiss"},
]


def started(site, language="en"):
    browser = site.browser(language)
    assert browser.post("/learn").location == TABLE
    return browser


def shown(browser, name):
    return int(re.search(rf'data-{name}="(\d+)"', browser.get(TABLE).text)[1])


def send(browser, move, **envelope):
    sent = {"id": "x", "seq": shown(browser, "seq"), "move": msgspec.to_builtins(move), **envelope}
    return browser.post(f"{TABLE}/moves", json=sent)


def learners(site):
    return site.app.extensions["herdstone"].learners


@pytest.mark.parametrize("settings", [{}, {"password": "hush", "groups": True}])
@pytest.mark.parametrize("language", ["en", "pl"])
def test_a_whole_game_needs_no_password_and_writes_nothing(tmp_path, language, settings):
    site = Site(tmp_path / "data", **settings)
    browser = site.browser(language)
    (before,) = site.db.execute("select total_changes()").fetchone()
    browser.post("/learn")
    for position in positions(language)[:-1]:
        assert browser.get(f"{TABLE}/suggestions").status_code == 200
        assert send(browser, position.wanted).status_code == 200
    assert 'action="/tables"' in browser.get(TABLE).text
    assert browser.get("/learn/decks").status_code == 200
    assert site.db.execute("select total_changes()").fetchone() == (before,)
    site.db.close()


def test_no_other_move_changes_the_game_at_any_step(site):
    browser = started(site)
    for number, position in enumerate(positions("en")):
        seq = shown(browser, "seq")
        for move in OFF_THE_SCRIPT:
            if move != msgspec.to_builtins(position.wanted):
                reply = browser.post(f"{TABLE}/moves", json={"id": "x", "seq": seq, "move": move})
                assert reply.status_code == 422
                assert words(reply.text)
        assert shown(browser, "step") == number
        if position.wanted:
            send(browser, position.wanted)


def test_a_repeated_or_late_tap_counts_for_nothing(site):
    browser = started(site)
    first, second, *_ = positions("en")
    seq = shown(browser, "seq")
    send(browser, first.wanted)
    assert 'data-step="1"' in send(browser, second.wanted, seq=seq).text
    assert send(browser, second.wanted, deadline=time.time() - 1).status_code == 409
    assert shown(browser, "step") == 1


def test_a_card_counts_in_either_language(site):
    browser = started(site, "pl")
    assert "Sroka" in send(browser, positions("en")[0].wanted).text


def test_each_browser_has_its_own_game_to_resume_or_restart(site):
    one, other = started(site), started(site)
    send(one, positions("en")[0].wanted)
    assert (shown(one, "step"), shown(other, "step")) == (1, 0)
    assert "Back to your game" in one.get("/learn").text
    one.post("/learn")
    assert (shown(one, "step"), len(learners(site))) == (0, 2)


def test_looking_opens_no_table(site):
    for path in ("/learn", TABLE, f"{TABLE}/stream", f"{TABLE}/suggestions", "/learn/decks"):
        site.app.test_client().get(path)
    assert "no-cookies" in site.app.test_client().post("/learn").location
    assert len(learners(site)) == 0


def test_it_is_no_real_table(site):
    browser = started(site)
    for part in ("camera", "draft", "invite", "seat-request", "deck", "log", "keys", "game.json"):
        assert browser.get(f"{TABLE}/{part}").status_code == browser.post(f"{TABLE}/{part}").status_code == 404
    assert browser.post(f"{TABLE}/aims", json={"type": "play", "card": minion(9, 9)}).status_code == 404


def test_it_shows_nothing_of_the_library(tmp_path):
    site = Site(tmp_path / "data", password="hush")
    host = site.browser()
    host.post("/login", data={"password": "hush"})
    host.post("/library/new", data={"name": "Magpie", "cost": "1", "attack": "1", "health": "1", "text": "Hushtext"})
    assert stored_cards.count(site.db) == 1
    browser = started(site)
    send(browser, positions("en")[0].wanted)
    for path in (TABLE, f"{TABLE}/suggestions?q=mag", f"{TABLE}/pieces/m1", "/rules?table=&q=Magpie", "/learn/decks"):
        reply = browser.get(path)
        assert reply.status_code == 200
        assert "Hushtext" not in reply.text
    site.db.close()


@pytest.mark.parametrize(
    ("step", "piece", "meaning"),
    [
        (1, "m1", "acts when its minion dies"),
        (2, "m2", "until that minion attacks"),
        (4, "m3", "acts as soon as its minion is laid down"),
        (7, "m5", "raises the damage and the healing"),
        (13, "m6", "stops the next damage"),
        (18, "m7", "allies without Intercept"),
        (18, "m7", "never starts a fight"),
    ],
)
def test_a_tapped_minion_explains_each_of_its_abilities(site, step, piece, meaning):
    browser = started(site)
    for position in positions("en")[:step]:
        send(browser, position.wanted)
    assert meaning in browser.get(f"{TABLE}/pieces/{piece}").text


def test_both_decks_print_with_four_of_each_summon(site):
    assert "Cards: 72. Sheets of A4: 8." in site.browser().get("/learn/decks").text


def test_an_idle_game_expires_and_leads_to_a_fresh_start(site):
    browser = started(site)
    learners(site).find(next(iter(learners(site)._by_device))).used -= progress.IDLE_HOURS * 3600 + 1
    assert browser.get(f"{TABLE}/stream").status_code == 404
    assert "has been cleared away" in browser.get(TABLE, follow_redirects=True).text
    assert len(learners(site)) == 0


def test_past_the_cap_the_longest_unused_game_goes(site, monkeypatch):
    monkeypatch.setattr(progress, "MAX_LEARNERS", 2)
    first, second = started(site), started(site)
    first.get(TABLE)
    third = started(site)
    assert [one.get(TABLE).status_code for one in (first, second, third)] == [200, 303, 200]


def test_it_shares_the_rate_of_new_tables(tmp_path, monkeypatch):
    monkeypatch.setattr("companion.web.common.site.NEW_TABLES_A_MINUTE", 1)
    site = Site(tmp_path / "data")
    browser = started(site)
    assert browser.post("/tables").status_code == site.browser().post("/learn").status_code == 429
    site.db.close()


def test_its_streams_are_limited_as_a_seats_are(site, monkeypatch):
    monkeypatch.setattr(live_table, "MAX_STREAMS_A_SEAT", 1)
    browser = started(site)
    stream = browser.get(f"{TABLE}/stream")
    assert b"event: screen" in next(stream.iter_encoded())
    assert browser.get(f"{TABLE}/stream").status_code == 429
    stream.close()
