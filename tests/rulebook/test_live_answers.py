"""Questions about the minions on a table are answered from its position."""

import random

import pytest

from companion.engine import legality, moves
from companion.engine.cards import KEYWORDS

# Each name is listed with its Polish accusative and instrumental forms.
NAMES = [
    ("Kozica", "Kozicę", "Kozicą"),
    ("Łoś Bagienny", "Łosia Bagiennego", "Łosiem Bagiennym"),
    ("Czarna Owca", "Czarną Owcę", "Czarną Owcą"),
    ("Utopiec", "Utopca", "Utopcem"),
    ("Kestrel", "Kestrela", "Kestrelem"),
    ("Stary Sum", "Starego Suma", "Starym Sumem"),
]
WAYS = (
    "can {0[0]} attack {1[0]}",
    "Can I hit {1[0]} with my {0[0]}?",
    "can {1[0]} be attacked by {0[0]}",
    "czy {0[0]} może zaatakować {1[1]}",
    "moge {0[2]} uderzyc {1[1]}",
    "czy {1[1]} może bić {0[0]}?",
)


def asks(browser, question):
    return browser.get("/api/rules", query_string={"q": question, "table": browser.table_id}).json


def verdict(browser, question):
    reply = asks(browser, question)
    assert reply["basis"] == "On the table now", question
    return reply["results"][0]["verdict"]


def give(table, minion, keyword):
    table.do("a", "effect", effect={"do": "buff", "to": "minion", "keywords": [keyword]}, target=minion)


def silence(table, minion):
    table.do("a", "effect", effect={"do": "silence", "to": "minion"}, target=minion)


@pytest.fixture
def seated(site):
    amber, blue, table = site.seat_two()
    table.summon("a", 4, 3, name="Chamois")
    table.summon("a", 3, 2, name="Kestrel", keywords=["charge"])
    table.summon("b", 1, 2, name="Leech")
    table.summon("b", 3, 6, name="Bog Elk", keywords=["intercept"])
    table.pass_turns()
    table.crystals("a")
    return amber, blue, table


@pytest.mark.parametrize("seed", range(12))
def test_the_verdict_equals_legality(site, seed):
    rng = random.Random(seed)
    amber, _, table = site.seat_two()
    forms = dict(zip((f"m{number}" for number in range(1, 7)), rng.sample(NAMES, 6), strict=True))
    for place, name in enumerate(forms.values()):
        keywords = [keyword for keyword in KEYWORDS if rng.random() < 0.12]
        table.summon("ab"[place % 2], rng.randint(0, 4), rng.randint(5, 9), name=name[0], keywords=keywords)
        table.pass_turns(2 * (place == 3))
    give(table, rng.choice(list(forms)), "frozen")
    table.send("a", {"type": "effect", "effect": {"do": "silence", "to": "minion"}, "target": rng.choice(list(forms))})
    table.send("a", {"type": "attack", "attacker": "m1", "target": "b"})
    state = site.registry.table(table.id).state
    forms["b"] = ("Blue", "bohatera przeciwnika")
    for attacker in ("m1", "m3", "m5"):
        for target in ("m2", "m4", "m6", "b"):
            question = rng.choice(WAYS).format(forms[attacker], forms[target])
            is_legal = legality.check(state, "a", moves.Attack(attacker, target)) is None
            assert verdict(amber, question) == ("yes" if is_legal else "no"), question


def test_a_silenced_guard_need_not_be_attacked(seated):
    amber, _, table = seated
    questions = ["do i have to attack bog elk first", "czy muszę bić łosia", "must i kill elk before i go face"]
    opposites = ["can i ignore the elk", "can i go face", "czy kozica może zabić pijawkę"]
    assert [verdict(amber, one) for one in questions + opposites] == ["yes"] * 3 + ["no"] * 3
    silence(table, "m4")
    assert [verdict(amber, one) for one in questions + opposites] == ["no"] * 3 + ["yes"] * 3


def test_a_frozen_minion_with_charge_cannot_attack(seated):
    amber, _, table = seated
    assert verdict(amber, "can kestrel attack") == "yes"
    give(table, "m2", "frozen")
    assert {verdict(amber, one) for one in ("can kestrel attack", "kestrel is frozen can it attack")} == {"no"}
    assert (verdict(amber, "can kestrel attack next turn"), verdict(amber, "is kestrel frozen")) == ("yes", "yes")


def test_a_kill_gets_the_preview(seated):
    amber, _, table = seated
    silence(table, "m4")
    page = amber.reads(f"/rules/results?q=Can Chamois kill Leech&table={table.id}")
    assert (
        "On the table now Can Chamois kill Leech? Yes Leech takes 4 damage. Chamois takes 1 damage. Leech dies." in page
    )
    assert [verdict(amber, one) for one in ("can chamois kill elk", "will chamois survive attacking elk")] == ["no"] * 2
    give(table, "m3", "shield")
    assert verdict(amber, "can chamois kill leech") == "no"


def test_a_name_that_fits_two_gets_a_verdict_only_if_they_agree(seated):
    amber, _, table = seated
    table.summon("a", 1, 1, name="Chamois")
    assert [verdict(amber, f"can {one}") for one in ("chamois attack", "chamois attack leech")] == [None, "no"]
    assert len(asks(amber, "can chamois attack")["position"]) == 3
    assert verdict(amber, "can my 4/3 attack") == "yes"


def test_out_of_turn_a_yes_waits_for_that_turn(seated):
    _, blue, _ = seated
    found = [verdict(blue, f"can my leech attack {when}") for when in ("", "now", "next turn")]
    assert found == [None, "no", "yes"]


@pytest.mark.parametrize(
    "question",
    [
        "can kestrel attack twice",
        "can kestrel hit back",
        "did kestrel attack",
        "cant kestrel attack",
        "if kestrel is frozen can it attack",
        "can kestrel attack after i play a spell",
        "if i kill the elk can kestrel attack leech",
        "czy pustułka nie może atakować",
    ],
)
def test_what_the_position_does_not_settle_gets_no_verdict(seated, question):
    assert verdict(seated[0], question) is None


def test_a_general_question_stays_general(seated):
    reply = asks(seated[0], "can a frozen minion attack")
    assert (reply["position"], reply["results"][0]["verdict"]) == (None, "no")


def test_a_token_says_who_asks_and_without_one_it_is_the_active_player(site, seated):
    table = seated[2]
    path = f"/api/rules?q=can i attack now&table={table.id}"
    replies = [site.call("GET", path, token=token)[1] for token in (table.tokens["a"], table.tokens["b"], None)]
    assert [reply["results"][0]["verdict"] for reply in replies] == ["yes", "no", "yes"]
