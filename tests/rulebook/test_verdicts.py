"""A verdict answers the question as it was asked, under the table's options."""

from pathlib import Path

import pytest

from companion.engine.state import Options
from companion.rulebook import entries
from companion.rulebook.search import find, search
from companion.rulebook.verdicts import explanations, judging, known_questions, scenes

DATA = Path(__file__).parents[1] / "data"


def questions(name):
    """Return model-written, model-labelled rows: an optional rule, then `yes`, `no` or `none`, then the question."""
    return [line.split("\t") for line in (DATA / name).read_text("utf-8").splitlines()]


def verdict_on(question, **options):
    results = search(question, "en", Options(**options))
    return {True: "yes", False: "no", None: "none"}[results[0].verdict if results else None]


@pytest.mark.parametrize(
    ("question", "rule", "verdict"),
    [
        ("Does a minion without Charge have to wait?", "minion-exhausted", True),
        ("Does a minion with Charge have to wait?", "charge", False),
        ("Can I attack the hero if he has minions but none with Intercept?", "intercept", True),
        ("Can I attack the hero if he has a minion with Intercept?", "intercept", False),
        ("Czy uciszony poddany odpala pośmiertnie?", "silence", False),
        ("Czy uciszenie wyłącza pośmiertnie?", "silence", True),
        ("Can a minion with Intercept attack?", "intercept", True),
        ("Can a frozen minion attack?", "frozen", False),
        ("Does a Frenzy minion get to attack twice?", "frenzy", True),
        ("Does a Frenzy minion have to attack twice?", "frenzy", False),
        ("Can I attack a frozen minion?", "frozen", True),
        ("So I can't attack my own minion, right?", "combat", True),
    ],
)
def test_who_does_what_to_whom_matters(question, rule, verdict):
    best = search(question, "en")[0]
    assert (best.rule, best.verdict) == (rule, verdict)


@pytest.mark.parametrize(
    ("question", "option", "usually"),
    [
        ("Does Intercept stop the Hero Attack?", {"intercept_stops_hero": False}, "yes"),
        ("Czy zaklęcia omijają przechwycenie?", {"intercept_stops_spells": False}, "no"),
        ("Can I play a card after attacking?", {"free_order": True}, "no"),
        ("Czy kolejność w turze jest obowiązkowa?", {"free_order": True}, "yes"),
        ("Is the card burned if my hand is full?", {"overdraw_burns": True}, "no"),
        ("Can I play cards when my deck is empty?", {"empty_deck_locks_hand": True}, "yes"),
    ],
)
def test_an_option_reverses_the_verdict(question, option, usually):
    assert (verdict_on(question), verdict_on(question, **option)) == (usually, {"yes": "no", "no": "yes"}[usually])


def test_the_engine_agrees_with_every_known_question():
    staged = [known for known in known_questions.all_questions() if known.entry.scene]
    played = [scenes.play(known.entry.scene.replace("{trait}", known.trait), Options()) for known in staged]
    assert [scene and scene.holds for scene in played] == [known.entry.holds for known in staged]


@pytest.mark.parametrize("language", entries.LANGUAGES)
def test_every_question_that_we_suggest_has_a_verdict(language):
    offered = [(offer.rule, offer.questions[language]) for offer in judging.suggested_questions()]
    verdicts = [(judging.judge(question, language, Options()), question) for _, question in offered]
    assert [(verdict and verdict.rule, question) for verdict, question in verdicts] == offered


def test_each_explanation_is_written_once_and_used():
    used = {why for known in known_questions.all_questions() for why in known.entry.why} | {
        one.why for one in judging.reasons()
    }
    assert used == set(explanations.by_id())
    for language in entries.LANGUAGES:
        assert len({words[language] for words in explanations.by_id().values()}) == len(used)


def test_when_unsure_the_search_suggests_the_nearest_questions():
    found = find("Does Intercept wobble the grumpy Hero Attack sideways?", "en")
    assert found.results[0].verdict is None
    assert "Does Intercept stop the Hero Attack?" in found.nearest
    assert 2 <= len(found.nearest) <= 3


@pytest.mark.slow
@pytest.mark.parametrize(("name", "share"), [("tuning-verdicts.tsv", 0.9), ("tuning-situations.tsv", 0.55)])
def test_no_question_that_it_was_tuned_on_gets_the_wrong_verdict(name, share):
    rows = [(verdict_on(question), verdict, question) for _, verdict, question in questions(name)]
    assert [question for given, verdict, question in rows if given not in (verdict, "none")] == []
    assert sum(given == verdict for given, verdict, _ in rows) / len(rows) > share


@pytest.mark.slow
def test_unseen_questions():
    """These questions were written after tuning stopped. Tuning on them would spoil the figure."""
    rows = questions("held-out-verdicts.tsv")
    given = [(verdict_on(question), verdict) for _, verdict, question in rows]
    right = sum(one == verdict for one, verdict in given)
    wrong = sum(one not in (verdict, "none") for one, verdict in given)
    first = sum([result.rule for result in search(question, "en")][:1] == [rule] for rule, _, question in rows)
    print(f"of {len(rows)}: right verdict {right}, wrong verdict {wrong}, right rule first {first}")
    assert right >= 0.8 * len(rows)
    assert wrong <= 1
    assert first >= 0.95 * len(rows)


@pytest.mark.slow
def test_unseen_situations():
    """This set's first wrong verdicts led to fixes, so it guards those fixes and is not a fair measure."""
    given = [(verdict_on(question), verdict, question) for verdict, question in questions("unseen-situations.tsv")]
    right = sum(one == verdict for one, verdict, _ in given)
    print(f"of {len(given)} situations: right verdict {right}")
    assert [question for one, verdict, question in given if one not in (verdict, "none")] == []
    assert right >= len(given) / 2
