"""The preview on each target shows what the move then does."""

import html
import json
import random
import re

import pytest

from tests.support.client import words
from tests.support.costly_boards import TANGLES, fill_with
from tests.support.game import damage, do, minion, spell
from tests.support.random_play import random_move

AT_RANDOM = {"side": "enemy", "how": "random"}
UNSETTLED = ("then a roll", "then more", "no preview")


def offered(browser):
    found = re.search(r"data-aims='([^']*)'", browser.get(browser.path).text)
    return json.loads(html.unescape(found[1]))


def shown_numbers(table):
    """Return each piece's numbers from the JSON interface."""
    seats = table.state()["seats"]
    return {**seats, **{one["id"]: {**one, "side": seat} for seat in seats for one in seats[seat]["minions"]}}


def matches(label, was, now):
    if label in ("dies", "to hand", "leaves", "is reborn"):
        return now is None
    if now is None:
        return False
    if found := re.fullmatch(r"(\d+)→(-?\d+)", label):
        return (was["health"], now["health"]) == (int(found[1]), int(found[2]))
    if found := re.fullmatch(r"→?(\d+)/(\d+)", label):
        return (now["attack"], now["health"]) == (int(found[1]), int(found[2]))
    if label == "changes sides":
        return was["side"] != now["side"]
    if label[:1] in ("+", "−") and was["keywords"] == now["keywords"]:
        return False
    return was["health"] == now["health"] and (not label.isdigit() or int(label) == now["health"])


def move_of(aims, source, target):
    if source == "prompt":
        return {**aims.get("answer", {"type": "resolve"}), "target": target}
    if source == "hero":
        return {"type": "hero_attack", "target": target}
    return {"type": "attack", "attacker": source, "target": target}


def check(browser, table, seat, move, verdict, notices):
    before, reply = shown_numbers(table), browser.send(move)
    if isinstance(verdict, int):
        assert reply.status_code == 422, move
        if "no_legal_target" in notices[verdict]:  # The page says so before any target is tapped.
            reply = browser.send({**move, "target": None})
        assert words(re.search("<p>.*?</p>", reply.text)[0]) in words(notices[verdict])
        return 0
    change, own, remark = verdict
    assert reply.status_code == 200 or remark in UNSETTLED or change == "random", words(reply.text)
    if remark in UNSETTLED or change == "random":
        return 0
    after = shown_numbers(table)
    assert matches(change, before[move["target"]], after.get(move["target"])), (move, verdict)
    if attacker := move.get("attacker"):
        assert matches(own, before[attacker], after.get(attacker)), (move, verdict)
    assert (remark == "wins") == (table.state()["winner"] == seat)
    return 1


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_in_random_games_every_preview_is_right(site, seed):
    rng, (amber, blue, table), checked = random.Random(seed), site.seat_two(), 0
    for _ in range(150):
        state = site.registry.table(table.id).state
        if state.phase == "over":
            break
        seat, move = random_move(rng, state, False)
        browser = amber if seat == "a" else blue
        if move["type"] == "play" and move["card"]["kind"] == "spell" and move.get("target"):
            aims = browser.post(f"{browser.path}/aims", json=move).json
            verdicts = aims["sources"]["card"]
            verdict = verdicts if isinstance(verdicts, int) else verdicts.get(move["target"])
        elif rng.random() < 0.4 and not (state.prompt and state.prompt.asks == "roll"):
            aims = offered(browser)
            sources = [(name, one) for name, one in aims["sources"].items() if isinstance(one, dict)]
            if not sources:
                continue
            source, verdicts = rng.choice(sources)
            target, verdict = rng.choice(list(verdicts.items()))
            move = move_of(aims, source, target)
        else:
            verdict = None
        if verdict is None:
            browser.send(move)
        else:
            checked += check(browser, table, seat, move, verdict, aims["notices"])
    assert checked >= 3


@pytest.mark.parametrize(
    ("defender", "label"),
    [
        ({"keywords": ["shield"]}, ["−Shield", "3→2", ""]),
        ({"keywords": ["poisonous"]}, ["4→2", "dies", ""]),
        (
            {"triggers": [{"on": "damaged", "who": "self", "effects": [damage(1, AT_RANDOM)]}]},
            ["4→2", "3→2", "then a roll"],
        ),
        ({"triggers": [{"on": "attacked", "who": "self", "effects": [damage(1, AT_RANDOM)]}]}, ["random", "", ""]),
    ],
)
def test_a_fight_is_previewed_with_its_statuses_and_never_with_its_roll(site, defender, label):
    amber, _, table = site.seat_two()
    table.summon("a", 2, 3, keywords=["charge"])
    table.summon("b", 1, 4, **defender)
    assert offered(amber)["sources"]["m1"]["m2"] == label


def test_a_hidden_target_is_marked_alone_and_the_rest_stay_open(site):
    amber, _, table = site.seat_two()
    table.summon("a", 2, 3, keywords=["rush"])
    assert "can still attack" not in amber.reads(amber.path)
    table.summon("b", 1, 4, keywords=["stealth"])
    table.summon("b", 1, 4, keywords=["elusive"])
    sources = offered(amber)["sources"]
    legal = {source: [piece for piece, one in sources[source].items() if isinstance(one, list)] for source in sources}
    assert legal == {"m1": ["m3"], "hero": ["b"]}


def test_return_to_hand_is_not_previewed_as_a_death(site):
    amber, _, table = site.seat_two()
    table.do("a", "play", card=minion(2, 3))
    aims = amber.post(f"{amber.path}/aims", json={"type": "play", "card": spell(do("return_to_hand", "minion"))}).json
    assert aims["sources"]["card"]["m1"] == ["to hand", "", ""]


def test_a_preview_over_budget_says_so_and_the_move_stays_legal(site):
    amber, _, table = site.seat_two()
    fill_with(table, TANGLES["chain"])
    assert offered(amber)["sources"]["m7"]["m14"] == ["?", "", "no preview"]
    assert offered(amber)["sources"]["m7"]["b"] == ["28→27", "", ""]
    amber.do("attack", attacker="m7", target="m14")
    assert "m14" not in shown_numbers(table)


def test_a_bonus_is_previewed_when_damage_leaves_the_health_as_it_was(site):
    amber, _, table = site.seat_two()
    table.summon("a", 2, 3)
    card = spell(do("buff", "minion", attack=3, health=1), damage(1, "minion"))
    aims = amber.post(f"{amber.path}/aims", json={"type": "play", "card": card}).json
    assert aims["sources"]["card"]["m1"] == ["→5/3", "", ""]
