"""These tests run the commands from the files in deploy/, without a container engine or systemd."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from tests.support.server import ROOT, JsonTable, Server, run

DOMAIN = "cards.test"
pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.name == "nt", reason="deploy/ is for Linux")]


def lines(name, start):
    text = (ROOT / "deploy" / name).read_text("utf-8").replace("${HERDSTONE_DOMAIN}", DOMAIN)
    return re.findall(rf"^ *{start}(.*)", text, re.MULTILINE)


def test_the_dockerfiles_steps_make_a_server_that_compose_can_start(tmp_path):
    source, installed = tmp_path / "src", tmp_path / "installed"
    source.mkdir()
    for *names, target in map(str.split, lines("Dockerfile", "COPY ")):
        for name in names:
            (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / target)
    (install,) = lines("Dockerfile", "RUN python ")
    # The dependencies are this environment's, so nothing is fetched.
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--no-compile", "--disable-pip-version-check"]
    command = [sys.executable, *shlex.split(install.replace("$EXTRAS", "")), *offline, "--target", installed]
    subprocess.run(command, cwd=source, check=True, capture_output=True)
    shutil.rmtree(source)

    program, *flags = json.loads(*lines("Dockerfile", "ENTRYPOINT ")) + json.loads(*lines("compose.yaml", "command: "))
    env = {"PYTHONPATH": str(installed), "HERDSTONE_PASSWORD": ""}
    # The test's own address and folder are passed last, so they override the deployed flags.
    with Server(tmp_path / "data", program=[installed / "bin" / program, *flags], env=env) as server:
        assert JsonTable.open(server, start=True).damage_by_hand("b", 3)["seats"]["b"]["health"] == 25
        assert server.call("GET", "/static/x/js/table.js")[0] == server.call("GET", "/offline")[0] == 200
        check = json.loads(lines("Dockerfile", "HEALTHCHECK CMD ")[0].replace("8000", str(server.port)))
        subprocess.run([sys.executable, *check[1:]], check=True, env={"no_proxy": "*"})
        assert server.stop() == 0
    assert f"https://{DOMAIN}" in server.log()


def test_the_units_serve_and_make_a_backup_that_restores(tmp_path):
    def commands(unit):
        for line in lines(unit, "ExecStart="):
            here = line.replace("/opt/herdstone/bin/herdstone", f"{sys.executable} {ROOT / 'app.py'}")
            yield shlex.split(here.replace("/var/lib", str(tmp_path)).replace("%%", "%").replace("$$", "$"))

    backups = tmp_path / "herdstone-backups"
    backups.mkdir()
    (backups / "old.db").touch()
    os.utime(backups / "old.db", (0, 0))
    with Server(tmp_path / "herdstone", program=next(commands("herdstone.service"))) as server:
        table = JsonTable.open(server, start=True)
        table.damage_by_hand("b", 3)
        for command in commands("herdstone-backup.service"):
            subprocess.run(command, check=True, capture_output=True)
    (backup,) = backups.iterdir()
    assert run("restore", backup, "--data", tmp_path / "restored").returncode == 0
    with Server(tmp_path / "restored", "--groups") as table.server:
        assert table.state()["seats"]["b"]["health"] == 25
