"""Questions about a whole side of a table are answered from its position."""

import pytest

from tests.rulebook.test_live_answers import asks, give, silence, verdict


@pytest.fixture
def seated(site):
    amber, blue, table = site.seat_two()
    table.summon("a", 4, 3, name="Chamois")
    table.summon("a", 3, 2, name="Kestrel")
    table.summon("b", 3, 6, name="Bog Elk", keywords=["intercept"])
    table.pass_turns()
    table.crystals("a", 3)
    return amber, blue, table


def answer_to(browser, question):
    return " ".join(asks(browser, question)["position"])


def test_whose_turn_it_is(seated):
    amber, blue, _ = seated
    for question in ("is it my turn", "moja tura?", "can i end my turn"):
        assert (verdict(amber, question), verdict(blue, question)) == ("yes", "no")
    assert answer_to(blue, "czyja kolej") == "Amber is playing."


def test_figures_are_those_of_the_side_asked_about(seated):
    amber, blue, table = seated
    table.damage_by_hand("b", 5)
    assert answer_to(amber, "how much hp does he have") == answer_to(blue, "ile mam życia") == "Blue · Health: 23."
    assert answer_to(amber, "ile mam kryształów") == "Amber · Ready crystals: 3 of 3."


def test_a_card_needs_crystals_and_comes_before_attacks(seated):
    amber, _, table = seated
    assert [verdict(amber, f"mogę zagrać kartę za {cost}") for cost in (3, 4)] == ["yes", "no"]
    questions = ["can i still play a card", "moge jeszcze rzucic zaklecie", "can i play a 2 mana minion"]
    assert [verdict(amber, one) for one in [*questions, "can i use hero power"]] == [None, None, "yes", "yes"]
    table.do("a", "attack", attacker="m1", target="m3")
    assert {verdict(amber, one) for one in [*questions, "can i use hero power"]} == {"no"}


def test_guards_and_lethal_follow_a_silence(seated):
    amber, _, table = seated
    table.damage_by_hand("b", 21)
    assert [verdict(amber, one) for one in ("does he have taunt", "mogę w twarz", "mam lethala")] == ["yes", "no", None]
    silence(table, "m3")
    assert [verdict(amber, one) for one in ("does he have taunt", "mogę w twarz", "mam lethala")] == [
        "no",
        "yes",
        "yes",
    ]


def test_a_guard_stops_a_damage_spell_and_not_a_healing_one(seated):
    amber, _, table = seated
    table.summon("b", 1, 2, name="Leech")
    assert [verdict(amber, f"can i cast a {kind} spell on leech") for kind in ("damage", "healing")] == ["no", "yes"]


def test_those_who_can_attack_come_first(seated):
    amber, _, table = seated
    give(table, "m1", "frozen")
    ready, frozen = asks(amber, "who can attack")["position"]
    assert ready == "Kestrel: Possible targets: Bog Elk."
    assert "frozen" in frozen


def test_a_named_minion_shows_what_has_happened_to_it(seated):
    amber, _, table = seated
    table.summon("a", 5, 5, name="Bear")
    table.do("a", "attack", attacker="m2", target="m3")
    assert "exhausted" in answer_to(amber, "is bear exhausted")
    assert "Damage taken: 3." in answer_to(amber, "is elk damaged")


@pytest.mark.parametrize(
    "question",
    [
        "how many minions can i have",
        "can i play 2 minions",
        "can i cast a spell on me",
        "who can attack my minion",
        "can i play a card with 2 crystals",
        "can i play a card on his turn",
        "can i play a spell after attacking",
        "how much health do i start with",
        "ile mam kryształów w pierwszej turze",
    ],
)
def test_a_question_about_the_rules_stays_general(seated, question):
    assert asks(seated[0], question)["position"] is None
