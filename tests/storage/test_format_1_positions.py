"""Positions from format 1 play on correctly after the upgrade. Commit 6747352 wrote the sample, which has two games.

In "influence", Ram (m1) and Ewe (m2) are printed 1/1. Ram got, in order: a spell that sets it to 3/3, nameless spells
for +1/+1 and +2/+0, +0/+4 from a nameless spell for all own minions, a spell for Intercept and +10 Attack this turn,
and +20 Attack by hand. In "prompt", an Entry's target was skipped, and the Entry waits at a text before its damage.
"""

import json
import sqlite3
from contextlib import closing

import pytest

from companion.storage.backups import whole_database
from tests.support.client import Site
from tests.support.server import ROOT, JsonTable

SAMPLE = ROOT / "tests" / "data" / "format-1-positions.db"


@pytest.fixture
def games(tmp_path):
    whole_database.restore(SAMPLE, tmp_path)
    site, stored = Site(tmp_path), json.loads(SAMPLE.with_suffix(".json").read_text())
    yield {name: JsonTable(site, game["table"], game["tokens"]) for name, game in stored.items()}
    site.db.close()


def minions(state):
    return [(one["attack"], one["health"], one["keywords"]) for one in state["seats"]["a"]["minions"]]


@pytest.mark.parametrize(("undo", "by_hand"), [(False, 20), (True, 0)])
@pytest.mark.parametrize(
    ("index", "ram", "ewe"),
    [
        (0, (14, 6, ["intercept"]), (3, 3, [])),
        (1, (15, 7, ["intercept"]), (2, 6, [])),
        (2, (14, 8, ["intercept"]), (3, 5, [])),
        (3, (16, 8, []), (1, 5, ["intercept"])),
    ],
)
def test_an_influence_card_takes_exactly_its_own_bonuses_along(games, undo, by_hand, index, ram, ewe):
    table = games["influence"]
    if undo:
        table.do("a", "undo")
    state = table.do("a", "influence", target="m1", index=index, to="m2")
    assert minions(state) == [(ram[0] + by_hand, *ram[1:]), ewe]


@pytest.mark.parametrize("undo", [False, True])
def test_a_skipped_target_is_not_asked_for_again(games, undo):
    table = games["prompt"]
    if undo:
        table.do("a", "undo")
    assert table.do("a", "resolve")["prompt"] is None


@pytest.mark.parametrize("damaged", ['{"influence":[', '{"influence":[]}', '[{"instruction":1}]'])
def test_a_damaged_position_does_not_stop_the_upgrade(tmp_path, damaged):
    whole_database.restore(SAMPLE, tmp_path)
    with closing(sqlite3.connect(tmp_path / "herdstone.db")) as connection, connection:
        connection.execute("update entries set state = ? where seq = 1", (damaged,))
    with closing(Site(tmp_path).db) as db:
        assert db.execute("select distinct state from entries where seq = 1").fetchall() == [(damaged,)]
