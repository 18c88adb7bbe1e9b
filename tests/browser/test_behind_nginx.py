"""The nginx site in docs/hosting.md, over HTTPS."""

import re
import subprocess
from types import SimpleNamespace

import pytest

from tests.support.chromium import HOST
from tests.support.phone import START, Phone, button
from tests.support.programs import require
from tests.support.server import ROOT, Server, free_port, wait_for_port


@pytest.fixture
def public(tmp_path):
    nginx, openssl, port = require("nginx", "nginx-light"), require("openssl", "openssl"), free_port()
    url = f"https://{HOST}:{port}"
    certificate = ["-keyout", tmp_path / "cards.key", "-out", tmp_path / "cards.pem", "-subj", f"/CN={HOST}"]
    subprocess.run(
        [openssl, "req", "-x509", "-newkey", "rsa:2048", "-nodes", *certificate], check=True, capture_output=True
    )
    with Server(
        tmp_path / "data", "--behind-proxy", "--public-url", url, env={"HERDSTONE_PASSWORD": "sesame"}
    ) as server:
        (site,) = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs" / "hosting.md").read_text("utf-8"), re.DOTALL)
        site = (
            site.replace("443", f"127.0.0.1:{port}")
            .replace(":8000", f":{server.port}")
            .replace("/etc/ssl", str(tmp_path))
        )
        folders = "".join(
            f"{kind}_temp_path {tmp_path};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        config = tmp_path / "nginx.conf"
        config.write_text(
            f"daemon off; master_process off; pid {tmp_path}/pid; events {{}} http {{ {folders} {site} }}"
        )
        with subprocess.Popen([nginx, "-c", config, "-e", tmp_path / "errors"]) as proxy:
            try:
                wait_for_port(port)
                yield SimpleNamespace(port=port, url=url)
            finally:
                proxy.kill()


def test_a_guest_plays_through_the_proxy_and_the_stream_is_not_buffered(browser, public):
    host, guest = (Phone(browser, public, ignore_https_errors=True) for _ in range(2))
    host.go(public.url).tap(button("New table"))["[type=password]"].fill("sesame")
    code = host.tap(button("Continue"), button("New table")).scan()
    assert code.startswith(f"{public.url}/j/")
    guest.go(code).tap(button("Take the seat")).connected().tap(START, "#a", '[data-by-hand="damage"][value="2"]')
    host.health("a", 26)
    assert all(cookie["secure"] for cookie in host.context.cookies())
    assert host.errors + guest.errors == []
    host.context.close(), guest.context.close()
