"""A relay to loopback ports that can be blocked."""

import random
import socket
import socketserver
import threading
from contextlib import suppress
from urllib.parse import urlsplit


class Valve(socketserver.ThreadingTCPServer):
    """While `blocked`, it takes what is sent and passes nothing on, as a firewall that drops packets does."""

    daemon_threads = True
    block_on_close = False

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.targets, self.blocked = list, False  # `targets` gives the addresses that are in use now.
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def server_close(self):
        self.shutdown()
        super().server_close()


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        if not (urls := self.server.targets()):
            return
        with suppress(OSError), socket.create_connection(("127.0.0.1", urlsplit(random.choice(urls)).port)) as target:
            threading.Thread(target=self._pump, args=(target, self.request), daemon=True).start()
            self._pump(self.request, target)

    def _pump(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                if not self.server.blocked:
                    sink.sendall(data)
            sink.shutdown(socket.SHUT_RDWR)
