"""The server refuses cross-site requests, limits guesses, escapes players' text and keeps secrets out of logs."""

import socket
import time

import pytest

from companion.tables.live_table import MAX_STREAMS_A_SEAT
from tests.support.client import Site
from tests.support.game import do, minion, spell
from tests.support.server import JsonTable


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://evil.test"},
        {"Origin": "null"},
        {"Origin": "http://localhost:1"},
        {"Origin": "http://["},
        {"Referer": "http://evil.test/"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_cross_site_requests_are_refused(site, headers):
    browser = site.browser()
    assert [browser.post(path, headers=headers).status_code for path in ("/tables", "/api/tables")] == [403, 403]
    assert browser.post("/tables", headers={"Origin": "http://localhost"}).status_code == 303


def test_the_policy_allows_no_inline_script_and_the_cookie_is_hidden_from_scripts(site):
    reply = site.client.get("/")
    assert reply.headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert "unsafe" not in reply.headers["Content-Security-Policy"]
    assert "HttpOnly" in reply.headers["Set-Cookie"]


def test_players_text_stays_text_everywhere(site):
    hostile = "<img src=x>'\"\r\n\r\nevent: x %(a)s {{7*7}}"
    amber, blue, table = site.seat_two()
    amber.do("rename", name=hostile)
    amber.do("play", {"text": hostile}, card=minion(name=hostile, note=hostile))
    amber.propose("add_house_rule", text=hostile)
    blue.answer()
    amber.do("play", card=spell(do("manual", text=hostile), name=hostile + "!"))
    amber.post("/decks", data={"name": hostile, "names": hostile})
    amber.do("pick_deck", deck=1)
    amber.do("challenge", entry=4)
    parts = ("", "/log", "/pieces/m1", "/pieces/a", "/suggestions", "/challenge", "/may-i?what=m1", "/replay?step=9")
    parts += ("/players", "/options")
    assert "<img" not in amber.get(amber.path + "/menu").text
    for path in (
        "/",
        "/library",
        "/library/1",
        "/decks",
        "/decks/1",
        f"/rules?table={table.id}",
        *(amber.path + part for part in parts),
    ):
        page = amber.get(path).text
        assert "&lt;img" in page, path
        assert "<img" not in page, path
    screen = amber.do("resolve").text
    assert not {"\n", "\r"} & set(screen)


def test_twenty_wrong_codes_a_minute_for_each_address(site, monkeypatch):
    amber, guesser = site.browser(), site.browser()
    amber.open_table()
    right = f"/j/{amber.record.code}"
    assert [guesser.get("/j/AAAAAA").status_code for _ in range(21)] == [404] * 20 + [429]
    assert guesser.get(right).status_code == 429
    assert guesser.get(right, environ_base={"REMOTE_ADDR": "127.0.0.2"}).status_code == 200
    later = time.time() + 61
    monkeypatch.setattr(time, "time", lambda: later)
    assert guesser.get(right).status_code == 200


def test_six_hundred_new_tables_a_minute_whatever_a_header_claims(site):
    made = [site.call("POST", "/api/tables", headers={"X-Forwarded-For": f"127.0.1.{n % 200}"})[0] for n in range(601)]
    assert made == [201] * 600 + [429]


def test_streams_are_limited_and_one_seat_cannot_crowd_out_the_other(server):
    table = JsonTable.open(server)
    streams = [table.stream("a") for _ in range(MAX_STREAMS_A_SEAT + 1)] + [table.stream("b")]
    assert [stream.reply.status for stream in streams] == [200] * MAX_STREAMS_A_SEAT + [429, 200]
    for stream in streams:
        stream.close()


def test_the_password_guards_new_tables_and_the_library_but_not_a_guest(tmp_path):
    site = Site(tmp_path, password="sesame ż")
    host, guest = site.browser(), site.browser()
    for reply in (guest.post("/tables"), guest.get("/library"), guest.get("/library/export.csv"), guest.post("/decks")):
        assert reply.location.startswith("/login")
    assert [site.call("POST", "/api/tables", token=token)[0] for token in (None, "wrong")] == [401, 403]
    assert host.post("/login", data={"password": "wrong"}, follow_redirects=True).status_code == 403
    assert host.post("/login", data={"password": "sesame ż", "next": "//evil.test"}).location == "/"
    host.open_table()
    guest.join(host)
    guest.do("configure", first="b")
    guest.do("start")
    guest.do("play", card=minion(name="Ram"))
    guest.do("correct", {"repair_library": True}, target="m1", set={"card": minion(name="Vandal")})
    assert "Vandal" not in host.reads("/library")
    site.db.close()


def test_secrets_stay_out_of_logs_and_the_database(server):
    table = JsonTable.open(server, start=True)
    server.call("GET", f"/j/{table.invite}")
    with socket.create_connection(("127.0.0.1", server.port)) as raw:
        raw.sendall(f"GET /j/{table.invite} {table.tokens['a']} nonsense\r\n\r\n".encode())
        assert b"400" in raw.recv(100)
    server.stop()
    stored = b"".join(path.read_bytes() for path in server.folder.rglob("*") if path.is_file())
    for token in table.tokens.values():
        assert token not in server.log()
        assert token.encode() not in stored
    assert table.invite not in server.log()
