"""The rules search puts the direct answer first, and declines questions that the rules don't cover."""

import random
from pathlib import Path

import pytest

from companion.rulebook import direct_answers, entries
from companion.rulebook.search import search

# These questions were model-written and model-labelled after tuning stopped. Tuning on them would spoil the figure, so
# write new questions to tune on.
HELD_OUT = [
    line.split("\t")
    for line in (Path(__file__).parents[1] / "data" / "held-out-questions.tsv").read_text("utf-8").splitlines()
]


@pytest.mark.parametrize(
    ("question", "rule", "answer"),
    [
        ("czy hero powerem obejde taunta", "intercept", "Hero Attack"),
        ("wystawilem go przed chwila, moze bic?", "minion-exhausted", "until your next turn"),
        ("co jak nie mam juz czego dobierac", "empty-deck", "no fatigue"),
        ("spell dmg dziala na heala?", "spell-power", "healing"),
        ("can my guy swing twice with a spell in between", "frenzy", "forfeits"),
        ("do wounds go away next turn", "healing", "Damage stays"),
        ("PRZECHWYCNIE", "intercept", "can't be attacked"),
    ],
)
def test_the_direct_answer_comes_first(question, rule, answer):
    best = search(question, "en")[0]
    assert (best.rule, answer in best.answer) == (rule, True)


@pytest.mark.parametrize("question", ["how does trample work", "jaka jutro pogoda", "what does Zorblax do", ""])
def test_what_the_rules_do_not_cover_is_declined(question):
    assert search(question, "pl") == []


def test_unseen_questions():
    ranked = [(rule, [result.rule for result in search(question, "en")]) for _, question, rule in HELD_OUT]
    covered = [(rule, found) for rule, found in ranked if rule != "none"]
    declined = [not found for rule, found in ranked if rule == "none"]
    first = sum(found[:1] == [rule] for rule, found in covered) / len(covered)
    top_three = sum(rule in found[:3] for rule, found in covered) / len(covered)
    print(f"first {first:.1%}, top three {top_three:.1%}, declined {sum(declined)} of {len(declined)}")
    assert first >= 0.85
    assert top_three >= 0.95
    assert sum(declined) / len(declined) >= 0.7


def test_every_direct_answer_has_its_rule():
    assert {answer.rule for answer in direct_answers.all_answers()} <= entries.rules().keys()


def test_any_text_gets_an_answer_or_a_clear_refusal(site):
    rng, browser = random.Random(0), site.browser()
    alphabet = "ab ząę'\"-*()%_\\\x00\u202e漢💥İ٣/+1"
    for length in (1, 2, 5, 40, 499, 501, 20_000):
        for _ in range(8):
            question = "".join(rng.choices(alphabet, k=length))
            for path in ("/api/rules", "/rules", "/rules/results"):
                reply = browser.get(path, query_string={"q": question})
                assert reply.status_code == 200 or (reply.status_code, "too long" in reply.text) == (400, True)


def test_a_question_longer_than_a_request_line_is_refused_in_words(server):
    status, reply = server.call("GET", "/api/rules?q=" + "%C5%BC" * 50_000)
    assert (status, reply["error"]) == (400, "malformed")


def test_an_answer_carries_its_exceptions_and_this_tables_option(site):
    amber, _, table = site.seat_two(start=False)
    table.do("a", "configure", options={"intercept_stops_hero": False})
    page = amber.reads(f"/rules/results?q=taunt&table={table.id}")
    assert "At this table: The Hero Attack ignores Intercept." in page
    assert "Spells that can only hurt the hero are exempt." in page
