"""This is a minimal WebDriver client, which taps through a game in WebKitGTK on a virtual screen."""

import json
import os
import subprocess
from contextlib import ExitStack, contextmanager
from http.client import HTTPConnection

from tests.support.phone import BETWEEN_TAPS_MS, EVENT_CLOCK
from tests.support.programs import require
from tests.support.server import free_port, wait_for_port
from tests.support.waiting import wait_until

_VISIBLE = """return [...document.querySelectorAll(arguments[0])]
  .find((e) => e.offsetParent && e.innerText.includes(arguments[1]) && !document.querySelector(".sending")) ?? null"""


class WebKit:
    def __init__(self, port):
        self._port = port
        self._session = ""
        self._session = "/" + self.call("", {"capabilities": {}})["sessionId"]

    def call(self, path, body=None, method="POST"):
        connection = HTTPConnection("127.0.0.1", self._port, timeout=60)
        connection.request(method, f"/session{self._session}{path}", json.dumps(body or {}))
        reply = connection.getresponse()
        value = json.loads(reply.read())["value"]
        connection.close()
        assert reply.status == 200, value
        return value

    def run(self, script, *arguments):
        return self.call("/execute/sync", {"script": script, "args": arguments})

    def find(self, selector, text=""):
        try:
            found = wait_until(lambda: self.run(_VISIBLE, selector, text))
        except AssertionError as error:
            raise AssertionError(
                f"never saw {selector} {text}: {self.run('return document.body.innerText')}"
            ) from error
        return next(iter(found.values()))

    def tap(self, *selectors):
        for selector in selectors:
            self.find(selector)
            # Skipping time keeps two taps from counting as a double tap.
            self.run(f"{EVENT_CLOCK}skipEventTime({BETWEEN_TAPS_MS})")
            self.call(f"/element/{self.find(selector)}/click")


@contextmanager
def webkit():
    xvfb, driver, port = require("Xvfb", "xvfb"), require("WebKitWebDriver", "webkit2gtk-driver"), free_port()
    with ExitStack() as stack:

        def start(command, **options):
            process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL, **options))
            stack.callback(process.terminate)
            return process

        screen = start(
            [xvfb, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1024x900x24"], stdout=subprocess.PIPE
        )
        display = {
            "DISPLAY": f":{int(screen.stdout.readline())}",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            "LANGUAGE": "en",
        }
        start([driver, f"--port={port}", "--host=127.0.0.1"], env={**os.environ, **display})
        wait_for_port(port)
        browser = WebKit(port)
        stack.callback(browser.call, "", method="DELETE")
        yield browser
