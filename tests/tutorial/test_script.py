"""The script is played through the engine. Every number here is worked out from the rules and the printed cards."""

import re

import pytest

from companion.engine import legality
from companion.engine.refusals import Reason
from companion.rulebook import search
from companion.tutorial.positions import cards, positions
from companion.tutorial.script import script

LANGUAGES = ("en", "pl")
# Each line is the start of a step: who moves, their ready crystals, and each hero's health and minions.
EXPECTED = """
a 1 | 28 | 7
a 0 | 28 1/1 | 7
b 0 | 28 1/1 | 7 2/1
a 2 | 28 1/1 | 7 2/1
a 0 | 28 1/1 1/3 1/1 | 7 2/1
a 0 | 28 1/1 1/3 1/1 | 7 2/1
a 0 | 28 1/1 1/3 1/1 | 6 2/1
b 0 | 28 1/1 1/3 1/1 | 6 2/1 2/3
b 0 | 26 1/1 1/3 1/1 | 6 2/1 2/3
a 3 | 26 1/1 1/3 1/1 | 6 2/1 2/3
a 3 | 26 1/1 1/1 1/1 | 6 2/1 2/2
a 3 | 26 1/1 1/1 1/1 | 6 2/1 2/2
a 3 | 26 1/1 1/3 1/1 | 6 2/1 2/3
a 2 | 26 1/1 1/3 1/1 1/1 | 6 2/1 2/3
a 0 | 26 1/1 1/3 1/1 1/1 | 6 2/1 2/1
a 0 | 26 1/1 1/1 1/1 1/1 | 6 2/1
a 0 | 26 1/1 1/1 1/1 1/1 | 6 2/1
a 0 | 26 1/1 1/1 1/1 1/1 | 4 2/1
b 0 | 24 1/1 1/1 1/1 1/1 | 4 2/1 3/6
a 4 | 24 1/1 1/1 1/1 1/1 | 4 2/1 3/6
a 4 | 24 1/1 1/1 1/1 1/1 | 4 2/1 3/6
a 0 | 24 1/1 1/1 1/1 1/1 | 4 2/1 1/1
a 0 | 24 1/1 1/1 1/1 1/1 | 0 2/1 1/1
"""


def summary(state):
    sides = (
        " ".join([str(side.health), *(f"{one.attack}/{one.health}" for one in side.minions)])
        for side in state.sides.values()
    )
    return " | ".join([f"{state.active} {state.sides[state.active].ready}", *sides])


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_game_follows_the_rules_to_a_win(language):
    played = positions(language)
    assert [summary(one.state) for one in played] == EXPECTED.strip().splitlines()
    assert [one.state.winner for one in played] == [None] * len(script().steps) + ["a"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_hand_on_show_is_as_large_as_the_engine_says(language):
    assert [len(one.hand) for one in positions(language)] == [one.state.sides["a"].hand for one in positions(language)]


def test_the_learner_plays_only_cards_from_the_hand_and_each_once():
    held = [*script().hand, *(step.draws for step in script().steps if step.draws)]
    assert len(held) == len(set(held))
    for position in positions("en")[:-1]:
        if position.step.do and position.step.do.play:
            assert cards("en")[position.step.do.play] in position.hand


def test_the_refusal_is_the_engines_own():
    (position,) = (one for one in positions("en") if one.refused)
    refusal = legality.check(position.state, "a", position.refused)
    assert (refusal.reason, refusal.rule) == (Reason.INTERCEPTED, "intercept")


def test_the_undo_is_needed_for_the_card_that_follows_it():
    played = positions("en")
    (after,) = (number for number, one in enumerate(played) if one.undone)
    assert legality.check(played[after - 1].state, "a", played[after].wanted).rule == "turn-order"


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_offered_question_gets_a_plain_no(language):
    (question,) = (step.question[language] for step in script().steps if step.question)
    best = search.find(question, language, search.USUAL_OPTIONS).results[0]
    assert (best.rule, best.verdict) == ("healing", False)


def test_every_sentence_is_short_and_in_both_languages():
    for step in script().steps:
        assert bool(step.then) == bool(step.question or step.refused)
        for words in filter(None, (step.say, step.then, step.reading, step.question)):
            assert set(words) == set(LANGUAGES)
            assert all(
                len(re.sub(r"\*(.+?)\*", r"\1", one)) <= 100 and one.count("*") % 2 == 0 for one in words.values()
            )
