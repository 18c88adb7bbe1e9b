"""A database from any release opens whole, without running the game's rules."""

import json
import sqlite3
from contextlib import closing

import pytest

from companion.engine import game, legality, stats
from companion.storage import stored_cards
from companion.storage.backups import whole_database
from companion.storage.integrity import read_only
from companion.storage.migrations import FORMAT
from tests.support.client import Site
from tests.support.server import ROOT, JsonTable

SAMPLES = sorted((ROOT / "tests" / "formats").glob("*.db"))


def holds(actual, expected):
    """Tell whether `actual` contains all of `expected`. Extra fields are allowed, as a later release may add some."""
    if isinstance(expected, dict):
        return all(holds(actual[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(actual) == len(expected) and all(map(holds, actual, expected))
    return actual == expected


@pytest.fixture(params=SAMPLES, ids=lambda path: path.stem)
def opened(request, tmp_path):
    whole_database.restore(request.param, tmp_path)
    site = Site(tmp_path)
    yield site, json.loads(request.param.with_suffix(".json").read_text())
    site.db.close()


def test_every_format_has_a_sample(site):
    assert {path.stem for path in SAMPLES} == {f"format-{number + 1}" for number in range(FORMAT)}
    assert site.db.execute("select count(*) from _sqlite_migrations").fetchone() == (FORMAT,)


def test_a_sample_opens_whole_with_the_engine_made_to_fail(opened, monkeypatch):
    def fail(*_, **__):
        raise RuntimeError("the rules ran")

    for module, name in ((game, "apply"), (game, "new_game"), (legality, "broken_rules"), (stats, "refresh")):
        monkeypatch.setattr(module, name, fail)
    site, games = opened
    for name, stored in games.items():
        assert holds(JsonTable(site, stored["table"], stored["tokens"]).state(), stored["state"])
        if name == "language":
            assert "Bąk" in site.browser().reads(f"/t/{stored['table']}/replay?step=4")
            continue
        if name == "all":
            log = site.browser().get(f"/t/{stored['table']}/game.txt").text
            assert "The attacks stop: the target is gone" in log
            assert "That costs 7 crystals, and you have 4 ready" in log
            continue
        amber, path = site.browser(), f"/t/{stored['table']}"
        amber.client.set_cookie("device", stored["tokens"]["a"])
        assert "Żaneta – Blue" in amber.reads("/")
        assert ("Żaneta wins" if name == "finished" else "Deathrattle: Deal 2 damage") in amber.reads(path)
        assert "Hero Attack on Blue undone" in amber.reads(f"{path}/log")
        assert "Tur: 2 + 1 (Rogi) = 3" in amber.get(f"{path}/game.txt").text
        assert "Tur 2/5 for 1" in amber.reads(f"{path}/replay?step=4")
        assert "Goats never lie" in amber.reads(f"/rules?table={stored['table']}")
        assert "32 cards not yet played" in amber.reads(f"{path}/pieces/a")
    assert "A legal deck" in amber.reads("/decks/1")
    # The library has that release's example cards, and the two that it learned from the games.
    assert stored_cards.count(site.db) == (66 if "language" in games else 33) + 2


def test_a_samples_running_game_plays_on(opened):
    site, games = opened
    table = JsonTable(site, games["running"]["table"], games["running"]["tokens"])
    assert table.do("b", "resolve", target="a")["seats"]["a"]["health"] == 26
    table.do("b", "resolve")
    assert table.do("a", "end_turn")["turn"] == 2


def test_a_sample_is_raised_to_todays_format_and_takes_todays_moves(opened):
    site, games = opened
    assert site.db.execute("pragma user_version").fetchone() == (FORMAT,)
    table = JsonTable(site, games["running"]["table"], games["running"]["tokens"])
    table.do("b", "resolve", target="a")
    table.do("b", "resolve")
    table.do("a", "end_turn")
    table.do("b", "end_turn")
    # Tur has 2 Attack, 1 from Rogi and 2 from its Fuse.
    assert table.do("a", "attack_all", target="b")["seats"]["b"]["health"] == 23


def test_a_game_paused_at_a_roll_plays_on(tmp_path):
    whole_database.restore(SAMPLES[1], tmp_path)
    site, stored = Site(tmp_path), json.loads(SAMPLES[1].with_suffix(".json").read_text())["language"]
    seats = JsonTable(site, stored["table"], stored["tokens"]).do("a", "resolve", target="b")["seats"]
    assert (seats["b"]["health"], seats["a"]["minions"][0]["attack"], seats["a"]["ready"]) == (25, 2, 5)
    site.db.close()


@pytest.mark.parametrize("older", SAMPLES[:-1], ids=lambda path: path.stem)
def test_a_migration_first_keeps_the_file_as_it_was(tmp_path, older):
    whole_database.restore(older, tmp_path)
    Site(tmp_path).db.close()
    Site(tmp_path).db.close()
    (kept,) = (tmp_path / "backups").iterdir()
    with closing(sqlite3.connect(kept)) as copy, closing(read_only(older)) as sample:
        assert list(copy.iterdump()) == list(sample.iterdump())
