"""A question that tells its situation first gets the rules' answer or none, whoever has whatever keyword."""

from itertools import product

import pytest

from companion.engine.state import Options
from companion.rulebook.verdicts.judging import judge

SUBJECTS = {
    "en": {
        "own": ["my minion has {}", "i have a minion with {}", "ive got a guy with {}"],
        "enemy": ["his minion has {}", "he has {}", "my opponent has a minion with {}"],
        "either": ["it has {}", "a minion has {}"],
    },
    "pl": {
        "own": ["moj poddany ma {}", "mam {}"],
        "enemy": ["jego poddany ma {}", "przeciwnik ma {}", "poddany przeciwnika ma {}"],
        "either": ["ma {}", "poddany ma {}"],
    },
}
KEYWORDS = {
    "intercept": {"en": "intercept", "pl": "przechwycenie"},
    "stealth": {"en": "stealth", "pl": "ukrycie"},
    "elusive": {"en": "elusive", "pl": "nieuchwytnosc"},
    "shield": {"en": "shield", "pl": "tarcze"},
    "frenzy": {"en": "frenzy", "pl": "szalony atak"},
}
VERBS = {
    "hero": {
        "en": ["can i attack the hero", "can i go face"],
        "pl": ["moge atakowac bohatera", "czy moge bic w twarz"],
    },
    "it": {"en": ["can i attack it"], "pl": ["moge go zaatakowac", "czy moge zaatakowac go"]},
    "spell": {"en": ["can i target it with a spell"], "pl": ["moge rzucic w niego czarem"]},
    "ignore": {"en": ["can i ignore it", "can i go around it"], "pl": ["moge go ominac", "czy moge go zignorowac"]},
}
PUNCTUATION = ["{} {}", "{}, {}?", "{}. {}", "{} - {}??"]


def truth(owner, keyword, verb):
    """Return the answer by the book and docs/rulings.md, or None if the question has no single answer."""
    if owner == "either":
        answers = {truth(side, keyword, verb) for side in ("own", "enemy")}
        # Nobody asks about attacking or ignoring their own minion without saying so.
        return truth("enemy", keyword, verb) if verb in ("it", "ignore") or len(answers) == 1 else None
    if verb == "hero":
        return (owner, keyword) != ("enemy", "intercept")
    if verb == "it":
        return owner == "enemy" and keyword != "stealth"
    if verb == "spell":
        return keyword != "elusive" and (owner, keyword) != ("enemy", "stealth")
    return False if (owner, keyword) == ("enemy", "intercept") else None


def verdict_on(question):
    verdict = judge(question, "en", Options())
    return verdict and verdict.yes


@pytest.mark.parametrize("language", ["en", "pl"])
@pytest.mark.parametrize("verb", VERBS)
def test_the_verdict_is_right_or_absent_and_punctuation_changes_nothing(language, verb):
    faults = []
    for owner, keyword, asking in product(SUBJECTS[language], KEYWORDS, VERBS[verb][language]):
        for subject in SUBJECTS[language][owner]:
            told = subject.format(KEYWORDS[keyword][language])
            given = {verdict_on(form.format(told, asking)) for form in PUNCTUATION}
            if given not in ({None}, {truth(owner, keyword, verb)}):
                faults.append((told, asking, given))
    assert faults == []


@pytest.mark.parametrize("language", ["en", "pl"])
def test_a_plain_owner_of_intercept_gets_a_verdict(language):
    for owner, verb in [("own", "hero"), ("enemy", "hero"), ("enemy", "it"), ("enemy", "ignore")]:
        for subject, asking in product(SUBJECTS[language][owner], VERBS[verb][language]):
            question = f"{subject.format(KEYWORDS['intercept'][language])} {asking}"
            assert verdict_on(question) == truth(owner, "intercept", verb), question


@pytest.mark.parametrize("word", ["yesterday", "wobbly", "never", "almost"])
def test_a_word_that_is_not_understood_in_the_situation_withholds_the_verdict(word):
    assert verdict_on("my minion is frozen can it attack") is False
    assert verdict_on(f"my minion is {word} frozen can it attack") is None


@pytest.mark.parametrize(
    "question",
    [
        f"{told} {asked}"
        for situations, questions in [
            (
                ["a frenzy minion attacked once", "my frenzy minion attacked", "i have a frenzy minion"],
                ["can the second attack go to another target", "can i attack a different target twice"],
            ),
            (
                ["poddany z szalonym atakiem uderzył raz", "mój poddany ma szalony atak"],
                ["czy drugi atak może iść w inny cel", "czy może zaatakować drugi raz inny cel"],
            ),
        ]
        for told in situations
        for asked in questions
    ],
)
def test_the_noun_target_does_not_hand_the_attack_to_another_minion(question):
    verdict = judge(question, "en", Options())
    assert verdict is None or verdict.yes


@pytest.mark.parametrize("verb", ["wystawiam", "gram", "kładę", "wzmacniam"])
@pytest.mark.parametrize("asked", ["może atakować", "może od razu atakować", "może od razu bić"])
def test_the_object_of_a_situation_verb_is_not_the_target_of_the_asked_one(verb, asked):
    assert verdict_on(f"{verb} poddanego z szarżą {asked}") is not False


@pytest.mark.parametrize("question", ["can i heal above the maximum", "mogę leczyć ponad limit"])
def test_a_limit_that_is_exceeded_does_not_invert_the_question(question):
    assert verdict_on(question) is not True


@pytest.mark.parametrize(
    "question", ["mam jednego poddanego mogę zagrać drugiego", "i have 1 minion can i play a second"]
)
def test_a_number_that_is_only_in_the_situation_is_not_compared_with_a_rule(question):
    assert verdict_on(question) is not False
