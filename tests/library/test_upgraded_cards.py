"""Cards that an earlier reader misread are corrected. The samples were entered on the pad of the format 2 release.

Each text appears twice: by itself as "Plain N", and as "Keyed N" with more abilities keyed in.
"""

import json

import pytest
from msgspec.structs import replace

from companion.cardtext.edition import DUE, UNMARKED
from companion.cardtext.reading import read_card
from companion.engine.cards import Buff, Card, Crystals, Damage, Draw, Heal, Manual, ordered
from companion.library import card_editing, decks, keyed_abilities, rereading
from companion.storage import card_readings, stored_cards
from companion.storage.backups import whole_database
from tests.groups.support import exported, send_file
from tests.library.support import add, card_called
from tests.storage.test_formats import holds
from tests.support.client import Site
from tests.support.server import ROOT, JsonTable

SAMPLE = ROOT / "tests" / "data" / "released" / "misread"
STORED = json.loads(SAMPLE.with_suffix(".json").read_text())
MINION = Card(kind="minion", cost=0, attack=2, health=3)
HEAL = Heal(to="own_hero", amount=4)


@pytest.fixture
def upgraded(tmp_path):
    whole_database.restore(SAMPLE.with_suffix(".db"), tmp_path / "old")
    site = Site(tmp_path / "old")
    yield site
    site.db.close()


def assert_corrected(site):
    for number, row in enumerate(STORED["texts"]):
        bare = MINION if row["kind"] == "minion" else Card(kind="spell", cost=0)
        plain, keyed = (card_called(site, f"{name} {number}") for name in ("Plain", "Keyed"))
        typed = read_card(replace(bare, name=plain.card.name), row["text"])
        assert (plain.card, plain.text, keyed.text) == (typed, row["text"], row["text"])
        beside = {"effects": (*typed.effects, HEAL)}
        if row["kind"] == "minion":
            beside = {"entry": (*typed.entry, HEAL), "turn_start": (Draw(amount=3),), "spell_power": 1}
            beside["keywords"] = ordered((*typed.keywords, "frenzy"))
        assert keyed.card == replace(typed, name=keyed.card.name, **beside), row["text"]
    rat = card_called(site, "Plain 6").card
    assert (rat.keywords, rat.entry[0].card.keywords) == ((), ("charge",))
    assert (card_called(site, "Plain 15").card.tribes, "Trample" in card_editing.tribes(site.db)) == ((), False)
    mana, summoner = (line.card for line in decks.with_cards(site.db, 1).lines)
    assert {mana.effects, summoner.effects} == {(Crystals(amount=1),), ()}
    assert card_readings.due(site.db) == []


def test_a_database_is_corrected_and_its_game_stays_as_it_was(upgraded):
    rereading.catch_up_everywhere(upgraded.db)
    assert_corrected(upgraded)
    assert holds(JsonTable(upgraded, STORED["table"], STORED["tokens"]).state(), STORED["state"])


def test_a_page_waits_for_its_cards(upgraded):
    upgraded.browser().get("/library")
    assert_corrected(upgraded)


def test_a_group_file_is_corrected_and_counts_once(site):
    browser = site.browser()
    for _ in range(2):
        told = browser.reads(send_file(browser, SAMPLE.with_suffix(".herdstone").read_bytes()).location)
    assert "Cards: 0, decks: 0" in told
    assert_corrected(site)


def test_an_interrupted_pass_goes_on_and_a_later_one_changes_nothing(upgraded, monkeypatch):
    def failing(db, known, card, correct=stored_cards.correct):
        if known.card.name == "Keyed 15":
            raise RuntimeError("stopped")
        correct(db, known, card)

    with monkeypatch.context() as patched:
        patched.setattr(stored_cards, "correct", failing)
        with pytest.raises(RuntimeError):
            rereading.catch_up(upgraded.db)
    assert 0 < len(card_readings.due(upgraded.db)) < 40
    rereading.catch_up(upgraded.db)
    with upgraded.db.writing():
        upgraded.db.execute("update cards set read_by = 'another'")
    rereading.catch_up(upgraded.db)
    assert_corrected(upgraded)


def test_what_was_keyed_outlasts_the_editor_until_it_is_dropped(upgraded):
    browser, at = upgraded.browser(), card_called(upgraded, "Keyed 6").id
    assert "Keyed in beside the text: Frenzy" in browser.reads(f"/library/{at}")
    for text in (STORED["texts"][6]["text"], "Frenzy. Deathrattle: Draw a card."):
        add(browser, "Yak", text=text, at=at)
        yak = card_called(upgraded, "Yak").card
        assert (yak.keywords, yak.entry[-1], yak.turn_start, yak.spell_power) == (
            ("frenzy",),
            HEAL,
            (Draw(amount=3),),
            1,
        )
    assert (yak.entry, yak.deathrattle) == ((HEAL,), (Draw(amount=1),))
    form = {"name": "Yak", "cost": 0, "attack": 2, "health": 3, "text": "Charge.", "drop_keyed": "yes"}
    browser.post(f"/library/{at}", data=form)
    assert card_called(upgraded, "Yak").card == replace(MINION, name="Yak", keywords=("charge",))


DRAW, HIT = Draw(amount=1), Damage(to="enemy_hero", amount=2)


@pytest.mark.parametrize(
    ("text", "stored", "kept"),
    [
        ("Entry: Draw a card.", {"entry": (DRAW,), "deathrattle": (DRAW,)}, {"deathrattle": (DRAW,)}),
        ("Entry: Draw a card.", {"entry": (DRAW, Manual("Sing."))}, {"entry": (DRAW, Manual("Sing."))}),
        # An effect that was keyed in for unread words must not happen twice once those words can be read.
        ("Entry: Draw a card.", {"note": "Entry: Draw a card.", "entry": (DRAW,)}, {"entry": (DRAW,), "note": None}),
        ("Entry: Draw a card.", {"note": "Entry: Draw a card.", "turn_end": (DRAW,)}, {"turn_end": (DRAW,)}),
        (
            "Entry: Deal 2 damage to the moon.",
            {"entry": (Manual("Deal 2 damage to the moon."), HIT)},
            {"entry": (Manual("Deal 2 damage to the moon."), HIT)},
        ),
        (
            "Entry: Give a minion Charge.",
            {"entry": (Buff(to="minion", keywords=("charge",)),), "keywords": ("charge",)},
            {"keywords": ("charge",)},
        ),
        (
            "Battlecry: Give a minion +2/+2. When it dies, draw a card.",
            {"entry": (Buff(to="minion", attack=2, health=2),), "deathrattle": (DRAW,), "turn_end": (DRAW,)},
            {"deathrattle": (), "turn_end": (DRAW,)},
        ),
        (
            "Na koniec twojej tury zadaj 2 obrażenia przeciwnikowi.",
            {"turn_end": (Manual("przeciwnikowi."),), "entry": (HIT,)},
            {"entry": (HIT,)},
        ),
        ("Trample", {"tribes": ("Goblin",), "note": "Trample."}, {"tribes": ("Goblin",)}),
    ],
)
def test_keyed_abilities_are_told_from_those_of_the_text(text, stored, kept):
    card = keyed_abilities.reread_keeping_keyed(replace(MINION, **stored), text, read_card, UNMARKED)
    assert {field: getattr(card, field) for field in kept} == kept
    assert keyed_abilities.reread_keeping_keyed(card, text, read_card, DUE) == card


def test_a_word_is_a_tribe_once_another_card_makes_it_one(site, tmp_path):
    browser = site.browser()
    add(browser, "Early", text="Grumkin. Charge.")
    assert card_called(site, "Early").card.tribes == ()
    chief = {"name": "Chief", "cost": 1, "attack": 1, "health": 1, "text": "Grumkin.", "tribe": "Grumkin"}
    browser.post("/library/new", data=chief)
    there = Site(tmp_path / "there")
    send_file(there.browser(), exported(browser))
    assert card_called(there, "Chief").card.tribes == ("Grumkin",)
    add(browser, "Late", text="Grumkin. Charge.")
    for name in ("Early", "Late"):
        assert card_called(site, name).card.tribes == ("Grumkin",)
        card_editing.remove(site.db, card_called(site, name).id)
    browser.post(f"/library/{card_called(site, 'Chief').id}", data=chief | {"tribe": ""})
    assert card_called(site, "Chief").card.tribes == ()
