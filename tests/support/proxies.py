"""These helpers put the documented Caddy or nginx site in front of a test's own server, over HTTPS on loopback."""

import json
import os
import re
import subprocess
from contextlib import contextmanager

from tests.support.chromium import HOST
from tests.support.programs import require
from tests.support.server import ROOT, wait_for_port
from tests.support.waiting import wait_until

_CADDY_KEPT_LOCAL = """
    local_certs
    skip_install_trust
    default_bind 127.0.0.1
    auto_https disable_redirects
    ocsp_stapling off
    servers {
        protocols h1 h2
    }
"""


@contextmanager
def _running(command, port, log, **options):
    with log.open("w") as output, subprocess.Popen(command, stdout=output, stderr=output, **options) as proxy:
        try:
            wait_for_port(port)
            yield
        finally:
            proxy.kill()


def _check_kept_local(config, port):
    apps = config["apps"]
    assert config["admin"]["disabled"]
    assert [site["listen"] for site in apps["http"]["servers"].values()] == [[f"127.0.0.1:{port}"]]
    assert [authority["install_trust"] for authority in apps["pki"]["certificate_authorities"].values()] == [False]
    policies = apps["tls"]["automation"]["policies"]
    assert {issuer["module"] for policy in policies for issuer in policy["issuers"]} == {"internal"}


@contextmanager
def caddy(folder, port, server):
    program, caddyfile, log = require("caddy", "caddy"), folder / "Caddyfile", folder / "proxy.log"
    site = (ROOT / "deploy" / "Caddyfile").read_text("utf-8")
    caddyfile.write_text(site.replace("admin off\n", f"admin off{_CADDY_KEPT_LOCAL}"))
    env = {
        "PATH": os.environ["PATH"],
        **dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(folder)),
        "HERDSTONE_DOMAIN": f"{HOST}:{port}",
        "HERDSTONE_UPSTREAM": f"127.0.0.1:{server.port}",
    }
    adapted = subprocess.run([program, "adapt", "--config", caddyfile], env=env, capture_output=True, check=True)
    _check_kept_local(json.loads(adapted.stdout), port)
    with _running([program, "run", "--config", caddyfile], port, log, env=env):
        wait_until(lambda: "certificate obtained" in log.read_text())
        yield


@contextmanager
def nginx(folder, port, server):
    program, openssl = require("nginx", "nginx-light"), require("openssl", "openssl")
    certificate = ["-keyout", folder / "cards.key", "-out", folder / "cards.pem", "-subj", f"/CN={HOST}"]
    subprocess.run(
        [openssl, "req", "-x509", "-newkey", "rsa:2048", "-nodes", *certificate], check=True, capture_output=True
    )
    (site,) = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs" / "public-server.md").read_text("utf-8"), re.DOTALL)
    site = site.replace(":8000;", f":{server.port};").replace("listen 443", f"listen 127.0.0.1:{port}")
    site = site.replace("/etc/ssl", str(folder))
    folders = "".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    config = folder / "nginx.conf"
    config.write_text(f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ {folders} {site} }}")
    with _running([program, "-c", config, "-e", folder / "errors"], port, folder / "proxy.log"):
        yield
