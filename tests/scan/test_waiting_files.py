"""Devices, groups and tables each get a fair share of the scan queue."""

import pytest

from companion.problems import OverLimit
from companion.scan import queue, waiting_files
from companion.scan.unsaved_scans import Scan
from tests.scan.support import file_of


def send(queue, device_id, group, address, *, at_table=False, data=b""):
    file = waiting_files.WaitingFile(None, Scan(device_id, group, at_table=at_table), data, address)
    queue.require_room(file)
    queue.add(file)


@pytest.mark.parametrize(
    ("sender", "share"),
    [
        (lambda n: ("one", n, str(n)), 4),
        (lambda n: (str(n), 1, str(n)), 6),
        (lambda n: (str(n), n, "one"), 6),
        (lambda n: (str(n), n, str(n)), 8),
    ],
    ids=["browser", "group", "address", "everybody"],
)
def test_each_sender_has_a_share_and_tables_keep_their_places(sender, share):
    queue = waiting_files.WaitingFiles()
    for number in range(share):
        send(queue, *sender(number))
    with pytest.raises(OverLimit):
        send(queue, *sender(share))
    send(queue, *sender(0), at_table=True)
    assert queue.take().scan.at_table


def test_browsers_take_turns():
    queue = waiting_files.WaitingFiles()
    for device_id in "aaaabbc":
        send(queue, device_id, ord(device_id), device_id)
    assert "".join(file.scan.device_id for file in iter(queue.take, None)) == "abcabaa"


def test_the_largest_file_takes_a_browsers_whole_share():
    queue = waiting_files.WaitingFiles()
    send(queue, "a", 1, "a", data=bytes(25 * 2**20))
    with pytest.raises(OverLimit):
        send(queue, "a", 1, "a")


def test_reviews_use_up_neither_a_tables_places_nor_its_hour(site, reader, monkeypatch):
    monkeypatch.setattr(queue, "SCANS_AN_HOUR", 5)
    amber, _, _ = site.seat_two()
    reader.may_finish.clear()
    for _ in range(5):
        reader.sends(amber)
    assert amber.post("/scan", data=file_of()).status_code == 429
    assert amber.post(f"{amber.path}/camera", data=file_of()).status_code == 202
    reader.may_finish.set()
