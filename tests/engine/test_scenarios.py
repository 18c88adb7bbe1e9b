"""The worked games in tests/data/scenarios.json are played through the JSON interface."""

import json
from pathlib import Path

import pytest

from tests.support.server import JsonTable

SCENARIOS = json.loads((Path(__file__).parents[1] / "data" / "scenarios.json").read_text("utf-8"))


def look_up(state, name):
    owner, _, field = name.rpartition(".")
    if not owner:
        return state["prompt"] and state["prompt"]["rule"] if name == "prompt" else state[name]
    if owner in state["seats"]:
        value = state["seats"][owner][field]
        return [minion["id"] for minion in value] if field == "minions" else value
    (minion,) = (one for side in state["seats"].values() for one in side["minions"] if one["id"] == owner)
    return sorted(minion[field]) if field == "keywords" else minion[field]


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda scenario: scenario["name"])
def test_scenario(site, scenario):
    table = JsonTable.open(site, scenario.get("options"))
    for step in scenario["steps"]:
        before = table.state()
        if "expect" in step:
            assert {name: look_up(before, name) for name in step["expect"]} == step["expect"]
            continue
        status, reply = table.send(step["by"], step["move"])
        if "refused" in step:
            assert (status, reply["rule"]) == (422, step["refused"])
            assert table.state() == before
        else:
            assert status == 200, reply
