"""This command adds a database of the current format to tests/formats, with the states that it must always open to."""

import json
import sys
import tempfile
from pathlib import Path

from companion.storage.backups.whole_database import back_up
from companion.storage.migrations import FORMAT
from tests.support.client import Site
from tests.support.game import MANUAL, damage, do, minion, spell
from tests.support.server import ROOT, JsonTable

SAMPLE = ROOT / "tests" / "formats" / f"format-{FORMAT}.db"


def _game(site: Site, *, finish: bool) -> JsonTable:
    amber, blue, table = site.seat_two()
    amber.do("rename", name="Żaneta")
    amber.do("pick_deck", deck=1)
    amber.propose("add_house_rule", text="Goats never lie")
    blue.answer()
    aura = [{"to": "other_own_minions", "attack": 1}]
    amber.do(
        "play", card=minion(2, 5, 1, name="Tur", keywords=["charge"], fuse={"attack": 2}, spell_power=1, auras=aura)
    )
    amber.do("play", card=spell(do("buff", "minion", attack=1, health=1), name="Rogi"), target="m1")
    table.summon("b", 1, 1, deathrattle=[damage(2), MANUAL])
    amber.do("hero_attack", target="b")
    amber.do("undo")
    amber.do("attack", attacker="m1", target="m2")
    blue.do("challenge", entry=4)
    blue.do("toss_coin")
    if finish:
        blue.do("resolve", target="a")
        blue.do("concede")
    else:
        blue.propose("draw")
    assert isinstance(table, JsonTable)
    return table


def _game_in_the_card_language(site: Site) -> JsonTable:
    """This game is amended, and is paused at a roll of the players' own die."""
    table: JsonTable = JsonTable.open(site, {"own_die": True}, start=True)
    table.crystals("a")
    grows = {"on": "cast", "who": "own_hero", "effects": [do("buff", "self", attack=1)]}
    table.summon("a", 1, 5, name="Bąk", tribes=["Ptak"], keywords=["shield"], triggers=[grows])
    table.summon("b", 2, 2, count=2, prices=[{"side": "enemy", "change": 1}])
    wrong = table.damage_by_hand("b", 5)["seq"]
    table.do("a", "lay", cost=1)
    table.do("b", "counter", target="b", name="Pancerz", value=3)
    table.damage_by_hand("m3", 2)
    for seat in "ab":
        table.do(seat, "propose", terms={"to": "amend", "entry": wrong, "move": None})
    table.do("a", "play", card=spell(damage(3, {"side": "enemy", "how": "random"}), overload=1))
    return table


def _game_with_an_attack_by_all(site: Site) -> JsonTable:
    """This game also has a corrected cost, a laid spell, an override of two rules and a minion brought back."""
    table: JsonTable = JsonTable.open(site, {}, start=True)
    table.crystals("a")
    table.do("a", "play", card=minion(2, 1, 1, keywords=["charge"]))
    table.do("a", "correct", target="m1", set={"card": minion(2, 1, 2, keywords=["charge"])})
    table.do("a", "play", card=spell(do("buff", "minion", attack=1), name="Rogi"), target="m1")
    table.do("a", "lay", cost=1, spell=True)
    table.summon("a", 1, 1, keywords=["charge"])
    table.summon("b", 1, 3)
    table.do("a", "attack_all", target="m3")
    table.do("a", "bring_back", target="m1")
    table.do("a", "play", card=minion(1, 1, 7), force=True)
    return table


def main() -> None:
    if SAMPLE.exists():
        sys.exit(f"{SAMPLE.name} exists, and a released sample never changes. Raise FORMAT first.")
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder))
        site.browser().post("/library/example")
        games = {"running": _game(site, finish=False), "finished": _game(site, finish=True)}
        games["language"] = _game_in_the_card_language(site)
        games["all"] = _game_with_an_attack_by_all(site)
        expected = {
            name: {"table": game.id, "tokens": game.tokens, "state": game.state()} for name, game in games.items()
        }
        back_up(Path(folder), SAMPLE)
        site.db.close()
    SAMPLE.with_suffix(".json").write_text(json.dumps(expected, indent=1) + "\n")


if __name__ == "__main__":
    main()
