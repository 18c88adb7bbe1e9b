"""A public server works behind a proxy that is set up as docs/public-server.md says."""

import pytest

from tests.support import proxies
from tests.support.chromium import HOST
from tests.support.phone import START, button
from tests.support.server import Server, free_port
from tests.support.waiting import wait_until


@pytest.fixture
def url():
    return f"https://{HOST}:{free_port()}"


@pytest.fixture
def server(tmp_path, url):
    flags = ("--groups", "--behind-proxy", "--public-url", url)
    with Server(tmp_path / "data", *flags, env={"HERDSTONE_PASSWORD": "sesame"}) as running:
        yield running


@pytest.mark.parametrize("proxy", [proxies.caddy, proxies.nginx], ids=["caddy", "nginx"])
def test_a_guest_plays_through_the_proxy_and_the_stream_is_not_buffered(phone, server, url, proxy, tmp_path):
    with proxy(tmp_path, int(url.rpartition(":")[2]), server):
        # Chromium takes no service worker from a site whose certificate it doesn't trust.
        host, guest = (phone(ignore_https_errors=True, service_workers="block") for _ in range(2))
        host.go(url).tap(button("New table"))["[type=password]"].fill("sesame")
        code = host.tap(button("Continue")).scan()
        assert code.startswith(f"{url}/j/")
        guest.go(code).tap("form .primary").connected().tap(START, "#a", '[data-by-hand="damage"][value="2"]')
        host.health("a", 26)
        assert all(cookie["secure"] for cookie in host.context.cookies())

        server.kill()
        guest.sees("Not connected", "#offline")
        if proxy is proxies.caddy:
            log = tmp_path / "proxy.log"
            wait_until(lambda: "502" in log.read_text())
            assert host.table_id not in log.read_text()
        server.start()
        guest.connected().tap('[data-by-hand="damage"][value="3"]')
        host.health("a", 23)
