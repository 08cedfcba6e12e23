"""A stand-in for the API that a plugin asks: a forge's, or a reviewer's."""

import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import NamedTuple

_POLL_SECONDS = 0.02


class Request(NamedTuple):
    method: str
    path: str
    """With the query, if there is one."""
    headers: dict[str, str]
    """The names are in lower case."""
    body: bytes


class JsonServer:
    """A real HTTP server on the loopback interface. It answers 404 to whatever it has not been told of."""

    def __init__(self) -> None:
        self.requests: list[Request] = []
        self._replies: dict[str, tuple[int, object]] = {}
        respond = self._respond

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                respond(self)

            do_POST = do_PUT = do_GET

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        Thread(target=self._server.serve_forever, args=(_POLL_SECONDS,), daemon=True).start()

    def reply(self, path: str, body: object, status: int = 200) -> None:
        """Answer requests for a path with this JSON. A path without a query stands for any query."""
        self._replies[path] = status, body

    def close(self) -> None:
        self._server.shutdown()
        self._server.server_close()

    def _respond(self, handler: BaseHTTPRequestHandler) -> None:
        headers = {name.lower(): value for name, value in handler.headers.items()}
        sent = handler.rfile.read(int(headers.get("content-length", 0)))
        self.requests.append(Request(handler.command, handler.path, headers, sent))
        status, body = self._replies.get(handler.path) or self._replies.get(handler.path.partition("?")[0], (404, {}))
        data = json.dumps(body).encode()
        handler.send_response(status)
        handler.send_header("Content-Type", "application/json")
        handler.send_header("Content-Length", str(len(data)))
        handler.end_headers()
        handler.wfile.write(data)
