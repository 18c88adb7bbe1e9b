"""These tests cover joining, watching, sharing a phone and getting a seat back."""

import re
from types import SimpleNamespace

import pytest

from companion.storage import stored_games
from companion.tables import registry
from companion.tables.seating import seats, takeovers
from companion.web.common import addresses
from companion.web.common.site import Settings
from tests.support.client import Site, words
from tests.support.game import MANUAL, do, summon
from tests.support.server import JsonTable, run

END_TURN = {"type": "end_turn"}


def ask_for(browser, host, seat):
    assert "Who is joining?" in browser.post("/join", data={"code": host.record.code}, follow_redirects=True).text
    browser.table_id = host.table_id
    browser.post(f"{browser.path}/seat-request", data={"seat": seat, "name": "Ewa"})


def seat_of(browser):
    return seats.own_seat(browser.record, seats.device_id_of(browser.secret))


def logging_for_both(site):
    amber = site.browser()
    amber.open_table(name="Ola")
    amber.propose("share_phone", layout="upright")
    amber.do("rename", {"seat": "b"}, name="Jan")
    amber.do("start")
    return amber


def test_whoever_scans_a_full_table_only_watches(site):
    amber, _, _ = site.seat_two()
    watcher = site.browser()
    watcher.join(amber)
    assert "You are watching" in watcher.reads(watcher.path)
    assert watcher.send(END_TURN).status_code == 403
    assert [watcher.get(f"{watcher.path}/{part}").status_code for part in ("invite", "suggestions")] == [403, 403]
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
    offer = blue.post("/join", data={"code": " ".join(amber.record.code.lower()), "name": "Jan"}).location
    assert 'value="Jan"' in blue.get(offer).text
    blue.post(offer, data={"name": "Jan"})
    assert [player.name for player in amber.record.players.values()] == ["Ola", "Jan"]
    assert 'value="Jan"' in blue.get("/").text
    assert "Back to your game Ola – Jan" in blue.reads("/")


def test_a_display_holds_no_seat_and_both_phones_scan_it(site):
    laptop, one, two = site.browser(), site.browser(), site.browser()
    laptop.open_table(display="")
    assert laptop.record.code in laptop.reads(f"{laptop.path}/invite")
    one.join(laptop), two.join(laptop)
    assert [seats.own_seat(laptop.record, seats.device_id_of(browser.secret)) for browser in (laptop, one, two)] == [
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
    assert site.registry.table(amber.table_id).state.options.free_order
    ask_for(blue, amber, "b")
    amber.do("hand_over", claim=amber.record.seat_request.id, accept=True)
    assert amber.send(END_TURN, seat="b").status_code == 403
    assert blue.send(END_TURN).status_code == 200


def test_taking_over_a_connected_opponents_seat_needs_their_consent(site):
    amber, blue, table = site.seat_two()
    site.registry.table(table.id).listen(seats.device_id_of(blue.secret))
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
    new.post(f"{new.path}/seat-request", data={"seat": "a"})
    hand_over = {"type": "hand_over", "claim": blue.record.seat_request.id, "accept": True}
    assert (new.send(hand_over).status_code, new.send(END_TURN).status_code) == (403, 403)
    blue.send(hand_over)
    assert (amber.send(END_TURN).status_code, new.send(END_TURN).status_code) == (403, 200)


def test_an_onlooker_with_the_code_takes_no_seat_unasked_and_hears_the_answer(site, monkeypatch):
    monkeypatch.setattr(takeovers, "UNANSWERED_SECONDS", 0)
    amber, onlooker = logging_for_both(site), site.browser()
    site.registry.table(amber.table_id).listen(seats.device_id_of(amber.secret))
    ask_for(onlooker, amber, "b")
    assert onlooker.post(f"{amber.path}/takeover").status_code == 403
    amber.do("hand_over", claim=amber.record.seat_request.id, accept=False)
    assert (seat_of(onlooker), amber.record.players["b"].name) == (None, "Jan")
    assert "Your request for the seat was declined." in onlooker.reads(amber.path)


def test_a_lost_phones_owner_gets_their_own_seat_and_a_sleeping_one_can_undo_that(site, monkeypatch):
    amber, new = logging_for_both(site), site.browser()
    ask_for(new, amber, "a")
    assert new.post(f"{new.path}/takeover").status_code == 409
    monkeypatch.setattr(takeovers, "UNANSWERED_SECONDS", 0)
    new.post(f"{new.path}/takeover")
    new.do("concede", {"seat": "b"})
    assert (seat_of(new), new.record.players["a"].name) == ("a", "Ola")
    assert " Won " in new.reads("/")
    assert "Another phone has taken the seat “Ola”" in amber.reads(amber.path)
    assert f'primary" hx-post="{amber.path}/takeover/answer?reverse"' in amber.get(amber.path).text
    assert new.post(f"{new.path}/takeover/answer?reverse").status_code == 409
    amber.post(f"{amber.path}/takeover/answer?reverse")
    assert (seat_of(amber), seat_of(new)) == ("a", None)


def test_an_overtaken_request_for_a_seat_says_so(site):
    amber, _, _ = site.seat_two()
    first, second = site.browser(), site.browser()
    for browser in (first, second):
        browser.join(amber)
        browser.post(f"{amber.path}/seat-request", data={"seat": "b"})
    amber.do("hand_over", claim=amber.record.seat_request.id, accept=True)
    assert "was overtaken" in first.reads(amber.path)


def test_a_seat_can_be_left_taken_by_a_watcher_swapped_and_given_by_the_host(site):
    amber, blue, _ = site.seat_two()
    blue.do("leave_seat")
    assert "A seat is free" in blue.reads(blue.path)
    blue.post(f"{blue.path}/seat-request", data={"seat": "b"})
    blue.propose("swap_seats")
    assert (seat_of(amber), seat_of(blue)) == ("a", "b")
    amber.answer()
    assert (seat_of(amber), seat_of(blue)) == ("b", "a")
    amber.post(f"/k/{seats.issue_seat_key(site.db, amber.table_id, 'a')}")
    assert (seat_of(amber), amber.record.players["b"].device_id) == ("a", None)


def test_nobody_concedes_or_closes_the_game_for_a_sleeping_phone(site):
    amber, blue, table = site.seat_two()
    amber.propose("share_phone", layout="upright")
    assert amber.send({"type": "concede"}, seat="b").status_code == 403
    amber.do("correct", target="b", set={"health": 0})
    for seat in "ab":
        amber.do("propose", {"seat": seat}, terms={"to": "rematch"})
    accept = {"type": "answer", "proposal": amber.record.proposal.id, "accept": True}
    assert (amber.send(accept, seat="b").status_code, amber.record.rematch) == (403, None)
    blue.propose("rewind", before=table.state()["seq"])
    assert table.state()["phase"] == "playing"


def test_a_guest_alone_opens_no_rematch_without_the_password(tmp_path):
    site = Site(tmp_path, password="sesame")
    host, guest = site.browser(), site.browser()
    host.post("/login", data={"password": "sesame"})
    host.open_table()
    guest.join(host)
    host.do("leave_seat")
    guest.propose("share_phone", layout="upright")
    guest.do("start")
    guest.do("concede")
    assert guest.send({"type": "propose", "terms": {"to": "rematch"}}).status_code == 403
    site.db.close()


def test_the_watcher_past_the_limit_is_told_it(site):
    amber, _, _ = site.seat_two()
    for number in range(48):
        site.registry.table(amber.table_id).listen(f"watcher {number}")
    reply = site.browser().get(f"{amber.path}/stream", headers={"HX-Request": "true"})
    assert (reply.status_code, "already has 48 watchers" in reply.text) == (429, True)


def test_a_mistyped_code_keeps_the_form(site):
    reply = site.browser().post("/join", data={"code": "ACD3X", "name": "Jan"}, follow_redirects=True)
    assert reply.request.method == "GET"
    assert (reply.status_code, 'value="ACD3X"' in reply.text, 'value="Jan"' in reply.text) == (404, True, True)
    assert "No table has that code" in words(reply.text)


def test_a_removed_game_comes_back_on_rejoining(site):
    amber, _, _ = site.seat_two()
    amber.post(f"{amber.path}/remove")
    assert "Amber – Blue" not in amber.reads("/")
    assert "Joining puts it back" in amber.reads(f"/j/{amber.record.code}")
    amber.join(amber)
    assert "Amber – Blue" in amber.reads("/")


@pytest.mark.parametrize("restarted", [False, True])
def test_a_rematch_that_was_cleared_can_be_asked_for_again(site, monkeypatch, restarted):
    amber, blue, _ = site.seat_two()
    amber.do("concede")
    for browser in (amber, blue):
        browser.propose("rematch")
    monkeypatch.setattr(registry, "UNSTARTED_HOURS", 0)
    site.registry.clear_unstarted()
    if restarted:
        site.registry.forget([amber.table_id])
    assert "To the rematch" not in amber.reads(amber.path)
    for browser in (amber, blue):
        browser.propose("rematch")
    assert "Before the game" in amber.reads(f"/t/{amber.record.rematch}")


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
    site.registry.clear_unstarted()
    assert idle.state()
    monkeypatch.setattr(registry, "UNSTARTED_HOURS", 0)
    site.registry.clear_unstarted()
    assert site.call("GET", idle.path, token=idle.tokens["a"])[0] == 404
    assert stored_games.table(site.db, played.id)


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


def test_one_phone_logs_a_challenge_and_an_answer_for_whoever_they_are(site):
    amber = logging_for_both(site)
    live = site.registry.table(amber.table_id)
    amber.do("effect", {"seat": "b"}, effect=summon(deathrattle=[MANUAL]))
    amber.do("effect", {"seat": "a"}, effect=do("destroy", "minion"), target="m1")
    killed = live.last.seq
    amber.do("resolve", {"seat": "a"})
    assert live.last.seat == "b"
    amber.do("challenge", {"seat": "a"}, entry=killed)
    assert amber.record.challenge.by == "b"


def test_the_proposal_of_one_who_leaves_is_withdrawn_with_a_notice(site):
    amber, blue, _ = site.seat_two()
    blue.propose("add_house_rule", text="Goats never lie")
    blue.do("leave_seat")
    assert [(notice.to, notice.ending) for notice in amber.record.notices] == [("a", "seat_left"), ("a", "withdrawn")]
