"""The program starts and stops cleanly, and says in one line why it can't start."""

import io
import os
import socket
import subprocess
import sys
import zipfile

import pytest
import zxingcpp
from PIL import Image

from companion.web.common import qr
from tests.support.server import ROOT, JsonTable, Server, free_port, run

HALF_BLOCKS = {"█": (255, 255), "▀": (255, 0), "▄": (0, 255), " ": (0, 0), "\xa0": (0, 0)}


def decode_terminal(text):
    rows = [line for line in text.splitlines() if "█" in line or "▀" in line]
    image = Image.new("L", (len(rows[0]), len(rows) * 2))
    image.putdata([HALF_BLOCKS[char][half] for row in rows for half in (0, 1) for char in row])
    return zxingcpp.read_barcode(image.resize((image.width * 6, image.height * 6), Image.NEAREST)).text


def test_it_prints_its_address_as_a_qr_code_and_stops_at_once_with_streams_open(tmp_path):
    with Server(tmp_path / "data", "--public-url", "https://cards.test/") as server:
        stream = JsonTable.open(server).stream("a")
        assert server.stop() == 0 or os.name == "nt"
        stream.close()
    assert decode_terminal(server.log()) == "https://cards.test"
    assert "Traceback" not in server.log()


def test_the_qr_code_prints_under_a_legacy_code_page(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252"))
    assert qr.for_terminal("http://192.168.1.5:8000").isascii()


def serve(port, folder):
    done = run("--host", "127.0.0.1", "--port", port, "--data", folder)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    return done.stderr


def test_a_busy_port_gets_one_clear_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        assert "already in use" in serve(busy.getsockname()[1], tmp_path)


def test_an_unwritable_folder_gets_one_clear_line(tmp_path):
    (tmp_path / "file").touch()
    assert "Can't write to the data folder" in serve(free_port(), tmp_path / "file" / "data")


def test_a_second_server_is_kept_out_of_the_folder(server):
    assert "Another server" in serve(free_port(), server.folder)


@pytest.mark.parametrize("arguments", [("--port", "70000"), ("--public-url", "cards.test"), ("cards",)])
def test_bad_arguments_are_refused(arguments):
    assert run(*arguments).returncode == 2


def test_installed_from_a_wheel_it_runs_from_any_folder(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")
    (metadata,) = (tmp_path / "installed").glob("*.dist-info")
    assert "herdstone = companion.cli:main" in (metadata / "entry_points.txt").read_text()
    assert "requires-dist: gevent" in (metadata / "METADATA").read_text("utf-8").lower()
    program = [sys.executable, "-c", "from companion.cli import main; main()"]
    with Server(tmp_path / "data", env={"PYTHONPATH": str(tmp_path / "installed")}, program=program) as server:
        assert "Nowy stół" in server.call("GET", "/?lang=pl")[1]
        assert ".minion" in server.call("GET", "/static/x/css/shared.css")[1]
        assert server.call("GET", "/api/rules?q=taunt")[1]["results"][0]["rule"] == "intercept"
        assert server.call("POST", "/library/example")[0] == 303
