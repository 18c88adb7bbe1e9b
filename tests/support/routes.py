"""This module lists a valid request for every route and method, and who may make it. A new route needs a line here."""

import io
import json
import uuid
from enum import Enum
from typing import Any, NamedTuple
from urllib.parse import urlencode

import msgspec

from companion.engine.cards import Card
from companion.library.files import importing
from companion.library.files.reading import FileCard
from companion.scan import pictures
from companion.scan.reader_messages import Reading
from companion.storage import stored_cards, stored_versions
from companion.tables.seating import seats
from companion.tutorial.positions import positions
from companion.web.common import assets
from tests.scan.support import file_of
from tests.support.game import damage, do, minion


class For(Enum):
    ANYBODY = "anybody; it shows nothing of any group"
    OWN_GROUP = "anybody, within their own group"
    KEY = "whoever has the secret in its address or token"
    ONLOOKERS = "whoever has the table's address"
    SEATS = "the table's players, guests too"
    MEMBERS = "the members of the group that its address names"


class Visit(NamedTuple):
    access: For
    method: str
    path: str
    body: dict[str, Any]  # These are keyword arguments for Flask's test client.


PHOTO = file_of()
CARD_FORM = {"name": "Gale", "cost": "2", "text": "Deal 3 damage."}


def readings(count):
    """Return what the card reader's process would report."""
    picture = pictures.from_file(PHOTO)
    return [Reading(f"Ibex {n}", 3, 2, 4, "Charge.", "", (), picture.whole, picture) for n in range(count)]


def upload(data, name):
    return {"data": {"file": (io.BytesIO(data), name)}}


def command(kind, **fields):
    return {"json": {"id": uuid.uuid4().hex, "move": {"type": kind, **fields}}}


def prepare(member, guest):
    """Add two minions, a challenge and a proposed amendment to the member's table, and return the ids to visit."""
    site, table = member.site, member.site.registry.table(member.table_id)
    member.do("correct", target="a", set={"crystals": 7, "ready": 7})
    member.do("play", card=minion(1, 9, keywords=["charge"]))
    played, piece = table.last.seq, table.state.sides["a"].minions[-1].id
    member.do("play", card=minion(2, 9))
    guest.propose("amend", entry=played, move={"type": "play", "card": minion(2, 8)})
    guest.do("challenge", entry=played)
    with site.app.test_request_context():
        asset = assets.url("js/home.js")
    db = site.db.within(table.record.group)
    for cost in (1, 2):
        importing.store(db, [FileCard(Card(name="Drizzle", kind="spell", cost=cost), "")])
    versioned = stored_cards.by_key(db, "@drizzle").id
    return {
        "versioned": versioned,
        "version": stored_versions.of_card(db, versioned)[0].id,
        "change": stored_versions.changes(db, 1)[0].id,
        "table": table.id,
        "code": table.record.code,
        "entry": played,
        "piece": piece,
        "proposal": table.record.proposal.id,
        "guest": seats.device_id_of(guest.secret)[:12],
        "seat_key": seats.issue_seat_key(site.db, table.id, "a"),
        "asset": asset,
    }


def visits(at):
    """Yield a request for every route, in an order in which each succeeds for a member.

    `at` holds the ids for the paths. It is read lazily, so the caller can add an id from an earlier reply.
    """

    def get(access, *paths):
        return (Visit(access, "GET", path.format_map(at), {}) for path in paths)

    def post(access, path, **body):
        return Visit(access, "POST", path.format_map(at), body)

    def on_table(*parts):
        return ("/t/{table}" + part for part in parts)

    yield from get(For.ANYBODY, "/healthz", "{asset}", "/manifest.webmanifest", "/service-worker.js", "/offline")
    yield from get(For.ANYBODY, "/rules", "/rules/overview", "/rules/hearthstone", "/rules/setup", "/login", "/count")
    yield from get(For.ANYBODY, "/rules/results?q=can+a+frozen+minion+attack", "/api/rules?q=czy+tarcza+chroni")
    yield from get(For.ANYBODY, "/rules/show?q=can+a+frozen+minion+attack")
    yield from get(For.OWN_GROUP, "/rules?q=can+{card_name}+attack", "/api/rules?q={card_name}")
    yield from get(
        For.ONLOOKERS, "/rules/results?table={table}&q={card_name}", "/api/rules?table={table}&q={card_name}"
    )
    yield post(For.ANYBODY, "/learn")
    yield from get(For.ANYBODY, "/learn", "/learn/decks")
    yield from get(
        For.ANYBODY, *("/learn/table" + part for part in ("", "/stream", "/suggestions", "/pieces/a", "/menu"))
    )
    first_card = msgspec.to_builtins(positions("en")[0].wanted)
    yield post(For.ANYBODY, "/learn/table/aims", json=first_card)
    yield post(For.ANYBODY, "/learn/table/moves", json={"id": "stale", "seq": 0, "move": first_card})
    yield post(For.ANYBODY, "/login")
    yield post(For.ANYBODY, "/language", data={"language": "en"})
    yield post(For.ANYBODY, "/api/tables", json={})

    yield from get(
        For.ONLOOKERS, "/rules?table={table}&q=goats", *on_table("", "/stream", "/menu", "/seats", "/chores")
    )
    yield from get(For.ONLOOKERS, *on_table("/log", "/log/{entry}", "/challenge", "/proposals", "/may-i?what={piece}"))
    yield from get(
        For.ONLOOKERS, *on_table("/pieces/a", "/pieces/{piece}", "/replay?step=3", "/game.txt", "/game.json")
    )
    side = {"health": 20, "crystals": 1, "ready": 1}
    count = {"to": "take_count", "since": 0, "turn": 1, "a": side, "b": side}
    yield from get(For.ONLOOKERS, *on_table("/count?" + urlencode({"terms": json.dumps(count)})))
    yield post(For.ONLOOKERS, "/t/{table}/seat-request?withdraw")
    yield post(For.ONLOOKERS, "/t/{table}/takeover")
    yield post(For.ONLOOKERS, "/t/{table}/takeover/answer")
    yield post(For.ONLOOKERS, "/t/{table}/remove", data={"undo": ""})
    yield from get(
        For.SEATS, *on_table("/suggestions", "/suggestions?q=a", "/keys", "/invite", "/proposals/{proposal}")
    )
    yield from get(For.SEATS, *on_table("/players", "/options", "/pick-deck"))
    yield from get(For.SEATS, *on_table("/log/{entry}/amend", "/log/{entry}/amended?strike"))
    yield post(For.SEATS, "/t/{table}/draft", data={"cost": "1", "attack": "1", "health": "1", "name": "Gale"})
    by_hand = {"type": "effect", "effect": damage(1)}
    yield post(For.SEATS, "/t/{table}/aims", json=by_hand)
    yield post(For.SEATS, "/t/{table}/moves", **command("effect", effect=do("heal", "any", amount=1), target="a"))
    yield post(For.SEATS, "/t/{table}/camera", data=PHOTO)
    yield from get(For.SEATS, "/t/{table}/camera/{shot}", "/api/tables/{table}", "/api/tables/{table}/events")
    yield post(For.SEATS, "/api/tables/{table}/moves", **command("rename", name="Player"))
    yield post(For.SEATS, "/t/{table}/admission/ask")

    yield from get(For.ANYBODY, "/no-cookies")
    yield from get(For.OWN_GROUP, "/", "/?all", "/group", "/groups", "/groups/import", "/decks", "/scan")
    yield from get(For.OWN_GROUP, "/library", "/library?q=a", "/library/new", "/library/import", "/library/print")
    yield from get(For.OWN_GROUP, "/library/export.csv", "/library/reread", "/library?gone={card}")
    yield post(For.OWN_GROUP, "/library/reading", data={**CARD_FORM, "id": at["card"]})
    yield post(For.OWN_GROUP, "/library/new", data=CARD_FORM)
    yield post(For.OWN_GROUP, "/library/import", **upload(b"name,cost\nHail,1", "cards.csv"))
    yield post(For.OWN_GROUP, "/library/reread", data={"card": at["card"], "rest": ""})
    yield post(For.OWN_GROUP, "/library/imports/close", data={"total": 1})
    yield post(For.OWN_GROUP, "/library/example")
    yield post(For.OWN_GROUP, "/decks", data={"name": "Pasted", "names": "Gale"})
    yield post(For.OWN_GROUP, "/pictures", data=PHOTO)
    yield post(For.OWN_GROUP, "/scan", data=PHOTO)
    yield post(For.OWN_GROUP, "/tables")

    yield from get(For.MEMBERS, "/scan/{scan}", "/scan/{scan}/cards/0")
    yield post(For.MEMBERS, "/scan/{scan}/cards/0")
    yield post(For.MEMBERS, "/scan/{scan}")
    yield post(For.MEMBERS, "/scan/{spare_scan}/files", data=PHOTO)
    yield post(For.MEMBERS, "/scan/{spare_scan}/discard")
    yield post(For.MEMBERS, "/scan/for/{card}", data=PHOTO)
    yield from get(For.MEMBERS, "/library/{card}", "/library/{card}/print", "/library/{card}/merge", "/decks/{deck}")
    yield from get(For.MEMBERS, "/library/{card}/merge?into={twin}", "/decks/{deck}/print", "/t/{table}/unnamed")
    yield from get(For.MEMBERS, *("/groups/{group}" + part for part in ("", "/cards", "/decks", "/phones", "/delete")))
    yield from get(For.MEMBERS, "/groups/{group}/export")
    yield post(For.MEMBERS, "/library/{card}", data={"name": "Renamed", "cost": "1", "attack": "1", "health": "1"})
    yield from get(For.OWN_GROUP, "/library/changes")
    yield from get(For.MEMBERS, "/library/{versioned}/versions", "/library/changes/{change}")
    yield post(For.MEMBERS, "/library/{versioned}/versions", data={"version": at["version"]})
    yield post(For.MEMBERS, "/library/changes/{change}")
    yield post(For.MEMBERS, "/library/{card}/remove")
    yield post(For.MEMBERS, "/library/{card}/restore")
    yield post(For.MEMBERS, "/library/{card}/merge", data={"into": at["twin"]})
    yield post(For.MEMBERS, "/library/{card}/reading", data=CARD_FORM)
    yield post(For.MEMBERS, "/decks/{deck}", data={"name": "Renamed", "add": at["twin"]})
    yield post(For.MEMBERS, "/decks/{deck}/delete")
    yield post(For.MEMBERS, "/decks/{deck}/restore")
    yield post(For.MEMBERS, "/t/{table}/unnamed")
    yield post(For.MEMBERS, "/t/{table}/deck", data={"seat": "a"})
    yield post(For.MEMBERS, "/t/{table}/admission/admit?guest={guest}")

    yield from get(For.KEY, "/pictures/{picture}", "/j/{code}", "/k/{seat_key}", "/g/{key}")
    yield post(For.KEY, "/g/{key}")
    yield post(For.KEY, "/k/{seat_key}")
    yield post(For.KEY, "/j/{code}")
    yield post(For.KEY, "/join", data={"code": at["code"]}, follow_redirects=True)
    yield post(For.KEY, "/api/tables/{open_table}/join", json={"invite": at["open_code"]})

    yield post(For.OWN_GROUP, "/groups/import", **upload(at["file"], "group.herdstone"))
    yield post(For.OWN_GROUP, "/groups/recover")
    yield post(For.OWN_GROUP, "/groups", data={"name": "Another"})
    for part in ("choose", "name", "link/kept", "link", "phones/{phone}/remove", "delete"):
        yield post(For.MEMBERS, "/groups/{group}/" + part)


def unvisited(app, made):
    """Return the routes and methods of the URL map that none of these visits reaches."""
    urls = app.url_map.bind("localhost")
    reached = {(urls.match(one.path.split("?")[0], one.method, return_rule=True)[0].rule, one.method) for one in made}
    every = {(rule.rule, method) for rule in app.url_map.iter_rules() for method in rule.methods - {"HEAD", "OPTIONS"}}
    return sorted(every - reached)
