"""These tests cover the errors that a newcomer meets while installing, and what the nginx site lets through."""

import os
import shutil
import ssl
import subprocess
import sys
from http.client import HTTPSConnection
from types import SimpleNamespace

import pytest

from tests.support import proxies
from tests.support.programs import require
from tests.support.server import ROOT, free_port

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the Makefile and the nginx site are not for Windows")
POSE_AS_OLD = "import sys; sys.version_info = (3, 10, 4); sys.version = '3.10.4 (main)'"


def old_python(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(
        f"#!{sys.executable}\n{POSE_AS_OLD}\nprint('Python 3.10.4') if sys.argv[1] == '-V' else exec(sys.argv[2])\n"
    )
    path.chmod(0o755)
    return path


def make(folder, *arguments):
    for name in ("Makefile", "requirements-scan.txt"):
        shutil.copy(ROOT / name, folder)
    (folder / "requirements.txt").touch()
    env = {"PATH": os.environ["PATH"], "PIP_NO_INDEX": "1", "PIP_CONFIG_FILE": os.devnull}
    return subprocess.run([require("make", "make"), *arguments], cwd=folder, env=env, capture_output=True, text=True)


def test_the_app_names_an_old_python():
    script = f"{POSE_AS_OLD}; exec(open('app.py').read())"
    ended = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert ended.returncode == 1
    assert ended.stderr == "Herdstone Companion needs Python 3.11 or newer, and this is Python 3.10.4.\n"


def test_make_names_an_old_python_before_it_installs_anything(tmp_path):
    ended = make(tmp_path, "run", f"PYTHON={old_python(tmp_path / 'old')}")
    assert ended.returncode
    assert "needs Python 3.11 or newer" in ended.stderr
    assert "3.10.4" in ended.stderr
    assert not (tmp_path / ".venv").exists()


@pytest.mark.slow
def test_make_replaces_a_stale_venv_and_says_when_onnxruntime_has_no_build(tmp_path):
    old_python(tmp_path / ".venv" / "bin" / "python")
    for name in ("bin/pip", "pyvenv.cfg", "runtime"):
        (tmp_path / ".venv" / name).touch()
    ended = make(tmp_path, "scan", f"PYTHON={sys.executable}")
    assert ended.returncode
    assert f"no build of it for Python {sys.version.split()[0]}" in ended.stderr


def test_nginx_logs_no_path_while_the_app_is_down(tmp_path):
    port = free_port()
    with proxies.nginx(tmp_path, port, SimpleNamespace(port=free_port())):
        trust = ssl.create_default_context(cafile=tmp_path / "cards.pem")
        trust.check_hostname = False
        connection = HTTPSConnection("127.0.0.1", port, context=trust, timeout=60)
        connection.request("GET", "/j/ACDEFG")
        assert connection.getresponse().status == 502
        connection.close()
    assert "ACDEFG" not in (tmp_path / "errors").read_text() + (tmp_path / "proxy.log").read_text()


@pytest.mark.slow
def test_nginx_leaves_the_size_of_a_groups_file_to_the_app(server, tmp_path):
    port = free_port()
    head = b'--edge\r\nContent-Disposition: form-data; name="file"; filename="group.herdstone"\r\n\r\n'
    body = head + bytes(70 * 2**20) + b"\r\n--edge--\r\n"
    with proxies.nginx(tmp_path, port, server):
        trust = ssl.create_default_context(cafile=tmp_path / "cards.pem")
        trust.check_hostname = False
        connection = HTTPSConnection("127.0.0.1", port, context=trust, timeout=60)
        connection.request("POST", "/groups/import", body, {"Content-Type": "multipart/form-data; boundary=edge"})
        reply = connection.getresponse()
        page = reply.read().decode()
        connection.close()
    # The app has read the file, and found that it holds no group.
    assert reply.status == 400, page
    assert "Herdstone" in page
