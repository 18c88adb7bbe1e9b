"""No confirmed move is lost to a kill, a power cut, a full disk, a stalled listener or simultaneous taps."""

import shutil
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import gevent

from companion.host import database_upkeep
from tests.support.client import Site
from tests.support.game import minion
from tests.support.server import JsonTable


def test_a_confirmed_move_survives_a_kill(server):
    table = JsonTable.open(server, start=True)
    for _ in range(3):
        confirmed = [table.damage_by_hand("b") for _ in range(3)][-1]
        server.kill()
        server.start()
        assert table.state() == confirmed


def test_a_power_cut_at_any_byte_of_the_wal_leaves_a_whole_earlier_game(site, table, tmp_path):
    wal = Path(f"{site.db.path}-wal")
    synced = [(wal.stat().st_size, table.state())]
    for _ in range(6):
        state = table.damage_by_hand("b")
        synced.append((wal.stat().st_size, state))
    for cut in range(synced[0][0], synced[-1][0] + 1, 3001):
        folder = tmp_path / str(cut)
        folder.mkdir()
        shutil.copy(site.db.path, folder)
        (folder / wal.name).write_bytes(wal.read_bytes()[:cut] + b"\xa5" * 5000)
        after = Site(folder)
        assert JsonTable(after, table.id, table.tokens).state() == [state for size, state in synced if size <= cut][-1]
        after.db.close()


def test_a_commit_waits_for_the_disk(site):
    full = 2
    assert [site.db.execute(f"pragma {name}").fetchone()[0] for name in ("synchronous", "fullfsync")] == [full, 1]


def test_the_wal_is_checkpointed_into_the_file(site, table, monkeypatch):
    monkeypatch.setattr(database_upkeep, "CHECKPOINT_EVERY", 0.01)
    assert table.id.encode() not in site.db.path.read_bytes()
    task = gevent.spawn(database_upkeep.keep_checkpointed, site.db)
    with gevent.Timeout(15):
        while table.id.encode() not in site.db.path.read_bytes():
            gevent.sleep(0.02)
    assert table.damage_by_hand("b")["seats"]["b"]["health"] == 27
    task.kill()


def test_a_full_disk_refuses_the_move_and_leaves_the_game_whole(site, table):
    site.db.execute("pragma max_page_count = 1")
    move = {"type": "effect", "effect": {"do": "summon", "card": minion(note="x" * 1000), "count": 7}}
    before = table.state()
    status, reply = table.send("a", move, id="retried")
    assert (status, reply["error"], "disk is full" in reply["message"]) == (503, "storage", True)
    assert table.state() == before
    site.db.execute("pragma max_page_count = 100000")
    assert len(table.send("a", move, id="retried")[1]["seats"]["a"]["minions"]) == 7


def test_a_stalled_listener_holds_up_nobody(server):
    table = JsonTable.open(server, start=True)
    for seat in "ab":
        table.summon(seat, 1, 1, 7, name="ż" * 80)
    with socket.socket() as stalled:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stalled.connect(("127.0.0.1", server.port))
        stalled.sendall(f"GET /t/{table.id}/stream HTTP/1.1\r\nHost: x\r\n\r\n".encode())
        healthy = table.stream("b")
        healthy.next_state()
        for _ in range(400):
            assert table.damage_by_hand("a", 0) == healthy.next_state()
        healthy.close()


def race(table, moves):
    seq, ready = table.state()["seq"], threading.Barrier(2)

    def send(seat_and_move):
        ready.wait()
        return table.send(*seat_and_move, seq=seq)[0]

    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(send, moves))


def test_two_hundred_races_each_land_once_or_are_refused(server):
    table = JsonTable.open(server, start=True)
    streams = [table.stream(seat) for seat in "ab"]
    for stream in streams:
        stream.next_state()
    for number in range(200):
        before = table.state()
        statuses = race(
            table, [(seat, {"type": "correct", "target": seat, "set": {"deck": 100 + number}}) for seat in "ab"]
        )
        after = table.state()
        assert (sorted(statuses), after["seq"]) == ([200, 409], before["seq"] + 1)
        assert [after["seats"][seat]["deck"] == 100 + number for seat in "ab"] == [status == 200 for status in statuses]
        assert [stream.next_state() for stream in streams] == [after, after]


def test_two_simultaneous_undos_take_back_one_step(server):
    table = JsonTable.open(server, start=True)
    table.damage_by_hand("b"), table.damage_by_hand("b")
    assert sorted(race(table, [("a", {"type": "undo"})] * 2)) == [200, 409]
    assert table.state()["seats"]["b"]["health"] == 27
