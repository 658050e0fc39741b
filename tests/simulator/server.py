"""Just enough HTTP for the simulator: one request for each connection, on loopback."""

import asyncio
import json
from urllib.parse import parse_qs, urlsplit

from tests.simulator.faults import Fault
from tests.simulator.wires import WIRES


class Connection(asyncio.Protocol):
    def __init__(self, provider):
        self._provider = provider
        self._received = b""
        self._task = None

    def connection_made(self, transport):
        self._transport = transport

    def data_received(self, data):
        self._received += data
        head, ended, body = self._received.partition(b"\r\n\r\n")
        if not ended or self._task:
            return
        first, *lines = head.decode("latin-1").split("\r\n")
        headers = {name.lower(): value for name, _, value in (line.partition(":") for line in lines)}
        if len(body) >= int(headers.get("content-length", 0)):
            method, target, _ = first.split(" ")
            self._task = asyncio.create_task(self._handle(method, urlsplit(target), body))

    def connection_lost(self, error):
        if self._task:
            self._task.cancel()

    def send_json(self, status, value, headers=None):
        body = json.dumps(value).encode()
        self._head(status, {"content-type": "application/json", "content-length": len(body), **(headers or {})})
        self._transport.write(body)

    def start_stream(self, headers):
        self._head(200, {"content-type": "text/event-stream; charset=utf-8", "transfer-encoding": "chunked", **headers})

    def send(self, events):
        if events and not self._transport.is_closing():
            data = events.encode()
            self._transport.write(b"%x\r\n%b\r\n" % (len(data), data))

    def end_stream(self, events):
        self.send(events)
        self._transport.write(b"0\r\n\r\n")

    def close(self):
        self._transport.close()

    def _head(self, status, headers):
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        self._transport.write(f"HTTP/1.1 {status} \r\nconnection: close\r\n{lines}\r\n".encode())

    async def _handle(self, method, url, body):
        try:
            if method == "POST" and url.path in WIRES:
                await self._provider.serve(WIRES[url.path], json.loads(body), self)
            else:
                self.send_json(*self._control(f"{method} {url.path.removeprefix('/v1')}", parse_qs(url.query), body))
        finally:
            self.close()

    def _control(self, route, query, body):
        provider = self._provider
        if route == "POST /script":
            try:
                provider.faults.add(fault if isinstance(fault, str) else Fault(**fault) for fault in json.loads(body))
            except (ValueError, TypeError) as error:
                return 400, {"error": {"message": str(error)}}
        elif route == "DELETE /script":
            provider.faults.clear()
        elif route == "GET /requests":
            left_out = {"body": None} if query.get("bodies") == ["no"] else {}
            return 200, [vars(request) | left_out for request in provider.requests]
        elif route == "DELETE /requests":
            provider.requests.clear()
        else:
            return 404, {"error": {"message": f"There is no {route}"}}
        return 200, {}


async def listen(provider, port):
    return await asyncio.get_running_loop().create_server(lambda: Connection(provider), "127.0.0.1", port, backlog=4096)
