"""Readings reach the library and the table. These tests use a fake reader, and test_reading.py runs the real one."""

import io

import pytest
from PIL import Image

from companion.engine.cards import Card
from companion.library import card_editing, decks
from companion.scan import queue, reader_process, waiting_files
from companion.scan.reader_messages import StrayText
from tests.scan.support import GALE, IBEX, PICTURE, file_of, form, library, png_claiming, read_as
from tests.support.client import Site


def test_words_outside_the_cards_warn_of_a_missed_card_until_the_next_photo(site, reader):
    browser = site.browser()
    review = reader.sends(browser, IBEX, StrayText("<b>Gale 100%"))
    assert "A card may have been missed" in browser.reads(review)
    assert "“&lt;b&gt;Gale 100%”" in browser.get(review).text
    reader.sends(browser, GALE, to=f"{review}/files")
    assert "A card may have been missed" not in browser.reads(review)
    browser.post(review)
    assert set(library(site.db)) == {"Mountain Ibex", "Gale"}


def test_photos_add_up_to_a_deck_that_one_tap_saves_once(site, reader):
    browser = site.browser()
    review = reader.sends(browser, IBEX)
    browser.post(f"{review}/cards/0", data=form(0, IBEX, health=5))
    reader.sends(browser, GALE, read_as("Mountain Ibex", 3, 2, 5, "Charge."), to=f"{review}/files")
    assert "saved once" in browser.reads(review)
    assert Image.open(io.BytesIO(browser.get(f"{review}/cards/1").data)).format == "WEBP"
    assert site.browser().get(review).status_code == 404
    assert library(site.db) == {}
    first, second = (browser.post(review, data={"deck": "Peaks"}).location for _ in range(2))
    saved = library(site.db)
    assert (saved["Mountain Ibex"].health, saved["Mountain Ibex"].keywords) == (5, ("charge",))
    assert (saved["Gale"].effects[0].amount, saved["Gale"].picture) == (3, PICTURE.id)
    assert browser.get(f"/pictures/{PICTURE.id}").status_code == 200
    assert first == second
    assert [line.name for line in decks.with_cards(site.db, int(first.split("/")[-1])).lines] == [
        "Gale",
        "Mountain Ibex",
    ]


@pytest.mark.parametrize(
    ("reading", "answer", "saved"),
    [
        (read_as("Foal", None, 1, 1, unsure=("cost",)), {"no_cost": "on"}, ("minion", None)),
        (read_as("Foal", None, 1, 1, unsure=("cost",)), {"cost": 2}, ("minion", 2)),
        (read_as("Foal", 1, unsure=("attack", "health")), {"spell": "on"}, ("spell", 1)),
        (read_as("Foal", 1, 2, unsure=("health",)), {"health": 2}, ("minion", 1)),
    ],
)
def test_a_missing_number_must_be_answered(site, reader, reading, answer, saved):
    browser = site.browser()
    review = reader.sends(browser, IBEX, reading)
    refused = browser.post(review, data=form(1, reading))
    assert (refused.status_code, "need your answer" in refused.text, library(site.db)) == (400, True, {})
    assert browser.post(review, data=form(1, reading, **answer)).status_code == 303
    assert (library(site.db)["Foal"].kind, library(site.db)["Foal"].cost) == saved


def test_a_known_card_is_kept_unless_the_player_replaces_it(site, reader):
    browser = site.browser()
    for name in ("Królowa", "Owczarek Podhalański", "Żmija"):
        card_editing.save(site.db, None, Card(name=name, kind="minion", cost=1, attack=1, health=1), "")
    found = read_as("Król", 1, 1, 1), read_as("Owczarek Podhalariski", 1, 1, 1), read_as("Zmija", 1, 7, 1)
    review = reader.sends(browser, *found)
    assert "with other numbers" in browser.reads(review)
    browser.post(review)
    saved = library(site.db)
    assert set(saved) == {"Król", "Królowa", "Owczarek Podhalański", "Żmija"}
    assert (saved["Żmija"].attack, saved["Żmija"].picture) == (1, PICTURE.id)
    browser.post(reader.sends(browser, found[2]), data=form(0, found[2], own="on"))
    assert (len(library(site.db)), library(site.db)["Żmija"].attack) == (4, 7)


def test_a_photo_names_a_card_that_was_tapped_in(site, reader):
    browser, tapped = site.browser(), Card(kind="minion", cost=3, attack=2, health=4)
    for health in (4, 5):
        card_id = card_editing.save(site.db, None, tapped, "")
        reading = read_as("Mountain Ibex", None, 2, health, "Charge.", ("cost",))
        assert browser.post(reader.sends(browser, reading, to=f"/scan/for/{card_id}?next=/t/x")).location == "/t/x"
        [card] = library(site.db).values()
        assert (card.name, card.cost, card.health, card.keywords) == ("Mountain Ibex", 3, 4, ("charge",))


def test_the_queue_shows_progress_and_has_limits(site, reader, monkeypatch):
    browser = site.browser()
    reader.may_finish.clear()
    reviews = [reader.sends(browser) for _ in range(1 + waiting_files.PLACES_FOR_A_BROWSER)]
    assert "Reading card 2 of 9" in browser.reads(reviews[0])
    assert "ahead of yours: 2" in browser.reads(reviews[2])
    assert "busy" in browser.post("/scan", data=file_of()).text
    browser.post(f"{reviews[0]}/discard")
    reader.settle()
    assert "Reading card" in browser.reads(reviews[1])
    reader.may_finish.set()
    reader.settle()
    assert "Lay up to nine" in browser.reads(reviews[-1])
    monkeypatch.setattr(queue, "SCANS_AN_HOUR", 1)
    reader.sends(browser)
    assert "an hour" in browser.post("/scan", data=file_of()).text


@pytest.mark.parametrize(
    ("data", "status"), [(b"name,cost", 400), (png_claiming(9000, 9000), 413)], ids=["csv", "huge"]
)
def test_a_bad_file_never_joins_the_queue(site, data, status):
    assert site.browser().post("/scan", data=data).status_code == status


def test_each_group_saves_its_own(tmp_path, reader):
    site = Site(tmp_path, groups=True)
    one, other = site.browser(), site.browser()
    one.post(reader.sends(one, IBEX))
    assert "Already in the library" not in other.reads(reader.sends(other, IBEX))
    assert ("Ibex" in one.reads("/library"), "Ibex" in other.reads("/library")) == (True, False)
    site.db.close()


def test_at_the_table_a_photo_fills_the_pad(site, reader):
    amber, blue, _ = site.seat_two()
    camera = f"{amber.path}/camera?cost=2"
    ask = reader.sends(amber, IBEX, to=camera)
    read = amber.get(ask).json
    assert [read[key] for key in ("name", "attack", "health", "text", "known")] == [
        IBEX.name,
        "2",
        "4",
        "Charge.",
        None,
    ]
    assert "cost 3, not 2" in read["notice"]
    assert blue.get(ask).status_code == 404
    assert site.browser().post(camera, data=file_of()).status_code == 403
    card_id = card_editing.save(site.db, None, Card(name="Gale", kind="spell", cost=2), "")
    assert amber.get(reader.sends(amber, IBEX, GALE, to=camera)).json["known"] == card_id
    blank = amber.get(reader.sends(amber, to=camera)).json
    assert ("No card was found" in blank["notice"], amber.get(f"/pictures/{blank['picture']}").status_code) == (
        True,
        200,
    )


def test_without_the_extra_a_photo_is_the_picture(site, monkeypatch):
    monkeypatch.setattr(reader_process, "is_installed", lambda: False)
    amber, _, _ = site.seat_two()
    assert 'pip install ".[scan]"' in amber.reads("/scan")
    review = amber.post("/scan", data=file_of()).json["review"]
    assert "make scan" in amber.reads(review)
    amber.post(review, data=form(0, IBEX))
    read = amber.post(f"{amber.path}/camera?cost=1", data=file_of()).json
    assert read["picture"] == library(site.db)[IBEX.name].picture != ""
    assert "pip install" in read["notice"]
    assert amber.post("/scan", data=b"%PDF-1.4").status_code == 400


def test_a_name_with_other_accents_may_be_another_card(site, reader):
    browser, elk = site.browser(), read_as("Łoś", 4, 4, 5)
    card_editing.save(site.db, None, Card(name="Los", kind="spell", cost=1), "")
    browser.post(reader.sends(browser, elk), data=form(0, elk, own="on"))
    assert {name: card.kind for name, card in library(site.db).items()} == {"Los": "spell", "Łoś": "minion"}
