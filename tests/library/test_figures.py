"""A card without a picture is shown by its chosen emoji, an emoji that fits its name, or its initials."""

import emoji
import msgspec
import pytest
from msgspec.structs import replace

from companion.engine.cards import Card, Summon
from companion.library import card_editing, examples, rereading
from companion.library.figures import emoji_of, initials_of
from companion.library.figures.guessing import WORDS, guess
from companion.storage import stored_cards
from companion.storage.card_keys import fingerprint
from tests.library.support import add, card_called, confirm, make_deck, upload
from tests.support.client import words

RAM = Card(name="Ram", kind="minion", cost=1, attack=1, health=1)


def save(browser, figure, name="Ram", at="new", text=""):
    form = {"name": name, "cost": 1, "attack": 1, "health": 1, "text": text, "figure": figure}
    return browser.post(f"/library/{at}", data=form)


@pytest.mark.parametrize(
    ("figure", "names"),
    [
        ("🐑", "Owca, Owcy, Owcę, Owcą, Owce, Owiec, Owcom, Owcami, Owieczka, Owczy Pęd, Jagnięta, Ewes"),
        ("🐺", "Wilk, Wilka, Wilkiem, Wilków, Wilczek, Wilczyca, Wilczysko, Wilczy Apetyt, Wolves, Wolf Pup"),
        ("🐕", "Pies, Psa, Psów, Pieski, Pies Pasterski, Sheepdog, Hellhound, Hounds of War"),
        ("🦌", "Łoś Bagienny, Łosie, Łosiem, Jelenia, Jelen, Bog Elk"),
        ("🐍", "Wąż, Węża, Wężem, Waz, Żmije, Zmija, Sea Serpents"),
        ("🐻", "Niedźwiedź, Niedzwiedz, Niedźwiedz, NIEDŹWIEDZIE, Niedźwiadki"),
        ("🐉", "Smok, Smoki, Smoczątko, Lodowy Smok, Arcysmok, Frost Dragon"),
        ("👑", "Król Szczurów, Krol Szczurow, Rat King, King of the Rats, Szczurzy Król"),
        ("🏇", "Wolf Rider, Wilczy Jeździec, Jeźdźcy Wilków"),
        ("🍲", "Witch's Cauldron, Wiedźmi Kocioł, Kocioł Wiedźmy"),
        ("🔥", "Fire Elemental, Żywiołak Ognia, Ognisty Żywiołak"),
        ("🐞", "Boża Krówka, Ladybirds"),
        ("🎃", "Strach na Wróble, Scarecrow"),
        ("🐇", "Królik, Bunnies"),
        ("🐟", "Wąsaty Sum"),
        ("😱", "Sum of All Fears"),
        ("", "Rebellion, Vigilance, Crowbar, Kinship, Ratchet, Martial Law, Dare, Password, Pineapple, 1234, 龍"),
        ("", "Zły Los, Kotlet, Lista, Łaska, Czarny Pan, Dziki Gon, Wola, Kąt, Seria, Maginot"),
    ],
)
def test_the_figure_follows_the_main_noun_in_any_form(figure, names):
    assert {name: guess(name) for name in names.split(", ")} == dict.fromkeys(names.split(", "), figure)


def test_the_tribe_serves_where_the_name_says_little():
    assert guess("Zorblax", ["Smoki"]) == guess("", ["Dragon"]) == guess("Little Monster", ["Dragon"]) == "🐉"
    assert guess("Wolf", ["Dragon"]) == "🐺"


def test_a_chosen_emoji_comes_first_and_initials_last():
    assert (emoji_of(RAM), emoji_of(replace(RAM, figure="🚀"))) == ("🐏", "🚀")
    unknown = replace(RAM, name="„żyrandol”")
    assert (emoji_of(unknown), initials_of(unknown)) == ("", "Ży")


@pytest.mark.parametrize("deck", examples.NAMES)
def test_every_example_card_has_a_figure_and_its_translation_the_same(deck):
    english, polish = ([emoji_of(one.card) for one in examples.cards_of(deck, language)] for language in ("en", "pl"))
    assert all(english)
    assert english == polish


def test_built_in_figures_are_drawn_in_colour_by_old_phones():
    of_examples = [emoji_of(one.card) for deck in examples.NAMES for one in examples.cards_of(deck, "en")]
    for figure in (*WORDS["figures"], *WORDS["general"], *of_examples):
        assert emoji.EMOJI_DATA[figure]["E"] <= 13, figure
        assert emoji.EMOJI_DATA[figure]["status"] == emoji.STATUS["fully_qualified"], figure


def test_a_stored_card_can_hold_every_emoji_but_no_words():
    plain = msgspec.to_builtins(RAM)
    for figure in emoji.EMOJI_DATA:
        assert msgspec.convert(plain | {"figure": figure}, Card).figure == figure
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert(plain | {"figure": "<b>"}, Card)


def test_a_figure_does_not_change_a_cards_identity():
    def summoner(summoned):
        return Card(kind="spell", cost=1, effects=(Summon(summoned),))

    dressed = replace(RAM, figure="🚀")
    assert fingerprint(dressed) == fingerprint(RAM)
    assert replace(dressed, name=None).key == replace(RAM, name=None).key
    assert summoner(dressed).key == summoner(RAM).key


@pytest.mark.parametrize(
    ("typed", "stored"),
    [("👩🏽‍🚀", "👩🏽‍🚀"), ("🇵🇱", "🇵🇱"), (" 7️⃣ ", "7️⃣"), ("\u2764", "\u2764\ufe0f"), ("🐑\ufe0f", "🐑")],
)
def test_the_editor_takes_any_one_emoji(site, typed, stored):
    browser = site.browser()
    save(browser, typed)
    assert f'aria-hidden="true">{stored}</span>' in browser.get("/library").text
    save(browser, "", at=card_called(site, "Ram").id)
    assert emoji_of(card_called(site, "Ram").card) == "🐏"


@pytest.mark.parametrize("typed", ["ab", "🐑🐑", "7", "🇵", ":sheep:"])
def test_a_figure_that_is_not_one_emoji_is_refused_and_the_form_is_kept(site, typed):
    reply = save(site.browser(), typed, text="Charge.")
    assert reply.status_code == 400
    assert "must be a single emoji" in words(reply.text)
    assert "Charge.</textarea>" in reply.text
    assert card_called(site, "Ram") is None


def test_a_figure_travels_in_an_export_and_outlasts_a_file_without_one(site):
    browser = site.browser()
    save(browser, "👩🏽‍🚀")
    exported = browser.get("/library/export.csv").data
    save(browser, "🚀", at=card_called(site, "Ram").id)
    confirm(browser, upload(browser, exported))
    assert card_called(site, "Ram").card.figure == "👩🏽‍🚀"
    confirm(browser, upload(browser, "name,cost,attack,health\nRam,2,2,2"))
    assert card_called(site, "Ram").card == replace(RAM, cost=2, attack=2, health=2, figure="👩🏽‍🚀")


def test_a_file_with_a_word_for_a_figure_loses_no_card(site):
    browser = site.browser()
    preview = upload(browser, "name,cost,attack,health,emoji\nRam,1,1,1,sheep")
    assert "must be a single emoji" in words(preview.text)
    confirm(browser, preview)
    assert card_called(site, "Ram").card == RAM


def test_a_figure_outlasts_a_merge_and_a_new_reading(site):
    double = card_editing.save(site.db, None, replace(RAM, name="Rma", figure="🚀"), "")
    kept = card_editing.save(site.db, None, RAM, "Charge.")
    card_editing.merge(site.db, double, kept)
    (change,) = rereading.changes(site.db, [kept])
    rereading.accept(site.db, [change])
    assert stored_cards.by_id(site.db, kept).card == replace(RAM, keywords=("charge",), figure="🚀")


def test_lists_show_the_printed_text(site):
    browser, printed = site.browser(), "Pośmiertnie: Dobierz kartę."
    ram, ewe = add(browser, "Ram", text=printed), add(browser, "Ewe")
    for page in (f"/decks/{make_deck(browser, 'Ram')}", f"/library/{ewe}/merge", f"/library/{ram}/print", "/library"):
        shown = words(browser.get(page).text)
        assert printed in shown, page
        assert "Deathrattle" not in shown, page
