"""Add a database of today's format to tests/formats, with what it must always open to."""

import json
import sys
import tempfile
from pathlib import Path

from companion.storage.backup import back_up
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


def main() -> None:
    if SAMPLE.exists():
        sys.exit(f"{SAMPLE.name} exists, and a released sample never changes. Raise FORMAT first.")
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder))
        site.browser().post("/library/example")
        games = {"running": _game(site, finish=False), "finished": _game(site, finish=True)}
        expected = {
            name: {"table": game.id, "tokens": game.tokens, "state": game.state()} for name, game in games.items()
        }
        back_up(Path(folder), SAMPLE)
        site.db.close()
    SAMPLE.with_suffix(".json").write_text(json.dumps(expected, indent=1) + "\n")


if __name__ == "__main__":
    main()
