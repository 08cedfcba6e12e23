"""JSON over HTTP, to one address only. `http.client` knows no proxy variables and follows no redirects."""

import http.client
import json
import os
import socket
import threading
import time
from contextlib import closing, suppress
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from gate.hookspecs import GateError, Settings

_CONNECT_SECONDS = 5
_MOST_BYTES = 4 << 20
_CONNECTIONS: dict[str, type[http.client.HTTPConnection]] = {
    "http": http.client.HTTPConnection,
    "https": http.client.HTTPSConnection,
}


class ReviewError(GateError):
    """Why something went unreviewed. It never quotes the server, which may quote the diff."""


class NoModelError(ReviewError):
    """There is nobody to ask."""


class Reply(NamedTuple):
    status: int
    body: dict[str, Any]
    """Empty unless the server sent a JSON object."""


class Client:
    """All its requests share one time budget."""

    def __init__(self, settings: Settings) -> None:
        if not (url := settings["url"]):
            raise NoModelError("no server is set. Give plugins.llm-review.url in your config.")
        try:
            parts = urlsplit(url if "://" in url else f"http://{url}")
            self._connection, self._host, self._port = _CONNECTIONS[parts.scheme], parts.hostname or "", parts.port
            if not self._host or parts.username or parts.query:
                raise ValueError
        except ValueError, KeyError:
            raise GateError("plugins.llm-review.url must look like http://127.0.0.1:11434.") from None
        self.address = parts.netloc
        self._prefix = parts.path.rstrip("/").removesuffix("/v1")
        self._headers = {"Content-Type": "application/json"}
        if token := os.environ.get(settings["token_env"] or "", "").strip():
            self._headers["Authorization"] = f"Bearer {token}"
        self._budget = settings["timeout"]
        self._deadline = time.monotonic() + self._budget

    def request(self, path: str, body: dict[str, Any] | None = None) -> Reply:
        """GET a path, or POST a body to it."""
        try:
            with closing(self._connect()) as connection:
                status, data = self._exchange(connection, path, body)
        except (OSError, http.client.HTTPException) as error:
            self._seconds_left()
            raise ReviewError(f"the connection to {self.address} failed ({type(error).__name__}).") from None
        if 300 <= status < 400:
            raise ReviewError(f"{self.address} answered with a redirect, which is never followed.")
        if status in (401, 403):
            raise ReviewError(f"{self.address} wants an API key. Name its variable in plugins.llm-review.token_env.")
        with suppress(ValueError, RecursionError):
            if isinstance(parsed := json.loads(data), dict):
                return Reply(status, parsed)
        return Reply(status, {})

    def _connect(self) -> http.client.HTTPConnection:
        # No resolver gets a say in where localhost is.
        plain_localhost = self._host == "localhost" and self._connection is http.client.HTTPConnection
        for host in ("127.0.0.1", "::1") if plain_localhost else (self._host,):
            timeout = min(self._seconds_left(), _CONNECT_SECONDS)
            connection = self._connection(host, self._port or self._connection.default_port, timeout=timeout)
            try:
                connection.connect()
                return connection
            except OSError:
                if connection.sock:  # Something is listening, and TLS has failed.
                    connection.close()
                    raise
        raise NoModelError(f"no server is listening at {self.address}.")

    def _exchange(self, connection: http.client.HTTPConnection, path: str, body: object) -> tuple[int, bytes]:
        left, sock = self._seconds_left(), connection.sock
        sock.settimeout(left)
        alarm = threading.Timer(left, _hang_up, [sock])  # A time-out alone starts again with every byte.
        alarm.start()
        try:
            payload = json.dumps(body).encode() if body else None
            connection.request("POST" if body else "GET", self._prefix + path, payload, self._headers)
            response = connection.getresponse()
            data = response.read(_MOST_BYTES)
        finally:
            alarm.cancel()
        self._seconds_left()
        return response.status, data

    def _seconds_left(self) -> float:
        if (left := self._deadline - time.monotonic()) <= 0:
            raise ReviewError(f"the {self._budget:g} s of plugins.llm-review.timeout ran out.")
        return float(left)


def _hang_up(sock: socket.socket) -> None:
    with suppress(OSError):
        sock.shutdown(socket.SHUT_RDWR)
