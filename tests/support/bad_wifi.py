"""This loopback relay to the test's own server can lose replies and streams, as Wi-Fi does."""

import socket
import threading
from contextlib import suppress


class BadWifi:
    def __init__(self, server):
        self._server = server
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.call = server.call
        self.replies_to_lose = 0
        self.streams_to_lose = 0
        self._links = []
        threading.Thread(target=self._accept, daemon=True).start()

    def silence_streams(self):
        """Leave the streams open but let nothing through, which is how a sleeping phone's stream dies."""
        for link in self._links:
            link["silent"] = link["stream"]

    def close(self):
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                phone, _ = self._listener.accept()
                threading.Thread(target=self._relay, args=(phone,), daemon=True).start()

    def _relay(self, phone):
        link = {"stream": False, "silent": False, "lose": False}
        self._links.append(link)
        with phone, suppress(OSError), socket.create_connection(("127.0.0.1", self._server.port)) as host:
            threading.Thread(target=self._replies, args=(host, phone, link), daemon=True).start()
            while data := phone.recv(65536):
                link["stream"] = b"/stream?" in data[:80]
                if self.streams_to_lose and link["stream"]:
                    self.streams_to_lose -= 1
                    link["silent"] = True
                if self.replies_to_lose and b"/moves" in data[:80]:
                    self.replies_to_lose -= 1
                    link["lose"] = True
                host.sendall(data)
            host.shutdown(socket.SHUT_RDWR)

    def _replies(self, host, phone, link):
        with suppress(OSError):
            while data := host.recv(65536):
                if not link["silent"] and not link["lose"]:
                    phone.sendall(data)
            if not link["silent"]:
                phone.shutdown(socket.SHUT_RDWR)
