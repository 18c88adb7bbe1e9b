"""This part finds the longest that any route blocks the event loop, with ten times the usual amount of data.

A stall is the CPU time of the loop's thread between two polls of its sockets, so a busy machine adds little to it. Each
round starts a new server and lets it warm up, so anything still loaded on first use counts. A request's figure is the
lowest of its rounds.
"""

import base64
import json
import shutil
import socket
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from werkzeug.test import EnvironBuilder

from bench import fixtures, large_data
from companion.storage import stored_cards, stored_groups
from tests.groups.support import begin, exported, group_of
from tests.scan.support import file_of
from tests.support import routes
from tests.support.client import Browser, Site
from tests.support.costly_boards import TANGLES
from tests.support.game import damage, do, heal, minion, spell
from tests.support.routes import For, Visit
from tests.support.server import ROOT, JsonTable, Server, free_port

CARDS, DECKS, GAMES, MOVES, UNKNOWN_NAMES = 10_000, 200, 5000, 2000, 100
ROUNDS = 2
LIMIT_MS = 50
PICTURES = 300
_MAY_BE_REFUSED = ("/takeover", "/takeover/answer", *(f"/moves?{name}" for name in TANGLES))
Places = dict[str, Any]


def _long_game(member: Browser, guest: Browser) -> int:
    """Play a long game, and return the number of its first move."""
    begin(member, guest)
    member.do("pick_deck", deck=1)
    first = int(member.site.registry.table(member.table_id).last.seq) + 1
    for player in (member, guest):
        player.do("effect", effect=do("summon", card=minion(1, 999, None, name="Goat"), count=5))
    table = JsonTable(member.site, member.table_id, {"a": member.secret})
    for number in range(MOVES // 4):
        table.do("a", "correct", target="a", set={"hand": 5})
        table.do("a", "play", card=spell(damage(1), name=f"Spell {number % 40}"), target="m8")
        table.do("a", "play", card=spell(heal(1), name="Balm"), target="m8")
        table.do("a", "effect", effect=heal(1) if number % 2 else damage(1), target="m8")
    return first


def _store(folder: Path) -> Places:
    site = Site(folder, groups=True)
    member, guest, second_phone = (site.browser() for _ in range(3))
    begin(member, guest)
    guest.do("concede")
    db = group_of(member)
    large_data.add_cards(db, CARDS)
    large_data.add_pictures(db, PICTURES)
    large_data.copy_game(db, member.table_id, GAMES, CARDS)
    for deck in range(DECKS):
        member.post(
            "/decks", data={"name": deck, "names": "\n".join(large_data.card_name(deck * 30 + n) for n in range(30))}
        )
    key = stored_groups.group(db).key  # type: ignore[union-attr]
    second_phone.post(f"/g/{key}")
    second_phone.open_table()
    card, twin = (stored_cards.matching_ids(db, large_data.card_name(number))[0] for number in (1001, 1003))
    at = {"card": card, "twin": twin, "deck": 2, "group": db.group, "key": key, "phone": stored_groups.phones(db)[1].id}
    at["card_name"] = "mountain+baran+1001"
    at |= {"open_table": second_phone.table_id, "open_code": second_phone.record.code, "file": exported(member)}
    at |= {"picture": member.post("/pictures", data=routes.PHOTO).json["picture"], "tangles": {}}
    for name, tangle in TANGLES.items():
        begin(member, guest)
        for player in (member, guest):
            player.do("effect", effect=do("summon", card=tangle, count=7))
        at["tangles"][name] = member.table_id
    _long_game(member, guest)
    guest.do("concede")
    at["finished"] = member.table_id
    at["first_move"] = _long_game(member, guest)
    at |= routes.prepare(member, guest) | {"secret": member.secret, "guests_secret": guest.secret, "app": site.app}
    site.db.close()
    return at


def _heavy_visits(at: Places) -> Iterator[Visit]:
    """These requests are slow only with a large body, or at a particular table."""

    def visit(path: str, **body: Any) -> Visit:
        return Visit(For.MEMBERS, "POST" if body else "GET", path, body)

    unknown = "\n".join(f"Nieznana Kozica {number}b" for number in range(UNKNOWN_NAMES))
    yield visit("/decks", data={"name": "Unknown", "names": unknown})
    yield from (visit(f"/decks/{DECKS + 1}{part}") for part in ("", "/print", "?q=goat"))
    rows = "\n".join(large_data.card_rows(range(CARDS // 2, CARDS + CARDS // 2))).encode()
    yield visit("/library/import?csv", **routes.upload(rows, "cards.csv"))
    yield visit("/library/import?confirmed", data={"confirmed": base64.b64encode(rows).decode()})
    yield visit("/library/import?xlsx", **routes.upload(large_data.workbook(range(CARDS)), "cards.xlsx"))
    listed = [{"name": large_data.card_name(n), "cost": 1, "text": "Deal 2 damage."} for n in range(CARDS)]
    yield visit("/library/import?json", **routes.upload(json.dumps(listed).encode(), "cards.json"))
    yield visit("/pictures?12-megapixels", data=file_of(size=(4000, 3000), quality=100) + bytes(8 * 2**20))
    yield from (visit(f"/t/{at['finished']}{part}") for part in ("", "/game.txt", "/replay?step=1999"))
    yield visit(f"/t/{at['finished']}/deck", data={"seat": "a"})
    for name, table in at["tangles"].items():
        yield from (visit(f"/t/{table}{part}&{name}") for part in ("?", "/may-i?what=m1", "/may-i?what=damage"))
        yield visit(f"/t/{table}/aims?{name}", json={"type": "play", "card": spell(damage(1))})
        yield visit(f"/t/{table}/moves?{name}", **routes.command("attack", attacker="m1", target="m8"))
    strike = {"to": "amend", "entry": at["first_move"] + 4, "move": None}
    yield visit(f"/t/{at['table']}/log/{strike['entry']}/amended?strike&from-the-start")


def _last_visits(at: Places) -> Iterator[tuple[str, Visit]]:
    """Both players agree to change the start of a long game."""
    entry = at["first_move"] + 4
    for terms in ({"to": "amend", "entry": entry, "move": None}, {"to": "rewind", "before": entry + 1}):
        for secret in (at["guests_secret"], at["secret"]):
            path = f"/t/{at['finished']}/moves?{terms['to']}"
            yield secret, Visit(For.SEATS, "POST", path, routes.command("propose", terms=terms))


class _Probed:
    def __init__(self, folder: Path) -> None:
        self.probe = free_port()
        env = {"PROBE_PORT": str(self.probe), "PYTHONPATH": str(ROOT)}
        self.server = Server(folder, "--groups", env=env, program=[sys.executable, "-m", "bench.probe"])

    def _ask(self, after: float) -> tuple[float, float]:
        time.sleep(after)
        with socket.create_connection(("127.0.0.1", self.probe)) as connection:
            stall, spent = connection.recv(100).split()
        return float(stall), float(spent)

    def longest_stall(self) -> float:
        return self._ask(0.02)[0]  # The short wait lets work that follows the reply be counted too.

    def warming_up(self) -> float:
        """Return the longest stall from the first answer until the server is idle."""
        longest, spent = 0.0, self._ask(0)[1]
        while True:
            before, (stall, spent) = spent, self._ask(1)
            longest = max(longest, stall)
            if spent - before < 0.01:
                return longest

    def make(self, visit: Visit, secret: str) -> tuple[int, bytes]:
        sent = EnvironBuilder(method=visit.method, **visit.body).get_environ()
        headers = {"Cookie": f"device={secret}", "Authorization": f"Bearer {secret}", "Accept-Encoding": "gzip"}
        headers |= {"Content-Type": sent["CONTENT_TYPE"]} if "CONTENT_TYPE" in sent else {}
        with closing(self.server.connect()) as connection:
            connection.timeout = 600
            connection.request(visit.method, visit.path, sent["wsgi.input"].read(), headers)
            reply = connection.getresponse()
            return reply.status, reply.readline() if "event-stream" in reply.headers["Content-Type"] else reply.read()


def _round(folder: Path, at: Places) -> Iterator[tuple[Visit, float]]:
    def measured(visit: Visit, secret: str = at["secret"]) -> tuple[Visit, float]:
        status, body = probed.make(visit, secret)
        assert status < 400 or visit.path.endswith(_MAY_BE_REFUSED), (visit[:3], status)
        if status == 202 and (address := json.loads(body).get("review")) and visit.path == "/scan":
            at["spare_scan"], at["scan"] = at.get("scan"), address.split("/")[-1]
        elif status == 202 and visit.path.endswith("/camera"):
            at["shot"] = json.loads(body)["ask"].split("/")[-1]
        return visit, probed.longest_stall()

    probed = _Probed(folder)
    with probed.server:
        yield Visit(For.ANYBODY, "GET", "/healthz?while-warming-up", {}), probed.warming_up()
        yield measured(Visit(For.OWN_GROUP, "POST", "/scan", {"data": routes.PHOTO}))
        for visit in routes.visits(at):
            # The visits after this one give up the seats and delete the group.
            if visit.access is For.KEY and visit.path.startswith("/pictures"):
                yield from map(measured, _heavy_visits(at))
                yield from (measured(last, secret) for secret, last in _last_visits(at))
            yield measured(visit)


def longest_stalls(shown: int = 8, rounds: int = ROUNDS) -> Iterator[str]:
    with fixtures.data_folder() as model:
        at, measured = _store(model), []
        for _ in range(rounds):
            with fixtures.data_folder() as folder:
                measured.append(list(_round(shutil.copytree(model, folder), dict(at))))
    made = [visit for visit, _ in measured[0]]
    assert not routes.unvisited(at["app"], made)
    stalls = sorted(((min(one[n][1] for one in measured), visit) for n, visit in enumerate(made)), key=lambda s: -s[0])
    yield f"{sum(ms >= LIMIT_MS for ms, _ in stalls)} of {len(stalls)} requests stall {LIMIT_MS} ms; the longest:"
    for milliseconds, visit in stalls[:shown]:
        yield f"{milliseconds:5.1f} ms  {visit.method} {visit.path.replace(at['table'], 'LONG')}"
