"""Every text exists in both languages, and every cited rule is in the rulebook."""

import random
import re

import msgspec
import pytest
from babel.messages.pofile import read_po

from companion.cardtext.reading import read_card
from companion.engine.cards import Card, Draw, summoned_by
from companion.engine.facts import Fact, Kind
from companion.engine.refusals import Reason, Refusal
from companion.engine.rules import Rule
from companion.engine.state import Bonus, Piece
from companion.library import examples
from companion.library.files.fields import bare_of
from companion.rulebook import entries
from companion.storage.records import Player, TableRecord
from companion.web.common import language
from companion.web.words import card_words, fact_words, refusal_words
from companion.web.words.names import Names
from tests.engine.test_properties import positions
from tests.support.random_play import random_card
from tools.messages import in_source

NAMES = Names(TableRecord("t", "C", 0, {"a": Player(name="A"), "b": Player(name="B")}))
PIECE = Piece("m1", "a", "X")
TEXTS = {Kind.OPTION_SET: "free_order", Kind.TRIGGERED: "entry", Kind.CORRECTED: "hand"}
TEXTS |= {Kind.ALL_STOPPED: "rushing", Kind.OVERRIDDEN: "intercepted"}


@pytest.fixture
def in_both():
    def say(words):
        said = []
        for code in language.LANGUAGES:
            with language.using(code):
                said.append(words())
        return said

    return say


@pytest.mark.parametrize("reason", Reason)
def test_each_refusal_has_words(in_both, reason):
    english, polish = in_both(lambda: refusal_words.why(Refusal(reason, "deck", PIECE, "a", 2, 1), NAMES))
    assert "" != english != polish != ""


@pytest.mark.parametrize("kind", sorted(set(Kind) - {Kind.COUNTED}))  # A counter's line has no words.
def test_each_fact_has_words(in_both, kind):
    card = Card(kind="minion", cost=1, attack=1, health=1)
    fact = Fact(kind, "deck", "a", PIECE, PIECE, 2, 3, 1, (), Bonus("influence", attack=1), card, TEXTS.get(kind, "t"))
    fact = msgspec.structs.replace(fact, effect=Draw(amount=1))
    english, polish = in_both(lambda: fact_words.sentence(fact, NAMES))
    assert "" != english != polish != ""


def test_each_rule_that_the_engine_cites_has_an_entry():
    assert set(Rule) - {Rule.ATTACK_FLOOR} == entries.rules().keys()


@pytest.mark.parametrize("seed", range(8))
def test_what_random_games_log_has_words_and_a_rule(in_both, seed):
    logged = [outcome.facts for *_, outcome in positions(seed, lawless=True)]
    assert {fact.rule for told in logged for fact in told} <= entries.rules().keys()
    for said in in_both(
        lambda: [fact_words.sentence(f, NAMES) + fact_words.arithmetic(f, NAMES) for told in logged for f in told]
    ):
        assert all(said)
        assert not [words for words in said if "None" in words or "%(" in words]


@pytest.mark.parametrize("code", sorted(language.LANGUAGES.keys() - {"en"}))
def test_the_catalogue_is_complete_and_keeps_every_slot(code):
    with (language.TRANSLATIONS / f"{code}.po").open("rb") as file:
        catalogue = read_po(file)
    assert {(m.id, m.context) for m in catalogue} == {(m.id, m.context) for m in in_source()}, "run `make messages`"
    for message in list(catalogue)[1:]:
        source = message.id[1] if message.pluralizable else message.id
        for form in message.string if message.pluralizable else [message.string]:
            assert form, source
            assert set(re.findall(r"%\(\w+\)s", form)) == set(re.findall(r"%\(\w+\)s", source))


def test_polish_has_three_plural_forms(in_both):
    said = in_both(lambda: [language.ngettext("%(num)s turn", "%(num)s turns", count) for count in (1, 3, 5, 12, 22)])
    assert said[1] == ["1 tura", "3 tury", "5 tur", "12 tur", "22 tury"]


def test_the_language_follows_the_browser_until_it_is_switched(site):
    assert "New table" in site.browser("de,en;q=0.8,pl;q=0.5").reads("/")
    browser = site.browser("pl-PL")
    assert "Nowy stół" in browser.reads("/")
    browser.post("/language", data={"language": "en"})
    assert "New table" in browser.reads("/")


def test_a_described_card_reads_back_the_same(in_both):
    found = [one.card for deck in examples.NAMES for one in examples.cards_of(deck, "en")]
    found = [card for card in found if not summoned_by(card.all_effects())]
    for card in found:
        bare = bare_of(card)
        assert [read_card(bare, text) for text in in_both(lambda card=card: card_words.text(card))] == [card, card]


def test_any_card_can_be_described(in_both):
    rng = random.Random(0)
    made = [card for card in msgspec.convert([random_card(rng) for _ in range(500)], list[Card]) if card.effects]
    for said in in_both(lambda: [(card_words.text(card), card_words.gist(card)) for card in made]):
        assert all(text and gist for text, gist in said)
