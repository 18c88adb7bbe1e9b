"""At a table, the search takes account of its options, cards and house rules. It also gives help with the app."""

import re

import pytest

from companion.engine.cards import Card, Choose, Damage, Draw
from companion.engine.state import Options
from companion.engine.turns import OPTION_RULES
from companion.rulebook import entries
from companion.rulebook.search import find, search
from companion.rulebook.verdicts import judging
from companion.storage import stored_cards
from companion.web.views.rules import example_position
from tests.support.client import Site, words

SHEPHERD = Card(
    name="Pasterz", kind="minion", cost=3, attack=2, health=4, keywords=("charge",), entry=(Draw(amount=1),)
)


def store_cards(db, *some):
    with db.writing():
        for card in some:
            stored_cards.insert(db, card, "", kept=True)


def asks(browser, question, **query):
    return browser.get("/api/rules", query_string={"q": question, **query}).json


def test_the_verdict_is_this_tables(site):
    amber, _, table = site.seat_two(start=False)
    table.do("a", "configure", options={"intercept_stops_hero": False})
    question = "Does Intercept stop the Hero Attack?"
    usual, here = asks(amber, question)["results"][0], asks(amber, question, table=table.id)["results"][0]
    assert (usual["verdict"], here["verdict"], here["question"]) == ("yes", "no", usual["question"])
    assert asks(amber, "intercept")["results"][0]["verdict"] is None
    assert amber.get("/api/rules?q=a&table=nowhere").status_code == 404
    assert "Not allowed" in amber.reads(f"/rules/show?q={question}")
    assert "Not allowed" not in amber.reads(f"/rules/show?q={question}&table={table.id}")


@pytest.mark.slow
def test_every_position_can_be_shown(site):
    verdicts = [judging.judge(offer.questions["en"], "en", Options()) for offer in judging.suggested_questions()]
    with site.app.test_request_context():
        shown = [example_position.from_script(verdict.script, Options()) for verdict in verdicts if verdict.script]
    assert all(one.steps or one.refusal for one in shown)


@pytest.mark.parametrize(
    ("question", "rule"),
    [
        ("silence", "silence"),
        ("uciszenie", "silence"),
        ("Czy mogę cofnąć ruch?", "corrections"),
        ("Jak grać?", "turn-order"),
    ],
)
def test_a_topic_finds_its_rule(question, rule):
    assert search(question, "pl")[0].rule == rule


@pytest.mark.parametrize(
    ("question", "step"), [("Jak grać?", "28"), ("how can I undo?", "Undo"), ("jak zaprosić kolegę do stołu", "QR")]
)
def test_a_question_about_the_app_finds_its_help_topic(question, step):
    assert step in find(question, "en").topic.en[1]


@pytest.mark.slow
@pytest.mark.parametrize("language", entries.LANGUAGES)
def test_every_sentence_finds_its_own_rule(language):
    sentences = [
        (rule, sentence)
        for rule, entry in entries.book(language).rules.items()
        for line in (entry.title, entry.answer, *entry.printed, *entry.ruling)
        for sentence in re.split(r"(?<=\.) ", line)
    ]
    found = [
        ([result.rule for result in search(sentence, language)][:1], rule, sentence) for rule, sentence in sentences
    ]
    assert [(first, sentence) for first, rule, sentence in found if first != [rule]] == []


def test_a_card_comes_with_the_rules_that_it_uses(site):
    store_cards(site.db, SHEPHERD, Card(name="Tarcza", kind="spell", cost=1))
    browser = site.browser("pl")
    for question in ("Co robi Pasterz?", "§ hej, opowiedz o pasterzu"):
        reply = asks(browser, question)
        assert [card["name"] for card in reply["cards"]] == ["Pasterz"]
        assert [result["rule"] for result in reply["results"]][:2] == ["charge", "entry"]
    assert asks(browser, "Czy Pasterz może od razu atakować?")["results"][0]["verdict"] == "yes"
    assert asks(browser, "Czy tarcza chroni przed trucizną?")["results"][0]["verdict"] == "yes"
    assert "Pasterz" in browser.reads("/rules/results?q=pasterz")


def test_only_those_who_may_see_a_library_find_its_cards(tmp_path):
    site = Site(tmp_path / "groups", groups=True)
    amber, _, table = site.seat_two()
    store_cards(site.registry.db.within(amber.record.group), SHEPHERD)
    assert [len(asks(one, "Pasterz", table=table.id)["cards"]) for one in (amber, site.browser())] == [1, 0]
    locked = Site(tmp_path / "locked", password="secret")
    store_cards(locked.db, SHEPHERD)
    assert asks(locked.browser(), "Pasterz").get("cards", []) == []
    site.db.close()
    locked.db.close()


def test_every_house_rule_stands_under_the_books_verdict_the_likeliest_first(site):
    amber, blue, table = site.seat_two()
    agreed = [
        "The loser makes tea",
        "Taunt doesn't stop spells",
        "Maksymalnie 10 kryształów",
        "Max 5 minions on the board",
    ]
    for text in agreed:
        amber.propose("add_house_rule", text=text)
        blue.answer()
    likeliest = {"Does Intercept stop spells?": 1, "can I have 8 crystals": 2, "can i play a 6th minion": 3}
    for question, place in likeliest.items():
        reply = asks(amber, question, table=table.id)
        assert (reply["house_rules"][0], sorted(reply["house_rules"])) == (agreed[place], sorted(agreed))
    question = "Does Intercept stop spells?"
    assert asks(amber, question, table=table.id)["basis"] == "By the book"
    for path in ("results", "show"):
        page = amber.reads(f"/rules/{path}?q={question}&table={table.id}")
        assert page.index("By the book") < page.index("Yes") < page.index(agreed[1]) < page.index(agreed[0])
    for question in (
        "zasady domowe",
        "What did we agree?",
        "co ustaliliśmy",
        "na co sie umowilismy",
        "nasze ustalenia",
    ):
        reply = asks(amber, question, table=table.id)
        assert (sorted(reply["house_rules"]), reply["results"][0]["rule"]) == (sorted(agreed), "agreements")


@pytest.mark.parametrize("language", entries.LANGUAGES)
@pytest.mark.parametrize(("option", "rule"), OPTION_RULES.items())
def test_a_rules_one_line_follows_each_of_its_options(option, rule, language):
    switched = Options().changed({option: not getattr(Options(), option)})
    entry = entries.book(language).rules[rule]
    assert search(entry.title, language, switched)[0].answer != search(entry.title, language)[0].answer


def test_free_order_is_in_every_answer_about_the_order(site):
    amber, _, table = site.seat_two(start=False)
    table.do("a", "configure", options={"free_order": True})
    for question in ("turn order", "kolejność w turze", "jak wyglada tura", "phases"):
        assert "any order" in asks(amber, question, table=table.id)["results"][0]["answer"]
    for path in ("/rules", "/rules/turn-order"):
        assert "play cards, Hero Attack, minion attacks" not in amber.reads(f"{path}?table={table.id}")


@pytest.mark.parametrize(
    ("question", "is_bold"),
    [("what does taunt do", True), ("ile kart ma talia", True), ("how many crystals does a taunt minion cost", False)],
)
def test_only_an_answer_to_what_was_asked_is_bold(site, question, is_bold):
    browser = site.browser()
    assert asks(browser, question)["results"][0]["is_direct"] == is_bold
    assert ("answer best" in browser.get("/rules/results", query_string={"q": question}).text) == is_bold


def test_a_question_about_a_guards_own_attack_is_not_led_by_spells():
    first = search("Czy poddany z przechwyceniem może sam atakować?", "en")[0]
    assert "spell" not in first.answer
    assert first.verdict or not first.is_direct


def test_back_keeps_the_question(site):
    browser = site.browser()
    assert 'href="/rules/intercept?q=taunt"' in browser.get("/rules?q=taunt").text
    assert 'href="/rules?q=taunt"' in browser.get("/rules/intercept?q=taunt").text


def test_may_i_offers_every_known_spell_and_each_of_its_modes(site):
    modes = ((Damage("any", 3),), (Draw(amount=2),))
    spells = [Card(name=f"Spell {number}", kind="spell", cost=1, effects=(Choose(modes),)) for number in range(200)]
    store_cards(site.db, *spells)
    amber, _, _ = site.seat_two()
    assert len(re.findall(r'value="@spell', amber.get(f"{amber.path}/may-i").text)) == 150
    assert all(card.key in amber.get(f"{amber.path}/may-i?spell={card.name}").text for card in spells[::40])
    tried = [words(amber.get(f"{amber.path}/may-i?spell=199&what=@spell 199&mode={mode}").text) for mode in (0, 1)]
    assert ["Yes · Blue" in page for page in tried] == [True, False]
