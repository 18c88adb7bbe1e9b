"""Joining, watching, sharing a phone, and getting a seat back."""

import re
from types import SimpleNamespace

import pytest

from companion.storage import games
from companion.tables import hall, seats
from companion.web.plumbing import addresses
from companion.web.plumbing.site import Settings
from tests.support.server import JsonTable, run

END_TURN = {"type": "end_turn"}


def test_whoever_scans_a_full_table_only_watches(site):
    amber, _, _ = site.seat_two()
    watcher = site.browser()
    watcher.join(amber)
    assert "You are watching" in watcher.reads(watcher.path)
    assert watcher.send(END_TURN).status_code == 403
    assert [watcher.get(f"{watcher.path}/{part}").status_code for part in ("invite", "shelf")] == [403, 403]
    assert amber.record.code not in watcher.get(f"{watcher.path}/seats").text


def test_no_get_changes_anything(site):
    amber, crawler = site.browser(), site.browser()
    amber.open_table()
    key = seats.issue_seat_key(site.db, amber.table_id, "a")
    amber.post("/library/example")
    values = {"table_id": amber.table_id, "code": amber.record.code, "key": key, "piece_id": "a", "rule_id": "deck"}
    writes = site.db.execute("select total_changes()").fetchone()
    for rule in site.app.url_map.iter_rules():
        path = re.sub(r"<(?:[^>]*:)?(\w+)>", lambda name: values.get(name[1], "1"), rule.rule)
        for browser in (amber, crawler):
            reply = browser.get(path, buffered=False)
            assert reply.status_code < 500, path
            reply.close()
    assert site.db.execute("select total_changes()").fetchone() == writes


def test_a_typed_code_forgives_case_and_spaces_and_names_are_remembered(site):
    amber, blue = site.browser(), site.browser()
    amber.open_table(name="  Ola\n")
    blue.post("/join", data={"code": " ".join(amber.record.code.lower()), "name": "Jan"})
    assert [player.name for player in amber.record.players.values()] == ["Ola", "Jan"]
    assert 'value="Jan"' in blue.get("/").text
    assert "Back to your game Ola – Jan" in blue.reads("/")


def test_a_display_holds_no_seat_and_both_phones_scan_it(site):
    laptop, one, two = site.browser(), site.browser(), site.browser()
    laptop.open_table(display="")
    assert laptop.record.code in laptop.reads(f"{laptop.path}/invite")
    one.join(laptop), two.join(laptop)
    assert [seats.own_seat(laptop.record, seats.holder_of(browser.secret)) for browser in (laptop, one, two)] == [
        None,
        "a",
        "b",
    ]


def test_one_phone_logs_for_both_with_no_consent_until_the_opponent_scans_in(site):
    amber, blue = site.browser(), site.browser()
    amber.open_table()
    amber.propose("share_phone", layout="upright")
    amber.do("configure", first="b")
    amber.do("start")
    amber.do("end_turn", {"seat": "b"})
    amber.do("undo", {"seat": "a"})
    amber.propose("set_option", option="free_order", value=True)
    assert site.hall.table(amber.table_id).state.options.free_order
    blue.join(amber)
    assert amber.send(END_TURN, seat="b").status_code == 403
    assert blue.send(END_TURN).status_code == 200


def test_taking_over_a_connected_opponents_seat_needs_their_consent(site):
    amber, blue, table = site.seat_two()
    site.hall.table(table.id).listen(seats.holder_of(blue.secret))
    amber.propose("share_phone", layout="facing")
    assert amber.send({"type": "concede"}, seat="b").status_code == 403
    blue.answer()
    assert "facing" in amber.get(amber.path).text
    blue.do("stop_sharing")
    assert amber.send({"type": "concede"}, seat="b").status_code == 403


def test_a_seat_is_handed_to_a_new_device_and_the_old_one_is_shut_out(site):
    amber, blue, _ = site.seat_two()
    new = site.browser()
    new.join(blue)
    new.post(f"{new.path}/claim", data={"seat": "a"})
    claim = {"type": "hand_over", "claim": blue.record.claim.id, "accept": True}
    assert (new.send(claim).status_code, new.send(END_TURN).status_code) == (403, 403)
    blue.send(claim)
    assert (amber.send(END_TURN).status_code, new.send(END_TURN).status_code) == (403, 200)


def test_the_host_lists_tables_with_links_that_work_once(server):
    table = JsonTable.open(server, start=True)
    old_stream = table.stream("a")
    old_stream.next_state()
    listed = run("tables", "--data", server.folder, "--public-url", "http://cards.test", env=server.env).stdout
    assert table.invite in listed
    path = re.search(r"Amber: http://cards.test(/k/\S+)", listed)[1]
    cookie = {"Cookie": f"device={'n' * 32}"}
    assert [server.call("POST", path, headers=cookie)[0] for _ in range(2)] == [303, 404]
    assert old_stream.next_state() is None
    assert table.send("a", END_TURN)[0] == 403
    table.tokens["a"] = "n" * 32
    assert table.send("a", END_TURN)[0] == 200


def test_tables_that_never_started_are_cleared_and_played_ones_kept(site, monkeypatch):
    idle, played = JsonTable.open(site), JsonTable.open(site, start=True)
    played.do("a", "undo")
    site.hall.clear_unstarted()
    assert idle.state()
    monkeypatch.setattr(hall, "UNSTARTED_HOURS", 0)
    site.hall.clear_unstarted()
    assert site.call("GET", idle.path, token=idle.tokens["a"])[0] == 404
    assert games.table(site.db, played.id)


def adapter(name, address, nice_name=None):
    return SimpleNamespace(name=name, nice_name=nice_name or name, ips=[SimpleNamespace(ip=address, nice_name=name)])


OTHERS = [
    adapter("lo", "127.0.0.1"),
    adapter("docker0", "172.17.0.1"),
    adapter("br-1f2e", "192.168.0.1"),
    adapter("utun3", "10.8.0.2"),
    adapter("tailscale0", "100.101.1.2"),
    adapter("{GUID}", "192.168.56.1", "VirtualBox Host-Only Ethernet Adapter"),
    adapter("eth1", "169.254.3.4"),
    adapter("eth0", ("fe80::1", 0, 2)),
]


@pytest.mark.parametrize(
    "wifi", [adapter("wlp3s0", "10.0.0.7"), adapter("en0", "10.0.0.7"), adapter("{W}", "10.0.0.7", "Intel(R) Wi-Fi 6")]
)
@pytest.mark.parametrize(
    "opened_at", [None, "http://localhost:8000", "http://0.0.0.0:8000", "http://[::1]:8000", "http://172.17.0.1:8000"]
)
def test_the_wifi_address_comes_first(monkeypatch, wifi, opened_at):
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: [*OTHERS, wifi])
    found = addresses.reachable(Settings(), opened_at)
    assert found[0] == "http://10.0.0.7:8000"
    assert "http://10.8.0.2:8000" in found
    assert addresses.reachable(Settings(public_url="https://x.test"), opened_at) == ["https://x.test"]
